"""The report of a comparison: the verdict, the cards that changed, then every measure."""

from experiments.language import _
from experiments.language.names import bots_name, change_in_words, file_name
from experiments.language.wording import change_unit, metric_name
from experiments.reports.model import Block, DataTable, Figure, Note, Page, Section
from experiments.reports.pages import standing as says
from experiments.reports.pages.compare import answer, cards, history, measures
from experiments.running.run import Run
from experiments.stats.result import KEY_METRICS
from experiments.studies.compare import verdict
from experiments.studies.judging import verdict_name
from experiments.studies.review import Review


def page(run: Run) -> Page:
    return page_of_review(Review(run))


def page_of_review(review: Review) -> Page:
    if not review.ready:
        return Page(_("Balloon Rouge: a comparison"), [], [])
    several = len(review.versions) > 2
    sections = [
        *([history.section(review)] if several else []),
        *cards.sections(review),
        Section(_("Against the targets"), _targets(review)),
        *([Section(_("At other tables"), _tables(review))] if review.tables else []),
        *measures.sections(review),
    ]
    return Page(
        _title(review),
        history.found(review) if several else answer.found(review),
        sections,
        review.run.cut_games(),
        advice=history.advice(review) if several else answer.advice(review),
        by_table=answer.by_table(review),
        chart=history.chart(review) if several else answer.chart(review),
    )


def _title(review: Review) -> str:
    old, new = review.before.scenario, review.after.scenario
    names = review.run.spec.get("names") or [file_name(old.file.path), file_name(new.file.path)]
    if names[0] != names[-1]:
        return _("Balloon Rouge: from {old} to {new}", old=names[0], new=names[-1])
    changes = [change_in_words(key, *pair, new.file.deck) for key, pair in review.settings.items()]
    changes += [cards.in_words(card) for card in review.cards]
    if not 0 < len(changes) <= 2:
        return _("Balloon Rouge: a comparison")
    return _("Balloon Rouge: comparing with “{change}”", change=_("; ").join(changes))


def _targets(review: Review) -> list[Block]:
    versions = {_("Before"): review.before.standing, _("After"): review.after.standing}
    return [says.standing_table("targets", _("Against the targets"), _("Version"), versions)]


def _tables(review: Review) -> list[Block]:
    rows = [
        [
            bots_name(table),
            *(Figure(effect.differences[metric], change_unit(metric)) for metric in KEY_METRICS),
            verdict_name(effect.judgement.verdict),
        ]
        for table, effect in review.tables.items()
    ]
    columns = [_("Table"), *map(metric_name, KEY_METRICS), _("Verdict")]
    return [
        DataTable("tables", _("What the change does at each table"), columns, rows),
        Note(says.fewer_games()),
    ]


def brief(review: Review) -> list[str | DataTable]:
    """For the terminal."""
    if len(review.versions) > 2:
        return [history.table(review)]
    table = measures.changes_table(review.comparison.overall)
    shorter = DataTable(table.name, table.title, table.columns[1:], [row[1:] for row in table.rows])
    return ["", *verdict(review.comparison), *cards.tables(review), shorter]
