"""A round in which all the players draw at once, and the ordinary round that has the same hands."""

from collections.abc import Sequence
from typing import Self, cast

from msgspec.structs import replace

from twentyone.core.moves import Move
from twentyone.core.round import Decision, Moved, Round
from twentyone.games.banluck.engine.round import BanLuckRound
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.records.record import Record, feed
from twentyone.text import Message


class TogetherRound(BanLuckRound, frozen=True, kw_only=True):
    """While the players draw, `current` is the hand that moved last."""

    drawing: tuple[int, ...] | None = None
    """The hands that have not finished. None until the players' turn comes."""

    @classmethod
    def resume(cls, record: Record, movers: Sequence[int]) -> Round:
        """`record` has the cards and moves in the order that they came."""
        state = feed(cls.start(cast(BanLuckRules, record.rules), record.bets, record.house), record.cards)
        for place, move in zip(movers, record.parsed_moves(), strict=True):
            state = feed(state.play([*state.gains][place], move), record.cards)
        return state

    @property
    def movers(self) -> list[int]:
        """Who made each move, by their place in the round."""
        return [[*self.gains].index(event.player) for event in self.log if isinstance(event, Moved)]

    def in_turn(self) -> BanLuckRound:
        """Play this finished round again, giving each hand the same cards and moves."""
        cards = [iter(hand.cards) for hand in self.hands]
        moves = [event for event in self.log if isinstance(event, Moved)]
        state = BanLuckRound.start(self.rules, self.bets, self.house)
        while not state.finished:
            if state.wants_card:
                state = state.deal(next(cards[state.next_to_draw]))
            else:
                moves.remove(moved := next(each for each in moves if each.player == state.to_move))
                state = state.play(*moved)
        return state

    def pending(self) -> tuple[Decision, ...]:
        if self.phase != "player":
            return super().pending()
        hands = ((index, self.hands[index]) for index in self.drawing or ())
        return tuple(Decision(hand.player, "player", f"{index}.{len(hand.cards)}") for index, hand in hands)

    def offered(self, decision: Decision) -> tuple[str, ...]:
        return BanLuckRound.offered(self._at(decision), decision)

    def refusal(self, decision: Decision, move: Move) -> Message | None:
        return BanLuckRound.refusal(self._at(decision), decision, move)

    def _answer(self, decision: Decision, move: Move) -> Self:
        return BanLuckRound._answer(self._at(decision), decision, move)

    def _at(self, decision: Decision) -> Self:
        return replace(self, current=[hand.player for hand in self.hands].index(decision.player))

    def _turn_from(self, first: int) -> Self:
        if self.drawing is None:
            drawing = tuple(index for index, hand in enumerate(self.hands[:-1]) if not hand.settled)
        else:
            drawing = tuple(index for index in self.drawing if index != self.current)
        state = replace(self, drawing=drawing)
        return replace(state, phase="player") if drawing else state._bankers_turn()
