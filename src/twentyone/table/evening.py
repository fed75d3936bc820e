"""A table's parts, put together from its stored state, and what happens without anyone asking."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec import convert

from twentyone.coach.coach import Policies
from twentyone.core.cards import parse_cards
from twentyone.core.engine import Registry
from twentyone.core.errors import Refusal
from twentyone.core.shoe import Shoe
from twentyone.records.reading import read_record
from twentyone.table.cashier import Cashier
from twentyone.table.clocks import Clocks
from twentyone.table.dealer import Dealer
from twentyone.table.felt import Felt
from twentyone.table.game import TableGame
from twentyone.table.hosting import Hosting
from twentyone.table.lesson import Tutor
from twentyone.table.seats import Seats, token_of
from twentyone.table.setup import Setup, read_setup
from twentyone.table.shuffler import Shuffler
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.state import Seat, State


@dataclass(frozen=True)
class World:
    """All that a table takes from outside, so that a test can stack the cards and turn the clock."""

    games: Registry[TableGame]
    store: SqliteStore
    rng: random.Random = field(default_factory=Shuffler)
    clock: Callable[[], float] = time.monotonic
    policies: Policies = lambda _: None


class Evening:
    def __init__(self, world: World, state: State, clocks: Clocks) -> None:
        self.world, self.state, self.clocks = world, state, clocks
        self._assemble()

    def _assemble(self) -> None:
        world, state, clocks = self.world, self.state, self.clocks
        self.setup = read_setup(world.games, state.setup["rules"], state.setup["set"], state.setup["table"])
        game, rules, settings = self.setup
        state.setup = self.setup.to_json()
        state.own = convert(state.own or {}, game.table.state_type, str_keys=True)
        shoe = Shoe(rules.shoe_cards, settings.cut_card, world.rng.shuffle)
        shoe.load([*parse_cards(state.shoe)], state.shuffle_due)
        self.felt, self.cashier = Felt(state, game, shoe), Cashier(state, settings)
        saved_entry = partial(world.store.entry, state.code)
        self.part = game.table(state, state.own, settings, self.cashier, self.felt, rules, saved_entry)
        if state.record:
            self.felt.lay(self.part.resume(read_record(world.games, state.record)))
        lesson = world.games.of(world.games.presets[state.lesson]).lessons[state.lesson] if state.lesson else None
        self.tutor = Tutor(state, self.part, lesson.rounds if lesson else ())
        self.dealer = Dealer(state, self.setup, clocks, self.part, self.tutor, self.felt)
        accounts = partial(world.store.accounts, state.code)
        self.seats = Seats(state, clocks, self.dealer, rules.most_people, world.rng, accounts)
        self.hosting = Hosting(state, clocks, self.seats)

    def set_pace(self, pace: str) -> None:
        """Change the pace. Unlike other settings, it may change in the middle of a round."""
        self.state.require_open()
        settings = self.setup.settings.changed({"pace": pace})
        if settings != self.setup.settings:
            self.state.announce("rules", changes=self.setup._replace(settings=settings).changes_since(self.setup))
            self.state.setup["table"] = settings.options()
            self._assemble()

    def configure(self, new: Setup) -> None:
        state, old = self.state, self.setup
        state.require_betting()
        if len(state.present()) > new.rules.most_people:
            raise Refusal("refusal.table.too_many_for_rules", most=new.rules.most_people, people=len(state.present()))
        if not new.settings.deals and any(seat.bot for seat in state.present()):
            raise Refusal("refusal.table.no_bots")
        if not (changes := new.changes_since(old)):
            return
        state.announce("rules", changes=changes)
        state.count_edit()
        self.part.return_all()
        state.setup = new.to_json()
        state.shuffle_due |= (old.game, old.rules.shoe_cards) != (new.game, new.rules.shoe_cards)
        if old.game != new.game:
            state.own = None
        if (old.game, old.settings.deals) != (new.game, new.settings.deals):
            state.record = None
        if new.settings.deals and not old.settings.deals and (host := state.by_id(state.host)):
            # Someone must be able to see their cards.
            self.seats.gather_on(token_of(host))
        self._assemble()
        if old.game == new.game:
            self.part.after_new_setup(old.settings)
        if state.number == 1:
            self.cashier.restart_stacks()

    def carry_on(self) -> None:
        """After any change: get the table ready for bets, and deal if everyone has bet or passed."""
        state, part = self.state, self.part
        self.hosting.keep_host()
        part.fill_seats(self.seats.add_bot)
        self._prepare_betting()
        if state.phase == "betting" and not state.paused and not part.undecided() and part.could_deal():
            if part.held_for() is None:
                self.dealer.deal()
            self._prepare_betting()
        if any(seat.bot for seat in state.seats):
            # Asked for early, so that the solve is done by the time that a bot must move.
            self.world.policies(self.dealer.coach)

    def turn_due(self, name: str | None = None) -> float | None:
        """When a person's turn clock runs out, or else the first that does.

        Between rounds the clock starts at the first person's bet, so that a break times nobody out.
        """
        state, seconds = self.state, self.setup.settings.turn_clock
        if not seconds or state.paused or state.phase == "ended":
            return None
        waited = [each for each in self.dealer.waiting_for() if name in (None, each)]
        if state.phase == "playing":
            return min((self.clocks.since(each) + seconds for each in waited), default=None)
        return self.clocks.waiting_since + seconds if waited and self.part.could_deal() else None

    def next_due(self) -> float | None:
        times = [countdown.due for countdown in self.clocks.countdowns.values()]
        times += map(self._moves_at, self.dealer.automatic())
        if (due := self.turn_due()) is not None:
            times.append(due)
        return min(times, default=None)

    def run_due(self) -> None:
        """Do the first thing that is due, and only that, as `carry_on` must tidy seats and bets before a deal."""
        state, clocks, now = self.state, self.clocks, self.clocks.now
        if run_out := [seat for seat in state.seats if (c := clocks.countdowns.get(seat.id)) and c.due <= now]:
            successor = state.by_id(clocks.countdowns.pop(run_out[0].id).successor)
            if successor is not None and successor.present and successor.token:
                self.hosting.make_host(successor)
            self._take_as_away(run_out[0])
        elif ready := [seat for seat in self.dealer.automatic() if self._moves_at(seat) <= now]:
            self.dealer.move_for(ready[0], self.world.policies(self.dealer.coach), self.world.rng)
        elif late := [name for name in self.dealer.waiting_for() if (self.turn_due(name) or now + 1) <= now]:
            if state.phase == "playing":
                for name in late:
                    self._take_as_away(state.seat(name))
            elif (awaited := self.part.held_for()) is not None:
                self._take_as_away(awaited)
            else:
                self.dealer.deal()

    def _moves_at(self, seat: Seat) -> float:
        return self.clocks.since(seat.name) + self.dealer.pace.thinking

    def _take_as_away(self, seat: Seat) -> None:
        if self.felt.in_round(seat.name):
            if not (seat.bot or seat.stand_in):
                seat.stand_in = True
                self.state.announce("stand_in", name=seat.name)
        elif seat.status == "playing":
            self.dealer.sit_out(seat, "away")

    def _prepare_betting(self) -> None:
        state = self.state
        if state.phase != "betting":
            return
        self.part.prepare()
        state.seats = [seat for seat in state.seats if seat.present or not seat.bot]
        if not state.ending:
            self.part.bots_bet()
            return
        state.phase, state.ending, state.paused, self.part.own.placed = "ended", False, False, {}
        self.clocks.countdowns.clear()
        state.announce("ended")
