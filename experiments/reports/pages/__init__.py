"""What the report of each command says."""

import importlib
from collections import Counter
from dataclasses import replace

from experiments.language import _, plural, say
from experiments.language.wording import case_name, listed
from experiments.reports.model import Page
from experiments.running.run import Run
from experiments.studies.caveats import left_out
from experiments.studies.judging import MATTERS, cases_in
from sim.counting import Measure
from sim.settings import PLAYER_COUNTS
from sim.state.codes import Cut


def page_of(run: Run) -> Page:
    """Each command has its page in the module of its name."""
    page = importlib.import_module(f"{__name__}.{run.kind}").page(run)
    if page.cut_games:
        page = _with_cuts(page, run)
    if not (page.advice and (others := _others(run))):
        return page
    limit = _("This holds only for the cases played, and not {others}.", others=others)
    return replace(page, advice=f"{page.advice} {limit}")


def _with_cuts(page: Page, run: Run) -> Page:
    """Intervals have room for a few games cut short. From a point in one case on, they could overturn all."""
    causes, worst = Counter[str](), 0.0
    for case in cases_in(result for _cell, result in run.results()):
        worst, cards = max(worst, case.total(Measure.CUT) / case.games), case.scenario.variant.deck.cards
        for card, limit in zip(*case.tally.card_cuts[0].nonzero(), strict=True):
            causes[say(Cut(limit).reached_by(cards[card].name))] += case.tally.card_cuts[0, card, limit]
    said = plural(
        "{n} game was cut short, up to {share:%} of a case: {causes}.",
        "{n} games were cut short, up to {share:%} of a case: {causes}.",
        page.cut_games,
        share=worst,
        causes=_("; ").join(cause for cause, _games in causes.most_common(3))
        or _("cards set each other off"),
    )
    mend = _("Mend that card first, with a limit for instance: those games could overturn any advice.")
    return replace(page, summary=[said, *page.summary], advice=mend if worst >= MATTERS else page.advice)


def _others(run: Run) -> str:
    cases = [(spirit.name, players) for spirit, players in left_out(run)]
    every = [card.name for card in run.base.having({"spirit": "random"}).variant.spirits]
    counts = [n for n in PLAYER_COUNTS if all((spirit, n) in cases for spirit in every)]
    played = [n for n in PLAYER_COUNTS if n not in (*counts, *run.spec.get("untouched", ()))]
    spirits = [spirit for spirit in every if all((spirit, n) in cases for n in played)]
    rest = [case_name(spirit, n) for spirit, n in cases if spirit not in spirits and n not in counts]
    parts = [
        counts and _("with {players} players", players=listed([str(n) for n in counts])),
        spirits and _("against {spirits}", spirits=listed(spirits)),
        rest and _("for {cases}", cases=_("; ").join(rest)),
    ]
    return _(", nor ").join(part for part in parts if part)
