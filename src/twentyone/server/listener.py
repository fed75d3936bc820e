"""Where the server listens: on loopback, until its owner opens it to the home network."""

import asyncio
import platform

import uvicorn

from twentyone.core.errors import InputError, Refusal
from twentyone.server import network
from twentyone.server.guard import Hosts
from twentyone.service.calls import Call


class Listener:
    def __init__(self, port: int, lan: bool) -> None:
        network.require_free(port)
        self.socket = network.listen(network.EVERY_ADDRESS if lan else network.LOOPBACK, port)
        self.port: int = self.socket.getsockname()[1]
        self.is_open = lan
        self.server: uvicorn.Server
        self._opening = asyncio.Lock()

    def urls(self) -> list[str]:
        return [f"http://{address}:{self.port}" for address in network.own_addresses()]

    async def invite(self, hosts: Hosts, call: Call) -> object:
        """The route whose POST opens the server to the home network. Its GET only says how things stand."""
        call.require_owner()
        if call.request.method == "POST":
            await self._open()
        return {
            "open": self.is_open,
            "urls": self.urls(),
            "name_url": hosts.local_name and f"http://{hosts.local_name}:{self.port}",
            "public_urls": hosts.public_urls,
            "system": {"Darwin": "mac", "Windows": "windows"}.get(platform.system(), "linux"),
        }

    async def _open(self) -> None:
        """Swap the listening socket, as one port cannot be bound twice. Open connections carry on."""
        async with self._opening:
            if self.is_open:
                return
            for old in self.server.servers:
                old.close()
            try:
                self.socket = network.listen(network.EVERY_ADDRESS, self.port)
                self.is_open = True
            except InputError as error:
                self.socket = network.listen(network.LOOPBACK, self.port)
                raise Refusal("refusal.server.cannot_listen", detail=str(error)) from None
            finally:
                await self.server.startup(sockets=[self.socket])
