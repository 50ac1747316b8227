"""How measures and estimates are named and written, the same in the terminal and in reports."""

import math
import re

from experiments.language import _, number
from experiments.stats.intervals import Estimate
from sim.cards.model import Card
from sim.settings import spell

# Units are the format specs of `language.number`.
RATE, POINTS, TURNS, MORE_TURNS, TIMES, WHOLE = "%", "+pt", "1", "+2", "2", "0"
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def metric_name(metric: str) -> str:
    if metric.startswith("seat_"):
        return _("Seat {seat}", seat=metric.removeprefix("seat_"))
    names = {
        "escape": _("Escape"),
        "last_survivor": _("Last survivor"),
        "wipe": _("All die"),
        "timeout": _("Out of turns"),
        "no_winner": _("No winner"),
        "spirit_killed": _("Esprit killed"),
        "turns": _("Turns"),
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
    return names.get(metric) or metric.removeprefix("bot_")


def measure_name(metric: str) -> str:
    """Where nothing round it says that a seat or a bot stands for its wins."""
    name = metric_name(metric)
    return _("Wins of {who}", who=name) if metric.startswith(("seat_", "bot_")) else name


def unit_of(metric: str) -> str:
    return {"turns": TURNS, "found_on": TURNS, "sits_out": TURNS, "prime_changes": TIMES}.get(metric, RATE)


def change_unit(metric: str) -> str:
    return MORE_TURNS if metric == "turns" else POINTS


def figure(value: float, unit: str) -> str:
    return number(value, unit) if math.isfinite(value) else "?"


def bounds(estimate: Estimate, unit: str) -> str:
    return _("{low} to {high}", low=figure(estimate.low, unit), high=figure(estimate.high, unit))


def with_interval(estimate: Estimate, unit: str) -> str:
    return f"{figure(estimate.value, unit)} ({bounds(estimate, unit)})" if estimate.known else "–"


def card_label(card: Card) -> str:
    """A star marks a stand-in wherever it is named."""
    return f"{card.name} *" if card.stand_in else card.name


def case_name(spirit: str, players: int) -> str:
    return _("{spirit}, {players} players", spirit=spirit, players=players)


def setting_name(key: str) -> str:
    """For an axis. The key stays, since it is what the reader would type."""
    if key in ("spirit", "players"):
        return "Esprit" if key == "spirit" else _("Players")
    names = {
        "spirit_hp": _("The Esprit's PV"),
        "spirit_hp_offset": _("PV added to the Esprit's"),
        "player_hp": _("Starting PV"),
        "stations": "Gares",
    }
    name = _("Copies") if key.startswith(("actions.", "effects.", "characters.")) else names.get(key)
    return f"{name} ({key})" if name else key


def settings_text(settings: dict[str, object]) -> str:
    return ", ".join(f"{key}={spell(value)}" for key, value in settings.items())


def duration(seconds: float) -> str:
    if seconds < 90:
        return _("{n} s", n=max(1, round(seconds)))
    return _("{n} min", n=round(seconds / 60)) if seconds < 5400 else _("{n:1} h", n=seconds / 3600)


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey and a workbook refuse."""
    return _CONTROLS.sub(" ", text)
