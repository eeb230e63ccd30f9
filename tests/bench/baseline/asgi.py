from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path

pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402

from tests.bench.baseline.app import Viewer  # noqa: E402

sockets = URLRouter([path("<int:table>/live/", Viewer.as_asgi())])
application = ProtocolTypeRouter({"http": pages, "websocket": AuthMiddlewareStack(sockets)})
