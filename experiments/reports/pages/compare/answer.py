"""The first screen of a comparison of two versions."""

import math
from dataclasses import replace

from experiments.language import _
from experiments.language.wording import RATE, card_label, change_unit, figure, listed, metric_name, unit_of
from experiments.reports.model import Chart
from experiments.reports.pages import standing as says
from experiments.reports.pages.by_table import agreement_sentence, not_tried, table_sentence, table_span
from experiments.reports.pages.compare import cards, measures
from experiments.stats.intervals import with_interval
from experiments.stats.result import HEADLINES
from experiments.studies.judging import (
    BETTER,
    MIXED,
    NEGLIGIBLE,
    UNCLEAR,
    WORSE,
    target_in_words,
    targets_in_words,
    verdict_name,
)
from experiments.studies.review import CardReview, Review

_UNFAIR = 0.25  # of a fair share: a card whose wins are this far off it is worth a word


def found(review: Review) -> list[str]:
    return [verdict_sentence(review), moves_sentence(review), *cards.sentence(review)]


def verdict_sentence(review: Review) -> str:
    judgement = review.judgement
    verdicts = {
        BETTER: _("the new version is better"),
        WORSE: _("the new version is worse"),
        MIXED: _("the new version is neither better nor worse"),
        NEGLIGIBLE: _("the difference is negligible"),
        UNCLEAR: _("there is no clear answer"),
    }
    verdict = verdicts[judgement.verdict]
    if others := listed([target_in_words(target) for target in judgement.against_the_grain()]):
        verdict = _("{verdict} overall, though not for “{targets}”", verdict=verdict, targets=others)
    cases = review.after.standing.cases
    if moved := [
        f"{verdict_name(way)} {says.where(own, cases)}"
        for way in (WORSE, BETTER)
        if (own := judgement.cases(way)) and len(own) < len(cases)
    ]:
        verdict += f" ({_('; ').join(moved)})"
    before, after = (says.met_where(version.standing) for version in (review.before, review.after))
    met = _("they are met {after}, and were {before}", before=before, after=after)
    if not review.before.standing.met:
        met = _("they are now met {after}", after=after)
    elif not review.after.standing.met:
        met = _("they were met {before}, and no longer surely are", before=before)
    elif before == after:
        met = _("they are met {after}, as before", after=after)
    if not review.before.standing.met + review.after.standing.met:
        met = _("neither version surely meets them")
    return _(
        "With {players} players and for the targets ({targets}), {verdict}: {met}.",
        players=says.counts_in_words(review.after.standing),
        targets=targets_in_words(review.targets),
        verdict=verdict,
        met=met,
    )


def moves_sentence(review: Review) -> str:
    changes = {change.metric: change for change in review.comparison.overall}
    if not math.isfinite(changes["turns"].difference.high):
        return _("There are too few games to tell.")
    values = {
        f"{metric}_{part}": text
        for metric, change in changes.items()
        for part, text in (
            ("before", figure(change.before.value, unit_of(metric))),
            ("after", figure(change.after.value, unit_of(metric))),
            ("change", with_interval(change.difference, change_unit(metric))),
        )
    }
    return _(
        "Escapes go from {escape_before} to {escape_after}, a change of {escape_change}, and the length from "
        "{turns_before} to {turns_after} turns, a change of {turns_change}.",
        **values,
    )


def _moved_in_fairness(review: Review, towards: bool) -> list[CardReview]:
    """The cards whose wins clearly left their fair share, or came back towards it."""

    def moved(card: CardReview) -> bool:
        clear = card.gain.side() if card.gain.known else card.after.rate.side(card.after.fair_share)
        far, near = (card.before, card.after) if towards else (card.after, card.before)
        return bool(clear) and card.after.rate.known and far.unfairness > max(near.unfairness, _UNFAIR)

    return [card for card in cards.with_wins(review) if moved(card)]


def advice(review: Review) -> str:
    if review.spans_an_upgrade:
        return _(
            "Print nothing from this: the simulator changed between these runs, and that alone may explain "
            "the difference. Compare the decks themselves."
        )
    if review.mixes_in_circumstances:
        return _(
            "Print nothing from this: the two sides differ in who plays, how many, or against which Esprit."
        )
    if not review.cards and not review.settings.keys() - {"seed"}:
        return _("There is nothing to print: both sides have the same cards and rules.")
    if len({cell.key for cell in review.run.cells}) == len(review.before.results):
        return _("Nothing was compared: in the cases played, both sides are the same game.")
    verdict = review.judgement.verdict
    harmful = [card for card in review.cards if card.alone and card.alone.judgement.verdict == WORSE]
    names = listed([card_label(card.change.card) for card in harmful[:3]])
    if verdict == WORSE:
        if harmful and len(review.cards) > len(harmful):
            return _("Do not print this version: first take back the change to {cards}.", cards=names)
        return _("Go back to the earlier version.")
    if undealt := review.run.spec.get("undealt"):
        return _("Do not print this version: it cannot be dealt to {counts} players.", counts=undealt)
    if worse := review.judgement.cases(WORSE):
        return _(
            "Do not print this version as it is: it makes the game worse {where}.",
            where=says.where(worse, review.after.standing.cases),
        )
    if unfair := _moved_in_fairness(review, towards=False):
        return _(
            "Rework {card} before printing: it now wins {rate} of its games, for a fair share of {fair}.",
            card=card_label(unfair[0].change.card),
            rate=with_interval(unfair[0].after.rate, RATE),
            fair=figure(unfair[0].after.fair_share, RATE),
        )
    if verdict == BETTER:
        if any(effect.judgement.verdict == WORSE for effect in review.tables.values()):
            return _("Playtest the new version before printing it, since it does not suit every table.")
        if harmful:
            return _(
                "Keep the new version, but try it without the change to {cards}, which does harm.",
                cards=names,
            )
        if review.after.standing.having("missed"):
            return _("Keep the change, but it is not enough: “balloon tune” looks for the rest.")
        return _("Keep the new version.")
    if verdict == UNCLEAR:
        return _("Play more games before deciding.")
    if fairer := _moved_in_fairness(review, towards=True):
        return _(
            "Keep the change: it brings {card} nearer its fair share.", card=card_label(fairer[0].change.card)
        )
    return _("Keep whichever version you prefer: these targets give no reason to reprint.")


def by_table(review: Review) -> str:
    if not review.tables:
        return not_tried()
    verdict, metric = review.judgement.verdict, review.judgement.most_moved.metric
    metric = metric if metric in next(iter(review.tables.values())).differences else "escape"
    changes = {table: effect.differences[metric] for table, effect in review.tables.items()}
    what = _("{what}, change", what=metric_name(metric))
    if verdict == UNCLEAR:
        return table_sentence(what, change_unit(metric), changes)
    verdicts = {table: effect.judgement.verdict for table, effect in review.tables.items()}
    holds = {table: None if own == UNCLEAR else own == verdict for table, own in verdicts.items()}
    return agreement_sentence(holds, table_span(what, change_unit(metric), changes), _("This verdict"))


def chart(review: Review) -> Chart:
    held = cards.with_wins(review)
    if review.judgement.verdict in (BETTER, WORSE):
        target = review.judgement.most_moved
        title = _("{what}: before and after", what=metric_name(target.metric))
        versions = {_("Before"): review.before.standing.cases, _("After"): review.after.standing.cases}
        return says.versions_chart("answer", title, target, versions)
    if held:
        return cards.wins_chart(review)
    return replace(
        measures.chart([c for c in review.comparison.overall if c.metric in HEADLINES]), name="answer"
    )
