"""One shoe under one set of rules, solved up card by up card."""

from collections.abc import Callable

import numpy as np

from twentyone.analysis.casino import charting
from twentyone.analysis.casino.column import Column
from twentyone.analysis.casino.hands import rank_of
from twentyone.analysis.casino.shoe import Shoe, shoe_of
from twentyone.analysis.casino.shortage import check_length
from twentyone.analysis.casino.tables import OUTCOMES
from twentyone.analysis.charts.chart import UP_CARDS, Chart
from twentyone.casino.rules import CasinoRules


class Solution:
    def __init__(self, rules: CasinoRules, shoe: Shoe) -> None:
        check_length(rules, shoe)
        from twentyone.analysis.casino.kernels import COMPILED

        self.rules, self.shoe = rules, shoe
        self.columns = [Column(rules, shoe, up, COMPILED) for up in UP_CARDS if shoe[up - 1]]

    def mean(self, value_of: Callable[[Column], float]) -> float:
        return sum(column.chance * value_of(column) for column in self.columns)

    def value(self, chart: Chart | None = None) -> float:
        """Of a round played by the chart, or else by composition."""
        return self.mean(lambda column: column.best_value() if chart is None else charting.chart_value(column, chart))

    def best_chart(self) -> Chart:
        """What a depleted shoe cannot deal is played as from a full one."""
        full = shoe_of(self.rules.decks)
        cells = {} if self.shoe == full else dict(Solution(self.rules, full).best_chart().cells)
        for column in self.columns:
            cells |= charting.best_cells(column, fallback=cells)
        return Chart(cells)

    def dealer_odds(self) -> dict[str, dict[str, float]]:
        odds = {rank_of(column.up): column.dealer_odds() for column in self.columns}
        odds["any"] = np.array([column.chance for column in self.columns]) @ np.array(list(odds.values()))
        return {up: dict(zip(OUTCOMES, chances.tolist(), strict=True)) for up, chances in odds.items()}
