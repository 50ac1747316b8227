"""How wide a text is, and how it is wrapped or shortened to fit."""

import re
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from experiments.language import typeset
from experiments.language.wording import printable

_UNBROKEN = re.compile(r"(?<=\d) (?=\w)| (?=[*≈])")  # spaces at which no line ends


@cache
def _advance(letter: str, weight: str) -> float:
    """For a size of 1. The typeface has no Chinese or emoji, which a browser draws about square."""
    font = FontProperties(weight=weight, size=1)
    framed, frame = (
        text_to_path.get_text_width_height_descent(t, font, False) for t in (f"|{letter}|", "||")
    )
    return 1.2 if letter >= "\u2e80" else framed[0] - frame[0]


@dataclass(frozen=True)
class Font:
    size: float
    weight: str = "normal"

    @property
    def style(self) -> dict[str, Any]:
        return {"fontsize": self.size, "fontweight": self.weight}

    def width(self, text: str) -> float:
        lines = text.split("\n")
        return self.size * max(sum(_advance(letter, self.weight) for letter in line) for line in lines)

    def height(self, text: str = "") -> float:
        return 1.25 * self.size * (text.count("\n") + 1)

    def wrap(self, text: str, width: float, most_lines: int = 1) -> str:
        """A text that is too long loses its middle, since names often differ only at the end."""
        text = _UNBROKEN.sub("\u00a0", typeset(printable(text)).replace("\n", " "))
        for letters in range(min(len(text), int(width / (0.4 * self.size))), 2, -1):
            lines = textwrap.wrap(text, letters)
            if len(lines) > most_lines:
                rest, end = " ".join(lines[most_lines - 1 :]), max(letters * 2 // 5, 1)
                lines[most_lines - 1 :] = [f"{rest[: letters - end - 1]}…{rest[-end:]}"]
            if self.width(wrapped := "\n".join(lines)) <= width:
                return wrapped
        return text[:2]


TITLE, LABEL, SMALL, TINY = Font(10, "bold"), Font(9), Font(8.25), Font(7.5)
