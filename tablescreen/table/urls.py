from django.urls import include, path

from tablescreen.table.views import clock, entries, phone, prep, requests, roster, screen, sessions

in_a_campaign = [
    path("", screen.table, name="table"),
    path("roll/", screen.roll, name="roll"),
    path("ask/", requests.ask, name="ask"),
    path("command/", screen.command, name="command"),
    path("command/preview/", screen.preview, name="preview"),
    path("dice/", screen.dice, name="dice"),
    path("note/", screen.note, name="note"),
    path("undo/", entries.undo_last, name="undo"),
    path("entries/<uuid:uuid>/", entries.repair, name="repair"),
    path("entries/<uuid:uuid>/fix/", entries.fix, name="fix"),
    path("entries/<uuid:uuid>/versions/", entries.versions, name="versions"),
    path("entries/<uuid:uuid>/as-task/", entries.save_as_task, name="save-as-task"),
    path("clock/advance/", clock.advance, name="advance-clock"),
    path("clock/set/", clock.set_to, name="set-clock"),
    path("clock/fight-over/", clock.end_fight, name="end-fight"),
    path("timers/", clock.start_timer, name="start-timer"),
    path("timers/<uuid:uuid>/stop/", clock.stop_timer, name="stop-timer"),
    path("roster/hire/", roster.hire, name="hire"),
    path("roster/<uuid:uuid>/", roster.adjust, name="adjust"),
    path("sessions/end/", sessions.end_session, name="end-session"),
    path("sessions/<uuid:uuid>/reopen/", sessions.reopen_session, name="reopen-session"),
    path("prep/", prep.listing, name="prep"),
    path("prep/add/", prep.add, name="add-prep"),
    path("prep/<uuid:uuid>/", prep.edit, name="edit-prep"),
    path("prep/<uuid:uuid>/arrange/", prep.arrange, name="arrange-prep"),
    path("requests/cancel/", requests.cancel, name="cancel-requests"),
    path("requests/<uuid:uuid>/", requests.answer, name="answer"),
    path("requests/<uuid:uuid>/cancel/", requests.cancel, name="cancel-request"),
    path("me/", phone.me, name="me"),
    path("sheet/<uuid:uuid>/", phone.me, name="sheet"),
    path("sheet/<uuid:uuid>/roll/<uuid:task>/", phone.roll_own, name="roll-own"),
    path("tv/", phone.television, name="television"),
]
urlpatterns = [path("<door:door>/", include(in_a_campaign))]
