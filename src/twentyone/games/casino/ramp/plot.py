"""The two panels of a ramp's plot."""

import math
from typing import TYPE_CHECKING

import numpy as np

from twentyone.compute.figures import INK, MUTED
from twentyone.compute.plots import BLUE, ORANGE, PALE, label, leave_room_above
from twentyone.core.chips import CHIP
from twentyone.games.casino.ramp.figures import RampFigures
from twentyone.games.casino.wording import signed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TOO_RARE_TO_PLOT = 0.001
_MARGIN = 4
"""The counts that are plotted beyond the first and the last change of bet."""


def draw_bets(panel: "Axes", ramp: RampFigures) -> None:
    common = [each.at for each in ramp.by_count if each.frequency >= _TOO_RARE_TO_PLOT]
    said = {count: ramp.describe_bet(count) for count in ramp.bets}
    changes = [count for count in said if said[count] != said.get(count - 1, said[count])]
    lowest, highest = (changes[0] - _MARGIN, changes[-1] + _MARGIN) if changes else (common[0], common[-1])
    shown = [each for each in ramp.by_count if lowest <= each.at <= highest]
    stakes = {each.at: ramp.counting.stake(each.at) / CHIP * (said[each.at] != "leave") for each in shown}
    for colour, name, ahead in ((ORANGE, "The house has the edge", False), (BLUE, "You have the edge", True)):
        if some := [each.at for each in shown if (each.player_ev > 0) == ahead and stakes[each.at]]:
            bars = panel.bar(some, [stakes[count] for count in some], color=colour, label=name)
            turn = 90 * (len(shown) > (20 if max(ramp.boxes.values()) == 1 else 10))
            panel.bar_label(bars, [said[count] for count in some], size=7, color=MUTED, padding=2, rotation=turn)
    for word, mark in (("sit out", "x"), ("leave", "<")):
        if out := [count for count in stakes if said[count] == word]:
            panel.plot(out, [0] * len(out), mark, color=MUTED, ms=5, clip_on=False, label=word.capitalize())
    if ramp.enter is not None:
        panel.axvline(ramp.enter - 0.5, color=INK, lw=1, ls=":", label=f"Enter at {signed(ramp.enter)}")
    panel.set_ylim(0, 1.25 * max(stakes.values()))
    panel.locator_params("x", nbins=10, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    panel.legend(loc="upper left", frameon=False, fontsize=9)
    label(panel, "The bet by count", ramp.count_name.capitalize(), "Chips")


def draw_winnings(panel: "Axes", ramp: RampFigures) -> None:
    hours = np.linspace(0, math.sqrt(5 * (ramp.hours_needed or 200)), 200) ** 2
    expected, spread = ramp.win_per_hour * hours, ramp.deviation_per_hour * np.sqrt(hours)
    for width, alpha, name in ((1.96, 0.5, "95% of players"), (1, 1, "68% of players")):
        low, high = expected - width * spread, expected + width * spread
        panel.fill_between(hours, low, high, color=PALE, alpha=alpha, lw=0, label=name)
    panel.plot(hours, expected, color=INK, lw=1.8, label="Expected")
    panel.axhline(0, color=MUTED, lw=0.6)
    if ramp.hours_needed:
        panel.plot(ramp.hours_needed, 0, "o", color=BLUE, label=f"5 in 6 are ahead: {ramp.hours_needed:,.0f} hours")
    panel.set_xlim(0, hours[-1])
    leave_room_above(panel)
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    panel.legend(loc="upper left", frameon=False, fontsize=9)
    label(panel, "What to expect", f"Hours, at {ramp.rounds_per_hour:g} rounds an hour", "Chips won")
