"""A way of counting, put together with the game that it is asked about. Its file may name another."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from twentyone.compute.checks import argument, number, whole
from twentyone.compute.figures import save_bytes
from twentyone.core.errors import Refusal, quote
from twentyone.games.casino.counting.averaging import FEWEST_CARDS
from twentyone.games.casino.counting.files import Count, Reading, read_counting
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.records.files import decode, read_bytes
from twentyone.records.toml_files import MOST_BYTES

USUAL_PENETRATION = 0.75
CONTINUOUS_SHUFFLER = "No count beats a continuous shuffler: every round is dealt from a full shoe."


class CountedGame(NamedTuple):
    counting: Counting
    """With these rules and this penetration as its own."""
    rules: CasinoRules
    penetration: float
    notes: tuple[str, ...]
    """Sentences on how its files were read."""
    warnings: tuple[str, ...]
    """Sentences on where its files name another game."""

    def require_countable(self) -> None:
        if shuffles_every_round(self.rules, self.penetration):
            raise Refusal("refusal.counting.shallow", penetration=argument("penetration", self.penetration))


def counted_game(rules: CasinoRules, count: Count, penetration: float | None) -> CountedGame:
    """With no `penetration`, it is the file's, or else the usual one."""
    counting, notes = count if isinstance(count, Reading) else read_counting(count)
    penetration = checked_penetration(counting.penetration if penetration is None else penetration)
    warnings = []
    if counting.rules is not None and (changes := rules.differences(counting.rules)):
        theirs = counting.rules.options()
        listed = "; ".join(f"{name} is {quote(value)}, not {quote(theirs[name])}" for name, value in changes.items())
        warnings.append(f"The counting file was made for other rules. Here {listed}.")
    if counting.penetration is not None and abs(counting.penetration - penetration) > 1e-4:
        warnings.append(
            f"The counting file was made for a penetration of {100 * counting.penetration:.4g}%. "
            f"Here it is {100 * penetration:.4g}%."
        )
    counting = replace(counting.under(rules), penetration=penetration)
    return CountedGame(counting, rules, penetration, notes, tuple(warnings))


def save_counting(counting: Counting, path: Path) -> None:
    """A file that is already there keeps its comments."""
    path = path.expanduser()
    older = decode(read_bytes(path, MOST_BYTES)).text if path.is_file() else ""
    save_bytes(write_counting(counting, older).encode(), path)


def checked_penetration(given: float | None) -> float:
    return USUAL_PENETRATION if given is None else number(argument("penetration"), given, 0, 1, "0.75 for 75%")


def checked_others(given: object, boxes: int) -> int:
    """The other players, beside a player who has so many boxes."""
    others = whole(argument("others"), given, 0, BOXES - 1)
    if others + boxes > BOXES:
        raise Refusal("refusal.counting.crowded", others=argument("others", others), boxes=boxes, most=BOXES)
    return others


def checked_hop(minutes: object) -> float:
    return number(argument("hop_minutes"), minutes, 0, 600, "5")


def hop_rounds(minutes: float, rounds_per_hour: float) -> float:
    """The rounds that could have been played in the time that a change of table takes."""
    return minutes * rounds_per_hour / 60


def shuffles_every_round(rules: CasinoRules, penetration: float) -> bool:
    return penetration * rules.decks * len(rules.deck_cards) < FEWEST_CARDS
