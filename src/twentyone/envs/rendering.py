"""Showing a round: as its story for `ansi`, and as a picture of the hands for `rgb_array`."""

import numpy as np
from numpy.typing import NDArray

from twentyone.core.cards import Card
from twentyone.core.options import Choice
from twentyone.library import rounds

RENDER_MODES = ("ansi", "rgb_array")
FRAME_WIDTH, FRAME_HEIGHT = 640, 480

_FELT, _RED, _BLACK, _CARD_BACK = "#14573a", "#c0262d", "#1b1f24", "#33508f"
_CARDS_START = 210
_MARGIN = 16


def read_render_mode(mode: str | None) -> str | None:
    return None if mode is None else Choice(RENDER_MODES).read("render_mode", mode)


def frame(played: rounds.Round) -> NDArray[np.uint8]:
    """A row for each hand, as its owner sees it. The shape is (height, width, 3)."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    # At 72 dots an inch a point is a pixel, so lengths and font sizes share one unit.
    figure = Figure(figsize=(FRAME_WIDTH / 72, FRAME_HEIGHT / 72), dpi=72, facecolor=_FELT)
    felt = figure.add_axes((0, 0, 1, 1), xlim=(0, FRAME_WIDTH), ylim=(FRAME_HEIGHT, 0))
    felt.set_axis_off()
    rows = [(name, hand.split()) for name in played.net for hand in played.hands(name)]
    height = min(110, (FRAME_HEIGHT - 2 * _MARGIN) / len(rows))
    for row, (name, cards) in enumerate(rows):
        middle = FRAME_HEIGHT / 2 + (row - (len(rows) - 1) / 2) * height
        label = f"{name} {played.net[name]:+}" if played.finished else name
        weight = "bold" if name == played.to_move else "normal"
        felt.text(_MARGIN, middle, label, color="white", size=min(20, height * 0.7), weight=weight, va="center")
        step = min(max(height * 0.7, 36), (FRAME_WIDTH - _CARDS_START - _MARGIN) / max(len(cards), 1))
        for place, card in enumerate(cards):
            left, face_up = _CARDS_START + place * step, card != "??"
            colour = "white" if face_up else _CARD_BACK
            felt.add_patch(Rectangle((left, middle - height * 0.44), step * 0.9, height * 0.88, color=colour))
            if face_up:
                ink = _RED if card[1] in "HD" else _BLACK
                face = Card(*card).pretty()
                felt.text(left + step * 0.45, middle, face, color=ink, size=step * 0.36, ha="center", va="center")
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba())[..., :3].copy()  # type: ignore[no-untyped-call]
