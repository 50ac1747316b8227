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


def metric_name(metric: str) -> str:
    if metric.startswith("seat_"):
        return _("Seat {seat}", seat=int(metric.removeprefix("seat_")) + 1)
    names = {
        "escape": _("Escape"),
        "last_survivor": _("Last survivor"),
        "wipe": _("All die"),
        "timeout": _("Out of turns"),
        "no_winner": _("No winner"),
        "spirit_killed": _("Esprit killed"),
        "turns": _("Turns"),
        "pact": _("A player in the pact"),
        "found_on": _("Turn on which the Esprit is found"),
        "sits_out": _("Turns that the first victim sits out"),
        "prime_changes": _("Times that the Prime changes hands"),
        "prime_moved": _("The Prime changes hands at all"),
        "first_holder_wins": _("Its first holder wins"),
        "leader_wins": _("The leader at mid-hunt wins"),
        "final_blow_denied": _("The final blow does not earn the Prime"),
        "final_blow_loses": _("The final blow's player ends without the Prime"),
        "start_corner": _("Start in a corner"),
        "start_edge": _("Start on an edge"),
        "start_centre": _("Start in the centre"),
        "start_station": _("Start on a Gare"),
    }
    return names.get(metric) or bot_name(metric.removeprefix("bot_"))


def bot_name(label: str) -> str:
    """A style or a named table. A label of the user's own stays as it is."""
    from strategies.tables import FRENCH_NAMES  # it loads numba, which the help pages must not

    return FRENCH_NAMES.get(label, [label])[0] if current() == "fr" else label


def measure_name(metric: str) -> str:
    """Where nothing round it says that a seat or a bot stands for its wins."""
    name = metric_name(metric)
    return _("Wins of {who}", who=name) if metric.startswith(("seat_", "bot_", "pact")) else name


def unit_of(metric: str) -> str:
    return {"turns": TURNS, "found_on": TURNS, "sits_out": TURNS, "prime_changes": TIMES}.get(metric, RATE)


def change_unit(metric: str) -> str:
    return MORE_TURNS if metric == "turns" else POINTS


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
