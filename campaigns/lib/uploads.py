"""Files that users hand in."""

import json
from collections import Counter
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import megabytes


class Upload(forms.FileField):
    """It names no kinds of file: we go by what one holds, and phones grey out unknown ones."""

    def __init__(self, *, most_bytes: int = limits.UPLOAD_BYTES, **kwargs: Any) -> None:
        self.most_bytes = most_bytes
        self.too_big = f"That file is past the limit of {megabytes(most_bytes)}."
        attrs = {"data-most-bytes": most_bytes, "data-too-big": self.too_big}
        super().__init__(widget=forms.FileInput(attrs), **kwargs)

    def validate(self, value: UploadedFile | None) -> None:
        super().validate(value)
        if value and (value.size or 0) > self.most_bytes:
            raise forms.ValidationError(self.too_big)


class TextOrFile(forms.Form):
    """A long text that is pasted, or chosen as its `file`."""

    def text_of(self, name: str, unchanged: str = "") -> str:
        """A file takes the place of the field, unless something has been typed there."""
        text, file = _tidied(self.cleaned_data[name]), self.cleaned_data["file"]
        if file and text not in ("", unchanged):
            label = self[name].label
            raise Refused(f"Give text or a file, not both. Empty {label}, or leave out the file.")
        return _tidied(decoded(file.read())) if file else text

    def show(self, **values: object) -> None:
        """In place of what was sent."""
        self.data = {**{name: self.data.get(name) for name in self.fields}, **values}


def _tidied(text: str) -> str:
    return "\n".join(text.removeprefix("\ufeff").splitlines()).strip("\n").rstrip()


def decoded(data: bytes) -> str:
    # Loading it takes a seventh of a server's start, and few requests bring a file.
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup
    # Where neither fits, it goes on to guess, and at last to replace what it cannot read.
    is_known = (found.original_encoding or "").startswith(("utf-", "windows-1252"))
    if not (is_known and text) or found.contains_replacement_characters or "\0" in text:
        raise Refused("That is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return text


def parsed_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_twins)
    except json.JSONDecodeError as error:
        raise Refused(
            f"That is not JSON: line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        raise Refused("That JSON is nested too deep, or holds too long a number.") from None


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        ((twin, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refused(f"The key {json.dumps(twin)} stands twice in one place.")
    return values
