from typing import Any

from django.urls import path, re_path

from tablescreen.live import sockets, views

urlpatterns = [
    path("<campaign_side:campaign_side>/news/", views.news, name="news"),
    path("<campaign_side:campaign_side>/older/<uuid:uuid>/", views.older, name="older"),
]

_log: Any = sockets.log_socket
_nothing: Any = sockets.no_such_socket
socket_patterns: list[Any] = [
    path("<campaign_side:campaign_side>/live/", _log),
    re_path("", _nothing),
]
