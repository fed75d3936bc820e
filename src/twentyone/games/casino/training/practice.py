"""A counting file on a phone or at a practice table, and the count there. It needs neither numba nor NumPy."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from twentyone.coach.coach import cards_of
from twentyone.core.cards import ACE, VALUES, values_of
from twentyone.core.errors import InputError, Refusal
from twentyone.games.casino.counting.files import OWN_TAGS, Reading, parse_counting
from twentyone.games.casino.counting.systems import SYSTEMS, Counting, System, imbalance
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.view import CasinoView, hands
from twentyone.games.casino.solver.shoe import Composition, shoe_of
from twentyone.games.casino.training.counted import Counted
from twentyone.games.casino.training.refusals import in_the_pages_words
from twentyone.records.files import decode
from twentyone.records.toml_files import read_toml
from twentyone.text import Param, say


class Stake(NamedTuple):
    """What a plan does before a deal."""

    bet: int | None
    """Hundredths of a chip on each box, and 0 for none. None for a plan with no bets, by which any is right."""
    boxes: int = 1
    away: Literal["watch", "leave"] | None = None
    """Why there is no bet, if that is for the plan's `enter` or `leave`."""


@lru_cache(maxsize=64)
def counting_of(file: str) -> Counting:
    # As text, so that a table needs no detector of encodings, which the site loads only for a request.
    return _read(file).counting


@lru_cache(maxsize=64)
def counting_under(rules: CasinoRules, file: str) -> Counting:
    return counting_of(file).under(rules)


def practice_state(rules: CasinoRules, file: str) -> dict[str, Any]:
    """A new practice table's `CasinoState`. It is saved at every move, so the file's comments are left out."""
    counting_under(rules, file)  # Refuses a file that cannot be played under these rules.
    return {"practice": {"file": write_counting(counting_of(file))}}


def rewritten(file: str, counting: Counting | None = None) -> str:
    """The file with its comments, and with `counting` in place of its settings."""
    return write_counting(counting or counting_of(file), file)


def opened(data: bytes, system: str) -> dict[str, Any]:
    """A person's own file. `system` is for one that names none."""
    try:
        counting, notes = _read(data, SYSTEMS.get(system))
    except Refusal:
        # A file that lacks more than a system is refused again here, for that.
        _read(data, SYSTEMS.get(system, SYSTEMS["hi-lo"]))
        raise Refusal("refusal.counting.no_system") from None
    rules = counting.rules
    return {
        "count": write_counting(counting, _toml_text(data)),
        "system": next((key for key, each in SYSTEMS.items() if each.tags == counting.tags), None),
        "setup": rules and {"rules": rules.preset, "set": rules.house_rules()},
        "penetration": counting.penetration,
        "notes": notes,
    }


def _toml_text(data: bytes) -> str:
    """Empty for a table, which has no comments to keep."""
    try:
        read_toml(data, InputError)
    except InputError:
        return ""
    return decode(data).text


def _read(data: bytes | str, system: System | None = None) -> Reading:
    with in_the_pages_words():
        reading = parse_counting(data, system)
    reading.counting.require_informative()
    return reading


def systems() -> list[dict[str, Any]]:
    return [
        {"key": key, "name": system.name, "balanced": not imbalance(counting_of(f'system = "{key}"').tags)}
        for key, system in SYSTEMS.items()
    ]


def name_of(counting: Counting) -> Param:
    return say("counting.own_tags") if counting.name == OWN_TAGS else counting.name


def betting_count(counting: Counting, rules: CasinoRules, unseen: Sequence[int], miss: float = 0) -> int:
    """For someone whose running count is out by `miss`."""
    running = counting.running_count(rules, unseen) + Fraction(str(miss))
    return counting.betting_count(rules, running, sum(unseen), unseen[ACE - 1])


def planned_stake(
    counting: Counting, rules: CasinoRules, count: int, entered: bool, limits: tuple[int, int] | None = None
) -> Stake:
    """At a betting count, and within any table's limits. `entered` is whether an earlier count reached `enter`."""
    entered = entered or counting.enters(count)
    if counting.leaves(rules, count, entered):
        return Stake(0, away="leave")
    if not entered:
        return Stake(0, away="watch")
    bet = counting.bet(count)
    if bet and limits:
        bet = max(limits[0], min(bet, limits[1]))
    return Stake(bet if counting.has_bets else None, counting.boxes_at(count))


def unseen_cards(rules: CasinoRules, before: Sequence[int], seen: CasinoView | None) -> Composition:
    """The shoe `before` a round, less that round's face-up cards. A hole card is unseen until it is turned."""
    if seen is None:
        return shoe_of(rules)
    # If the shoe ran out in this round, the discards were shuffled back in.
    before = before if seen["dealt"] <= sum(before) else shoe_of(rules)
    shown = Counter(values_of(cards_of(card for _, cards in hands(seen) for card in cards if card["card"])))
    return tuple(before[value - 1] - shown[value] for value in VALUES)


def view(table: Counted, shuffling: bool) -> dict[str, Any]:
    """docs/protocol.md describes each field."""
    counting, rules = counting_under(table.rules, table.file), table.rules
    now, fresh = (_counts(counting, rules, unseen) for unseen in (table.unseen, shoe_of(rules)))
    next_count = (fresh if shuffling else now)["betting_count"]
    return {
        "system": name_of(counting),
        "true_count": counting.conversion,
        "fractions": any(each.denominator > 1 for each in (*counting.tags, counting.first_count(rules))),
        "start": fresh["running"],
        **now,
        **planned_stake(counting, rules, next_count, table.entered and not shuffling, table.limits)._asdict(),
        "leaves": counting.leave is not None,
        "miss": table.miss,
        "shuffling": shuffling,
        "new_shoe": fresh if shuffling else None,
    }


def _counts(counting: Counting, rules: CasinoRules, unseen: Sequence[int]) -> dict[str, Any]:
    running, left = counting.running_count(rules, unseen), sum(unseen)
    return {
        "running": float(running),
        "decks_left": counting.judged_unseen(rules, left) / len(rules.deck_cards),
        "count": counting.converted(rules, running, left),
        "aces_left": unseen[ACE - 1] if counting.ace_weight else None,
        "betting_count": betting_count(counting, rules, unseen),
    }
