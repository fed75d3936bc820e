"""A caller who was let in by one table's link, and so reaches that table and nothing else."""

from typing import NamedTuple

from twentyone.core.errors import Refusal
from twentyone.service.calls import Request, Response, refused
from twentyone.service.connection import Connection
from twentyone.service.room import Channel
from twentyone.service.service import Service

# All that a table's page asks for. A new route is closed to guests until it is added here.
PATHS = (
    "/tables/{code}",
    "/tables/{code}/evening.json",
    "/tables/{code}/hint",
    "/tables/{code}/ledger",
    "/tables/{code}/ledger.csv",
    "/tables/{code}/review",
    "/tables/{code}/rounds",
    "/tables/{code}/rounds.jsonl",
    "/tables/{code}/scores",
    # These read no table. The rules card, the form for changing the rules, the score keeper and Invite use them.
    "/odds",
    "/presets",
    "/qr.svg",
    "/rules",
    "/rules/file",
    "/rules/house-rules.toml",
    "/showdown",
)


class Guest(NamedTuple):
    """A guest's `request` and `connect`, as on `Service`. Not even the right key makes a guest the owner."""

    service: Service
    code: str

    async def request(self, request: Request) -> Response:
        if request.path not in (path.format(code=self.code) for path in PATHS):
            return refused(Refusal("refusal.server.only_this_table"))
        return await self.service.request(request._replace(key=None))

    def connect(self, address: str, channel: Channel) -> Connection:
        return Connection(self.service, self.code, address, channel, takes_key=False)
