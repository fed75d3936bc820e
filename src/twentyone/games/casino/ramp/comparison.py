"""Ramps for several penetrations and systems, in one table and one plot."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from twentyone.compute.figures import MUTED
from twentyone.compute.plots import BLUE, ORANGE, headed_page, label, leave_room_above
from twentyone.compute.report import Report, bold, name_of
from twentyone.games.casino.ramp.report import describe_limits, estimate
from twentyone.games.casino.ramp.results import CasinoRamp
from twentyone.games.casino.wording import describe_rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
"""Okabe and Ito's, which the colour-blind can tell apart."""


@dataclass(frozen=True, kw_only=True)
class ComparedRamps(CasinoRamp):
    """The other fields are for the count and penetration that were given, or else for the first that are compared."""

    compared: tuple[CasinoRamp, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"compared": [each.to_json() for each in self.compared]}

    def write(self, report: Report) -> None:
        report.heading(*self._heading())
        ramps = self._ramps()
        best = max(ramps, key=lambda each: (each.safe, each.win_per_hour))
        report.line(_verdict(best, ramps), "bold")
        report.warn(dict.fromkeys(warning for each in ramps for warning in each.warnings))
        headings = ("System", "Dealt", "SCORE", "Win an hour", "Risk of ruin", "Hours to N0", "Top bet")
        title = f"The best bets for each, at {self.rounds_per_hour:g} rounds an hour, ± the standard error"
        report.table(title, headings, (bold(_row(each), each is best) for each in ramps))
        report.line(f"\nFrom {self.rounds:,} rounds of each, with seed {self.seed}.", "dim")
        report.hint("For one row's bets, ask again with its --count and --penetration, and no --compare.")

    def figure(self) -> "Figure":
        """Each game's SCORE, beside its win an hour."""
        figure, left, right = headed_page(*self._heading())
        for panel, name, title, unit in (
            (left, "best_score", "SCORE: the game, whatever the bankroll", "SCORE"),
            (right, "win_per_hour", "Your win an hour", "Chips"),
        ):
            label(panel, title, _draw(panel, self._ramps(), name), unit)
        return figure

    def _heading(self) -> tuple[str, str]:
        return f"{name_of(self.rules)}: ramps compared", f"{describe_rules(self.rules)} {describe_limits(self)}"

    def _ramps(self) -> list[CasinoRamp]:
        return [*[self] * all(each.counting != self.counting for each in self.compared), *self.compared]


def _verdict(best: CasinoRamp, ramps: list[CasinoRamp]) -> str:
    if not best.beatable:
        return "None of these games can be beaten with these limits."
    if not best.safe:
        return (
            f"None of these games keeps the risk of ruin within {best.risk * 100:g}%. Each row is for its safest bets."
        )
    close = [
        _name(each)
        for each in ramps
        if each is not best and each.safe
        if best.win_per_hour - each.win_per_hour < 2 * math.hypot(best.win_per_hour_error, each.win_per_hour_error)
    ]
    doubt = f" Too close to it to be sure of the order: {'; '.join(close)}." * bool(close)
    return f"{_name(best)} wins most: {best.win_per_hour:,.2f} an hour.{doubt}"


def _name(ramp: CasinoRamp) -> str:
    return f"{ramp.system} with {100 * ramp.penetration:.4g}% dealt"


def _row(ramp: CasinoRamp) -> tuple[str, ...]:
    return (
        ramp.system,
        f"{100 * ramp.penetration:.4g}%",
        "none" if ramp.best_score is None else estimate(ramp.best_score, ramp.best_score_error or 0),
        estimate(ramp.win_per_hour, ramp.win_per_hour_error),
        f"{ramp.risk_of_ruin:.1%}",
        "never" if ramp.hours_needed is None else f"{ramp.hours_needed:,.0f}",
        ramp.describe_bet(max(ramp.bets, key=ramp.counting.stake)),
    )


def _draw(panel: "Axes", ramps: list[CasinoRamp], name: str) -> str:
    """A line over the penetrations for each system, or a bar if there is only one. Returns the name of the x axis."""

    def figures(some: list[CasinoRamp]) -> tuple[list[float], list[float]]:
        return [getattr(each, name) or 0 for each in some], [
            1.96 * (getattr(each, f"{name}_error") or 0) for each in some
        ]

    # A dollar sign would start mathematics.
    names = [each.system.replace("$", r"\$") for each in ramps]
    panel.axhline(0, color=MUTED, lw=0.6)
    if len({each.penetration for each in ramps}) == 1:
        values, margins = figures(ramps)
        panel.bar(range(len(ramps)), values, 0.6, yerr=margins, color=BLUE, ecolor=MUTED, tick_label=names)
        return "With the 95% interval"
    for place, system in enumerate(dict.fromkeys(names)):
        some = sorted(
            (each for each, its in zip(ramps, names, strict=True) if its == system), key=lambda each: each.penetration
        )
        dealt = [100 * each.penetration for each in some]
        panel.errorbar(dealt, *figures(some), fmt="o-", color=_COLOURS[place % len(_COLOURS)], ms=4, label=system)
    panel.set_xticks(sorted({round(100 * each.penetration, 1) for each in ramps}))
    leave_room_above(panel)
    panel.legend(loc="upper left", frameon=False, fontsize=9)
    return "Per cent of the shoe dealt, with the 95% interval"
