"""What was asked of a ramp, and what it bets and wins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices.results import CasinoIndices
from twentyone.games.casino.wording import describe_bet


class RampCount(NamedTuple):
    """The lowest and the highest count include those beyond them."""

    at: int
    frequency: float
    player_ev: float


@dataclass(frozen=True, kw_only=True)
class RampRequest:
    bankroll: float
    min_bet: float
    max_bet: float
    chip: float
    risk: float
    sit_out: bool
    objective: str
    rounds_per_hour: float
    most_boxes: int
    others: int
    table_hop: bool
    hop_minutes: float


@dataclass(frozen=True, kw_only=True)
class RampFigures(RampRequest):
    """Money is in chips. A field that ends in `_error` is the standard error of the one before it."""

    rules: CasinoRules
    system: str
    true_count: str
    decks_left: str
    side_count: str | None
    penetration: float
    rounds: int
    seed: int
    beatable: bool
    """If not, `bets` are the greatest where the player has the edge, or the least throughout if that is never."""
    safe: bool
    """Whether `risk_of_ruin` is within `risk`. If not, and the game is beatable, `bets` are the safest."""
    bets: Mapping[int, float]
    """On each box, by count, with 0 to sit out. The lowest and the highest count's bets also hold beyond them."""
    boxes: Mapping[int, int]
    covariance: Mapping[int, float]
    """Of two boxes' results, in squared bets, at each count where more than one box was considered."""
    enter: int | None
    leave: int | None
    hops_per_hour: float
    win_per_hour: float
    win_per_hour_error: float
    deviation_per_hour: float
    deviation_per_hour_error: float
    risk_of_ruin: float
    risk_of_ruin_error: float
    score: float | None
    """A million over `n0`: these bets on the scale of SCORE."""
    score_error: float | None
    best_score: float | None
    """The game's SCORE: that of the best-proportioned bets within the limits, whatever the bankroll, chip and risk."""
    best_score_error: float | None
    n0: float | None
    """The rounds after which the expected win is one standard deviation, and five players in six are ahead."""
    n0_error: float | None
    hours_needed: float | None
    """The time that `n0` rounds take."""
    hours_needed_error: float | None
    bankroll_needed: float | None
    """The bankroll with which these bets have `risk`."""
    notes: tuple[str, ...] = field(repr=False)
    warnings: tuple[str, ...]
    indices: CasinoIndices | None = field(repr=False)
    """The plays that were chosen for these bets, if any were asked for."""
    counting: Counting = field(repr=False)
    by_count: tuple[RampCount, ...] = field(repr=False)

    @property
    def count_name(self) -> str:
        kind = "running" if self.true_count == "none" else "true"
        return f"{kind} count{', corrected for aces' * bool(self.side_count)}"

    def describe_bet(self, count: int) -> str:
        """What to do at a count, once one has entered the shoe."""
        if self.counting.leaves(self.rules, count, entered=True):
            return "leave"
        return describe_bet(self.bets[count], self.boxes[count])
