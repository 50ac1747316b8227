"""A sweep's first screen, and the sections that back its advice."""

from typing import Any

from experiments.language import _
from experiments.language.names import bots_name, change_in_words
from experiments.language.wording import case_name, change_unit, listed, metric_name, unit_of
from experiments.reports.model import Block, Chart, Command, Note, Section
from experiments.reports.pages import standing as says
from experiments.reports.pages.by_table import agreement_sentence, table_span
from experiments.reports.pages.sweep import hp
from experiments.reports.pages.sweep.detail import opening_chart
from experiments.stats.intervals import Estimate, with_interval
from experiments.stats.result import KEY_METRICS
from experiments.studies.choice import Choice, printable_keys
from experiments.studies.judging import BETTER, MIXED, NEGLIGIBLE, UNCLEAR, WORSE, level_over
from experiments.studies.survey import Survey

PRINT, TRY, NEARER, KEEP = "print", "try", "nearer", "keep"


def conclusion(choice: Choice) -> str:
    """Values are to be printed if they clearly mend most cases, miss none within reach and harm no table."""
    verdict = choice.judgement.verdict
    nothing_to_mend = len(choice.today.cases) == choice.today.met + len(choice.out_of_reach)
    if choice.is_today or nothing_to_mend or verdict in (NEGLIGIBLE, WORSE, MIXED):
        return UNCLEAR if choice.today.having("borderline") and not choice.today.having("missed") else KEEP
    if verdict == UNCLEAR:
        return UNCLEAR
    if choice.undealt or (choice.elsewhere and choice.elsewhere.cases(WORSE)):
        return NEARER
    chosen = choice.chosen
    missed = set(chosen.having("missed"))
    if (
        2 * len(missed) > len(chosen.cases)
        or missed - set(choice.out_of_reach)
        or choice.overall.verdict == WORSE
    ):
        return NEARER
    if 2 * chosen.met < len(chosen.cases) or chosen.met <= choice.today.met:
        return UNCLEAR
    unsuited = any(table.judgement.verdict == WORSE for table in choice.tables.values())
    return TRY if unsuited or _is_frail(choice) else PRINT


def _is_frail(choice: Choice) -> bool:
    """Whether an Esprit would fall to two Exorcismes a player, which no target tells against."""
    return any(old > new < 2 * players for players, (old, new) in choice.hp.items())


def strongest_shift(survey: Survey) -> list[str]:
    """What moves the game most, over all cases."""
    if not survey.shifts.contrasts:
        return []
    if not (contrast := survey.shifts.strongest()):
        return [_("Between its lowest value and its highest, no setting clearly changes the game.")]
    changes = {
        m: with_interval(survey.shifts.change(contrast, m).estimate(), change_unit(m)) for m in KEY_METRICS
    }
    what = contrast.in_words(survey.deck)
    if len(survey.shifts.contrasts) == 1:
        return [
            _(
                "With “{what}”, escapes change by {escape} and the length by {turns} turns.",
                what=what,
                **changes,
            )
        ]
    return [
        _(
            "What moves the game most is “{what}”: escapes by {escape}, and the length by {turns} turns.",
            what=what,
            **changes,
        )
    ]


def found(choice: Choice, survey: Survey) -> list[str]:
    lines = [says.standing_sentence(choice.today), *strongest_shift(survey)]
    if conclusion(choice) in (PRINT, TRY):
        values = {"where": says.met_where(choice.chosen), "today": says.met_where(choice.today)}
        if far := choice.out_of_reach:
            lines[1:] = [
                _("The best values tried meet them {where}; today's do {today}.", **values),
                _(
                    "No value tried meets them {where}: that needs another change, which “balloon tune” "
                    "looks for.",
                    where=says.where(far, choice.chosen.cases),
                ),
            ]
        else:
            lines.append(_("The best values tried meet them {where}; today's do {today}.", **values))
    return lines


def _in_words(choice: Choice, survey: Survey) -> str:
    parts = [change_in_words(key, *pair, survey.deck) for key, pair in choice.changes.items()]
    if any(old != new for old, new in choice.hp.values()):
        olds, news = (listed([str(pair[side]) for pair in choice.hp.values()]) for side in (0, 1))
        table = _(
            "the Esprit at {new} PV for {players} players, in place of {old}",
            new=news,
            old=olds,
            players=listed([str(players) for players in choice.hp]),
        )
        parts.insert(0, table)
    return _("; ").join(parts)


def advice(choice: Choice, survey: Survey) -> str:
    if not printable_keys(survey.keys):
        return says.standing_advice(choice.today, (at.today for at in choice.tables.values()))
    concluded, values = conclusion(choice), _in_words(choice, survey)
    kept = _("today's values")
    if choice.hp and not choice.changes:
        hps, counts = (
            listed([str(n) for n in side]) for side in ((old for old, _new in choice.hp.values()), choice.hp)
        )
        kept = _("the Esprit at {hp} PV for {players} players", hp=hps, players=counts)
    if concluded == NEARER and choice.undealt:
        return _(
            "Keep today's values: the best tried cannot be dealt to {counts} players ({values}).",
            counts=choice.undealt,
            values=values,
        )
    if concluded == NEARER and choice.elsewhere and (worse := choice.elsewhere.cases(WORSE)):
        return _(
            "Keep today's values: the best tried makes the game worse {where} ({values}).",
            where=says.where(worse, [*choice.elsewhere.by_case, *choice.chosen.cases]),
            values=values,
        )
    if concluded == TRY and _is_frail(choice):
        return _(
            "To playtest before printing, since so few PV leave little of the hunt: {values}.", values=values
        )
    if concluded == KEEP and not choice.today.having("missed"):
        return _("Keep {kept}: nothing that was tried does better.", kept=kept)
    if concluded == KEEP and choice.today.met:
        return _(
            "Keep {kept}, which is right {met}; {missed}, nothing that was tried is enough, so ask “balloon "
            "tune” for another change.",
            kept=kept,
            met=says.met_where(choice.today),
            missed=says.where(choice.today.having("missed"), choice.today.cases),
        )
    sentences = {
        PRINT: _("To print: {values}.", values=values),
        TRY: _("To playtest before printing, since it does not suit every table: {values}.", values=values),
        NEARER: _(
            "Keep today's values for now, and ask “balloon tune”: the best tried comes nearer the targets "
            "without being enough ({values}).",
            values=values,
        ),
        KEEP: _(
            "None of the values tried mends this: keep today's, and ask “balloon tune” for another change."
        ),
        UNCLEAR: _("There is no clear answer yet: play more games before changing anything."),
    }
    return sentences[concluded]


def by_table(choice: Choice) -> str:
    if conclusion(choice) in (KEEP, UNCLEAR):
        return says.worst_by_table(choice.today, {table: at.today for table, at in choice.tables.items()})
    metric = choice.judgement.most_moved.metric
    levels: dict[str, Estimate] = {
        table: level_over(choice.within_reach(at.chosen.cases), metric) for table, at in choice.tables.items()
    }
    verdicts = {table: at.judgement.verdict for table, at in choice.tables.items()}
    holds = {table: None if verdict == UNCLEAR else verdict == BETTER for table, verdict in verdicts.items()}
    return agreement_sentence(holds, table_span(metric_name(metric), unit_of(metric), levels), _("The gain"))


def chart(choice: Choice, survey: Survey) -> Chart | None:
    if not printable_keys(survey.keys):
        return says.standing_chart(choice.today)
    if len(choice.hp) > 1 and any(choice.good_hp.values()):
        return hp.chart(choice, conclusion(choice) in (PRINT, TRY))
    if conclusion(choice) not in (PRINT, TRY) or (len(survey.keys) == 1 and len(choice.cells) == 1):
        moved = conclusion(choice) in (PRINT, TRY, NEARER)
        return opening_chart(survey, choice.judgement.most_moved if moved else choice.today.worst[1])
    target = choice.judgement.most_moved
    title = _("{what}: today, and with the best values", what=metric_name(target.metric))
    versions = {_("Today"): choice.today.cases, _("Best values"): choice.chosen.cases}
    return says.versions_chart("answer", title, target, versions)


def sections(choice: Choice, survey: Survey) -> list[Section]:
    concluded, versions = conclusion(choice), {_("Today"): choice.today}
    blocks: list[Block] = [*strongest_shift(survey)]
    if offered := concluded in (PRINT, TRY, NEARER):
        versions[_("Best values")] = choice.chosen
    if choice.good_hp or (choice.hp and concluded in (PRINT, TRY)):
        blocks.append(hp.table(choice, concluded in (PRINT, TRY)))
    blocks.append(says.standing_table("choice", _("Against the targets"), _("Values"), versions))
    if offered:
        cell = choice.cells[len(choice.cells) // 2]
        variant = cell.scenario.variant
        case = case_name(listed([spirit.name for spirit in variant.spirits]), variant.players)
        line = cell.scenario.command("simulate", games=cell.games, targets=says.typed_targets(choice.targets))
        blocks.append(Command(_("To play the best values again ({case}):", case=case), line))
    if choice.chosen.having("missed"):
        blocks.append(says.tune_command(choice.todays[0].scenario, choice.targets))
    tables = {bots_name(table): at.chosen if offered else at.today for table, at in choice.tables.items()}
    title = _("The best values, by table") if offered else _("Today's game, by table")
    return [
        Section(_("Against the targets"), blocks),
        Section(
            _("At other tables"),
            [says.standing_table("tables", title, _("Table"), tables), Note(says.fewer_games())],
        ),
    ]


def as_data(choice: Choice) -> dict[str, Any]:
    concluded = conclusion(choice)
    return {
        "conclusion": concluded,
        "settings": dict(choice.settings()) if concluded in (PRINT, TRY, NEARER) else {},
        "targets": [target.text for target in choice.targets],
        "today": choice.today.as_data(),
        "best": choice.chosen.as_data(),
        "judgement": choice.judgement.as_data(),
        "tables": {table: at.judgement.as_data() for table, at in choice.tables.items()},
    }
