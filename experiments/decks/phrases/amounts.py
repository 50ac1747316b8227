"""Counted things. A count may be a letter, such as X, or nothing."""

from experiments.language import _, plural

Count = int | str


def counted(unit: str, count: Count, kind: str = "") -> str:
    """`kind` names the Actions of `cards` or `hand`, or the markers."""
    n, shown = (count, {}) if isinstance(count, int) else (2, {"n": count})
    cards = (
        plural("{n} {action} card", "{n} {action} cards", n, action=kind, **shown)
        if kind
        else plural("{n} card", "{n} cards", n, **shown)
    )
    return (
        {
            "hp": _("{n} PV", n=count),
            "points": plural("{n} point", "{n} points", n, **shown),
            "steps": plural("{n} step", "{n} steps", n, **shown),
            "damage": plural("{n} point of damage", "{n} points of damage", n, **shown),
            "markers": plural("{n} {kind} marker", "{n} {kind} markers", n, kind=kind, **shown),
            "effects": plural("{n} Effet", "{n} Effets", n, **shown),
            "anathemas": plural("{n} Anathème", "{n} Anathèmes", n, **shown),
            "places": plural("{n} Lieu", "{n} Lieux", n, **shown),
            "lines": plural("{n} line", "{n} lines", n, **shown),
            "neighbours": plural("{n} rival in range", "{n} rivals in range", n, **shown),
            "cards": cards,
            "hand": _("{cards} in hand", cards=cards),
        }.get(unit, str(count))
        .strip()
        .replace("  ", " ")
    )


def uncounted(one: str) -> str:
    """ "1 card" as "card"."""
    return one.removeprefix("1 ")


def change(unit: str, count: Count, is_loss: bool) -> str:
    """So many more, or so many fewer, of what a modifier counts."""
    what = counted("places" if unit == "range" else unit, count)
    if unit == "range":
        return _("lose {what} of range", what=what) if is_loss else _("reach {what} farther", what=what)
    if unit == "lines":
        return _("resolve {what} later", what=what) if is_loss else _("resolve {what} earlier", what=what)
    return _("{what} less", what=what) if is_loss else _("{what} more", what=what)
