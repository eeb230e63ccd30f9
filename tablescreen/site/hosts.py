"""Refusing a host that is not ours stops DNS rebinding."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.lib.addresses import is_own_host
from tablescreen.site.errors import problem


class KnownHosts(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A proxy that does not say how it was reached must not cause a redirect loop.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        host = request.get_host()
        if is_own_host(host):
            return None
        message = (
            f"Tablescreen does not answer to {host} yet. If this is its address, start it with "
            f"TABLESCREEN_URL=http://{host} (or https://, behind a proxy with TLS)."
        )
        return problem(request, HTTPStatus.BAD_REQUEST, "An unknown address", message)
