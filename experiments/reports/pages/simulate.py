"""The report of one scenario."""

from collections.abc import Mapping
from dataclasses import replace

from experiments.language import _, plural
from experiments.language.names import bots_name
from experiments.language.wording import RATE, case_name, figure, metric_name, unit_of
from experiments.reports.model import Command, DataTable, Note, Page, Section
from experiments.reports.pages import standing as says
from experiments.reports.pages.common import (
    by_case,
    card_wins,
    cases_table,
    endings,
    fairness,
    lengths,
    metric_wins,
)
from experiments.reports.pages.details import (
    all_details,
    endings_table,
    length_table,
    picks_table,
    wins,
    wins_columns,
)
from experiments.running.run import Run
from experiments.stats.intervals import jointly, with_interval
from experiments.stats.result import HEADLINES, KEY_METRICS, OUTCOMES, Result
from experiments.studies.judging import Standing, cases_in, targets_of
from experiments.studies.other_tables import by_table
from experiments.studies.sweep import cell_row
from sim.cards.vocabulary import CardType
from sim.counting import Measure


def page(run: Run) -> Page:
    title = _("Balloon Rouge: how the game goes")
    for cell, result in run.results():
        standing = Standing(cases_in([result]), targets_of(run))
        tables = {
            t: Standing(cases_in(results), standing.targets) for t, results in by_table(run, "").items()
        }
        return Page(
            title,
            [_how_it_goes(result), says.standing_sentence(standing), *(_pact(result) or _least_fair(result))],
            _sections(result, standing, tables),
            result.total(Measure.CUT),
            [cell_row(cell, result)],
            advice=says.standing_advice(standing, tables.values()),
            by_table=says.worst_by_table(standing, tables),
            chart=says.standing_chart(standing)
            if len(standing.cases) > 1
            else replace(endings(result), name="answer"),
        )
    return Page(title, [], [])


def _how_it_goes(result: Result) -> str:
    return plural(
        "In {n} game with {players} players, {escape} end in an escape and {no_winner} with no winner, "
        "after {turns} turns on average.",
        "In {n} games with {players} players, {escape} end in an escape and {no_winner} with no winner, "
        "after {turns} turns on average.",
        result.games,
        players=result.players,
        **{metric: with_interval(result.estimate(metric), unit_of(metric)) for metric in KEY_METRICS},
    )


def _pact(result: Result) -> list[str]:
    return [
        _(
            "Each player in the pact wins {rate} of their games, for a fair share of {fair}.",
            rate=with_interval(result.estimate(metric), RATE),
            fair=figure(result.fair_share, RATE),
        )
        for metric in result.pact
    ]


def _picks(result: Result) -> list[DataTable]:
    table = picks_table(result)
    return [table] if table.rows else []


def _least_fair(result: Result) -> list[str]:
    """The seat or Personnage whose wins are surely furthest from a fair share, if by a quarter of it."""
    wins = metric_wins(result, result.seats) | card_wins(result, CardType.CHARACTER)
    sure = {who: estimator(jointly(len(wins))) for who, estimator in wins.items()}
    fair = result.fair_share
    gaps = {who: max(rate.low - fair, fair - rate.high) for who, rate in sure.items() if rate.known}
    if not gaps or gaps[who := max(gaps, key=gaps.__getitem__)] <= fair / 4:
        return []
    rate = with_interval(sure[who], RATE)
    return [
        _(
            "{who} wins {rate} of its games, far from the fair share of {fair}.",
            who=who,
            rate=rate,
            fair=figure(fair, RATE),
        )
    ]


def _sections(result: Result, standing: Standing, tables: Mapping[str, Standing]) -> list[Section]:
    parts = {(part.spirits[0].name, result.players): part for part in standing.cases}
    cases = {case: {metric: part.estimate(metric) for metric in HEADLINES} for case, part in parts.items()}
    again = Command(_("To reproduce it:"), result.scenario.command("simulate", games=result.games))
    mend = [says.tune_command(result.scenario, standing.targets)] if standing.having("missed") else []
    sections = [Section(_("All games"), [endings_table(result), *by_case(cases), again, *mend])]
    if picks := _picks(result):
        sections.append(Section(_("Which Personnages are picked"), picks))
    if tables:
        standings = {bots_name(name): at for name, at in tables.items()}
        table = says.standing_table("tables", _("Today's game, by table"), _("Table"), standings)
        sections.append(Section(_("At other tables"), [table, Note(says.fewer_games())]))
    return sections + [
        Section(case_name(*case), [endings(part), lengths(part), *fairness(part), *all_details(part)], *case)
        for case, part in parts.items()
    ]


def brief(result: Result, details: bool) -> list[str | DataTable]:
    """For the terminal."""
    rows = [
        [metric_name(m), *wins(result, result.estimate(m))]
        for m in (*result.seats, *result.bots, *result.pact)
    ]
    title = _("Wins, against a fair share of {fair}", fair=figure(result.fair_share, RATE))
    parts: list[str | DataTable] = [endings_table(result), length_table(result)]
    if len(result.spirits) > 1:
        metrics = (*OUTCOMES, "turns")
        cases = {
            (s.name, result.players): {m: part.estimate(m) for m in metrics} for s, part in result.by_spirit()
        }
        parts.append(cases_table(cases, metrics))
    parts += [
        DataTable("wins", title, [_("Seat or bot"), *wins_columns()], rows),
        *_picks(result),
        *(all_details(result) if details else []),
    ]
    example = next(game for game in map(result.tally.example, range(len(OUTCOMES))) if game is not None)
    return [
        *parts,
        "",
        _("To read a game: {command}", command=result.scenario.command("replay", game=example)),
    ]
