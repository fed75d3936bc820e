"""Blackjack's `Training`. Only the answers import the solver, so reading a request is quick."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import Meta

from twentyone.compute.scheduling import report_progress
from twentyone.core.shapes import Strict
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.training.practice import counting_of, opened, practice_state, rewritten, systems
from twentyone.games.casino.training.refusals import in_the_pages_words
from twentyone.games.options import USUAL_HOP, USUAL_PACE, USUAL_RISK

__all__ = ["IndicesJob", "PlanJob", "RampJob", "opened", "practice_state", "rewritten", "systems"]


class PlanJob(Strict, frozen=True, kw_only=True):
    count: str
    penetration: Annotated[float, Meta(ge=0, le=1)] = 0.75

    @property
    def is_long(self) -> bool:
        return False

    def answer(self, rules: CasinoRules) -> dict[str, Any]:
        from twentyone.games.casino.training import plan

        return plan.describe(rules, self.count, self.penetration)


class IndicesJob(PlanJob, frozen=True, kw_only=True):
    top: int | None = None

    @property
    def is_long(self) -> bool:
        return True

    def answer(self, rules: CasinoRules) -> dict[str, Any]:
        from twentyone.games.casino.indices.api import indices
        from twentyone.games.casino.training import plan

        given = counting_of(self.count)
        with in_the_pages_words():
            found = indices(rules, given, penetration=self.penetration, top=self.top, progress=report_progress)
        return plan.with_indices(self.count, found)


class RampJob(IndicesJob, frozen=True, kw_only=True):
    bankroll: float
    min_bet: float
    max_bet: float
    chip: float = 1
    risk: float = USUAL_RISK
    sit_out: bool = False
    objective: Literal["win", "score"] = "win"
    rounds_per_hour: float = USUAL_PACE
    others: int = 0
    boxes: int = 1
    hop_minutes: float = USUAL_HOP
    side_count: bool | None = None
    table_hop: bool | None = None
    """With None, each of these two is as the file has it."""
    deal: bool = True
    """If not, the answer comes at once from cards that were dealt before, or is refused."""

    @property
    def is_long(self) -> bool:
        return self.deal

    def answer(self, rules: CasinoRules) -> dict[str, Any]:
        """The seed is fixed, so that a question always gets one answer. A core is left for the tables."""
        from twentyone.compute.pools import usable_cores
        from twentyone.games.casino.ramp.api import ramp
        from twentyone.games.casino.training import plan

        counting = counting_of(self.count)
        if self.side_count is not None:
            counting = replace(counting, side_count="ace" if self.side_count else None)
        if self.table_hop is not None:
            counting = replace(counting, enter=None, leave=None)
        with in_the_pages_words():
            found = ramp(
                rules,
                counting,
                self.bankroll,
                self.min_bet,
                self.max_bet,
                seed=1,
                chip=self.chip,
                risk=self.risk,
                sit_out=self.sit_out,
                objective=self.objective,
                others=self.others,
                boxes=self.boxes,
                table_hop=bool(self.table_hop),
                hop_minutes=self.hop_minutes,
                deal=self.deal,
                top=self.top,
                penetration=self.penetration,
                rounds_per_hour=self.rounds_per_hour,
                workers=max(1, usable_cores() - 1),
                progress=report_progress,
            )
        return plan.with_ramp(self.count, found)
