"""The report of one scenario."""

from experiments.language import _, plural
from experiments.reports.model import Page, Section, Table
from experiments.reports.pages.common import by_case, cases_table, endings, fairness, headline, lengths
from experiments.reports.pages.details import all_details, endings_table, length_table, wins, wins_columns
from experiments.running.run import Run
from experiments.stats.result import HEADLINES, OUTCOMES, Result
from experiments.studies.sweep import cell_row
from experiments.wording import RATE, case_name, figure, metric_name
from sim.counting import Measure


def page(run: Run) -> Page:
    title = _("Balloon Rouge: how the game goes")
    for cell, result in run.results():
        parts = {(spirit.name, result.players): part for spirit, part in result.by_spirit()}
        cases = {
            case: {metric: part.estimate(metric) for metric in HEADLINES} for case, part in parts.items()
        }
        sections = [Section(_("All games"), [endings_table(result), *by_case(cases)])] + [
            Section(
                case_name(*case), [endings(part), lengths(part), *fairness(part), *all_details(part)], *case
            )
            for case, part in parts.items()
        ]
        summary = [
            plural(
                "{n} game with {players} players.",
                "{n} games with {players} players.",
                result.games,
                players=result.players,
            ),
            headline(result),
        ]
        return Page(title, summary, sections, result.total(Measure.CUT), [cell_row(cell, result)])
    return Page(title, [], [])


def brief(result: Result, details: bool) -> list[str | Table]:
    """For the terminal."""
    rows = [[metric_name(m), *wins(result, result.estimate(m))] for m in (*result.seats, *result.bots)]
    title = _("Wins, against a fair share of {fair}", fair=figure(result.fair_share, RATE))
    parts: list[str | Table] = [endings_table(result), length_table(result)]
    if len(result.spirits) > 1:
        metrics = (*OUTCOMES, "turns")
        cases = {
            (s.name, result.players): {m: part.estimate(m) for m in metrics} for s, part in result.by_spirit()
        }
        parts.append(cases_table(cases, metrics))
    parts += [
        Table("wins", title, [_("Seat or bot"), *wins_columns()], rows),
        *(all_details(result) if details else []),
    ]
    example = next(game for game in map(result.tally.example, range(len(OUTCOMES))) if game is not None)
    return [
        *parts,
        "",
        _("To read a game: {command}", command=result.scenario.command("replay", "--game", example)),
    ]
