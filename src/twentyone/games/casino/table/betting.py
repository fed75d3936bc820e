"""Who holds which blackjack box, and the bets in them. A person keeps one box, and may bet in any other."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from twentyone.core.errors import Refusal
from twentyone.core.round import Bet
from twentyone.core.shapes import read_shape
from twentyone.games.casino.engine.boxes import check_boxes
from twentyone.games.casino.engine.rules import BETS_PER_BOX, BOXES, CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.table.commands import GivenBet
from twentyone.games.casino.table.state import CasinoState, PlacedInBox
from twentyone.table.commands import Count
from twentyone.table.game_table import GameTable
from twentyone.table.state import Seat
from twentyone.text import Message, say

_MIDDLE_FIRST = sorted(range(1, BOXES + 1), key=lambda box: abs(2 * box - BOXES - 1))


class BoxBetting(GameTable[PlacedInBox, CasinoState]):
    rules: CasinoRules

    def holders(self) -> dict[int, Seat]:
        held, boxes = {bet.box: seat for seat, bet in self.bets() if not bet.behind}, self.own.boxes
        return held | {boxes[seat.id]: seat for seat in self.state.playing() if seat.id in boxes}

    def claim_box(self, seat: Seat, box: int) -> None:
        if not 1 <= box <= BOXES:
            raise Refusal("refusal.casino.no_such_box", box=box, most=BOXES)
        if (holder := self.holders().get(box, seat)) is not seat:
            raise Refusal("refusal.table.box_taken", box=box, name=holder.name)
        seat.status, self.own.boxes[seat.id] = "playing", box
        if bets := self.own.placed.get(seat.id):
            bets[:] = [replace(bet, backs=None) if bet.box == box else bet for bet in bets]

    def read_bets(self, seat: Seat, given: Sequence[Mapping[str, Any]]) -> list[PlacedInBox]:
        held = self.holders()
        bets = [self._read_bet(seat, each, held) for each in given]
        if bets:
            check_boxes(self.rules, [bet.as_bet(seat.name) for bet in bets])
        if (own := [bet.box for bet in bets if not bet.behind]) and self.own.boxes.get(seat.id) not in own:
            self.own.boxes[seat.id] = own[0]
        return [replace(bet, at_home=bet.box == self.own.boxes.get(seat.id)) for bet in bets]

    def as_command(self, bet: PlacedInBox) -> dict[str, Any]:
        backs = {"backs": self.state.name_of(bet.backs)} if bet.behind else {}
        return {"stake": bet.stake, "box": bet.box, **bet.sides, **backs}

    def bot_bets(self, seat: Seat, stake: int) -> list[dict[str, Any]]:
        return [{"stake": stake, "box": box}] if (box := self.own.boxes.get(seat.id)) else []

    def prepare(self) -> None:
        self.own.boxes = {seat.id: box for seat in self.state.playing() if (box := self.own.boxes.get(seat.id))}
        super().prepare()
        # A back bet on someone who passes comes back, if the table would otherwise wait for good.
        for seat, bet in self._stranded():
            if bet.box in self.holders():
                self.state.announce("back_bet_returned", name=seat.name, box=bet.box)
                self.withdraw(seat)
        self._give_boxes()
        if self._return_bets_on_strangers():
            self._give_boxes()

    def waiting_for(self) -> list[Seat]:
        """The table also waits for backers of an empty box, who may take it or bet elsewhere."""
        return super().waiting_for() or list({seat.id: seat for seat, _ in self._stranded()}.values())

    def riding_bets(self) -> list[tuple[Seat, PlacedInBox]]:
        """The bets in box order, without back bets on boxes that nobody plays."""
        bets = list(self.bets())
        played = {bet.box for _, bet in bets if not bet.behind}
        return sorted((each for each in bets if each[1].box in played), key=lambda each: (each[1].box, each[1].behind))

    def close(self) -> tuple[Bet, ...]:
        played = {bet.box for _, bet in self.riding_bets()}
        for seat, bet in self.bets():
            if bet.box not in played:
                self.state.announce("back_bet_returned", name=seat.name, box=bet.box)
        return super().close()

    def bets_again(self, seat: Seat) -> tuple[list[PlacedInBox], list[Message]]:
        """Where the seat's last bets go now. Its own never turn into back bets, nor the other way."""
        bets: list[PlacedInBox] = []
        changes: list[Message] = []
        for old in self.own.last[seat.id]:
            box, change = self._back_again(seat, old) if old.behind else self._play_again(seat, old)
            changes += [change] if change else []
            if box is not None:
                offered = {name: wager for name, wager in old.sides.items() if SIDE_BETS[name].odds(self.rules)}
                changes += [say("repeat.side_bet", box=box)] if offered != old.sides else []
                bets.append(replace(old, box=box, sides=offered))
        return bets, changes

    def _read_bet(self, seat: Seat, given: Mapping[str, Any], held: dict[int, Seat]) -> PlacedInBox:
        bet = read_shape(GivenBet, {key: value for key, value in given.items() if key not in SIDE_BETS})
        sides = read_shape(dict[str, Count], {name: given[name] for name in SIDE_BETS if name in given})
        holder = held.get(bet.box, seat)
        if bet.backs is not None and holder.name != self.state.name_now(bet.backs or seat.name):
            raise Refusal("refusal.table.box_changed", box=bet.box)
        if holder is not seat and self._is_full(bet.box):
            raise Refusal("refusal.casino.box_full", box=bet.box, most=BETS_PER_BOX)
        made = {name: wager for name, wager in sides.items() if wager}
        return PlacedInBox(bet.stake, bet.box, made, None if holder is seat else holder.id)

    def _is_full(self, box: int) -> bool:
        return sum(bet.behind for _, bet in self.bets() if bet.box == box) >= BETS_PER_BOX - 1

    def _stranded(self) -> list[tuple[Seat, PlacedInBox]]:
        return [] if self.undecided() or self.riding_bets() else list(self.bets())

    def _give_boxes(self) -> None:
        """Give a box to everyone playing who has none. People come before bots."""
        playing, boxes = self.state.playing(), self.own.boxes
        for seat in sorted(playing, key=lambda seat: seat.bot):
            if seat.id in boxes or (self.has_decided(seat) and not seat.bot):
                continue
            held, bots = self.holders(), [other for other in playing if other.bot and other.id in boxes]
            if free := [box for box in _MIDDLE_FIRST if box not in held]:
                boxes[seat.id] = free[0]
                # A bot that passed for want of a box now bets.
                self.withdraw(seat)
            elif bots and not seat.bot:
                boxes[seat.id] = boxes.pop(bots[-1].id)
                self.withdraw(bots[-1])

    def _return_bets_on_strangers(self) -> bool:
        """Return back bets whose box has a new holder, as each is on a person. True if there were any."""
        backing = [(seat, bet) for seat, bet in self.bets() if bet.behind]
        held = self.holders() if backing else {}
        changed = {seat.id: bet.box for seat, bet in backing if bet.box in held and held[bet.box].id != bet.backs}
        for seat_id, box in changed.items():
            self.state.announce("box_changed", name=self.state.seat_with(seat_id).name, box=box)
            del self.own.placed[seat_id]
        return bool(changed)

    def _play_again(self, seat: Seat, old: PlacedInBox) -> tuple[int | None, Message | None]:
        own, home = [bet for bet in self.own.last[seat.id] if not bet.behind], self.own.boxes.get(seat.id)
        moves = old is max(own, key=lambda bet: bet.at_home)
        if moves and home is not None and all(bet.box != home for bet in own):
            return home, say("repeat.moved", box=home)
        if self.holders().get(old.box, seat) is not seat:
            return None, say("repeat.box_taken", box=old.box)
        return old.box, None

    def _back_again(self, seat: Seat, old: PlacedInBox) -> tuple[int | None, Message | None]:
        backed, box = self.state.by_id(old.backs), old.box
        if backed is None or backed.id not in self.own.boxes:
            return None, say("repeat.no_box", box=box)
        if self.holders().get(box) is not backed:
            # Of several back bets on one person, only one can follow them.
            boxes = [bet.box for bet in self.own.last[seat.id] if bet.backs == backed.id]
            if self.own.boxes[backed.id] in boxes or box != boxes[0]:
                return None, say("repeat.left_box", name=backed.name, box=box)
            box = self.own.boxes[backed.id]
        if self._is_full(box):
            return None, say("repeat.full", box=box)
        return box, None if box == old.box else say("repeat.follows", name=backed.name, box=box)
