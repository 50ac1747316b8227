"""All that an audit measured for one Esprit and player count."""

from dataclasses import replace

from experiments.auditing.evidence import Seen
from experiments.auditing.faults.shifts import OPEN_POINTS
from experiments.auditing.hp_table import by_hp
from experiments.auditing.versions import WIDE
from experiments.language import _
from experiments.reports.model import Block, Curve, Curves, Figure, Section, Table
from experiments.reports.pages.common import card_wins, headline, wins_chart
from experiments.reports.pages.details import all_details, endings_table
from experiments.stats.intervals import CONFIDENCE
from experiments.stats.result import KEY_METRICS
from experiments.wording import TURNS, change_unit, figure, metric_name
from sim.cards.vocabulary import CardType


def section(seen: Seen) -> Section:
    result = seen[WIDE]
    blocks: list[Block] = [headline(result), endings_table(result), _length_by_hp(seen)]
    if characters := card_wins(result, CardType.CHARACTER):
        blocks.append(
            wins_chart("characters", _("Wins by Personnage, per seat held"), characters, result.fair_share)
        )
    tables = [
        _changes(seen, "action-changes", _("One more or one fewer of each Action"), "actions."),
        _changes(seen, "effect-changes", _("Without each Effet"), "effects."),
        _changes(seen, "reading-changes", _("Under each other reading"), *OPEN_POINTS),
        *all_details(result),
    ]
    blocks += [replace(table, folded=True) for table in tables if table.rows]
    return Section(seen.name, blocks, seen.spirit, seen.case.players, minor=True)


def _length_by_hp(seen: Seen) -> Curves:
    points = [(hp, result.estimate("turns")) for hp, result in by_hp(seen).items()]
    (fewest, short), (most, long) = points[0], points[-1]
    title = _(
        "A game lasts {short} turns at {fewest} PV, and {long} at {most} PV",
        short=figure(short.value, TURNS),
        fewest=fewest,
        long=figure(long.value, TURNS),
        most=most,
    )
    band, curves = (
        (seen.evidence.intent.shortest, seen.evidence.intent.longest),
        [Curve(_("Turns"), "turns", points)],
    )
    note = _("The grey band is the intended length.")
    return Curves("length-by-hp", title, _("The Esprit's PV"), _("Turns"), TURNS, {"": curves}, band, note)


def _changes(seen: Seen, name: str, title: str, *starts: str) -> Table:
    rows = [
        [
            seen.label(version),
            *(Figure(seen.change(version, m, CONFIDENCE), change_unit(m)) for m in KEY_METRICS),
        ]
        for version in seen.versions(*starts)
    ]
    return Table(name, title, [_("Change"), *map(metric_name, KEY_METRICS)], rows)
