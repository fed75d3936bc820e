"""The least that a host of the service needs: no socket, thread or process."""

import json
from itertools import count
from urllib.parse import parse_qsl

from tests.support.table_cards import StackedCards
from twentyone.compute.scheduling import run_now
from twentyone.games import GAMES
from twentyone.service.calls import Request
from twentyone.service.clock import RunningClock
from twentyone.service.jobs import Runners
from twentyone.service.limits import Limits
from twentyone.service.service import Service

_IDS = map(str, count())


def token_of(name):
    return name.ljust(32, "-")


class AtOnce:
    submit, share_done = staticmethod(run_now), 0


class Host:
    def __init__(self, store, games=GAMES, clock=None, **limits):
        self.cards = StackedCards()
        self.service = Service(
            games,
            store,
            clock or RunningClock(frozen_seconds=2),
            self.cards,
            Runners(AtOnce, AtOnce, AtOnce),
            owner_key="key",
            limits=Limits(**limits),
            is_own_link=lambda link: link.startswith("https://cards.example/"),
        )

    async def request(self, target, body=None, name=None):
        """A POST if there is a body, and from the seat of `name` if there is one."""
        path, _, query = target.partition("?")
        method, data = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
        return await self.service.request(
            Request(method, path, dict(parse_qsl(query)), data, token=name and token_of(name))
        )

    async def json(self, *arguments, **options):
        return json.loads((await self.request(*arguments, **options)).body)

    async def table(self, rules, host, *guests, **fields):
        made = await self.json("/tables", {"rules": rules, "name": host, "token": token_of(host), **fields})
        phones = [Phone(self, made["code"], name) for name in (host, *guests)]
        for phone in phones[1:]:
            phone.do("join", name=phone.name)
        return phones


class Phone:
    """A `Channel` that keeps all that it is sent. Without a name it says no hello."""

    def __init__(self, host, code, name):
        self.code, self.name, self.heard, self.clear, self.closed = code, name, [], True, False
        self.connection = host.service.connect(code, "home", self)
        if name:
            self.say(type="hello", token=token_of(name))

    def is_clear(self):
        return self.clear

    def send(self, texts):
        self.heard += map(json.loads, texts)

    def close(self, farewell):
        self.send([farewell])
        self.closed = True

    @property
    def view(self):
        return next(each for each in reversed(self.heard) if each["type"] == "view")

    def say(self, **message):
        self.connection.receive(json.dumps(message).encode())

    def do(self, kind, **fields):
        self.say(type=kind, id=next(_IDS), **fields)
        assert self.heard[-1]["type"] == "ack", self.heard[-1]

    def bet(self, chips):
        self.do("bet", round=self.view["table"]["number"], bets=[{"stake": chips * 100}])

    def move(self, verb):
        self.do("move", decision=self.view["you"]["decision"]["id"], verb=verb)
