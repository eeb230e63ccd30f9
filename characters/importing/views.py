from itertools import count, takewhile
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access import Viewer, member_view, referee_view
from campaigns.downloads import as_download
from campaigns.errors import Refused
from campaigns.forms import refusals_shown_on
from campaigns.log import writing
from campaigns.spreadsheets import BYTE_ORDER_MARK, csv_text
from campaigns.uploads import Upload
from campaigns.wording import counted
from characters.importing import preview
from characters.importing.drafts import COLUMNS, Draft, Reading
from characters.importing.reader import read_file, read_text
from characters.importing.vocabulary import SCORE_ORDERS


class SourceForm(forms.Form):
    file = Upload(label="File", accept=".csv,.tsv,.txt,.xlsx,.json", required=False)
    text = forms.CharField(
        label="Or paste", required=False, strip=False, widget=forms.Textarea({"rows": 8})
    )

    def reading(self) -> Reading:
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if upload and text.strip():
            raise Refused("Give a file or pasted text, not both.")
        if len(text.encode()) > limits.UPLOAD_BYTES:
            raise Refused("That text is past the limit of 2 MB.")
        if not (upload or text.strip()):
            raise Refused("Choose a file, or paste the party.")
        return read_file(upload.read()) if upload else read_text(text)


def _corrected(data: QueryDict) -> tuple[Reading, dict[int, str]]:
    """The preview as the Referee sent it back."""
    reading, actions = Reading(ignored=data.getlist("ignored")), {}
    for index in takewhile(lambda index: f"{index}-action" in data, count()):
        cells = {name: data.get(f"{index}-{name}", "") for name in COLUMNS}
        place, unlabelled = data.get(f"{index}-place", ""), data.get(f"{index}-unlabelled", "")
        reading.add(Draft(place, cells, unlabelled=unlabelled))
        actions[index] = data.get(f"{index}-action", "")
    return reading, actions


@referee_view
def import_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SourceForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form, "columns": COLUMNS, "orders": SCORE_ORDERS}
    if form.is_valid():
        with refusals_shown_on(form):
            if "import" not in request.POST:
                reading = form.reading()
                lines = preview.preview(viewer.campaign, reading.drafts, {})
                context |= {"reading": reading, "lines": lines}
            else:
                reading, actions = _corrected(request.POST)
                order = request.POST.get("order", "")
                with writing(viewer) as log:
                    lines = preview.preview(log.campaign, reading.drafts, actions, order)
                    context |= {"reading": reading, "lines": lines}
                    imported = preview.import_party(log, lines)
                messages.success(request, f"{counted(imported, 'character')} imported.")
                return redirect("party", viewer.door)
    context["asks_order"] = any(line.draft.unlabelled for line in context.get("lines", ()))
    template = "import_preview" if "lines" in context else "import"
    return render(request, f"characters/{template}.html", context)


@member_view
@require_safe
def export_party(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    rows: list[list[object]] = [list(COLUMNS.values())]
    for character in viewer.campaign.characters.all():
        lists = {
            "classes": "/".join(character.classes),
            "backgrounds": ", ".join(character.backgrounds),
        }
        rows.append([lists.get(name, getattr(character, name)) for name in COLUMNS])
    response = HttpResponse(
        BYTE_ORDER_MARK + csv_text(rows), content_type="text/csv; charset=utf-8"
    )
    return as_download(response, [viewer.campaign.name, "party"], "csv")
