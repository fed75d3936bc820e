"""A rule of thumb for each game. It is given one seat's view and nothing more, so it cannot cheat."""

from collections.abc import Mapping

from twentyone.banluck.view import BanLuckView
from twentyone.casino.view import CasinoView
from twentyone.core.cards import ACE, parse_cards
from twentyone.core.moves import Move
from twentyone.records.games import View


def choose(view: View, allowed: Mapping[str, Move]) -> Move:
    """The first of the rule's wishes among the `allowed` moves, which are keyed by verb."""
    wishes = _casino_wishes(view) if view["game"] == "casino" else _banluck_wishes(view)
    return next(allowed[verb] for verb in (*wishes, "decline", "continue", "stand", "hit") if verb in allowed)


def _casino_wishes(view: CasinoView) -> list[str]:
    if view["phase"] != "play":
        return []
    hand = next(hand for box in view["boxes"] for hand in box["hands"] if hand["active"])
    assert hand["total"] is not None
    points, soft = hand["total"]["points"], hand["total"]["soft"]
    first, up = (parse_cards(cards[0]["card"] or "")[0].value for cards in (hand["cards"], view["dealer"]["cards"]))
    wishes = []
    if first in (ACE, 8) and 2 <= up <= 9:
        wishes.append("split")
    if points in (10, 11) and 2 <= up <= 9:
        wishes.append("double")
    stands_from = 18 if soft else 13 if 2 <= up <= 6 else 17
    return [*wishes, "hit"] if points < stands_from else wishes


def _banluck_wishes(view: BanLuckView) -> list[str]:
    hand = next(hand for hand in [*view["players"], view["banker"]] if hand["player"] == view["to_move"])
    assert hand["total"] is not None
    # A fifth card may make a Dragon, which is worth a little more risk.
    stands_from = 17 if len(hand["cards"]) == 4 else 16
    return ["escape", "hit"] if hand["total"]["points"] < stands_from else ["escape"]
