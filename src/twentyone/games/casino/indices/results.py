"""What `indices` gives. A gain is what the player's edge rises by: winnings over first stakes, at the file's bets."""

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from twentyone.compute.figures import FIGURE_SUFFIXES, save_figure, suffix_of
from twentyone.compute.notebook import Reported
from twentyone.compute.report import Report, name_of
from twentyone.core.errors import printable
from twentyone.games.casino.charts.chart import Chart
from twentyone.games.casino.counted_game import save_counting
from twentyone.games.casino.counting.systems import COUNT_NAMES, Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices import layout
from twentyone.games.casino.wording import describe_rules, signed, ten

SUFFIXES = (".toml", *FIGURE_SUFFIXES)
MOST_RANKED = 25
_INTERNAL = ("chart", "counting", "replaces")


@dataclass(frozen=True)
class IndexPlay:
    hand: str
    up: str
    index: int
    above: str
    """The move from the index up."""
    below: str
    gain: float


@dataclass(frozen=True, kw_only=True)
class CasinoIndices(Reported):
    rules: CasinoRules
    system: str
    true_count: str
    """`floor`, `truncate` or `round`; `none` if the indices are running counts."""
    decks_left: str
    """`exact`, or `half` if they are judged to the nearest half deck."""
    penetration: float
    others: int
    """The other players, who play first."""
    insurance: int | None
    """Insure from this count up. None if no count makes that worth while."""
    insurance_gain: float
    plays: tuple[IndexPlay, ...] = field(repr=False)
    """The most valuable first."""
    warnings: tuple[str, ...] = ()
    """Where the counting file named another game."""
    chart: Chart = field(repr=False)
    counting: Counting = field(repr=False)
    """The one given, with these plays and this insurance."""
    replaces: bool = field(repr=False)
    """Whether it had any of its own that are not among these."""

    def to_json(self) -> dict[str, Any]:
        public = {name: value for name, value in vars(self).items() if name not in _INTERNAL}
        return public | {"rules": asdict(self.rules), "plays": [asdict(play) for play in self.plays]}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a counting file as .toml, or the chart with its indices as .png or .pdf."""
        path = Path(path)
        if suffix_of(path, SUFFIXES) == ".toml":
            save_counting(self.counting, path)
        else:
            notes = (self._describe_count(), describe_rules(self.rules))
            save_figure(
                layout.draw(self._sections(), self.chart, self._title(), self._describe_insurance(), notes), path
            )

    def write(self, report: Report) -> None:
        report.heading(printable(self._title()), f"{describe_rules(self.rules)}\n{self._describe_count()}")
        self.write_plays(report)

    def write_plays(self, report: Report) -> None:
        report.line(f"{self._describe_insurance()} {self._describe_gain()}", "bold")
        report.warn(self.warnings)
        report.line()
        layout.write(report, self._sections(), self.chart)
        ranked = [
            (ten(play.hand), ten(play.up), signed(play.index), play.above, play.below, f"{play.gain:.4%}")
            for play in self.plays[:MOST_RANKED]
        ]
        if ranked:
            headings = ("Hand", "Against", "Index", "From there up", "Below", "Gain")
            report.table("The most valuable plays", headings, ranked)
        if len(self.plays) > MOST_RANKED:
            report.hint(f"--json ranks all {len(self.plays)}.")

    def _sections(self) -> layout.Sections:
        return dict(layout.sections_of(self.rules, self.counting, self.chart))

    def _title(self) -> str:
        return f"{name_of(self.rules)}: indices for {self.system}"

    def _describe_count(self) -> str:
        start = float(self.counting.first_count(self.rules))
        details = ", by half decks" * (self.decks_left == "half")
        details += f", counting from {start:g} at the shuffle" * bool(start)
        beside = f", with {self.others} other player{'s' * (self.others > 1)}" * bool(self.others)
        sentences = (
            f"Indices are for the {COUNT_NAMES[self.true_count]}{details}. Count every card on view, your own too.",
            f"{100 * self.penetration:.3g}% of the shoe is dealt{beside}.",
            *map(str, self.counting.explain_deck(self.rules)),
            *["Plays and insurance take no account of the side count."] * bool(self.counting.ace_weight),
        )
        return " ".join(sentences)

    def _describe_insurance(self) -> str:
        return "Never insure." if self.insurance is None else f"Insure from {signed(self.insurance)} up."

    def _describe_gain(self) -> str:
        bets = "at a flat bet" if self.counting.is_flat else "at your bets"
        plays = f"{len(self.plays)} index play{'s' * (len(self.plays) != 1)}"
        gain = sum(play.gain for play in self.plays)
        return f"Added to the player's edge {bets}: {self.insurance_gain:.4%} by insurance, and {gain:.4%} by {plays}."
