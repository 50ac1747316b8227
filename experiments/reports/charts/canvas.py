"""A figure that is filled from the top down, in points.

Matplotlib's own layout engines draw a figure several times to measure it, and wrap no text.
"""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from experiments.reports.charts.axes import Ends
from experiments.reports.charts.lettering import LABEL, SMALL, Font
from experiments.reports.charts.looks import Look

_POINTS = 72  # to an inch
_OPTIONS: dict[str, dict[str, Any]] = {
    "svg": {
        "metadata": {"Date": None, "Creator": None, "Format": None, "Type": None},
        "transparent": True,
        "dpi": 144,
    },
    "png": {"metadata": {"Software": None}, "dpi": 144, "pil_kwargs": {"compress_level": 3}},
}


class Canvas:
    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        # One point square, so that its coordinates are points. All is drawn beneath it, and saved from there.
        self.figure = Figure(figsize=(1 / _POINTS, 1 / _POINTS), dpi=_POINTS)

    def axes(self, left: float, top: float, width: float, height: float, xs: Ends, ys: Ends) -> Axes:
        """Bare: `label_along` and `label_beside` label it in a fifth of the time of matplotlib's ticks."""
        axes = self.figure.add_axes((left, -top - height, width, height), xlim=xs, ylim=ys)
        axes.set_axis_off()
        return axes

    def headings(self, titles: Iterable[str], left: float, width: float, gap: float) -> None:
        """Of panels that will stand side by side."""
        wrapped = [SMALL.wrap(title, width, 2) for title in titles]
        self.height += max(SMALL.height(title) * bool(title) for title in wrapped) + 4
        for column, title in enumerate(wrapped):
            middle = left + column * (width + gap) + width / 2
            self.figure.text(middle, 2 - self.height, title, ha="center", va="bottom")

    def paragraph(self, text: str, font: Font = LABEL, centred: bool = False, most_lines: int = 3) -> None:
        """Beneath all that is drawn so far."""
        if text:
            lines = font.wrap(text, self.width - 4, most_lines)
            x, side = (self.width / 2, "center") if centred else (2, "left")
            self.figure.text(x, -self.height - 2, lines, ha=side, va="top", **font.style)
            self.height += font.height(lines) + 3

    def legend(self, looks: Mapping[str, Look]) -> None:
        labels = [LABEL.wrap(label, self.width - 20) for label in looks]
        columns = max(int(self.width // (max(map(LABEL.width, labels)) + 28)), 1)
        legend = self.figure.legend(
            [Line2D([], [], **look.style) for look in looks.values()],
            labels,
            loc="upper center",
            bbox_to_anchor=(self.width / 2, -self.height),
            ncols=columns,
            fontsize=LABEL.size,
            frameon=False,
            borderaxespad=0,
            handlelength=1,
            handletextpad=0.3,
            columnspacing=1.5,
        )
        self.height += legend.get_window_extent().height

    def saved(self, kind: str) -> bytes:
        filled = Bbox([[0, -(self.height + 3) / _POINTS], [self.width / _POINTS, 0]])
        self.figure.savefig(stream := io.BytesIO(), format=kind, bbox_inches=filled, **_OPTIONS[kind])
        return stream.getvalue()
