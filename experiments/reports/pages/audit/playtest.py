"""The end of the report: what to try at the next playtest."""

from typing import Any

from experiments.language import _, plural
from experiments.language.wording import RATE, TURNS, figure
from experiments.reports.model import Block, Note, Section
from experiments.reports.verdict import quoted
from experiments.stats.sample_size import MOST_GAMES
from experiments.studies.audit.answer import Audit
from experiments.studies.audit.naming import remedy_name, table_of
from experiments.studies.audit.playtest import PLOY, REMEDY, Playtest, playtests


def section(audit: Audit) -> tuple[Section, list[dict[str, Any]]]:
    """With its questions as JSON."""
    data = [
        {"kind": test.kind, "finding": test.finding and test.finding.fault.kind, **test.case.id._asdict()}
        | {**test.plan._asdict(), "text": _in_words(test)}
        for test in playtests(audit.evidence, audit.causes)
    ]
    none = _(
        "The tables of bots agree too closely for {most} real games to choose between them.", most=MOST_GAMES
    )
    lines: list[Block] = [f"{number}. {test['text']}" for number, test in enumerate(data, start=1)]
    note = _(
        "Each count picks the right one of two predictions nine times in ten, if one of them is "
        "right. Count only the games in which the thing can be seen. Time the games too, since "
        "{pace:1} minutes a turn is a guess, and note them on the workbook's Parties sheet, which "
        "calibrate reads.",
        pace=audit.spec.minutes_per_turn,
    )
    return Section(
        _("What to try at the next playtest"), [*(lines or [none]), Note(note)], unfolded=True
    ), data


def _in_words(test: Playtest) -> str:
    """The question, the two predictions, and the result that decides between them."""
    games = plural(
        "Play {n} game against {spirit} with {players} players",
        "Play {n} games against {spirit} with {players} players",
        test.plan.games,
        spirit=test.case.spirit,
        players=test.case.id.players,
    )
    if test.finding and (ploy := test.finding.fault.ploy(test.case)):
        games = _("{games}, in which {ploy}", games=games, ploy=ploy)
    feared, hoped = (
        figure(one.estimate.value, RATE if one.sd is None else TURNS) for one in (test.feared, test.hoped)
    )
    one, other = (quoted(table_of(test.case.evidence, stage)) for stage in test.stages)
    said = {
        "games": games,
        "what": test.feared.name,
        "feared": feared,
        "hoped": hoped,
        "one": one,
        "other": other,
    }
    if test.kind == REMEDY:
        change = remedy_name(test.case, test.remedy)
        question = _(
            "Does the remedy work with people? {games}, with this change — {change}.", change=change, **said
        )
        predictions = _("For “{what}”, bots go from {feared} to {hoped}.", **said)
        meanings = _("the fault is still there"), _("the remedy works")
    elif test.kind == PLOY:
        question = _("Does this pay against people, who can see it and react? {games}.", **said)
        predictions = _("For “{what}”, bots give {feared}, against {hoped} otherwise.", **said)
        meanings = _("it pays"), _("it does not pay")
    else:
        question = _("Which bots do your players resemble? {games}.", **said)
        predictions = _("“{what}” is {feared} among {one}, and {hoped} among {other}.", **said)
        trusts = _("trust {table}", table=one), _("trust {table}", table=other)
        meanings = (
            (_("the fault is real at your table"), _("your table is spared")) if test.finding else trusts
        )
    ends = dict(zip(("above", "below"), meanings if test.fears_more else meanings[::-1], strict=True))
    rule = _("If the mean reaches {line:1}, {above}; if not, {below}.", line=test.plan.line, **ends)
    if test.feared.sd is None:
        rule = _(
            "If that happens {line} or more times, {above}; if not, {below}.",
            line=int(test.plan.line),
            **ends,
        )
    return f"{question} {predictions} {rule}"
