from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer, referee_view
from campaigns.lib.submissions import refusals_shown_on
from campaigns.lib.wording import counted
from campaigns.log.writer import writing
from characters.importing import preview
from characters.importing.drafts import COLUMNS
from characters.importing.forms import SourceForm, corrected
from characters.importing.vocabulary import SCORE_ORDERS


@referee_view
def import_party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SourceForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form, "columns": COLUMNS, "orders": SCORE_ORDERS}
    if form.is_valid():
        with refusals_shown_on(form):
            if "import" not in request.POST:
                findings = form.findings()
                lines = preview.preview(viewer.campaign, findings.drafts, {})
                context |= {"findings": findings, "lines": lines}
            else:
                findings, actions = corrected(request.POST)
                order = request.POST.get("order", "")
                with writing(viewer) as log:
                    lines = preview.preview(log.campaign, findings.drafts, actions, order)
                    context |= {"findings": findings, "lines": lines}
                    imported = preview.import_party(log, lines)
                messages.success(request, f"{counted(imported, 'character')} imported.")
                return redirect("table", viewer.campaign_side)
    context["asks_order"] = any(line.draft.unlabelled for line in context.get("lines", ()))
    template = "import_preview" if "lines" in context else "import"
    return render(request, f"characters/{template}.html", context)
