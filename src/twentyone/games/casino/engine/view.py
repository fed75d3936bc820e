"""What people see of a blackjack round. Only the hole card is hidden, so everyone sees the same."""

from functools import lru_cache
from typing import Any, Literal, TypedDict, cast

from msgspec.structs import asdict, astuple

from twentyone.core.cards import Card, values_of
from twentyone.core.round import DEALER, CardView, card_views
from twentyone.games.casino.engine.boxes import BoxDecision, BoxResult, Hand
from twentyone.games.casino.engine.hand import Total, describe, hand_total, is_blackjack, total
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.engine.settlement import INSURANCE_PAYS
from twentyone.games.casino.engine.side_bets import NO_SIDE_BETS
from twentyone.text import Message, say


class TotalView(TypedDict):
    points: int
    soft: bool
    kind: str
    """`blackjack`, `bonus`, `bust` or `plain`."""
    text: Message


class WagerView(TypedDict):
    player: str
    stake: int


class HandView(TypedDict):
    cards: list[CardView]
    total: TotalView | None
    wagers: list[WagerView]
    active: bool
    split: bool
    doubled: bool
    surrendered: bool
    rescued: list[str]
    """The players who rescued their double, and whose results are in."""
    paid: bool
    """It won at once, and its results are in."""
    bonus: Message | None
    """What its bonus pays, if it won one. Its `total` names the bonus."""


class BoxView(TypedDict):
    box: int
    bets: list[dict[str, Any]]
    """Each has `player`, `stake`, `insurance` and a key for each side bet."""
    hands: list[HandView]


class DealerView(TypedDict):
    cards: list[CardView]
    total: TotalView | None


class QuestionView(TypedDict):
    """What one person is being asked about. Someone with several bets is asked about one at a time."""

    player: str
    box: int
    where: Message
    hand: Message


class ResultView(TypedDict):
    player: str
    net: int
    reason: Message
    wager: str
    box: int
    hand: int | None


class CasinoView(TypedDict):
    game: Literal["casino"]
    phase: str
    to_move: str | None
    dealt: int
    dealer: DealerView
    boxes: list[BoxView]
    questions: list[QuestionView]
    results: list[ResultView]


def view(state: CasinoRound, viewer: str | None = None) -> CasinoView:
    face_up = len(state.dealer) if state.phase in ("dealer", "over") else 1
    shown = values_of(state.dealer[:face_up])
    return {
        "game": "casino",
        "phase": state.phase,
        "to_move": state.to_move,
        "dealt": state.dealt,
        "dealer": {
            "cards": card_views(state.dealer, state.dealer_order, face_up),
            "total": _total(shown, False, total(shown)),
        },
        "boxes": _boxes(state),
        "questions": [_question(state, cast(BoxDecision, decision)) for decision in state.awaited.values()],
        "results": [cast(ResultView, asdict(result)) for result in state.results],
    }


def hands(seen: CasinoView) -> list[tuple[str, list[CardView]]]:
    """Who plays each hand, and its cards."""
    held = [(box["bets"][0]["player"], hand["cards"]) for box in seen["boxes"] for hand in box["hands"]]
    return [*held, (DEALER, seen["dealer"]["cards"])]


def _question(state: CasinoRound, decision: BoxDecision) -> QuestionView:
    hand = state.hand
    if decision.kind == "insurance":
        hand = next(each for each in state.hands if each.box == decision.box)
    holder, hands = state.bets[hand.wagers[0].bet].player, state.hands_in(hand.box)
    about = describe(hand.values, hand.split, hand_total(state.rules, hand.values, hand.doubled))
    if decision.kind == "back_split":
        # The pair is apart already, but the choice is about the pair.
        pair = (*hand.cards, *state.hands[state.current + 1].cards)
        about, hands = say("page.ask.pair", cards="-".join(Card(card.rank).pretty() for card in pair)), hands - 1
    own = holder == decision.player
    where = say("page.box", box=hand.box) if own else say("page.ask.box_of", name=holder, box=hand.box)
    if hands > 1:
        place = sum(each.box == hand.box for each in state.hands[: state.current + 1])
        where = say("page.ask.hand_of", box=where, place=place, hands=hands)
    return {"player": decision.player, "box": hand.box, "where": where, "hand": about}


def _insured(state: CasinoRound) -> dict[tuple[str, int | None], int]:
    """Each player's insurance in each box, whether or not it is settled."""
    stakes: dict[tuple[str, int | None], int] = {
        (state.bets[bet].player, state.bets[bet].box): stake for bet, stake in state.insurance
    }
    for result in state.results:
        if isinstance(result, BoxResult) and result.wager == "insurance":
            stakes[result.player, result.box] = -result.net if result.net < 0 else result.net // INSURANCE_PAYS
    return stakes


def _boxes(state: CasinoRound) -> list[BoxView]:
    insured = _insured(state)
    active = state.hand if state.phase in ("play", "back_double", "back_split", "rescue") else None
    boxes: dict[int, BoxView] = {bet.box: {"box": bet.box, "bets": [], "hands": []} for bet in state.bets}
    for player, stake, box, sides in map(astuple, state.bets):
        bet = {"player": player, "stake": stake, **NO_SIDE_BETS, **sides, "insurance": insured.get((player, box), 0)}
        boxes[box]["bets"].append(bet)
    for hand in state.hands:
        # Whether a hand is paid depends on the round only while the deal lasts.
        sight = hand is active, state.phase == "deal"
        if sight not in hand.views:
            hand.views[sight] = _hand(state, hand, hand is active)
        boxes[hand.box]["hands"].append(hand.views[sight])
    return list(boxes.values())


def _hand(state: CasinoRound, hand: Hand, active: bool) -> HandView:
    counted = _total(hand.values, hand.split, hand_total(state.rules, hand.values, hand.doubled))
    paid, bonus = state.is_paid(hand), None
    if paid and (payout := hand.ending(state.rules).payout) and payout.bonus:
        counted = counted and {**counted, "kind": "bonus", "text": payout.bonus}
        bonus = say("bonus.pays", wins=payout.odds[0], stakes=payout.odds[1])
    return {
        "cards": card_views(hand.cards, hand.order, len(hand.cards)),
        "total": counted,
        "wagers": [{"player": state.bets[wager.bet].player, "stake": wager.stake} for wager in hand.wagers],
        "active": active,
        "split": hand.split,
        "doubled": bool(hand.doubled_on),
        "surrendered": hand.surrendered,
        "rescued": [state.bets[bet].player for bet in hand.rescued],
        "paid": paid,
        "bonus": bonus,
    }


@lru_cache(maxsize=1024)
def _total(values: tuple[int, ...], split: bool, counted: Total) -> TotalView | None:
    if not values:
        return None
    points, soft = counted
    kind = "blackjack" if is_blackjack(values, split) else "bust" if points > 21 else "plain"
    return {"points": points, "soft": soft, "kind": kind, "text": describe(values, split, counted)}
