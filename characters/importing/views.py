from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer, referee_view
from campaigns.lib.submissions import cleaned, refusals_shown_on
from campaigns.lib.wording import counted
from campaigns.log.writer import Log
from characters.importing import preview
from characters.importing.forms import PreviewForm, SourceForm, corrected, rows_showing
from characters.importing.vocabulary import SCORE_ORDERS


@referee_view
def import_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SourceForm(request.POST or None, request.FILES or None)
    lines, ignored = [], []
    if form.is_valid():
        with refusals_shown_on(form):
            if "import" not in request.POST:
                findings = form.findings()
                lines, ignored = preview.preview(viewer.campaign, findings.drafts), findings.ignored
            else:
                drafts, sent = corrected(request.POST), cleaned(PreviewForm(request.POST))
                ignored = sent["ignored"]
                with Log.writing(viewer) as log:
                    lines = preview.preview(log.campaign, drafts, sent["order"])
                    imported = preview.import_party(log, lines)
                messages.success(request, f"{counted(imported, 'character')} imported.")
                return redirect("table", viewer.campaign_side)
    if not lines:
        return render(request, "characters/import.html", {"form": form})
    formset = rows_showing(lines)
    context = {
        "form": form,
        "formset": formset,
        "rows": zip(formset, lines, strict=True),
        "ignored": ignored,
        "orders": SCORE_ORDERS if any(line.draft.unlabelled for line in lines) else {},
    }
    return render(request, "characters/import_preview.html", context)
