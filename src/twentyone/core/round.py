"""What a round of either game looks like from outside.

A round is an immutable value with no clock, randomness or I/O. Until it is finished it either wants a card or
waits for a move, and `deal` and `play` each return the next round.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self, TypeAlias, TypedDict

from twentyone.core.cards import Card
from twentyone.core.chips import CHIP
from twentyone.core.errors import Refusal, quote
from twentyone.core.moves import Move
from twentyone.text import Message

DEALER = "dealer"


class Bet(NamedTuple):
    player: str
    stake: int
    box: int = 1
    pairs: int = 0


class Dealt(NamedTuple):
    player: str
    cards: tuple[Card, ...]
    """The whole hand, with the new card last."""
    box: int | None = None
    split: bool = False


class Moved(NamedTuple):
    player: str
    move: Move


class Result(NamedTuple):
    """One wager, settled against the dealer or banker."""

    player: str
    net: int
    reason: Message
    wager: str = "hand"
    """`hand`, `pairs` or `insurance`."""
    box: int | None = None
    hand: int | None = None
    """Which of the box's hands, from 0."""


Event: TypeAlias = Dealt | Moved | Result


class RoundState(Protocol):
    @property
    def house(self) -> str:
        """Whom every wager is against: the dealer or the banker."""

    @property
    def bets(self) -> tuple[Bet, ...]: ...

    @property
    def log(self) -> tuple[Event, ...]: ...

    @property
    def wants_card(self) -> bool: ...

    @property
    def finished(self) -> bool: ...

    @property
    def to_move(self) -> str | None: ...

    def offered(self) -> tuple[str, ...]:
        """The verbs that belong to this kind of decision. They do not depend on a hidden card."""

    def refusal(self, move: Move) -> Message | None:
        """Why this move cannot be made now, or None if it can. The one check of legality."""

    def legal(self) -> tuple[str, ...]: ...

    def deal(self, card: Card) -> Self: ...

    def play(self, move: Move) -> Self: ...

    def at_stake(self, player: str) -> int:
        """What this player has on the table, unsettled."""


class CardView(TypedDict):
    card: str | None
    """None while it is face down to this viewer."""
    order: int
    """Its place in the round's dealing order, from 1."""


class ResultView(TypedDict):
    player: str
    net: int
    reason: Message
    wager: str
    box: int | None
    hand: int | None


def results(state: RoundState) -> list[Result]:
    return [event for event in state.log if isinstance(event, Result)]


def net(state: RoundState) -> dict[str, int]:
    """Everyone's gain from the wagers settled so far. It sums to zero."""
    gains = dict.fromkeys([*(bet.player for bet in state.bets), state.house], 0)
    for result in results(state):
        gains[result.player] += result.net
        gains[state.house] -= result.net
    return gains


def card_views(cards: Iterable[Card], order: Iterable[int], face_up: int) -> list[CardView]:
    """A hand as someone sees it who may see only its first `face_up` cards."""
    return [
        {"card": str(card) if place < face_up else None, "order": dealt_as}
        for place, (card, dealt_as) in enumerate(zip(cards, order, strict=True))
    ]


def result_views(state: RoundState) -> list[ResultView]:
    return [
        {"player": r.player, "net": r.net, "reason": r.reason, "wager": r.wager, "box": r.box, "hand": r.hand}
        for r in results(state)
    ]


def check_name(name: str) -> None:
    # `open NAME` could not tell such a name from its trimmed twin.
    if not name or name != name.strip():
        raise Refusal("refusal.bet.blank_name", name=quote(name))


def check_bets(bets: tuple[Bet, ...]) -> None:
    """What both games ask of their bets."""
    if not bets:
        raise Refusal("refusal.bet.none")
    for bet in bets:
        check_name(bet.player)
        if bet.player == DEALER:
            raise Refusal("refusal.bet.named_dealer")
        if bet.stake < CHIP:
            raise Refusal("refusal.bet.too_small", name=quote(bet.player))
