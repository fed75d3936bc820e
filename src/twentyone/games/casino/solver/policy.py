"""The value of every move, as plain data for bots and hints. It needs neither numba nor NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from twentyone.core.cards import ACE
from twentyone.games.casino.engine.hand import is_blackjack
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import hand_indices, legal_moves
from twentyone.games.casino.solver.shoe import insurance_value, shoe_of, without


@dataclass(frozen=True)
class MoveValues:
    """The EV of each move against one up card, per unit of the hand's stake. A hand has an ace as 1, and is not bust.

    With a hole card, the dealer has looked and has no Blackjack.
    """

    rules: CasinoRules
    up: int
    by_move: Mapping[str, Sequence[float]]
    """Every move but `split`, by the hand's index. `double` and `surrender` stop at the last hand that may."""
    split: Mapping[int, Sequence[float]]
    """By the pair's card: a split's EV with room for one more hand, for two more, and so on while it may resplit."""
    spared_by_split: Mapping[int, float]
    """By the pair's card: P(the dealer makes a Blackjack that takes one stake between the two split hands)."""
    blackjack: float
    dealer_busts: float
    """The chance that the dealer busts and pays."""
    suit_bonus: Mapping[int, Mapping[str, float]]
    """By the index of a hand that starts a trio, and by the suit that its cards share: what that adds to its hit."""
    doubled: Sequence[Sequence[float]]
    """Standing after a double in full, by `as_doubled`'s last card and the hand's index. Empty with no rescue."""
    rescue: float

    def values(self, hand: Sequence[int], *, split: bool = False, hands: int = 1, suit: str = "") -> dict[str, float]:
        """Each legal move's value, the best first. A hand that ends by itself has only `stand`.

        After a split, `hand` begins with the card that was split, and `hands` is how many the box holds. A split hand
        is valued as the same cards unsplit, and so as if it bore the box's first stake. `suit` is the one that the
        cards share, if any. It adds to a hit, while a split is valued over all suits.
        """
        if is_blackjack(hand, split):
            return {"stand": self.blackjack}
        index, legal = hand_indices()[tuple(sorted(hand))], legal_moves(self.rules, hand, split, hands, self.up)
        values = {verb: table[index] for verb, table in self.by_move.items() if verb in legal}
        if "split" in legal:
            values["split"] = self.split[hand[0]][: self.rules.max_hands - hands][-1]
        if suit and index in self.suit_bonus:
            values["hit"] += self.suit_bonus[index][suit]
        return _best_first(values)

    def doubled_values(self, hand: Sequence[int]) -> dict[str, float]:
        """`values` for a hand that may be rescued, after a double in full. It ends with the double's card."""
        stand = self.doubled[hand[-1] != ACE][hand_indices()[tuple(sorted(hand))]]
        return _best_first({"stand": stand, "rescue": self.rescue})


@dataclass(frozen=True)
class CasinoPolicy:
    """Best play with no counting: each answer is for a full shoe less the hand and the dealer's card."""

    rules: CasinoRules
    player_ev: float
    against: Mapping[int, MoveValues] = field(repr=False)
    """By the dealer's up card."""

    def insurance(self, hand_values: Sequence[int]) -> float:
        """The EV per unit insured."""
        return insurance_value(without(shoe_of(self.rules), ACE, *hand_values))


def _best_first(values: Mapping[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda move: -move[1]))
