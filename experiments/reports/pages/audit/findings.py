"""Each finding as a part of the report, and as JSON."""

from collections.abc import Sequence
from typing import Any

from experiments.auditing.evidence import FRESH, NO_STAND_INS
from experiments.auditing.findings import HOLDING, NOT_TESTED, REVERSED, UNDECIDED, Finding
from experiments.auditing.versions import BASE, split
from experiments.caveats import all_settings
from experiments.language import _, plural
from experiments.reports.model import (
    Badge,
    Block,
    Chart,
    Command,
    Curve,
    Curves,
    Dot,
    Dots,
    Note,
    Section,
    Table,
)
from experiments.reports.pages.common import headline
from experiments.scenario import Scenario
from experiments.studies.axes import label_of
from experiments.studies.tournament import LONE
from experiments.wording import POINTS, figure, with_interval
from sim.settings import spell

_TONES = {HOLDING: "good", REVERSED: "bad", UNDECIDED: "unsure", NOT_TESTED: "unsure"}


def status_name(status: str) -> str:
    names = {HOLDING: _("holds"), REVERSED: _("reversed"), UNDECIDED: _("undecided")}
    return names.get(status) or _("not tested")


def nothing_found() -> str:
    return _("No fault is both clear and large enough to matter. More games may show smaller ones.")


def sections(top: Sequence[Finding], others: Sequence[Finding]) -> list[Section]:
    listed: list[Block] = [f"{n}. {f.text} [{status_name(f.status)}]" for n, f in enumerate(top, start=1)]
    method = _(
        "Each is given in its worst case, with an interval that allows for all the audit's comparisons. Its "
        "tests, listed below, are on fresh deals, with other bots, and with the stand-ins left blank. "
        "“Reversed” means that the fault was gone in at least one of them: it depends on how people play, "
        "or on our cards."
    )
    parts = [Section(_("Findings"), [*listed, Note(method)] if top else [nothing_found()])]
    parts += [Section(f"{n}. {f.text}", _blocks(f, n), minor=True) for n, f in enumerate(top, start=1)]
    if others:
        rows = [[finding.text, finding.cases] for finding in others]
        table = Table(
            "other-findings",
            _("Clear, less serious, and not tested again"),
            [_("Finding"), _("Cases")],
            rows,
            folded=True,
        )
        parts.append(Section(_("Also seen"), [table], minor=True))
    return parts


def _stage_name(stage: str) -> str:
    names = {FRESH: _("Fresh deals"), NO_STAND_INS: _("Without stand-in Effets and Personnages")}
    return names.get(stage) or _("Bots {bots}", bots=split(stage)[1])


def _blocks(finding: Finding, number: int) -> list[Block]:
    blocks: list[Block] = []
    for stage in finding.stages:
        status, gauge = finding.status_at(stage), finding.retest(stage)
        text = _("{place}: {problem}", place=_stage_name(stage), problem=status_name(status))
        shown = f", {with_interval(gauge.estimate, gauge.unit)}" if gauge else ""
        blocks.append(Badge(text + shown, _TONES[status]))
    if finding.about_stand_in:
        blocks.append(Badge(_("This card is a stand-in, not the designers'"), "unsure"))
    blocks.append(_chart(finding, number))
    if gone := [_("“{text}”", text=finding.seen.in_words(v)) for v in finding.gone_under]:
        blocks.append(
            _("It rests on our reading of the rules, and is gone under: {readings}.", readings=gone)
        )
    if remedy := _remedy(finding):
        blocks.append(remedy)
    blocks.append(Command(_("To reproduce it:"), _command(finding)))
    if replay := _replay(finding):
        blocks.append(Command(_("A game to read:"), replay))
    return blocks


def _remedy(finding: Finding) -> str | None:
    if not finding.remedy:
        return _("None of the single changes that were tried mends it.") if finding.fault.mendable else None
    version, gauge = finding.remedy
    values = {
        "change": finding.seen.in_words(version),
        "size": with_interval(gauge.estimate, gauge.unit),
        "game": headline(finding.seen.at(FRESH)[version]),
    }
    if gauge.side < 0:
        return _("A remedy, tested on fresh deals: “{change}” brings it to {size}. {game}", **values)
    return _("A partial remedy, tested on fresh deals: “{change}” brings it to {size}. {game}", **values)


def _chart(finding: Finding, number: int) -> Chart:
    """Where the fault shows; with one player count, how its tests went too."""
    gauge, gauges, name = finding.gauge, finding.gauges, f"finding-{number}"
    quantity = finding.fault.quantity(finding.seen)
    title = plural(
        "{quantity}: a fault in {n} case of {cases}",
        "{quantity}: a fault in {n} cases of {cases}",
        sum(found.is_fault for found in gauges.values()),
        quantity=quantity,
        cases=len(gauges),
    )
    note = _(
        "The dashed line, at {line}, is where it starts to matter in the worst case.",
        line=figure(gauge.line, gauge.unit),
    )
    metric = getattr(finding.fault, "metric", "")
    if len({seen.case.players for seen in gauges}) > 1:
        points: dict[str, list[Any]] = {}
        for seen, found in gauges.items():
            points.setdefault(seen.spirit, []).append((seen.case.players, found.estimate))
        axis = _("Points") if gauge.unit == POINTS else ""
        panels = {spirit: [Curve(quantity, metric, own)] for spirit, own in points.items()}
        return Curves(
            name, title, _("Players"), axis, gauge.unit, dict(panels), note=note, reference=gauge.line
        )
    dots = [Dot(seen.name, found.estimate, metric, not found.is_fault) for seen, found in gauges.items()]
    dots += [
        Dot(_stage_name(s), test.estimate, metric, test.side <= 0)
        for s in finding.stages
        if (test := finding.retest(s))
    ]
    return Dots(name, title, quantity, gauge.unit, dots, gauge.line, note)


def _command(finding: Finding) -> str:
    first, *others = finding.fault.versions
    result = finding.seen[first]
    if not others:
        return result.scenario.command("simulate", "--games", result.games, "--details")
    against, (key, value) = [others[0]], split(others[0])
    if key == LONE:
        against = _other_lone_bot(result.scenario, finding.seen[others[0]].scenario)
    elif key == "deck":
        against = [f"deck={finding.seen.evidence.run.spec['folder']}/{value}"]
    return result.scenario.command("compare", "--games", result.games, "--against", *against)


def _other_lone_bot(first: Scenario, other: Scenario) -> list[str]:
    """The first bot's own settings must not pass to the one that takes its seat."""
    given = {key for key in (*first.settings, *other.settings) if key.startswith(f"bot.{LONE}.")}
    own = [f"{key}={spell(value)}" for key, value in all_settings(other).items() if key in given]
    return [f"bots={label_of(other.roster)}", *own]


def _replay(finding: Finding) -> str | None:
    game = finding.fault.example(finding.seen)
    return None if game is None else finding.seen[BASE].scenario.command("replay", "--game", game)


def as_data(finding: Finding) -> dict[str, Any]:
    tests = {
        stage: {"status": finding.status_at(stage)}
        | (gauge.estimate.as_data() if (gauge := finding.retest(stage)) else {})
        for stage in finding.stages
    }
    remedy = finding.remedy
    return {
        "kind": finding.fault.kind,
        "subject": finding.fault.subject(finding.seen),
        "text": finding.text,
        "spirit": finding.seen.case.spirit,
        "players": finding.seen.case.players,
        "cases": finding.cases,
        "size": finding.gauge.estimate.as_data(),
        "status": finding.status,
        "tests": tests,
        "gone_under": finding.gone_under,
        "stand_in": finding.about_stand_in,
        "command": _command(finding),
        "replay": _replay(finding),
        "remedy": {"change": remedy[0], "cures": remedy[1].side < 0, **remedy[1].estimate.as_data()}
        if remedy
        else None,
    }
