"""How wide a text is, and how it is wrapped or shortened to fit."""

import importlib.util
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import ImageFont

from experiments.language import typeset
from experiments.language.wording import printable


@cache
def typeface(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    """DejaVu Sans, which comes with matplotlib. What fits in it fits in a browser's narrower typefaces."""
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"DejaVuSans{'-Bold' * bold}.ttf"
    with path.open("rb") as file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _advance(letter: str, bold: bool) -> float:
    """For a size of 1. The typeface has no Chinese or emoji, which a browser draws about square."""
    return 1.2 if letter >= "\u2e80" else typeface(100, bold).getlength(letter) / 100


@dataclass(frozen=True)
class Font:
    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        return 1.25 * self.size

    def width(self, text: str) -> float:
        return self.size * sum(_advance(letter, self.bold) for letter in text)

    def wrap(self, text: str, width: float, most_lines: int = 1) -> list[str]:
        """A text that is too long loses its middle, since names often differ only at the end."""
        rest = (
            typeset(printable(text))
            .replace("\n", " ")
            .replace(" *", "\u00a0*")
            .replace(" ≈", "\u00a0≈")
            .strip()
        )
        lines: list[str] = []
        while (fits := self._fitting(rest, width)) < len(rest):
            if len(lines) == most_lines - 1:
                end = rest[-self._fitting(rest[::-1], 0.4 * width) :]
                return [*lines, f"{rest[: self._fitting(rest, width - self.width(f'…{end}'))]}…{end}"]
            cut = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        return [*lines, rest]

    def _fitting(self, text: str, width: float) -> int:
        """How many of the first letters fit; one at least."""
        room = width / self.size + 1e-6
        for count, letter in enumerate(text):
            if (room := room - _advance(letter, self.bold)) < 0:
                return max(count, 1)
        return len(text)
