"""What every request passes first: the Host and Origin checks, and the security headers."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from twentyone.core.errors import InputError, Refusal, quote
from twentyone.server.api import over_http
from twentyone.server.network import own_addresses
from twentyone.service.calls import refused

_HEADERS = {
    "x-content-type-options": "nosniff",
    # With "no-referrer", some browsers send "Origin: null" on the page's own requests.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
# Narrower than a URL parser, as those disagree with browsers over such as `a.example\@localhost`.
_SITE = re.compile(r"([a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?")
_LINK = re.compile(r"https?://([^/?#]*)")


class Site(NamedTuple):
    name: str = ""
    port: str | None = None


def site_of_host(host: str) -> Site:
    """The name is empty unless this is a plain `name` or `name:port`."""
    found = _SITE.fullmatch(host.lower())
    return Site() if found is None else Site(found[1].strip("[]").rstrip("."), found[2])


def site_of_link(link: str) -> Site:
    found = _LINK.match(link.lower())
    return Site() if found is None else site_of_host(found[1])


class Hosts:
    """The names that this server answers to. Refusing others stops a web page from rebinding its own to us."""

    def __init__(self, allowed: Iterable[str], *, proxied: bool = False) -> None:
        links = [_allowed_link(host) for host in allowed]
        self.named = {site_of_link(link).name for link in links}
        self.public_urls = links if proxied else []
        self.local_name = local_name()
        self._addresses = own_addresses()
        self._listed_at = time.monotonic()

    def allows(self, name: str) -> bool:
        if name in ("localhost", self.local_name) or name in self.named or name in self._addresses:
            return True
        try:
            address = ip_address(name)
        except ValueError:
            return False
        # A laptop's address can change while the server runs.
        if not address.is_loopback and time.monotonic() - self._listed_at > 1:
            self._addresses, self._listed_at = own_addresses(), time.monotonic()
        return address.is_loopback or name in self._addresses

    def is_own_page(self, origin: Site, host: Site) -> bool:
        if origin == host:
            return True
        # A proxy may put its own Host, or drop the port. Another port of the same name is another program.
        return origin.name in self.named and (origin.name != host.name or host.port is None)


class Guard:
    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        refusal = self._refusal(scope, host, headers.get("origin"))
        # Older Safari does not count the page's own WebSocket as 'self'.
        policy = _POLICY if refusal or host.startswith("[") else f"{_POLICY} ws://{host} wss://{host}"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update({"content-security-policy": policy, **_HEADERS})
                # A phone must ask for each file again, or it could run half of an old page against a new server.
                sent.setdefault("cache-control", "no-cache")
            await send(message)

        app = self._app if refusal is None else over_http(refused(refusal))
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _refusal(self, scope: Scope, host: str, origin: str | None) -> Refusal | None:
        site = site_of_host(host)
        if not self._hosts.allows(site.name):
            return Refusal("refusal.server.wrong_host", host=quote(site.name or host))
        # Only a browser sends Origin, and only a browser can be made to call us by another site.
        if origin is not None and not self._hosts.is_own_page(site_of_link(origin), site):
            return Refusal("refusal.server.wrong_origin")
        if scope["type"] == "websocket" and not scope["path"].startswith("/api/"):
            return Refusal("refusal.server.no_such_page")
        return None


def local_name() -> str | None:
    """The name under which this machine announces itself on a home network (mDNS), such as `meis-laptop.local`."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        # A Mac's host name may come from the router, and then is not the one that it announces.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(["/usr/sbin/scutil", "--get", "LocalHostName"], text=True, timeout=2)
    label = name.strip().lower().split(".")[0]
    return f"{label}.local" if label != "localhost" and re.fullmatch(r"[a-z0-9_-]{1,63}", label) else None


def _allowed_link(given: str) -> str:
    """Where a proxy would serve this name, spelled as a browser sends it. People also paste a whole link."""
    text = given.strip().lower()
    link = _LINK.match(text)
    with suppress(UnicodeError):
        host = (link[1] if link else text).encode("idna").decode()
        if site_of_host(host).name:
            return f"{'http' if text.startswith('http://') else 'https'}://{host}"
    raise InputError(f'--allow-host "{quote(given)}" is not a host name. Give one such as cards.example.com')
