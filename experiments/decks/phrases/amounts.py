"""Counted things, and the names of things with their article."""

from experiments.language import _, plural
from sim.cards.vocabulary import ACTION_NAMES, Stat, Thing


def hp(n: int) -> str:
    return _("{n} PV", n=n)


def points(n: int) -> str:
    return plural("{n} point", "{n} points", n)


def steps(n: int) -> str:
    return plural("{n} step", "{n} steps", n)


def cards(n: int, kind: Thing = Thing.NOTHING) -> str:
    if kind is Thing.NOTHING:
        return plural("{n} card", "{n} cards", n)
    return plural("{n} {action} card", "{n} {action} cards", n, action=ACTION_NAMES[kind])


def change(stat: Stat, value: int) -> str:
    """So many more, or so many fewer, of what a modifier counts."""
    n = abs(value)
    match stat:
        case Stat.DAMAGE:
            more = plural("{n} more point of damage", "{n} more points of damage", n)
            fewer = plural("{n} less point of damage", "{n} fewer points of damage", n)
        case Stat.HEAL:
            more, fewer = _("{n} more PV", n=n), _("{n} PV less", n=n)
        case Stat.STEPS:
            more = plural("{n} more step", "{n} more steps", n)
            fewer = plural("{n} step fewer", "{n} fewer steps", n)
        case _:
            more = plural("{n} more card", "{n} more cards", n)
            fewer = plural("{n} card fewer", "{n} fewer cards", n)
    return fewer if value < 0 else more


def one(thing: Thing) -> str:
    return {
        Thing.EXORCISM: _("an Exorcisme"),
        Thing.SHOT: _("a Tir"),
        Thing.ROULETTE: _("a Roulette"),
        Thing.DODGE: _("an Esquive"),
        Thing.BANDAGE: _("a Bandage"),
        Thing.EXTRACTION: _("an Extraction"),
        Thing.RITUAL: _("a Rituel"),
        Thing.RESUPPLY: _("a Ravitaillement"),
        Thing.FURY: _("the Furie"),
        Thing.DAMAGE: _("a loss of PV"),
    }[thing]


def joined(parts: list[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("{first} and {last}", first=parts[:-1], last=parts[-1])
