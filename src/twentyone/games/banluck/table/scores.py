"""A round with real cards, as it is stored. The fields are a storage format."""

from collections.abc import Callable, Sequence, Set

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from twentyone.core.chips import CHIP, MOST_CHIPS
from twentyone.core.errors import require
from twentyone.core.shapes import read_shape
from twentyone.games.banluck.engine.rules import KINDS
from twentyone.games.banluck.table.commands import MOST_TIMES
from twentyone.table.store import Entry


class Sitter(Struct):
    """Someone at a table with real cards, and their standing stake."""

    name: str
    stake: int
    playing: bool


class Gain(Struct):
    """One player's line of a round with real cards: they gain `times` stakes from the banker."""

    player: str
    stake: int
    times: float
    hand: str | None = None

    @property
    def net(self) -> int:
        return round(self.stake * self.times)


class Score(Struct):
    """A round with real cards, as someone entered it. With no results, it is void."""

    round: int
    revision: int
    """1 as first entered, and one more for each correction."""
    by: str
    banker: str
    """In a forfeit, whoever pays."""
    results: list[Gain]
    banker_hand: str | None = None
    forfeit: bool = False
    seats: Sequence[Sitter] = ()
    """Who was at the table when the round was first entered."""
    bank: str | None = None
    """Who had the bank then."""

    @property
    def gains(self) -> dict[str, int]:
        gains = {gain.player: gain.net for gain in self.results}
        return gains and gains | {self.banker: -sum(gains.values())}


def checked_gains(entry: Entry, people: Set[str]) -> dict[str, int]:
    score = read_shape(Score, entry.content)
    paid = [score.banker, *(gain.player for gain in score.results)]
    named = {*paid, score.by, score.bank or score.by, *(seat.name for seat in score.seats)}
    stakes = [*(gain.stake for gain in score.results), *(seat.stake for seat in score.seats)]
    hands = {score.banker_hand, *(gain.hand for gain in score.results)}
    require(
        (score.round, score.revision) == entry[:2]
        and named <= people
        and len(set(paid)) == len(paid)
        and all(0 < stake <= MOST_CHIPS * CHIP for stake in stakes)
        and all(abs(gain.times) <= MOST_TIMES for gain in score.results)
        and hands <= {None, *(kind.name for kind in KINDS)},
        f"round {entry.round} is entered wrongly",
    )
    return score.gains


def read_score(saved: bytes, name_now: Callable[[str], str]) -> Score:
    return with_names(decode(saved, type=Score), name_now)


def with_names(score: Score, name_now: Callable[[str], str]) -> Score:
    """The same round, under the names that its people have now."""
    return replace(
        score,
        by=name_now(score.by),
        banker=name_now(score.banker),
        bank=score.bank and name_now(score.bank),
        results=[replace(gain, player=name_now(gain.player)) for gain in score.results],
        seats=[replace(seat, name=name_now(seat.name)) for seat in score.seats],
    )
