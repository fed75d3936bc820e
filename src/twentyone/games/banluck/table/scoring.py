"""What a table with real cards needs of the rules: each hand's multiple, and who wins between two hands."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from typing import Any

from twentyone.coach.hints import typed_cards
from twentyone.core.cards import Card, values_of
from twentyone.core.errors import Refusal
from twentyone.core.shapes import Strict, read_shape
from twentyone.games.banluck.engine.hand import describe, is_finished, kind, total
from twentyone.games.banluck.engine.rules import BUSTS, MOST_CARDS, NATURALS, PLAIN, BanLuckRules, Kind, kinds_played
from twentyone.games.banluck.engine.settlement import settle
from twentyone.games.banluck.table.scores import read_score
from twentyone.table import ledger


class _Hands(Strict, frozen=True, kw_only=True):
    player: str
    banker: str


def showdown(rules: BanLuckRules, hands: Mapping[str, object]) -> dict[str, Any]:
    """Settle two finished hands, typed in the order that their cards came, as a round would."""
    given = read_shape(_Hands, hands)
    player, banker = (_finished(rules, cards) for cards in typed_cards(rules, given.player, given.banker))
    times, reason = settle(rules, player, banker)
    return {"times": times, "reason": reason, "player": describe(rules, player), "banker": describe(rules, banker)}


def history(database: sqlite3.Connection, code: str, before: int) -> dict[str, Any]:
    return ledger.entries(database, code, before, partial(read_score, name_now=ledger.names_now(database, code)))


@lru_cache
def hands(rules: BanLuckRules) -> list[dict[str, Any]]:
    """The hands that can be named, best first, with a player's gain in stakes.

    `player` and `banker` are the gain when that side alone holds it. `against` is the gain when the player holds it
    and the banker holds each named hand, or None where the totals decide.
    """
    samples = _lowest_and_highest(rules)
    named = [each for each in kinds_played(rules) if each is not PLAIN]

    def gain(mine: Kind, theirs: Kind) -> int | None:
        gains = {settle(rules, player, banker).stakes for player in samples[mine] for banker in samples[theirs]}
        return gains.pop() if len(gains) == 1 else None

    return [
        {
            "kind": each.name,
            "cards": each.example,
            "player": (-1 if each in BUSTS else 1) * each.multiple(rules),
            "banker": (1 if each in BUSTS else -1) * each.multiple(rules, banker=True),
            "against": {other.name: gain(each, other) for other in named},
        }
        for each in named
    ]


def _finished(rules: BanLuckRules, cards: tuple[Card, ...]) -> tuple[int, ...]:
    if not 2 <= len(cards) <= MOST_CARDS:
        raise Refusal("refusal.score.hand_size", most=MOST_CARDS)
    for count in range(2, len(cards)):
        if is_finished(rules, held := values_of(cards[:count])) or kind(rules, held) in NATURALS:
            raise Refusal("refusal.score.drew_on", count=count, hand=describe(rules, held))
    return values_of(cards)


def _lowest_and_highest(rules: BanLuckRules) -> dict[Kind, list[tuple[int, ...]]]:
    """For each kind of hand, the two that are furthest apart in total."""
    found = defaultdict(list)
    for count in range(2, MOST_CARDS + 1):
        for values in combinations_with_replacement(range(10, 0, -1), count):
            if count == 2 or kind(rules, values[:2]) not in NATURALS:
                found[kind(rules, values)].append(values)
    return {each: [end(held, key=partial(total, rules)) for end in (min, max)] for each, held in found.items()}
