"""One table: it takes one command at a time, saves the outcome, and only then shows it."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeAlias

from msgspec.json import encode

from twentyone.coach.review import OwnCoach
from twentyone.core.errors import Refusal
from twentyone.table import dispatch, view
from twentyone.table.clocks import Clocks
from twentyone.table.dealer import Question
from twentyone.table.dispatch import Visitor
from twentyone.table.evening import Evening, World
from twentyone.table.game import TableGame
from twentyone.table.migrations import upgrade_state
from twentyone.table.setup import read_setup
from twentyone.table.state import Seat, State, decode_state
from twentyone.table.store import Change, History, StoreFailure
from twentyone.text import Message

RETRY_SECONDS = 2.0

Act: TypeAlias = Callable[[Evening], None]


def fingerprint(token: str) -> str:
    """What is kept of a token, so that a copy of the database takes nobody's seat."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Table:
    def __init__(self, world: World, saved: bytes) -> None:
        self._world = world
        self._saved = saved
        now = world.clock()
        self._evening = self._restore(Clocks(now, now, now))
        self._trouble: Message | None = None
        self._retry_at = now

    @classmethod
    def create(cls, world: World, state: State, token: str, name: str, bots: int = 0) -> Self:
        """Store a new table, whose host has this token and name."""

        def seat_everyone(evening: Evening) -> None:
            evening.seats.join(token, name)
            for _ in range(bots):
                evening.seats.add_bot()
            evening.state.host, evening.state.notices = evening.state.seats[0].id, []

        return cls.start_from(world, state, seat_everyone)

    @classmethod
    def create_lesson(
        cls, world: World, code: str, game: TableGame, token: str, name: str, language: str = "en", preset: str = ""
    ) -> Self:
        """Without a `preset`, it is the lesson of the one that is named after the game."""
        preset = preset or game.name
        if (lesson := game.lessons.get(preset)) is None:
            raise Refusal("refusal.lesson.none")
        # The limit is so low that no lesson can run out of chips.
        setup = read_setup(world.games, preset, {}, {"max_bet": 25, "bot_names": language, **lesson.settings})
        return cls.create(world, State(code, setup.to_json(), lesson=preset), token, name, lesson.bots)

    @classmethod
    def start_from(cls, world: World, state: State, seat_people: Act, carried: History | None = None) -> Self:
        """Store a table under the state's code. Nothing is stored if `seat_people` refuses."""
        table = cls(world, encode(state))
        table._change(seat_people, carried=carried)
        return table

    def again(self, code: str, token: str | None, new_token: str) -> Self:
        """A new evening of real cards with these rules, people and stakes. The person with `token` hosts it."""
        old = self._evening
        host = old.state.require_seat(token)
        if old.setup.settings.deals:
            raise Refusal("refusal.evening.again_dealt")
        if not host.present:
            raise Refusal("refusal.table.no_seat")

        def seat_everyone(evening: Evening) -> None:
            state = evening.state
            for seat in old.state.present():
                evening.seats.add_person(seat.name, None)
                if stake := old.part.own.last.get(seat.id):
                    evening.part.own.last[state.seats[-1].id] = list(stake)
            mine = state.seat(host.name)
            mine.token, state.host, state.notices = new_token, mine.id, []

        state = State(code, old.state.setup, chip_value=old.state.chip_value)
        return self.start_from(self._world, state, seat_everyone)

    @classmethod
    def load(cls, world: World, code: str) -> Self | None:
        if (saved := world.store.load(code)) is None:
            return None
        try:
            table = cls(world, upgrade_state(saved))
            table._check_whole(code)
        except StoreFailure:
            raise
        except Exception as error:
            # Damage can take any shape, and must stop at this table.
            raise Refusal("refusal.table.damaged", code=code) from error
        return table

    @property
    def state(self) -> State:
        """Only to be read, and not to be kept, as a refused command replaces it."""
        return self._evening.state

    def knows(self, token: str | None) -> bool:
        return self.state.seat_of(token) is not None

    def names_of(self, token: str | None) -> list[str]:
        """The seat's name, and then those that it had before."""
        seat = self._shown(token) or self.state.require_seat(token)
        return [seat.name, *seat.former_names]

    def question(self, token: str | None) -> Question:
        """What the coach needs to give this seat a hint, if it may have one now."""
        self.state.require_seat(token)
        if not self._evening.hosting.has_coach():
            raise Refusal("refusal.table.no_coach")
        if (seat := self._shown(token)) is None or not seat.present or seat.withheld:
            raise Refusal("refusal.table.not_your_turn")
        return self._evening.dealer.question(seat)

    def own_coach(self) -> OwnCoach | None:
        return self._evening.part.own_coach()

    def summary(self) -> dict[str, Any]:
        return view.summary(self._evening)

    def views(self, visitors: Iterable[Visitor]) -> list[dict[str, Any]]:
        evening = self._evening
        evening.clocks.now = self._world.clock()
        public = view.public_view(evening)
        shared = {"type": "view", "version": evening.state.version, "table": public, "trouble": self._trouble}
        return [shared | view.private_view(evening, visitor) for visitor in visitors]

    def set_online(self, tokens: frozenset[str]) -> None:
        state, clocks, now = self.state, self._evening.clocks, self._world.clock()
        if not clocks.online:
            # Time stands still while nobody is there, so an outage costs no one their turn.
            clocks.waiting_since, clocks.host_heard, clocks.countdowns = now, now, {}
        if (host := state.by_id(state.host)) and host.token in clocks.online ^ tokens:
            clocks.host_heard = now
        clocks.online = tokens

    def submit(self, visitor: Visitor, given: object) -> bool:
        """Carry out a command, given as plain data, or raise `Refusal` and change nothing. False for a repeat."""
        token, owner, _ = visitor
        try:
            command = dispatch.read_command(self._evening, given)
            if token is None:
                raise Refusal("refusal.table.no_token")
            row = token, command.id, encode(given).decode()
            self._change(lambda evening: dispatch.carry_out(evening, token, owner, command), row)
        except Refusal:
            # A repeat is refused by the rules, or else by the store. Looking only now spares every move a query.
            sent_as = given.get("id") if isinstance(given, dict) else None
            if token and isinstance(sent_as, str) and self._world.store.has_command(self.state.code, token, sent_as):
                return False
            raise
        return True

    def next_due(self) -> float | None:
        """When `tick` next has something to do, by the world's clock."""
        due = self._evening.next_due() if self._evening.clocks.online else None
        return None if due is None else max(due, self._retry_at)

    def tick(self) -> None:
        due, now = self.next_due(), self._world.clock()
        if due is None or due > now:
            return
        try:
            self._change(Evening.run_due)
        except Exception:
            self._retry_at = now + RETRY_SECONDS
            raise

    def _change(self, act: Act, command: tuple[str, str, str] | None = None, carried: History | None = None) -> None:
        evening, state = self._evening, self._evening.state
        evening.clocks.now = self._world.clock()
        clocks_before = evening.clocks.copy()
        clock_ran = evening.turn_due() is not None
        try:
            act(evening)
            evening.carry_on()
            if state.phase == "betting" and not clock_ran:
                # Whichever change starts the clock for bets, everyone gets the whole of it.
                evening.clocks.waiting_since = evening.clocks.now
            state.version += 1
            saved = encode(state)
            rows = evening.cashier.postings, evening.dealer.finished, evening.part.entries
            self._world.store.save(Change(state.code, state.version, saved, command, *rows, carried))
        except BaseException as error:
            self._evening = self._restore(clocks_before)
            if isinstance(error, StoreFailure):
                self._trouble = error.message
            raise
        self._saved, self._trouble = saved, None
        for each in rows:
            each.clear()

    def _shown(self, token: str | None) -> Seat | None:
        return self._evening.seats.shown(token, self.state.device_of(token))

    def _check_whole(self, code: str) -> None:
        """Find damage on loading, and not in the middle of someone's move."""
        evening, state, live = self._evening, self.state, self._evening.felt.live
        for bet in live.bets if live else ():
            state.seat(bet.player)
        referred_to = {state.host, *evening.part.own.placed, *(claim.seat for claim in state.claims)}
        unknown = referred_to - {None, *(seat.id for seat in state.seats)}
        if unknown or state.code != code or (state.phase == "playing" and (live is None or live.finished)):
            raise ValueError("the saved state contradicts itself")
        self.views([Visitor()])

    def _restore(self, clocks: Clocks) -> Evening:
        return Evening(self._world, decode_state(self._saved), clocks)
