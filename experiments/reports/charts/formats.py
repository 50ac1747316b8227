"""A drawing as SVG, for a page, and as PNG, to paste elsewhere."""

import io
from html import escape
from typing import assert_never

from PIL import Image, ImageColor, ImageDraw

from experiments.reports.charts.drawing import WHITE, Disc, Drawing, Line, Shape, Text
from experiments.reports.charts.lettering import typeface

_FONTS = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_ZOOM = 3  # Pillow smooths no line, so a picture is drawn this much larger, then halved


def as_svg(drawing: Drawing) -> bytes:
    width, height = drawing.width, round(drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" stroke-linejoin="round">'
        f"{''.join(map(_element, drawing.marks))}</svg>"
    ).encode()


def _element(mark: Line | Shape | Disc | Text) -> str:
    if isinstance(mark, Text):
        bold = ' font-weight="600"' * mark.font.bold
        return (
            f'<text x="{mark.at[0]:.0f}" y="{mark.at[1]:.0f}" font-size="{mark.font.size}"{bold} '
            f'fill="{mark.colour}" text-anchor="{mark.anchor}">{escape(mark.text)}</text>'
        )
    if isinstance(mark, Disc):
        x, y = mark.centre
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius}" fill="{mark.colour}"/>'
    path = "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
    if isinstance(mark, Line):
        return f'<path d="{path}" fill="none" stroke="{mark.colour}" stroke-width="{mark.width}"/>'
    opacity = f' opacity="{mark.opacity}"' * (mark.opacity < 1)
    return f'<path d="{path}" fill="{mark.colour}"{opacity}/>'


def as_png(drawing: Drawing) -> bytes:
    picture = Image.new("RGB", (drawing.width * _ZOOM, round(drawing.height) * _ZOOM), WHITE)
    pen = ImageDraw.Draw(picture, "RGBA")
    for mark in drawing.marks:
        match mark:
            case Text(text, (x, y), font, colour, anchor):
                face = typeface(font.size * _ZOOM, font.bold)
                pen.text((round(x * _ZOOM), round(y * _ZOOM)), text, colour, face, _ANCHORS[anchor])
            case Disc((x, y), radius, colour):
                pen.ellipse([_ZOOM * n for n in (x - radius, y - radius, x + radius, y + radius)], colour)
            case Line(points, colour, width):
                pen.line([_ZOOM * n for point in points for n in point], colour, round(width * _ZOOM))
            case Shape(points, colour, opacity):
                fill = (*ImageColor.getrgb(colour), round(255 * opacity))
                pen.polygon([_ZOOM * n for point in points for n in point], fill)
            case _:
                assert_never(mark)
    stream = io.BytesIO()
    picture.reduce(2).save(stream, "PNG", compress_level=2)
    return stream.getvalue()
