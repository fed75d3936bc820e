"""Running a round: the deal, the moves, and paying out."""

import random
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from twentyone.coach.coach import Coach, Policy, Spot
from twentyone.core.cards import parse_cards
from twentyone.core.errors import Refusal, refuse_if
from twentyone.core.moves import Move
from twentyone.core.round import DEALER, Decision, Moved, Offer, Round, cannot_afford
from twentyone.records.record import Record, extend_json
from twentyone.table.clocks import Clocks
from twentyone.table.felt import Felt
from twentyone.table.game_table import GameTable
from twentyone.table.lesson import Tutor
from twentyone.table.settings import PACES, Pace
from twentyone.table.setup import Setup
from twentyone.table.state import Absence, Seat, State
from twentyone.table.store import Finished


class Question(NamedTuple):
    """All that the coach is told of a decision."""

    decision: str
    coach: Coach
    spot: Spot
    moves: list[Move]


@dataclass(slots=True)
class Dealer:
    state: State
    setup: Setup
    clocks: Clocks
    part: GameTable[Any, Any]
    tutor: Tutor
    felt: Felt
    finished: list[Finished] = field(default_factory=list)
    """Rounds that are yet to be saved."""

    @property
    def coach(self) -> Coach:
        """The coach for the round in play or, as far as can be told, for the next."""
        players = len(self.state.playing()) - 1 if (live := self.felt.live) is None else len(live.bets)
        return self.setup.game.coach_for(self.setup.rules, players)

    @property
    def pace(self) -> Pace:
        return PACES["quick" if self.clocks.hurried else self.setup.settings.pace]

    def waiting_for(self) -> list[str]:
        """Everyone whom the table waits for."""
        if (live := self.felt.live) is not None:
            return [decision.player for decision in live.awaited.values()]
        return [] if self.state.phase == "ended" else [seat.name for seat in self.part.waiting_for()]

    def id_of(self, decision: Decision) -> str:
        """A move names the decision that it answers by this, so that a repeat cannot answer the next one."""
        return f"{self.state.number}.{decision.key}"

    def offers(self, live: Round, seat: Seat) -> tuple[Offer, ...]:
        """The moves of a seat's open decision, as the rules, its chips and any lesson allow them."""
        offers = live.offers(live.awaited[seat.name], self.part.free_chips(seat))
        if self.tutor.current is None:
            return offers
        return tuple(replace(o, refusal=o.refusal or self.tutor.verb_refusal(live, o.verb)) for o in offers)

    def question(self, seat: Seat, may_raise: bool = True) -> Question:
        if (live := self.felt.live) is None or (decision := live.awaited.get(seat.name)) is None:
            raise Refusal("refusal.table.not_your_turn")
        moves = live.legal_moves(offer for offer in self.offers(live, seat) if may_raise or not offer.least)
        return Question(self.id_of(decision), self.coach, self.coach.spot(self.felt.view(seat.name), decision), moves)

    def deal(self) -> None:
        state, part, stacked, undecided = self.state, self.part, self.tutor.current, self.part.undecided()
        wanted, house = {seat.name for seat in undecided} | {seat.name for seat, _ in part.bets()}, part.house()
        live = self.setup.game.round.start(self.setup.rules, part.close(), house.name if house else DEALER)
        for seat in state.playing():
            seat.absence = "dealt_out" if seat.name in wanted and seat.name not in live.gains else None
        for seat in undecided:
            if self.clocks.is_online(seat):
                state.announce("dealt_out", name=seat.name)
            else:
                # So that the next round does not wait for a phone that is not there.
                self.sit_out(seat, "away")
        state.phase, self.clocks.shown, self.clocks.asked = "playing", {}, {}
        self.felt.lay(None)
        for seat in state.seats:
            if seat.token is not None and seat.name in live.gains:
                seat.seen_by = [seat.token]
                seat.curtained = self.setup.game.hidden_hands and len(state.device_of(seat.token)) > 1
        shuffled = self.felt.shoe.shuffle_due
        self.felt.shoe.begin_round(parse_cards(stacked.cards if stacked else ""))
        self._advance(part.before_deal(live, shuffled))

    def make_move(self, seat: Seat, decision_id: str, move: Move) -> None:
        self.state.require_running()
        if (live := self.felt.live) is None or (decision := live.awaited.get(seat.name)) is None:
            raise Refusal("refusal.table.not_your_turn")
        if self.id_of(decision) != decision_id:
            raise Refusal("refusal.table.stale")
        refuse_if(self.tutor.verb_refusal(live, move.verb) or live.refusal(decision, move))
        (least, most), chips = live.price(decision, move.verb), self.part.free_chips(seat)
        refuse_if(cannot_afford(move.amount or least, chips))
        if live.VERBS[move.verb] == "amount" and move.amount is None:
            move = Move(move.verb, min(most, chips))
        if not seat.bot and (seat.controller == "stand_in" or self.tutor.current is not None):
            made = sum(isinstance(event, Moved) and event.player == seat.name for event in live.log)
            self.state.assisted.setdefault(seat.name, []).append(made)
        self._advance(live.play(seat.name, move))

    def move_for(self, seat: Seat, policy: Policy, rng: random.Random) -> None:
        """One move by a bot or a stand-in, chosen from that seat's own view."""
        # A stand-in never adds to a stake, unless a lesson has the learner do so.
        decision_id, coach, spot, moves = self.question(seat, may_raise=seat.bot or self.tutor.current is not None)
        casual = seat.bot and self.setup.settings.casual_bots
        self.make_move(seat, decision_id, coach.choose(policy, spot, moves, rng, casual))

    def hurry(self) -> None:
        """Skip the pauses that are only for show, until a person is next asked."""
        if self.felt.live is not None and (waited := self.automatic()):
            self.clocks.hurried = True
            self.clocks.asked |= {seat.name: min(self.clocks.since(seat.name), self.clocks.now) for seat in waited}

    def automatic(self) -> list[Seat]:
        """The bots and stand-ins that are to move."""
        if self.felt.live is None or self.state.paused:
            return []
        return [seat for seat in map(self.state.seat, self.waiting_for()) if seat.controller != "phone"]

    def sit_out(self, seat: Seat, absence: Absence) -> None:
        seat.status, seat.absence = "sitting_out", absence
        self.clocks.call_off_stand_in(seat)
        if absence == "away":
            self.state.announce("sits_out", name=seat.name)

    def rename(self, old: str, new: str) -> None:
        """Rename someone in the finished round that is still on the felt."""
        if (last := self.felt.round) is not None and old in last.gains:
            record = Record.of(self.setup.game, last).renamed({old: new})
            self.felt.lay(self.part.resume(record))
            self.state.record = record.to_json()

    def _advance(self, live: Round) -> None:
        """Deal up to the next decision, or to the end."""
        state, shoe, game, dealt_before = self.state, self.felt.shoe, self.setup.game, live.dealt
        before = self.felt.round
        while live.wants_card:
            if not shoe.cards:
                shoe.refill(Record.of(game, live).cards)
                state.announce("discards" if shoe.cards else "void")
            if not shoe.cards:
                state.record, state.shoe, state.shuffle_due = None, "", True
                self.felt.lay(None)
                self.part.after_round()
                self._end_round()
                return
            live = live.deal(shoe.draw())
        if before is None or state.record is None:
            state.record = Record.of(game, live).to_json()
        else:
            extend_json(state.record, live.log[len(before.log) :])
        self.felt.lay(live)
        state.shoe, state.shuffle_due = shoe.text, shoe.shuffle_due
        self.part.after_change(live)
        # The page takes a moment to show each card. The pause depends only on their number, which is public.
        shown_at = self.clocks.now + self.pace.card * (live.dealt - dealt_before)
        # Where several are asked at once, one's answer gives the others no more time.
        for decision in set(live.pending()).difference(before.pending() if before else ()):
            self.clocks.asked[decision.player] = shown_at
            self.clocks.hurried &= state.seat(decision.player).controller != "phone"
        if live.finished:
            self.clocks.waiting_since = shown_at
            self.part.cashier.pay(live.gains)
            record = Record.of(game, self.part.as_recorded(live)).to_json()
            self.finished.append(Finished(state.number, record, state.assisted, self.part.after_round()))
            self._end_round()

    def _end_round(self) -> None:
        state = self.state
        state.phase, state.assisted, self.clocks.hurried = "betting", {}, False
        state.number += 1
        for seat in state.seats:
            if seat.stand_in and seat.status == "playing":
                self.sit_out(seat, "away")
            seat.stand_in, seat.curtained, seat.seen_by = False, False, []
