"""The panels of a trip's plot."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from twentyone.compute.figures import INK, MUTED
from twentyone.compute.plots import BLUE, ORANGE, label, leave_room_above, show_percentages
from twentyone.compute.trips.tally import Odds

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GREEN, _GREY = "#009e73", "#9aa5b1"
_BARS = 40
_NUMBERS = "{x:,.10g}"


def draw_bands(panel: "Axes", odds: Odds, bet: float, levels: Mapping[str, float | None], named: bool) -> None:
    """The chips in hand over a trip: where most trips are, and a few single ones."""
    rounds, bands = odds.spread.rounds, odds.spread.bands
    panel.fill_between(rounds, bands[5], bands[95], color=BLUE, alpha=0.1, lw=0, label="9 trips in 10")
    panel.fill_between(rounds, bands[25], bands[75], color=BLUE, alpha=0.2, lw=0, label="Half of trips")
    for chips in odds.spread.samples:
        # A trip that is over keeps its chips, which would draw a long flat line.
        last = max(np.flatnonzero(np.diff(chips)), default=len(chips) - 2) + 1
        colour = ORANGE if chips[-1] < bet else BLUE
        panel.plot(rounds[: last + 1], chips[: last + 1], color=colour, alpha=0.7, lw=0.7)
        panel.plot(rounds[last], chips[last], "o", color=colour, ms=3, clip_on=False)
    panel.plot(rounds, bands[50], color=INK, lw=1.8, label="Median")
    for name, level in levels.items():
        if level is not None:
            panel.axhline(level, color=MUTED, lw=0.8, ls="--")
            panel.text(1.01, level, name, transform=panel.get_yaxis_transform(), color=MUTED, size=9, va="center")
    panel.set_xlim(0, rounds[-1])
    leave_room_above(panel)
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(_NUMBERS)
    panel.legend(loc="upper left", frameon=False, fontsize=9, ncols=3)
    singles = len(odds.spread.samples)
    title = f"Your chips, with {singles} single trip{'s' * (singles > 1)}" + f" ({odds.progression})" * named
    label(panel, title, "Rounds", "Chips in hand")


def draw_endings(panel: "Axes", odds: Odds, bankroll: float, bet: float) -> None:
    chips = bankroll + odds.spread.results
    low, high = np.quantile(chips, (0.001, 0.999))
    # Bars of whole bets, as results come in those, and uneven bars would hold uneven numbers of them.
    width = bet * max(1, round((high - low) / _BARS / bet))
    edges = width * np.arange(low // width, high // width + 2)
    groups = (
        (f"Broke: {odds.broke:.1%}", ORANGE, chips < bet),
        (f"Behind, or even: {1 - odds.broke - odds.ahead:z.1%}", _GREY, (chips >= bet) & (chips <= bankroll)),
        (f"Ahead: {odds.ahead:.1%}", BLUE, chips > bankroll),
    )
    below = np.zeros(len(edges) - 1)
    for name, colour, among in groups:
        shares = np.histogram(chips[among].clip(low, high), edges)[0] / len(chips)
        panel.bar(edges[:-1], shares, 0.9 * width, below, align="edge", color=colour, label=name)
        below += shares
    leave_room_above(panel)
    show_percentages(panel)
    panel.xaxis.set_major_formatter(_NUMBERS)
    panel.legend(loc="upper left", frameon=False, fontsize=9, ncols=3, columnspacing=1)
    panel.locator_params("x", nbins=6)
    label(panel, "What you leave with", "Chips", "Share of trips")


def draw_progressions(panel: "Axes", compared: Sequence[Odds]) -> None:
    shares = np.linspace(0.002, 0.998, 499)
    for odds, colour in zip(compared, (BLUE, ORANGE, _GREEN), strict=False):
        name = f"{odds.progression.title()}: broke in {odds.broke:.0%}, and {odds.mean:+z,.1f} on average"
        panel.plot(np.quantile(odds.spread.results, shares), 1 - shares, color=colour, lw=1.8, label=name)
    panel.axvline(0, ymax=0.8, color=MUTED, lw=0.6)
    panel.set_ylim(0, 1.25)
    panel.set_yticks(np.linspace(0, 1, 6))
    show_percentages(panel)
    panel.xaxis.set_major_formatter(_NUMBERS)
    panel.legend(loc="upper right", frameon=False, fontsize=9)
    panel.locator_params("x", nbins=6)
    label(panel, "The chance of doing at least this well", "Chips won", "Share of trips")
