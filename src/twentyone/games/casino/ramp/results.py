"""The ramp that `ramp` returns, with its JSON, its counting file, its report and its plot."""

import os
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twentyone.compute.figures import suffix_of
from twentyone.compute.notebook import Plotted
from twentyone.compute.plots import headed_page
from twentyone.compute.report import Report, name_of
from twentyone.games.casino.counted_game import save_counting
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.ramp.figures import RampFigures
from twentyone.games.casino.ramp.plot import draw_bets, draw_winnings
from twentyone.games.casino.ramp.report import describe_request, verdict, write_ramp
from twentyone.games.casino.wording import describe_rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INTERNAL = ("counting", "by_count")
_BY_COUNT = ("bets", "boxes", "covariance")


@dataclass(frozen=True, kw_only=True)
class CasinoRamp(RampFigures, Plotted):
    alternative: "CasinoRamp | None" = field(default=None, repr=False)
    """The ramp for the other objective, with the same plays. None if it has the same bets."""

    def to_json(self) -> dict[str, Any]:
        public = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in _INTERNAL}
        return public | {
            "rules": asdict(self.rules),
            **{name: {str(count): each for count, each in public[name].items()} for name in _BY_COUNT},
            "indices": self.indices and self.indices.to_json(),
            "alternative": self.alternative and self.alternative.to_json(),
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .toml counting file with these bets, and every other setting of the count that was given."""
        suffix_of(Path(path), (".toml",))
        save_counting(self.counting, Path(path))

    def counting_file(self) -> str:
        """The text that `save` writes to a new file."""
        return write_counting(self.counting)

    def figure(self) -> "Figure":
        """The bets by count, beside the winnings to expect over time, as a matplotlib figure."""
        notes = f"{describe_rules(self.rules)} {describe_request(self)} {verdict(self)}"
        figure, left, right = headed_page(f"{name_of(self.rules)}: bets for {self.system}", notes)
        draw_bets(left, self)
        draw_winnings(right, self)
        return figure

    def write(self, report: Report) -> None:
        write_ramp(report, self, self.alternative)
