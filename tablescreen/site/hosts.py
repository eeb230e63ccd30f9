"""The names that this server answers to. Refusing others stops DNS rebinding."""

from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from tablescreen.site.errors import problem


def is_known(host: str) -> bool:
    name, _ = split_domain_port(host)
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        public = urlsplit(settings.PUBLIC_URL).hostname
        return name in ("localhost", public) or name.endswith((".local", ".localhost"))
    return True


def is_own_origin(origin: str, host: str) -> bool:
    """Whether a page that opens a socket is one of ours."""
    origin = origin.lower()
    own = (f"http://{host.lower()}", f"https://{host.lower()}", settings.PUBLIC_URL or None)
    return is_known(host) and origin in own


class KnownHosts(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A proxy that does not say how it was reached must not cause a redirect loop.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        host = request.get_host()
        if is_known(host):
            return None
        message = (
            f"Tablescreen does not answer to {host} yet. If this is its address, start it with "
            f"TABLESCREEN_URL=http://{host} (or https://, behind a proxy with TLS)."
        )
        return problem(request, HTTPStatus.BAD_REQUEST, "An unknown address", message)
