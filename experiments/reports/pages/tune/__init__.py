"""The report of a tuning: its answer, then each proposal, then the evidence."""

from pathlib import Path

from experiments.decks.write import deck_bytes
from experiments.language import _
from experiments.reports.model import DataTable, Page
from experiments.reports.pages.tune import answer, evidence, proposals
from experiments.running.run import Run
from experiments.studies.edits import sentences
from experiments.studies.tune.conclusion import Conclusion
from sim.counting import Measure


def page(run: Run) -> Page:
    title = _("Balloon Rouge: the least to change")
    if not run.finished:
        waiting = _("The search is not over, and its own figures would flatter it: there is no proposal yet.")
        return Page(title, [waiting], [])
    found = Conclusion(run)
    summary, advice, by_table = answer.summary(found), answer.advice(found), answer.by_table(found)
    return Page(
        title,
        summary,
        [*proposals.sections(found), *evidence.sections(found)],
        sum(case.total(Measure.CUT) for case in found.proposal.standing.cases),
        data=found.as_data() | {"verdict": [*summary, advice, by_table], "again": evidence.command(found)},
        files={name: deck_bytes(Path(name), *found.deck_of(own)) for name, own in found.workbooks.items()},
        advice=advice,
        by_table=by_table,
        chart=answer.chart(found),
    )


def brief(run: Run) -> list[str | DataTable]:
    """For the terminal."""
    found, lines = Conclusion(run), []
    for heading, finalist in proposals.headed(found).items():
        lines += ["", heading, *(f"  - {sentence}" for sentence in sentences(run.base, finalist.changes))]
    return [*lines, evidence.tables_table(found)]
