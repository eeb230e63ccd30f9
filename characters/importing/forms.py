"""The two steps of an import: the file or the text, then the preview with its corrections."""

from itertools import count, takewhile

from django import forms
from django.http import QueryDict

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.uploads import Upload
from campaigns.lib.wording import megabytes
from characters.importing.drafts import COLUMNS, Draft, Findings
from characters.importing.reader import read_file, read_text


class SourceForm(forms.Form):
    file = Upload(label="File", accept=".csv,.tsv,.txt,.xlsx,.json", required=False)
    text = forms.CharField(
        label="Or paste", required=False, strip=False, widget=forms.Textarea({"rows": 8})
    )

    def findings(self) -> Findings:
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if upload and text.strip():
            raise Refused("Give a file or pasted text, not both.")
        if len(text.encode()) > limits.UPLOAD_BYTES:
            raise Refused(f"That text is past the limit of {megabytes(limits.UPLOAD_BYTES)}.")
        if not (upload or text.strip()):
            raise Refused("Choose a file, or paste the party.")
        return read_file(upload.read()) if upload else read_text(text)


def corrected(data: QueryDict) -> tuple[Findings, dict[int, str]]:
    """The preview as the Referee sent it back."""
    findings, actions = Findings(ignored=data.getlist("ignored")), {}
    for index in takewhile(lambda index: f"{index}-action" in data, count()):
        cells = {name: data.get(f"{index}-{name}", "") for name in COLUMNS}
        place, unlabelled = data.get(f"{index}-place", ""), data.get(f"{index}-unlabelled", "")
        findings.add(Draft(place, cells, unlabelled=unlabelled))
        actions[index] = data.get(f"{index}-action", "")
    return findings, actions
