"""Which PV to print for each player count."""

from statistics import median_low

from experiments.language import _
from experiments.reports.model import Curve, Curves, DataTable
from experiments.stats.intervals import Estimate
from experiments.studies.choice import Choice


def table(choice: Choice, changed: bool) -> DataTable:
    spirits = list(dict.fromkeys(spirit for spirit, _players in choice.good_hp))

    def suited(spirit: str, players: int) -> str:
        good = choice.good_hp.get((spirit, players), [])
        return _("{low} to {high}", low=good[0], high=good[-1]) if len(good) > 1 else str(*good or "–")

    rows = [
        [players, old, *[new] * changed, *(suited(spirit, players) for spirit in spirits)]
        for players, (old, new) in choice.hp.items()
    ]
    title = (
        _("The Esprit's PV, and those tried that meet the targets against each")
        if spirits
        else _("The Esprit's PV")
    )
    return DataTable("hp", title, [_("Players"), _("Today"), *[_("Best values")] * changed, *spirits], rows)


def chart(choice: Choice, changed: bool) -> Curves:
    """The range of good values is drawn as an interval is."""
    sides = [(_("Today"), "today", 0), *[(_("Best values"), "", 1)] * changed]
    lines = [
        Curve(label, look, [(players, Estimate(*[pair[side]] * 3)) for players, pair in choice.hp.items()])
        for label, look, side in sides
    ]
    ranges: dict[str, list[tuple[int, Estimate]]] = {}
    for (spirit, players), good in choice.good_hp.items():
        ranges.setdefault(spirit, []).extend(
            [(players, Estimate(median_low(good), good[0], good[-1]))] if good else []
        )
    return Curves(
        "answer",
        _("The PV that meet the targets, by player count"),
        _("Players"),
        _("The Esprit's PV"),
        "0",
        {spirit: [Curve(_("Meet the targets"), "escape", own), *lines] for spirit, own in ranges.items()},
        note=_("Green spans the PV tried that surely meet every target. Where there is no green, none does."),
    )
