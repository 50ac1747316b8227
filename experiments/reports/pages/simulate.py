"""The report of one scenario."""

from experiments.language import _
from experiments.reports.model import Page, Section
from experiments.reports.pages.common import by_case, endings, fairness, headline, lengths
from experiments.running.run import Run
from experiments.stats.result import HEADLINES
from experiments.studies.sweep import cell_row
from experiments.wording import case_name
from sim.counting import Measure


def page(run: Run) -> Page:
    title = _("Balloon Rouge: how the game goes")
    for cell, result in run.results():
        parts = {(spirit.name, result.players): part for spirit, part in result.by_spirit()}
        cases = {
            case: {metric: part.estimate(metric) for metric in HEADLINES} for case, part in parts.items()
        }
        sections = [Section(_("By Esprit"), by_case(cases))] + [
            Section(case_name(*case), [endings(part), lengths(part), *fairness(part)], *case)
            for case, part in parts.items()
        ]
        summary = [
            _("{games} games with {players} players.", games=result.games, players=result.players),
            headline(result),
        ]
        return Page(title, summary, sections, result.total(Measure.CUT), [cell_row(cell, result)])
    return Page(title, [], [])
