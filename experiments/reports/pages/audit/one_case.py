"""All that an audit measured for one Esprit and player count."""

from dataclasses import replace

from experiments.language import _
from experiments.language.wording import TURNS, change_unit, figure, metric_name
from experiments.reports.model import Block, Curve, Curves, DataTable, Figure, Section
from experiments.reports.pages.common import card_wins, headline, wins_chart
from experiments.reports.pages.details import all_details, endings_table, picks_table
from experiments.stats.intervals import CONFIDENCE
from experiments.stats.result import KEY_METRICS
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.hp_table import by_hp
from experiments.studies.audit.naming import version_name
from experiments.studies.audit.versions import CHOSEN, EFFECTS, OPEN_POINTS, WIDE
from sim.cards.vocabulary import CardType


def section(case: CaseResults) -> Section:
    result = case[WIDE]
    blocks: list[Block] = [headline(result), endings_table(result), _length_by_hp(case)]
    if characters := card_wins(result, CardType.CHARACTER):
        blocks.append(
            wins_chart("characters", _("Wins by Personnage, per seat held"), characters, result.fair_share)
        )
    tables = [
        _changes(case, "action-changes", _("One more or one fewer of each Action"), "actions."),
        _changes(case, "effect-changes", _("Without each Effet"), *EFFECTS),
        _changes(case, "reading-changes", _("Under each other reading"), *OPEN_POINTS),
        *all_details(result),
        picks_table(case.find(CHOSEN) or result),
    ]
    blocks += [replace(table, folded=True) for table in tables if table.rows]
    return Section(case.name, blocks, case.spirit, case.id.players, minor=True)


def _length_by_hp(case: CaseResults) -> Curves:
    points = [
        (hp, case[version].estimate("turns", case.confidence(CONFIDENCE, version)))
        for hp, version in by_hp(case).items()
    ]
    (fewest, short), (most, long) = points[0], points[-1]
    title = _(
        "A game lasts {short} turns at {fewest} PV, and {long} at {most} PV",
        short=figure(short.value, TURNS),
        fewest=fewest,
        long=figure(long.value, TURNS),
        most=most,
    )
    band, curves = (
        (case.evidence.intent.shortest, case.evidence.intent.longest),
        [Curve(_("Turns"), "turns", points)],
    )
    note = _("The grey band is the intended length.")
    return Curves("length-by-hp", title, _("The Esprit's PV"), _("Turns"), TURNS, {"": curves}, band, note)


def _changes(case: CaseResults, name: str, title: str, *starts: str) -> DataTable:
    rows = [
        [
            version_name(case, version),
            *(Figure(case.change(version, m, CONFIDENCE), change_unit(m)) for m in KEY_METRICS),
        ]
        for version in case.versions(*starts)
    ]
    return DataTable(name, title, [_("Change"), *map(metric_name, KEY_METRICS)], rows)
