"""How measures and estimates are named and written, the same in the terminal and in reports."""

import math
import re
from collections.abc import Sequence

from experiments.language import _, current, number
from sim.cards.model import Card
from sim.settings import spell

# Units are the format specs of `language.number`.
RATE, POINTS, TURNS, MORE_TURNS, TIMES, WHOLE = "%", "+pt", "1", "+2", "2", "0"
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def bot_name(label: str) -> str:
    """A style or a named table. A label of the user's own stays as it is."""
    from strategies.tables import FRENCH_NAMES  # it loads numba, which the help pages must not

    if label == "learnt":
        return _("learnt bot")
    return FRENCH_NAMES.get(label, [label])[0] if current() == "fr" else label


def figure(value: float, unit: str) -> str:
    return number(value, unit) if math.isfinite(value) else "?"


def card_label(card: Card) -> str:
    """Wherever a card is named, a star marks a stand-in, and ≈ a card that was entered approximately."""
    return card.name + " *" * card.stand_in + " ≈" * bool(card.approximation)


def case_name(spirit: str, players: int) -> str:
    return _("{spirit}, {players} players", spirit=spirit, players=players)


def listed(items: Sequence[str]) -> str:
    """As in a sentence: a, b and c."""
    return _("{all} and {last}", all=items[:-1], last=items[-1]) if len(items) > 1 else "".join(items)


def settings_text(settings: dict[str, object]) -> str:
    """As they are typed. A reader is given `names.settings_in_words`."""
    return ", ".join(f"{key}={spell(value)}" for key, value in settings.items())


def duration(seconds: float) -> str:
    if seconds < 90:
        return _("{n} s", n=max(1, round(seconds)))
    return _("{n} min", n=round(seconds / 60)) if seconds < 5400 else _("{n:1} h", n=seconds / 3600)


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey and a workbook refuse."""
    return _CONTROLS.sub(" ", text)
