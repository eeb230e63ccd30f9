import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablescreen.site.settings")
pages = get_asgi_application()

from tablescreen.live.urls import socket_patterns  # noqa: E402 (it needs the apps loaded)

application = ProtocolTypeRouter(
    {"http": pages, "websocket": CookieMiddleware(URLRouter(socket_patterns))}
)
