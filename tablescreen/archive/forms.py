from django import forms

from campaigns.lib import limits
from campaigns.lib.uploads import Upload
from tablescreen.archive.format import SUFFIX


class ArchiveForm(forms.Form):
    file = Upload(label="Archive", accept=f".{SUFFIX}", most_bytes=limits.ARCHIVE_BYTES)
