"""The service's two ways in: a request, and a connection to a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from twentyone.core.errors import Refusal, quote
from twentyone.service import coaching, counting, evenings, tables, trips
from twentyone.service.callers import charge
from twentyone.service.calls import Call, Request, Response, Route, as_json, refused
from twentyone.service.connection import Connection
from twentyone.service.jobs import StillWorking
from twentyone.service.lobby import Lobby
from twentyone.service.room import Channel

ROUTES = [*tables.ROUTES, *evenings.ROUTES, *coaching.ROUTES, *trips.ROUTES, *counting.ROUTES]
_AT_A_TABLE = re.compile(r"/tables/([^/]+)(.*)")


@dataclass
class Service(Lobby):
    """docs/protocol.md describes all that it answers. Every call must come from the one thread."""

    host_routes: Sequence[Route] = ()
    """The routes that only this host has."""

    async def request(self, request: Request) -> Response:
        """A refusal is a response too. Only a fault in the program raises."""
        found, callers = _AT_A_TABLE.fullmatch(request.path), self.callers
        path, code = (f"/tables/{{code}}{found[2]}", found[1].strip().upper()) if found else (request.path, "")
        caller = callers.identify(request.address, request.token, request.key)
        try:
            route = self._route(request.method, path)
            charge(callers.slow_requests if route.slow else callers.requests, caller)
            answer = await route.answer(Call(self, request, caller, code))
        except Refusal as refusal:
            return refused(refusal)
        except StillWorking as unfinished:
            return as_json({"waiting": unfinished.progress}, 202)
        return answer if isinstance(answer, Response) else as_json(answer)

    def most_bytes(self, path: str) -> int:
        """A host need read no more of a request's body than this and one byte, for which it is refused."""
        return next((route.most_bytes for route in ROUTES if route.path == path), None) or self.limits.body_bytes

    def connect(self, code: str, address: str, channel: Channel) -> Connection:
        return Connection(self, code, address, channel)

    def close(self) -> None:
        """Call this before closing the runners, so that no job starts on a closed one."""
        self.jobs.cancel_waiting()

    def _route(self, method: str, path: str) -> Route:
        methods = {route.method: route for route in (*ROUTES, *self.host_routes) if route.path == path}
        if not methods:
            raise Refusal("refusal.server.no_such_page")
        if method not in methods:
            raise Refusal("refusal.server.wrong_method", method=quote(method))
        return methods[method]
