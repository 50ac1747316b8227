"""What a report says of the hunt among experts."""

from collections.abc import Sequence
from dataclasses import replace

from experiments.language import _, plural
from experiments.language.wording import POINTS, RATE, listed, settings_text
from experiments.reports.model import DataTable, Figure, Note, Page, Section
from experiments.reports.verdict import name_of
from experiments.stats.intervals import with_interval
from experiments.stats.measures import measure_name
from experiments.studies.compare.compare import BASE, CHANGED
from experiments.studies.hunting import BANNED, FREE, HUNTER, Hunt

_MOST_NAMED = 3


def with_hunts(page: Page, hunts: Sequence[Hunt]) -> Page:
    """Of several versions, the sentence is about the last that experts played."""
    last = [hunt for hunt in hunts if hunt.cell.labels.get("side") == hunts[-1].cell.labels.get("side")]
    table = _table(hunts)
    note = _(
        "One expert is forbidden to strike the Esprit, in the same seat of the same deals. Hunting pays if "
        "that clearly costs it a tenth of its wins, unless the Esprit dies in under a tenth of games. "
        "It has not learnt to do without, and might do better if it had."
    )
    return replace(
        page,
        summary=[*page.summary[:1], _sentence(last), *page.summary[1:]],
        sections=[Section(_("Does hunting still pay?"), [table, Note(note)]), *page.sections],
        brief=[*[table] * (len(last) <= _MOST_NAMED), *page.brief],
        data=page.data | {"hunting": [hunt.as_data() for hunt in hunts]},
    )


def _sentence(hunts: Sequence[Hunt]) -> str:
    if len(hunts) == 1:
        verdict = {
            True: _("Among experts, hunting still pays"),
            False: _("Among experts, hunting no longer pays"),
            None: _("Among experts, it is not clear whether hunting pays"),
        }[hunts[0].pays]
        return _(
            "{verdict}: the Esprit dies in {killed} of games, and one who never strikes it wins {banned}, "
            "against {free} when free to.",
            killed=with_interval(hunts[0].killed, RATE),
            verdict=verdict,
            **{who: with_interval(hunts[0].wins(who), RATE) for who in (BANNED, FREE)},
        )
    verdicts = {
        True: _("hunting still pays"),
        False: _("hunting no longer pays"),
        None: _("it is not clear whether hunting pays"),
    }
    parts = []
    for pays, verdict in verdicts.items():
        if names := [name_of(hunt.case) for hunt in hunts if hunt.pays is pays]:
            is_named = len(names) <= _MOST_NAMED and len({name_of(h.case) for h in hunts}) == len(hunts)
            counted = plural("{n} case of {all}", "{n} cases of {all}", len(names), all=len(hunts))
            parts.append(f"{verdict} ({' ; '.join(names) if is_named else counted})")
    return _("Among experts, {verdicts}.", verdicts=listed(parts))


def _version(hunt: Hunt) -> str:
    side = hunt.cell.labels.get("side")
    return (
        {BASE: _("Before"), CHANGED: _("After")}.get(side, side) if side else settings_text(hunt.cell.labels)
    )


def _table(hunts: Sequence[Hunt]) -> DataTable:
    columns = [
        _("Case"),
        _("Wins of an expert"),
        _("If it never strikes"),
        _("Gain from hunting"),
        _("Wins of a plain hunter"),
        measure_name("spirit_killed"),
    ]
    rows = [
        [
            ", ".join(filter(None, [name_of(hunt.case), _version(hunt)])),
            *(Figure(hunt.wins(who), RATE) for who in (FREE, BANNED)),
            Figure(hunt.gain, POINTS),
            Figure(hunt.wins(HUNTER), RATE),
            Figure(hunt.killed, RATE),
        ]
        for hunt in hunts
    ]
    return DataTable("hunting", _("The hunt among experts"), columns, rows)
