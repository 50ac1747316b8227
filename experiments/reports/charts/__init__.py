"""Charts, drawn by matplotlib, which is imported only when one is asked for."""

from experiments.reports.model import Chart

DESK, PHONE = 510, 255  # widths in points, which a browser shows as 680 and 340 pixels


def as_svg(chart: Chart, width: int = DESK) -> bytes:
    """For a page. Its text stays text."""
    return as_files(chart, width, "svg")[0]


def as_files(chart: Chart, width: int, *formats: str) -> list[bytes]:
    """Laid out once, for each of `svg` and `png` that is asked for. One chart always gives the same bytes."""
    from experiments.reports.charts.drawing import drawn

    with drawn(chart, width) as canvas:
        return [canvas.saved(kind) for kind in formats]
