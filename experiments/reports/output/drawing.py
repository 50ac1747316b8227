"""Charts as PNG, with matplotlib."""

import io
import math
import textwrap
import warnings
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib import colors, ticker
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from experiments.language import _, number
from experiments.reports.model import Chart, Curves, Dots, HeatMap
from experiments.stats.intervals import UNKNOWN
from experiments.wording import figure, printable

# Okabe and Ito's colours, which people with any colour blindness tell apart. Shapes say the same in print.
LOOKS = {
    "escape": ("#009E73", "o"),
    "last_survivor": ("#0072B2", "s"),
    "wipe": ("#D55E00", "X"),
    "timeout": ("#E69F00", "^"),
    "no_winner": ("#CC79A7", "D"),
    "spirit_killed": ("#56B4E9", "v"),
    "today": ("#B5B5B5", "x"),
    "second": ("#6E5A8A", "+"),
}
INK, PALE = "#2B2B2B", "#8C8C8C"
_PLAIN = (INK, "o")
_DIVERGING = colors.LinearSegmentedColormap.from_list(
    "", ["#7F4A0A", "#DFC08A", "#FFFFFF", "#B2ABD2", "#4A2483"]
)
_WIDTH, _DPI = 6.0, 140
_MOST_ROWS = 40
_STYLE: Any = {
    "text.parse_math": False,  # a card may be called $x$
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": PALE,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
}


def draw(chart: Chart) -> bytes:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a letter that the font lacks; the table has the name
        canvas = FigureCanvasAgg(Figure(dpi=_DPI, layout="constrained"))
        painters: dict[type, Any] = {Dots: _dots, Curves: _curves, HeatMap: _heat_map}
        height = painters[type(chart)](canvas.figure, chart)
        lines = textwrap.wrap(_plain(chart.title), 60, max_lines=4, placeholder="…")
        canvas.figure.suptitle("\n".join(lines), x=0.01, ha="left", fontsize=11, fontweight="bold")
        canvas.figure.set_size_inches(_WIDTH, height + 0.2 * len(lines))
        canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    stream = io.BytesIO()
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(stream, "PNG")
    return stream.getvalue()


def _plain(text: object) -> str:
    return printable(str(text)).replace("\n", " ")


def _short(label: object, most: int = 30) -> str:
    text = number(label).rstrip("0").rstrip(".,") if isinstance(label, float) else _plain(label)
    return text if len(text) <= most else f"{text[: most - 10]}…{text[-9:]}"


def _ticks(unit: str) -> ticker.Formatter:
    rate = unit.endswith(("%", "pt"))

    def write(value: float, _position: int | None) -> str:
        shown = value * 100 if rate else value
        decimals = next(n for n in range(7) if abs(round(shown, n) - shown) < 1e-9 or n == 6)
        digits = number(shown, f"{'+' * unit.startswith('+')}{decimals}")
        return _("{n}%", n=digits) if unit == "%" else digits

    return ticker.FuncFormatter(write)


def _dots(figure_: Figure, chart: Dots) -> float:
    dots = [dot for dot in chart.dots if dot.estimate.known]
    if len(dots) > _MOST_ROWS:
        dots = dots[: _MOST_ROWS // 2] + dots[-_MOST_ROWS // 2 :]
    axes = figure_.subplots()
    looks = [(PALE, "o") if dot.faint else LOOKS.get(dot.metric, _PLAIN) for dot in dots]
    values, lows, highs = (
        np.array([getattr(d.estimate, part) for d in dots]) for part in ("value", "low", "high")
    )
    rows = np.arange(len(dots))
    axes.hlines(
        rows,
        np.where(np.isfinite(lows), lows, values),
        np.where(np.isfinite(highs), highs, values),
        [colour for colour, _marker in looks],
        linewidth=2,
    )
    for colour, marker in dict.fromkeys(looks):
        alike = [look == (colour, marker) for look in looks]
        face = "white" if colour == PALE else colour
        axes.plot(
            values[alike],
            rows[alike],
            marker,
            color=colour,
            markerfacecolor=face,
            markersize=5,
            clip_on=False,
        )
    for row, dot in enumerate(dots):
        text = figure(dot.estimate.value, chart.unit)
        axes.text(1.02, row, text, transform=axes.get_yaxis_transform(), va="center", fontsize=9, color=INK)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=PALE, linestyle="--", linewidth=1)
    else:
        axes.set_xlim(left=0)
    axes.set_yticks(rows, [_short(dot.label, 34) for dot in dots])
    axes.set_ylim(max(len(dots), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_ticks(chart.unit))
    cut = len(chart.dots) > _MOST_ROWS
    axes.set_xlabel(textwrap.fill(_plain(chart.axis) + (_(" (both ends of the list)") if cut else ""), 46))
    axes.grid(axis="x")
    return 0.9 + 0.22 * len(dots)


def _panels(figure_: Figure, names: list[str]) -> tuple[list[Any], int]:
    rows = math.ceil(len(names) / 3)
    grid = list(figure_.subplots(rows, min(len(names), 3), sharey=True, squeeze=False).flat)
    for axes, name in zip(grid, names, strict=False):
        axes.set_title(_short(name, 20))
    for axes in grid[len(names) :]:
        axes.set_visible(False)
    return grid[: len(names)], rows


def _curves(figure_: Figure, chart: Curves) -> float:
    grid, rows = _panels(figure_, list(chart.panels))
    legend = {}
    for axes, curves in zip(grid, chart.panels.values(), strict=True):
        levels = list(dict.fromkeys(x for curve in curves for x, _estimate in curve.points))
        numeric = all(isinstance(x, int | float) and not isinstance(x, bool) for x in levels)
        for curve in curves:
            colour, marker = LOOKS.get(curve.metric, _PLAIN)
            points = sorted(curve.points, key=lambda point: point[0]) if numeric else curve.points
            xs = [x if numeric else levels.index(x) for x, _estimate in points]
            values, lows, highs = (
                [getattr(e, part) for _x, e in points] for part in ("value", "low", "high")
            )
            (legend[curve.label],) = axes.plot(
                xs,
                values,
                color=colour,
                marker=marker if len(xs) <= 40 else "",
                markersize=4,
                linestyle="-" if numeric else "",
            )
            if numeric:
                axes.fill_between(xs, lows, highs, color=colour, alpha=0.25, linewidth=0)
            if len(xs) <= 40:
                axes.vlines(xs, lows, highs, color=colour, linewidth=1.2)
        if not numeric:
            axes.set_xticks(
                range(len(levels)), [_short(x, 22) for x in levels], rotation=25 * (len(levels) > 3)
            )
            axes.set_xlim(-0.5, len(levels) - 0.5)
        elif len(levels) <= 8 // len(grid) + 4 and np.ptp(levels) <= 16 * min(
            np.diff(sorted(levels)), default=1
        ):
            axes.set_xticks(levels, [_short(x) for x in levels])
        else:
            axes.xaxis.set_major_locator(
                ticker.MaxNLocator(8 // min(len(grid), 2), integer=isinstance(levels[0], int))
            )
            axes.xaxis.set_major_formatter(_ticks(""))
        if chart.band:
            axes.axhspan(*chart.band, color="#EDEDED", zorder=0)
        if chart.reference is not None:
            axes.axhline(chart.reference, color=PALE, linestyle="--", linewidth=1)
        axes.yaxis.set_major_formatter(_ticks(chart.unit))
        axes.grid(axis="y")
    bottom, top = grid[0].get_ylim()
    top = max(top, -0.03 * bottom)
    grid[0].set_ylim(min(bottom, -0.03 * top), top)
    grid[0].set_ylabel(chart.y_axis)
    grid[min(len(grid), 3) // 2].set_xlabel(_short(chart.x_axis, 50))
    if len(legend) > 1:
        figure_.legend(
            legend.values(),
            legend,
            loc="outside lower center",
            ncols=4,
            fontsize=9,
            columnspacing=1,
            handletextpad=0.4,
        )
    return 0.9 + 2.1 * rows


def _heat_map(figure_: Figure, chart: HeatMap) -> float:
    places = [place for cells in chart.panels.values() for place in cells]
    ys, xs = (_in_order([place[side] for place in places]) for side in (0, 1))
    known = [e for cells in chart.panels.values() for e in cells.values() if e.known] or [UNKNOWN]
    values = np.nan_to_num([estimate.value for estimate in known])
    if chart.centre is None:
        palette = colors.LinearSegmentedColormap.from_list(
            "", ["#F7F7F7", LOOKS.get(chart.metric, ("#555555",))[0]]
        )
        scale = colors.Normalize(values.min(), values.max() + 1e-9)
    else:
        reach = np.abs(values - chart.centre).max() + 1e-9
        palette, scale = _DIVERGING, colors.Normalize(chart.centre - reach, chart.centre + reach)
    grid, rows = _panels(figure_, list(chart.panels))
    across = len(xs) * min(len(grid), 3)
    written = across <= 8 and len(ys) <= 25
    for axes, cells in zip(grid, chart.panels.values(), strict=True):
        shown = np.array([[cells.get((y, x), UNKNOWN).value for x in xs] for y in ys])
        image = axes.imshow(
            shown,
            cmap=palette.with_extremes(bad="#DADADA"),
            norm=scale,
            aspect="auto",
            interpolation="nearest",
        )
        unclear = []
        for (y, x), estimate in cells.items() if written or chart.centre is not None else ():
            if estimate.known and written:
                dark = sum(palette(scale(estimate.value))[:3]) < 1.45
                text = f"{figure(estimate.value, chart.unit)}\n±{figure(estimate.half_width, chart.unit.lstrip('+').replace('%', 'pt'))}"
                axes.text(
                    xs.index(x),
                    ys.index(y),
                    text,
                    ha="center",
                    va="center",
                    fontsize=7.5,
                    color="white" if dark else INK,
                )
            elif estimate.known and not estimate.side(chart.centre or 0):
                unclear.append((xs.index(x), ys.index(y)))
        if unclear:
            axes.plot(*zip(*unclear, strict=True), ".", color=PALE, markersize=2.5)
        step = math.ceil(across / 18 if across <= 18 else across / 10)
        slanted = max(len(_short(x)) for x in xs) * across / step > 50
        axes.set_xticks(
            range(0, len(xs), step),
            [_short(x, 18) for x in xs[::step]],
            rotation=35 * slanted,
            ha="right" if slanted else "center",
            fontsize=9,
        )
        step = 1 if len(ys) <= _MOST_ROWS else math.ceil(len(ys) / 20)
        axes.set_yticks(range(0, len(ys), step), [_short(y, 34) for y in ys[::step]], fontsize=9)
        axes.tick_params(length=0)
    grid[min(len(grid), 3) // 2].set_xlabel(_short(chart.x_axis, 50))
    if len(grid) == 1:
        grid[0].set_ylabel(_short(chart.y_axis, 36))
    label = chart.quantity
    if not written:
        widest = max(estimate.half_width for estimate in known)
        label += "\n" + _(
            "each within ±{width}", width=figure(widest, chart.unit.lstrip("+").replace("%", "pt"))
        )
        label += (
            _("; dot: not clearly off {centre}", centre=_ticks(chart.unit)(chart.centre))
            if chart.centre is not None
            else ""
        )
    bar = figure_.colorbar(
        image,
        ax=grid,
        location="bottom",
        aspect=35,
        pad=0.02,
        format=_ticks(chart.unit),
        ticks=ticker.MaxNLocator(6, steps=[1, 2, 5, 10]),
    )
    bar.set_label("\n".join(textwrap.fill(line, 54) for line in label.splitlines()), fontsize=9)
    return 1.8 + rows * max(1.0, (0.36 if written else 0.19) * len(ys) if len(ys) <= _MOST_ROWS else 4.0)


def _in_order(levels: list[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(levels))
    return distinct if any(isinstance(level, str) for level in distinct) else sorted(distinct)
