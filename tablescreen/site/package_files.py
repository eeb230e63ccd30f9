"""The templates and static files that ship."""

import hashlib
from importlib.metadata import distribution, version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """A wheel carries templates/ and static/ inside the package, a checkout beside it."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def swagger_ui() -> Path:
    """django-ninja's copy. As an installed app it would be imported at every start."""
    return Path(str(distribution("django-ninja").locate_file("ninja/static/ninja")))


def static_version() -> str:
    """Changes with any static file, so that browsers may keep each address for good."""
    digest = hashlib.sha256(f"{version('django-htmx')} {version('django-ninja')}".encode())
    for file in sorted(shipped("static").rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
