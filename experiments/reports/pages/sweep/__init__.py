"""The report of a sweep: which values to print, then how the game moves with each."""

from experiments.language import _, plural
from experiments.language.names import setting_name, value_name
from experiments.language.wording import listed, metric_name, unit_of
from experiments.reports.model import DataTable, Figure, Page, Section
from experiments.reports.pages.by_table import not_tried
from experiments.reports.pages.sweep import answer, detail
from experiments.running.run import Run
from experiments.stats.intervals import Estimate
from experiments.stats.result import OUTCOMES
from experiments.studies.choice import Choice
from experiments.studies.survey import Survey

_MOST_PRINTED = 12


def page(run: Run) -> Page:
    survey = Survey(run)
    title = _title(run, survey)
    if not survey.rows:
        return Page(title, [], [])
    sections = [*detail.sections(survey), Section(_("What was played"), _effort(run, survey))]
    cut = sum(row["games_cut_short"] for row in survey.rows)
    if "choice" not in run.spec:
        unfinished = _("Let the run finish: what to print is chosen at its end.")
        other = _("No advice is given: these games were not set against today's game and the targets.")
        found = [*answer.strongest_shift(survey), *_effort(run, survey)]
        advice, chart = other if run.finished else unfinished, detail.opening_chart(survey)
        return Page(
            title, found, sections, cut, survey.rows, advice=advice, by_table=not_tried(), chart=chart
        )
    choice = Choice(run)
    return Page(
        title,
        answer.found(choice, survey),
        [*answer.sections(choice, survey), *sections],
        cut,
        survey.rows,
        {"choice": answer.as_data(choice)},
        advice=answer.advice(choice, survey),
        by_table=answer.by_table(choice),
        chart=answer.chart(choice, survey),
    )


def _title(run: Run, survey: Survey) -> str:
    keys = survey.keys or run.spec["about"]
    groups = {key.partition(".")[0].removesuffix("_offset") for key in keys}
    questions = {
        "spirit_hp": _("Balloon Rouge: how many PV for the Esprit?"),
        "stations": _("Balloon Rouge: how many Gares?"),
        "actions": _("Balloon Rouge: how to split the Actions?") if len(keys) > 2 else "",
        "effects": _("Balloon Rouge: how many copies of each Effet?") if len(keys) > 2 else "",
    }
    if len(groups) == 1 and (question := questions.get(groups.pop())):
        return question
    names = [_("“{text}”", text=setting_name(key, survey.deck)) for key in keys[:3]]
    return _("Balloon Rouge: varying {keys}", keys=listed(names) if len(keys) <= 3 else [*names, "…"])


def _effort(run: Run, survey: Survey) -> list[str]:
    games = [row["games"] for row in survey.rows]
    values = {"cells": plural("{n} cell", "{n} cells", len(games)), "games": sum(games), "low": min(games)}
    lines = [
        _("{cells} of {low} games, {games} games in all.", **values)
        if min(games) == max(games)
        else _("{cells} of {low} to {high} games, {games} games in all.", high=max(games), **values)
    ]
    if left_out := run.spec["left_out"]:
        lines.append(
            plural(
                "{n} cell could not be dealt and was left out.",
                "{n} cells could not be dealt and were left out.",
                left_out,
            )
        )
    return lines


def brief(run: Run, page: Page) -> list[str | DataTable]:
    """For the terminal: the PV to print, and the cells if they are few."""
    tables: list[str | DataTable] = [
        block for _section, block in page.exhibits() if isinstance(block, DataTable) and block.name == "hp"
    ]
    keys, metrics, deck = run.spec["about"], (*OUTCOMES, "turns"), run.base.file.deck
    if len(page.cells) > _MOST_PRINTED or len(keys) > 3:
        return tables
    rows = [
        [
            *(value_name(key, row[key], deck) for key in keys),
            *(Figure(Estimate(row[m], row[f"{m}_low"], row[f"{m}_high"]), unit_of(m)) for m in metrics),
        ]
        for row in page.cells
    ]
    columns = [*(setting_name(key, deck) for key in keys), *map(metric_name, metrics)]
    return [*tables, DataTable("cells", _("How games end"), columns, rows)]
