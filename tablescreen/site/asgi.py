import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablescreen.site.settings")
pages = get_asgi_application()

# These need the apps loaded.
from tablescreen.live.urls import socket_patterns  # noqa: E402
from tablescreen.site.body_limit import with_body_limit  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_body_limit(pages), "websocket": CookieMiddleware(URLRouter(socket_patterns))}
)
