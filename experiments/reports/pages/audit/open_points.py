"""Which unwritten rules matter."""

from typing import Any

from experiments.language import _
from experiments.language.wording import change_unit, measure_name
from experiments.reports.model import Block, DataTable, Dot, Dots, Figure, Section
from experiments.stats.intervals import with_interval
from experiments.studies.audit.evidence import Evidence
from experiments.studies.audit.naming import answer_of, question_of, version_name
from experiments.studies.audit.open_points import WORTH_SETTLING, LargestChange, ranking
from experiments.studies.audit.versions import BASE, split
from sim.settings import spell

_MOST_QUESTIONS = 5


def section(evidence: Evidence) -> tuple[Section, list[dict[str, Any]]]:
    """With its ranking as JSON."""
    moves = ranking(evidence)
    data = [
        {"version": m.version, "metric": m.metric, **m.case.id._asdict(), **m.change.as_data()}
        | {"clear": m.size.low > 0}
        for m in moves
    ]
    blocks = [*_questions(moves), _chart(moves), _table(moves)] if moves else []
    return Section(_("Which unwritten rules matter?"), blocks), data


def _questions(moves: list[LargestChange]) -> list[Block]:
    first: dict[str, LargestChange] = {}
    for move in moves:
        if move.size.low > 0 and move.size.value >= WORTH_SETTLING:
            first.setdefault(split(move.version)[0], move)
    if not first:
        return [_("No open point is shown to move the answers much.")]
    lines = [
        _(
            "{number}. {question} We play “{today}”. With “{answer}”, “{measure}” changes by {change} "
            "({case}).",
            number=number,
            question=question_of(move.version),
            today=_("1 PV on one Lieu")
            if key == "deck"
            else answer_of(f"{key}={spell(move.case[BASE].scenario.variant[key])}"),
            answer=answer_of(move.version),
            measure=measure_name(move.metric),
            change=with_interval(move.change, change_unit(move.metric)),
            case=move.case.name,
        )
        for number, (key, move) in enumerate(list(first.items())[:_MOST_QUESTIONS], start=1)
    ]
    return [_("Please settle these in the rulebook:"), *lines]


def _chart(moves: list[LargestChange]) -> Dots:
    dots = [Dot(version_name(move.case, move.version), move.size, faint=move.size.low <= 0) for move in moves]
    title = (
        _("No reading clearly moves the answers")
        if dots[0].faint
        else _("The question that matters most: {question}", question=question_of(moves[0].version))
    )
    note = _(
        "The largest change, in any case, to escapes, games with no winner, a bot's wins or the length; 3% "
        "of the length counts as one point. A hollow dot is no clear change."
    )
    return Dots("open-points", title, _("Largest change, in points"), "pt", dots, note=note)


def _table(moves: list[LargestChange]) -> DataTable:
    rows = [
        [
            question_of(m.version),
            answer_of(m.version),
            measure_name(m.metric),
            Figure(m.change, change_unit(m.metric)),
            m.case.name,
        ]
        for m in moves
    ]
    columns = [_("Question"), _("Other answer"), _("Measure"), _("Change"), _("Case")]
    return DataTable("readings", _("Every reading, by its largest change"), columns, rows, folded=True)
