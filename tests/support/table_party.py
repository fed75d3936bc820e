"""A table with its phones and a clock that only the test turns. Amounts given to it are whole chips."""

import json
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from msgspec.json import encode

from tests.support.games import ALL_GAMES
from tests.support.table_cards import StackedCards
from twentyone.coach.hints import hint
from twentyone.coach.jobs import solve
from twentyone.core.chips import CHIP
from twentyone.core.errors import Refusal
from twentyone.games.casino.training.practice import practice_state
from twentyone.service import messages
from twentyone.service.limits import Limits
from twentyone.table import evening_file, ledger
from twentyone.table.audit import audit
from twentyone.table.carrying import Opener, open_file
from twentyone.table.dispatch import Visitor
from twentyone.table.evening import World
from twentyone.table.setup import read_setup
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.state import State
from twentyone.table.table import Table
from twentyone.text import Message

FOR_A_ROUND = ("bet", "unbet", "deal", "pass_bank", "bank_ready", "score", "forfeit", "guess_count", "leave_shoe")
_PLAIN_VERBS = ("continue", "decline", "stand", "hit")


def token_of(phone):
    return None if phone is None else f"secret-{phone}"


def as_json(value):
    return json.loads(encode(value))


def words(text):
    """A message, as it comes in a view, in English."""
    if isinstance(text, list):
        return [words(each) for each in text]
    if isinstance(text, dict):
        return str(Message(text["code"], {name: words(value) for name, value in text["params"].items()}))
    return text


def every_message(value):
    if isinstance(value, dict) and value.keys() == {"code", "params"}:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from every_message(each)


class Party:
    """The first of `people` hosts, and banks first unless there are bots. Boxes go out as 4, 3, 5, 2, 6, 1, 7.

    Each person's phone has their name. `house` changes the rules, and other keywords the table's settings.
    `counting` is a counting file's text, for a practice table.
    """

    prompt_banker = True

    def __init__(
        self,
        rules,
        people,
        *cards,
        bots=0,
        house=None,
        store=None,
        code="PARTY",
        rng=None,
        solved=False,
        counting=None,
        **settings,
    ):
        host, *guests = people.split()
        self._open(store or SqliteStore(Path(":memory:")), code, rng or StackedCards(*cards))
        self.prompt_banker = "wait_for_banker" not in settings
        if solved:
            self.world = replace(self.world, policies=solve)
        setup = read_setup(ALL_GAMES, rules, house or {}, settings)
        own = counting and practice_state(setup.rules, counting)
        self.table = Table.create(self.world, State(code, setup.to_json(), own=own), token_of(host), host, bots)
        self.connect(host)
        for guest in guests:
            self.join(guest)

    @classmethod
    def lesson(cls, preset, learner):
        party = cls.__new__(cls)
        party._open(SqliteStore(Path(":memory:")), "LEARN", StackedCards())
        game = ALL_GAMES.of(ALL_GAMES.presets[preset])
        party.table = Table.create_lesson(party.world, party.code, game, token_of(learner), learner, preset=preset)
        party.connect(learner)
        return party

    @classmethod
    def resume(cls, store, code, people, *cards):
        party = cls.__new__(cls)
        party._open(store, code, StackedCards(*cards), first_id=1_000_000)
        party.online = set(people.split())
        party.restart()
        return party

    def _open(self, store, code, rng, first_id=1):
        self.store, self.code, self.rng = store, code, rng
        self.now, self.online, self._ids = 0.0, set(), count(first_id)
        self.world = World(ALL_GAMES, store, rng, lambda: self.now)

    def restart(self):
        self.table = Table.load(self.world, self.code)
        self.connect()

    def connect(self, *phones):
        self.online |= set(phones)
        self.table.set_online(frozenset(map(token_of, self.online)))

    def disconnect(self, *phones):
        self.online -= set(phones)
        self.connect()

    def wait(self, seconds):
        until = self.now + seconds
        for _ in range(1000):
            due = self.table.next_due()
            if due is None or due > until:
                self.now = until
                return
            self.now = max(self.now, due)
            self.table.tick()
        raise AssertionError("the table's clock spins")

    def send_bytes(self, phone, data, owner=False):
        command = messages.decode(data, Limits())
        return self.table.submit(Visitor(token_of(phone), owner), command)

    def command(self, kind, **fields):
        this_round = {"round": self.public["number"]} if kind in FOR_A_ROUND else {}
        return {"type": kind, "id": str(next(self._ids)), **this_round, **fields}

    def send(self, phone, kind, owner=False, **fields):
        return self.send_bytes(phone, json.dumps(self.command(kind, **fields)).encode(), owner)

    def join(self, phone, name=None):
        self.connect(phone)
        self.send(phone, "join", name=phone if name is None else name)

    def banker_ready(self):
        """A new banker says at once that they are ready, unless the test sets `wait_for_banker` and says so itself."""
        bank = self.public["bank"]
        if self.prompt_banker and bank and not bank["ready"] and self.phase == "betting":
            for phone in self.online:
                view = self.view(phone)
                if bank["banker"] in (view["device"]["seats"] if view["device"] else [(view["you"] or {}).get("name")]):
                    self.send(phone, "bank_ready", seat=bank["banker"])

    def bet(self, phone, stake=10, *boxes, pairs=0, **fields):
        """In the given boxes, or else in the person's own."""
        self.banker_ready()
        own = [box for box, name in self.holders.items() if name == self.view(phone)["you"]["name"]]
        places = [{"box": box} for box in boxes or own[:1]] or [{}]
        bets = [
            {"stake": round(stake * CHIP), **place, **({"pairs": pairs * CHIP} if pairs else {})} for place in places
        ]
        self.send(phone, "bet", bets=bets, **fields)

    def all_bet(self, stake=10):
        self.banker_ready()
        for name in self.public["waiting"]:
            self.bet(name, stake)

    def move(self, phone, verb, amount=None, **fields):
        decision = self.decision(phone) or {"id": "none"}
        fields = {"decision": decision["id"], **fields}
        self.send(phone, "move", verb=verb, amount=amount and round(amount * CHIP), **fields)

    def finish(self):
        """Play the round out: people stand as soon as they may, and bots take their time."""
        for _ in range(500):
            table = self.public
            if table["phase"] != "playing":
                return
            for phone in sorted(self.online):
                held = (self.view(phone)["device"] or {"seats": []})["seats"]
                for name in [name for name in held if name in table["waiting"] and not self.seat(name)["stand_in"]][:1]:
                    self.send(phone, "show_seat", name=name)
            mover = next((phone for phone in sorted(self.online) if self.decision(phone)), None)
            if mover is None or self.seat(self.view(mover)["you"]["name"])["stand_in"]:
                self.wait(1)
            else:
                allowed = [offer["verb"] for offer in self.decision(mover)["offers"] if not offer["refusal"]]
                self.move(mover, next(verb for verb in _PLAIN_VERBS if verb in allowed))
        raise AssertionError(f"the round sticks, waiting for {self.public['waiting']}")

    def play_round(self, cards=None, stake=10):
        if cards is not None:
            self.rng.stack(cards)
        self.all_bet(stake)
        self.finish()

    def score(self, phone, stake=2, round=None, **times):
        """Enter a round with real cards: each named player gains so many stakes."""
        results = [{"player": name, "stake": stake * CHIP, "times": each} for name, each in times.items()]
        self.send(phone, "score", results=results, **({} if round is None else {"round": round}))

    def claim(self, phone, name):
        """Ask for a seat from a phone, and return the request's number."""
        self.connect(phone)
        self.send(phone, "claim_seat", name=name)
        return next(claim["number"] for claim in self.view(phone)["claims"] if claim["yours"])

    @contextmanager
    def refuses(self, code):
        before = self.snapshot()
        with pytest.raises(Refusal) as caught:
            yield caught
        assert caught.value.code.endswith(f".{code}"), caught.value.code
        assert "{" not in str(caught.value)
        assert self.snapshot() == before

    def snapshot(self):
        views = self.table.views(Visitor(token_of(phone)) for phone in [None, *sorted(self.online)])
        return encode([view | {"trouble": None} for view in views]), self.store.load(self.code)

    def views(self, *phones):
        return as_json(self.table.views(Visitor(token_of(phone)) for phone in phones))

    def view(self, phone=None, owner=False):
        return as_json(self.table.views([Visitor(token_of(phone), owner)])[0])

    def decision(self, phone):
        return (self.view(phone)["you"] or {}).get("decision")

    def hint(self, phone):
        asked = self.table.question(token_of(phone))
        return as_json(hint(asked.coach, solve(asked.coach), asked.spot, asked.moves).to_json())

    def offer(self, phone, verb):
        return next(offer for offer in self.decision(phone)["offers"] if offer["verb"] == verb)

    def seat(self, name):
        return next(seat for seat in self.public["seats"] if seat["name"] == name)

    def hand(self, phone, name):
        """The ranks of a Ban-Luck hand as a phone sees them."""
        seen = self.view(phone)["round"]
        hand = next(hand for hand in [*seen["players"], seen["banker"]] if hand["player"] == name)
        return "".join((card["card"] or "?")[0] for card in hand["cards"])

    @property
    def public(self):
        return self.view()["table"]

    @property
    def phase(self):
        return self.public["phase"]

    @property
    def banker(self):
        return self.public["bank"]["banker"]

    @property
    def holders(self):
        casino = self.public["casino"]
        return {holder["box"]: holder["name"] for holder in casino["holders"]} if casino else {}

    @property
    def chips(self):
        return {seat["name"]: seat["chips"] / CHIP for seat in self.public["seats"]}

    @property
    def notices(self):
        return [words(notice["text"]) for notice in self.public["notices"]]

    @property
    def report(self):
        return ledger.report(self.store.connection, self.code)

    @property
    def results(self):
        return {line["name"]: line["result"] / CHIP for line in self.report["standings"]}

    @property
    def records(self):
        return [json.loads(line) for line in ledger.records(self.store.connection, self.code, ALL_GAMES).splitlines()]


def saved_file(party):
    return evening_file.write(ALL_GAMES, *evening_file.saved_evening(party.store.connection, party.code))


def reopened(data, name=None, *cards, opener=None):
    """A party in a database of its own, from a file that the person called `name` opens."""
    store, file = SqliteStore(Path(":memory:")), audit(ALL_GAMES, data)
    opener = opener or Opener(token_of(name), file.state.seat(name).id)
    open_file(World(ALL_GAMES, store), "MOVED", file, opener)
    return Party.resume(store, "MOVED", name or "", *cards)
