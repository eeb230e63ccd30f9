"""The addresses that this server answers to, and at which other devices can reach it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def phone_origins(listening_on: str, port: int) -> list[str]:
    """The likeliest first: home networks before those of containers and VPNs."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if listening_on not in ("", "0.0.0.0", "::"):
        return [] if is_loopback(listening_on) else [origin(listening_on, port)]
    own = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    found = [ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    found.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))
    return [origin(ip, port) for ip in found]


def shareable_urls(request: HttpRequest, path: str) -> list[str]:
    """Never localhost, if there is anything better: on a phone that is the phone."""
    here = urlsplit(request.build_absolute_uri())
    origins = []
    if settings.PUBLIC_URL or is_loopback(here.hostname or ""):
        origins = phone_origins(settings.LISTENING_ON, here.port or 80)
    return [f"{start}{path}" for start in origins] or [request.build_absolute_uri(path)]


def is_own_host(host: str) -> bool:
    name, _ = split_domain_port(host)
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        public = urlsplit(settings.PUBLIC_URL).hostname
        return name in ("localhost", public) or name.endswith((".local", ".localhost"))
    return True


def is_own_origin(origin: str, host: str) -> bool:
    """Whether a page that opens a socket is one of ours."""
    origin = origin.lower()
    own = (f"http://{host.lower()}", f"https://{host.lower()}", settings.PUBLIC_URL or None)
    return is_own_host(host) and origin in own
