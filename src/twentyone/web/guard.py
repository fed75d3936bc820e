"""What every request passes first: the Host and Origin checks, the rate limit and the security headers."""

import time
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from twentyone.core.errors import Refusal, quote
from twentyone.web.limits import Buckets, Limits
from twentyone.web.network import own_addresses
from twentyone.web.responses import refusal_response

_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def host_name(host: str) -> str:
    """The name in a Host header, a URL or a bare name; empty if there is none."""
    try:
        return (urlsplit(host if "://" in host else f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


class Hosts:
    """The names that this server answers to. Refusing others stops a web page from rebinding its own to us."""

    def __init__(self, allowed: Iterable[str]) -> None:
        self.named = {host_name(host) for host in allowed} - {""}
        self._addresses = own_addresses()
        self._listed_at = time.monotonic()

    def allows(self, name: str) -> bool:
        if name == "localhost" or name in self.named or name in self._addresses:
            return True
        try:
            address = ip_address(name)
        except ValueError:
            return False
        # A laptop's address can change while the server runs.
        if not address.is_loopback and time.monotonic() - self._listed_at > 1:
            self._addresses, self._listed_at = own_addresses(), time.monotonic()
        return address.is_loopback or name in self._addresses


class Guard:
    def __init__(self, app: ASGIApp, hosts: Hosts, limits: Limits) -> None:
        self._app = app
        self._hosts = hosts
        self._requests = Buckets(limits.requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({"content-security-policy": _POLICY, **_HEADERS})
            await send(message)

        refusal = self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "http":
            await refusal_response(refusal)(scope, receive, send_with_headers)
        else:
            await send({"type": "websocket.close"})

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._hosts.allows(host_name(host)):
            return Refusal("refusal.server.wrong_host", host=quote(host_name(host)))
        # Only a browser sends Origin, and only a browser can be made to call us by another site.
        same_site = origin is None or origin.lower().partition("://")[2] == host.lower()
        if not (same_site or host_name(origin or "") in self._hosts.named):
            return Refusal("refusal.server.wrong_origin")
        address = scope["client"][0] if scope.get("client") else ""
        if not scope["path"].startswith("/static/") and not self._requests.take(address):
            return Refusal("refusal.server.too_fast")
        return None
