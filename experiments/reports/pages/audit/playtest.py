"""The end of the report: what to try at the next playtest."""

from typing import Any

from experiments.language import _, plural
from experiments.language.wording import RATE, TURNS, figure
from experiments.reports.model import Block, Note, Section
from experiments.reports.pages.by_table import quoted
from experiments.stats.sample_size import MOST_GAMES
from experiments.studies.audit.causes import Verdict
from experiments.studies.audit.evidence import Evidence
from experiments.studies.audit.naming import remedy_name, table_of
from experiments.studies.audit.playtest import PLOY, REMEDY, Trial, trials


def heading() -> str:
    return _("What to try at the next playtest")


def section(evidence: Evidence, verdict: Verdict) -> tuple[Section, list[dict[str, Any]]]:
    """With its questions as JSON."""
    data = [
        {
            "kind": trial.kind,
            "finding": trial.finding.fault.kind if trial.finding else None,
            **trial.case.id._asdict(),
            **trial.plan._asdict(),
            "text": f"{_question(trial)} {_predictions(trial)} {_rule(trial)}",
        }
        for trial in trials(evidence, verdict)
    ]
    none = _(
        "The tables of bots agree too closely for {most} real games to choose between them.",
        most=MOST_GAMES,
    )
    lines: list[Block] = [f"{number}. {trial['text']}" for number, trial in enumerate(data, start=1)]
    note = _(
        "Each count picks the right one of two predictions nine times in ten, if one of them is "
        "right. Count only the games in which the thing can be seen. Time the games too, since "
        "{pace:1} minutes a turn is a guess, and note them on the workbook's Parties sheet, which "
        "calibrate reads.",
        pace=evidence.intent.minutes_per_turn,
    )
    return Section(heading(), [*(lines or [none]), Note(note)], unfolded=True), data


def _question(trial: Trial) -> str:
    where = {"spirit": trial.case.spirit, "players": trial.case.id.players}
    games = plural(
        "Play {n} game against {spirit} with {players} players",
        "Play {n} games against {spirit} with {players} players",
        trial.plan.games,
        **where,
    )
    if trial.finding and (ploy := trial.finding.fault.ploy(trial.case)):
        games = _("{games}, in which {ploy}", games=games, ploy=ploy)
    if trial.kind == REMEDY:
        return _(
            "Does the remedy work with people? {games}, with this change — {change}.",
            games=games,
            change=remedy_name(trial.case, trial.remedy),
        )
    if trial.kind == PLOY:
        return _(
            "Does this pay against people, who can see it and react? {games}.",
            games=games,
        )
    return _("Which bots do your players resemble? {games}.", games=games)


def _predictions(trial: Trial) -> str:
    unit = RATE if trial.feared.sd is None else TURNS
    feared, hoped = (figure(one.estimate.value, unit) for one in (trial.feared, trial.hoped))
    values = {"what": trial.feared.name, "feared": feared, "hoped": hoped}
    if trial.kind == REMEDY:
        return _(
            "For “{what}”, bots go from {feared} to {hoped}.",
            **values,
        )
    if trial.kind == PLOY:
        return _(
            "For “{what}”, bots give {feared}, against {hoped} otherwise.",
            **values,
        )
    one, other = (quoted(table_of(trial.case.evidence, stage)) for stage in trial.stages)
    return _(
        "“{what}” is {feared} among {one}, and {hoped} among {other}.",
        one=one,
        other=other,
        **values,
    )


def _rule(trial: Trial) -> str:
    """What the higher of the two predictions would look like, and what it would mean."""
    if trial.kind == REMEDY:
        meanings = _("the fault is still there"), _("the remedy works")
    elif trial.kind == PLOY:
        meanings = _("it pays"), _("it does not pay")
    elif trial.finding:
        meanings = _("the fault is real at your table"), _("your table is spared")
    else:
        first, second = (quoted(table_of(trial.case.evidence, stage)) for stage in trial.stages)
        meanings = _("trust {table}", table=first), _("trust {table}", table=second)
    above, below = meanings if trial.fears_more else meanings[::-1]
    if trial.feared.sd is not None:
        return _(
            "If the mean reaches {line:1}, {above}; if not, {below}.",
            line=trial.plan.line,
            above=above,
            below=below,
        )
    return _(
        "If that happens {line} or more times, {above}; if not, {below}.",
        line=int(trial.plan.line),
        above=above,
        below=below,
    )
