"""One page to print, for a chart or a card. Lengths are in inches from its top left corner."""

from collections.abc import Sequence
from typing import Any

from twentyone.compute.figures import INK, MUTED, new_figure

# As wide as A4 and as tall as US Letter, so that it prints unscaled on either.
WIDTH, HEIGHT = 8.27, 11.0
GREY = "#9aa0a6"


class Page:
    def __init__(self) -> None:
        self.figure = new_figure(WIDTH, HEIGHT)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        self.axes.set_axis_off()

    def write(self, x: float, y: float, text: str, size: float, color: str = INK, **style: Any) -> None:
        self.axes.text(x, y, text, fontsize=size, color=color, va="center_baseline", parse_math=False, **style)

    def notes(self, x: float, y: float, lines: Sequence[str], size: float, step: float, color: str = MUTED) -> float:
        """Write lines that are `step` apart. Returns the y of the line that would come next."""
        for number, line in enumerate(lines):
            self.write(x, y + step * number, line, size, color)
        return y + step * len(lines)

    def box(self, x: float, y: float, width: float, height: float, fill: str = "none", border: float = 0.4) -> None:
        from matplotlib.patches import Rectangle

        self.axes.add_artist(Rectangle((x, y), width, height, facecolor=fill, edgecolor=GREY, linewidth=border))

    def underline(self, y: float, margin: float) -> None:
        """Draw a heading's line across the page."""
        self.axes.plot([margin, WIDTH - margin], [y, y], color=INK, linewidth=1.2, solid_capstyle="butt")
