"""Writing a counting file that reads back the same."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from twentyone.core.cards import VALUES, rank_of
from twentyone.core.chips import CHIP
from twentyone.games.casino.counting.files import OWN_TAGS, parse_counting
from twentyone.games.casino.counting.systems import SYSTEMS, Counting
from twentyone.records.toml_editing import edit_toml


def write_counting(counting: Counting, onto: str = "") -> str:
    """The TOML, without the settings that have their defaults. `onto` is an older file, whose comments are kept."""
    settings = _settings(counting)
    given = {key: value for key, value in settings.items() if value is not None}
    # A setting that has not changed keeps its wording, if the older file was sound and that still means the same.
    with suppress(ValueError):
        older = _settings(parse_counting(onto.encode()).counting)
        text = edit_toml(onto, given, frozenset(key for key in settings if settings[key] == older[key]))
        if _settings(parse_counting(text.encode()).counting) == settings:
            return text
    return edit_toml(onto, given)


def _settings(counting: Counting) -> dict[str, Any]:
    key = next((key for key, system in SYSTEMS.items() if system.tags == counting.tags), None)
    bets = {str(count): _number(Fraction(bet, CHIP)) for count, bet in sorted(counting.bets.items())}
    several = {str(count): f"{boxes}x{bets[str(count)]}" for count, boxes in counting.boxes.items()}
    return {
        "system": key,
        "name": None if counting.name == (SYSTEMS[key].name if key else OWN_TAGS) else counting.name,
        "rules": counting.rules and counting.rules.preset,
        "penetration": counting.penetration,
        "true_count": counting.stated_conversion(),
        "decks_left": None if counting.decks_left == "exact" else counting.decks_left,
        "start": None if counting.start is None else _number(counting.start),
        "side_count": counting.side_count,
        "enter": counting.enter,
        "leave": counting.leave,
        "insurance": counting.insurance,
        "plays": list(map(str, counting.plays)) or None,
        "set": (counting.rules and counting.rules.house_rules()) or None,
        "tags": None if key else dict(zip(map(rank_of, VALUES), map(_number, counting.tags), strict=True)),
        "bets": bets | several if counting.has_bets else None,
    }


def _number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)
