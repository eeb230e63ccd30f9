"""The editors: of a whole key, and of one room."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import Viewer, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.submissions import refusals_shown_on
from tablescreen.dungeons import saving
from tablescreen.dungeons.editing import OneRoom, WholeKey
from tablescreen.dungeons.forms import ROOM_EXAMPLE, KeyForm
from tablescreen.dungeons.preview import Preview
from tablescreen.dungeons.views.pages import address_of, dungeon_of
from tablescreen.dungeons.writing import fingerprint
from tablescreen.table.log import TableLog
from tablescreen.table.state import TableState

MOST_DOUBTS_SAID = 5


class ChangedMeanwhile(Refused):
    def __init__(self, theirs: str) -> None:
        super().__init__(
            "Not saved: this was changed after you opened it. Yours is kept below. "
            "Save again to replace what stands now."
            if theirs
            else "Not saved: this room was removed meanwhile. Save again to bring it back."
        )
        self.theirs = theirs


@referee_view
def edit_key(request: HttpRequest, viewer: Viewer, uuid: UUID | None = None) -> HttpResponse:
    return _edit(request, viewer, lambda: WholeKey(dungeon_of(viewer, uuid) if uuid else None))


@referee_view
def add_room(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    return _edit(request, viewer, lambda: OneRoom(dungeon_of(viewer, uuid), None))


@referee_view
def edit_room(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    rooms = viewer.campaign.rooms.select_related("dungeon")
    return _edit(
        request, viewer, lambda: OneRoom(get_object_or_404(rooms, uuid=uuid).dungeon, uuid)
    )


def _edit(
    request: HttpRequest, viewer: Viewer, open_editor: Callable[[], WholeKey]
) -> HttpResponse:
    editor = open_editor()
    earlier = editor.dungeon.earlier_key if editor.dungeon and "earlier" in request.GET else ""
    initial = {"text": earlier or editor.text, "opened_on": fingerprint(editor.text)}
    form = KeyForm(request.POST or None, request.FILES or None, initial=initial)
    if is_room := isinstance(editor, OneRoom):
        form.fields["text"].widget.attrs["placeholder"] = ROOM_EXAMPLE
    context = {"form": form, "editor": editor, "is_room": is_room}
    if form.is_valid():
        with refusals_shown_on(form):
            if "preview" in request.POST:
                context["preview"] = _read(request, form, TableState(viewer.campaign), editor)
            else:
                try:
                    return _save(request, viewer, form, open_editor)
                except ChangedMeanwhile as change:
                    form.show(opened_on=fingerprint(change.theirs))
                    if "remove" in request.POST:
                        form.show(text=change.theirs)
                        raise Refused("Not removed: it has changed, and now reads so.") from None
                    context["theirs"] = change.theirs
                    raise
    return render(request, "dungeons/editor.html", context)


def _read(request: HttpRequest, form: KeyForm, state: TableState, editor: WholeKey) -> Preview:
    if "remove" in request.POST:
        return Preview(state, editor, "")
    typed = form.text_of("text", unchanged=editor.text)
    form.show(text=typed)
    if not typed:
        raise Refused("Type or paste the text first, or choose a file.")
    preview = Preview(state, editor, typed).with_accepted(request.POST.getlist("offer"))
    form.show(text=preview.typed)
    preview.draft.tables.require_places()
    return preview


def _save(
    request: HttpRequest, viewer: Viewer, form: KeyForm, open_editor: Callable[[], WholeKey]
) -> HttpResponse:
    with TableLog.writing(viewer) as log:
        editor = open_editor()
        preview = _read(request, form, log.state, editor)
        opened_on = form.cleaned_data["opened_on"]
        if editor.dungeon and fingerprint(editor.text) not in (
            opened_on,
            fingerprint(preview.typed),
        ):
            raise ChangedMeanwhile(editor.text)
        draft = preview.draft
        draft.save(log)
        if editor.dungeon is None:
            saving.make_current(log, draft.dungeon)
    if "table" in request.GET and not preview.doubts:
        return redirect("table", viewer.campaign_side)
    again = " Its history is kept." if preview.is_pasted_again else ""
    messages.success(request, f"Saved: {draft.key.tally}.{again}")
    for doubt in preview.doubts[:MOST_DOUBTS_SAID]:
        messages.warning(request, doubt)
    first = preview.own_rooms[0] if isinstance(editor, OneRoom) and preview.own_rooms else None
    return redirect(address_of(viewer, draft.dungeon, draft.key.rooms.index(first) if first else 0))
