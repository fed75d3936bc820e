"""What a round of any game looks like from outside.

A round is an immutable value with no clock, randomness or I/O. Until it is finished it either wants a card or
waits for decisions, and `deal` and `play` each return the next round.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypedDict

from msgspec import Struct

from twentyone.core.cards import Card
from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import Refusal, quote, refuse_if
from twentyone.core.moves import Move, Verbs
from twentyone.core.options import Rules
from twentyone.text import Message, say

DEALER = "dealer"

View: TypeAlias = Mapping[str, Any]
"""A round as one person sees it. docs/protocol.md describes each game's."""


class Bet(Struct, frozen=True):
    """One player's stake. A game may add fields in a subclass, as it may to `Dealt`, `Result` and `Decision`."""

    KEYS: ClassVar[tuple[str, ...]] = ()
    """The keys that a record's bet may have besides `player` and `stake`. Each holds a number."""

    player: str
    stake: int

    @classmethod
    def read(cls, player: str, stake: int, more: Mapping[str, object], place: int = 1) -> Self:
        """`more` has a record's values for `KEYS`. `place` tells apart bets that were given with nothing more."""
        return cls(player, stake)

    @property
    def cost(self) -> int:
        return self.stake

    def to_json(self) -> dict[str, object]:
        return {"player": self.player, "stake": as_number(self.stake)}


class Dealt(Struct, frozen=True):
    player: str
    cards: tuple[Card, ...]
    """The whole hand, with the new card last."""


class Moved(NamedTuple):
    player: str
    move: Move


class Result(Struct, frozen=True):
    """One wager, settled against the house."""

    player: str
    net: int
    reason: Message


Event: TypeAlias = Dealt | Moved | Result


class Decision(Struct, frozen=True):
    """A question that the round waits to have answered."""

    player: str
    kind: str
    key: str
    """Differs for each decision of a round, and stays the same while others answer theirs."""

    def details(self) -> dict[str, Any]:
        """The game's own fields of a view's `decision`."""
        return {}


class Offer(Struct, frozen=True):
    """One verb of a decision."""

    verb: str
    refusal: Message | None
    least: int = 0
    most: int = 0
    """What the move may add to the stake."""
    targets: tuple[str, ...] = ()


class Round(Struct, frozen=True, kw_only=True, dict=True):
    """A round's state. It is a msgspec struct, as each card copies it and a dataclass copies many times slower."""

    VERBS: ClassVar[Verbs]

    rules: Rules
    bets: tuple[Bet, ...]
    dealt: int = 0
    phase: str = "deal"
    log: tuple[Event, ...] = ()

    @classmethod
    @abstractmethod
    def start(cls, rules: Any, bets: tuple[Any, ...], house: str = DEALER) -> Self:
        """A round that wants its first card."""

    @property
    def house(self) -> str:
        """Whom every wager is against: the dealer, or one of the people."""
        return DEALER

    @property
    def finished(self) -> bool:
        return self.phase == "over"

    @property
    @abstractmethod
    def wants_card(self) -> bool: ...

    @property
    @abstractmethod
    def opening_cards(self) -> int:
        """How many cards make the deal."""

    @abstractmethod
    def deal(self, card: Card) -> Self: ...

    @abstractmethod
    def pending(self) -> tuple[Decision, ...]:
        """The open decisions, in the order that a record lists their answers. They may be answered in any order."""

    @abstractmethod
    def offered(self, decision: Any) -> tuple[str, ...]:
        """The verbs that belong to this kind of decision. They do not depend on a hidden card."""

    @abstractmethod
    def refusal(self, decision: Any, move: Move) -> Message | None:
        """Why this move cannot answer the decision, or None if it can. The one check of legality."""

    @abstractmethod
    def _answer(self, decision: Any, move: Move) -> Self:
        """The round after a legal move."""

    @abstractmethod
    def at_stake(self, player: str) -> int:
        """What this player has on the table, unsettled."""

    @abstractmethod
    def describe(self, hand: Dealt) -> Message:
        """The hand's name or total, such as "soft 17"."""

    def tell_bets(self) -> Iterator[Message]:
        """The opening of the round's story."""
        for bet in self.bets:
            yield say("story.bets", name=bet.player, stake=as_number(bet.stake))

    def whose(self, event: Dealt | Result) -> str | Message:
        """In the round's story: whose hand or wager this is."""
        return event.player

    def price(self, decision: Any, verb: str) -> tuple[int, int]:
        """The least and the most that this move adds to the player's stakes."""
        return 0, 0

    def targets(self, verb: str) -> tuple[str, ...]:
        """The players whom this move may name."""
        return ()

    @cached_property
    def awaited(self) -> Mapping[str | None, Decision]:
        """The first open decision of each player who has one, in the order of `pending`."""
        first: dict[str | None, Decision] = {}
        for decision in self.pending():
            first.setdefault(decision.player, decision)
        return first

    @cached_property
    def gains(self) -> Mapping[str, int]:
        """Everyone's gain from the wagers settled so far. It sums to zero."""
        gains = dict.fromkeys([*(bet.player for bet in self.bets), self.house], 0)
        for result in self.results:
            gains[result.player] += result.net
            gains[self.house] -= result.net
        return gains

    @cached_property
    def results(self) -> list[Result]:
        return [event for event in self.log if isinstance(event, Result)]

    @property
    def to_move(self) -> str | None:
        return next(iter(self.awaited), None)

    def offers(self, decision: Decision, chips: int | None = None) -> tuple[Offer, ...]:
        """Each verb of a decision, with its refusal or its price. `chips` is what the player can afford."""
        return tuple(self._offer(decision, verb, chips) for verb in self.offered(decision))

    def legal(self) -> tuple[str, ...]:
        """The verbs that answer the first open decision, sorted."""
        offers = (offer for decision in self.pending()[:1] for offer in self.offers(decision))
        return tuple(sorted(offer.verb for offer in offers if offer.refusal is None))

    def legal_moves(self, offers: Iterable[Offer]) -> list[Move]:
        """Every move that these offers allow, each for the most that it may add."""
        return [
            Move(offer.verb, offer.most if self.VERBS[offer.verb] == "amount" else None, target)
            for offer in offers
            if offer.refusal is None
            for target in offer.targets or (None,)
        ]

    def play(self, player: str | None, move: Move) -> Self:
        """Answer this player's decision, or raise `Refusal`."""
        decision = self.awaited.get(player)
        if decision is None:
            waiting = "refusal.move.dealing" if self.wants_card else "refusal.table.not_your_turn"
            raise Refusal("refusal.move.over" if self.finished else waiting)
        refuse_if(self.refusal(decision, move))
        return self._answer(decision, move)

    def _offer(self, decision: Decision, verb: str, chips: int | None) -> Offer:
        targets, (least, most) = self.targets(verb), self.price(decision, verb)
        reason = self.refusal(decision, Move(verb, target=targets[0] if targets else None))
        if reason is None and least and chips is not None:
            reason, most = cannot_afford(least, chips), min(most, chips)
        return Offer(verb, reason, 0, 0, targets) if reason else Offer(verb, None, least, most, targets)


def cannot_afford(needed: int, chips: int) -> Message | None:
    if needed and needed > chips:
        return say("refusal.table.cannot_afford", needed=as_number(needed), chips=as_number(chips))
    return None


class CardView(TypedDict):
    card: str | None
    """None while it is face down to this viewer."""
    order: int
    """Its place in the round's dealing order, from 1."""


def card_views(cards: Iterable[Card], order: Iterable[int], face_up: int) -> list[CardView]:
    """A hand as someone sees it who may see only its first `face_up` cards."""
    return [
        {"card": str(card) if place < face_up else None, "order": dealt_as}
        for place, (card, dealt_as) in enumerate(zip(cards, order, strict=True))
    ]


def check_name(name: str) -> None:
    # A move such as `open NAME` is trimmed, so it could never name someone with a space at either end.
    if not name or name != name.strip():
        raise Refusal("refusal.bet.blank_name", name=quote(name))


def check_bets(bets: Sequence[Bet]) -> None:
    """What every game asks of its bets."""
    if not bets:
        raise Refusal("refusal.bet.none")
    for bet in bets:
        check_name(bet.player)
        if bet.player == DEALER:
            raise Refusal("refusal.bet.named_dealer")
        if bet.stake < CHIP:
            raise Refusal("refusal.bet.too_small", name=quote(bet.player))
