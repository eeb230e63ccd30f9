from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import reading
from campaigns.access import Viewer, member_view
from tablescreen.live.frames import frame_after, starting_cursor


@member_view
@require_safe
def news(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The socket's next frame, for a browser whose socket is down."""
    after = starting_cursor(viewer.door, request.GET.get("after", ""), request.GET.get("top", ""))
    return HttpResponse(frame_after(viewer.door, after).text, content_type="application/json")


@member_view
@require_safe
def older(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    if not reading.has_entry(viewer.door, uuid):
        raise Http404
    page = reading.page(viewer.door, reading.entries(viewer.door), before=uuid)
    return render(request, "log/entries.html", {"page": page})
