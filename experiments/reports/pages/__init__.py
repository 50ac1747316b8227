"""What the report of each command shows. Each has its page in the module of its name, and decides nothing."""

import importlib
from dataclasses import replace

from experiments.judging import Advice
from experiments.language import _
from experiments.reports.hunting import with_hunts
from experiments.reports.model import Page
from experiments.reports.verdict import (
    advice_sentence,
    cuts_sentence,
    effects_sentence,
    limits_sentence,
    opinions_sentence,
)
from experiments.running.run import Run
from experiments.studies.answer import Answer
from experiments.studies.grounds import grounds_data
from experiments.studies.hunting import hunts_of


def page_of(run: Run) -> Page:
    """A module gives its `ANSWER`, and a `page` of what that found. The verdict is added here."""
    module = importlib.import_module(f"{__name__}.{run.kind}")
    answer = module.ANSWER(run) if module.ANSWER.can_read(run) else Answer(run)
    page = (
        module.page(answer)
        if isinstance(answer, module.ANSWER)
        else Page(_("Balloon Rouge: an unfinished run"), [], [])
    )
    page = with_hunts(page, hunts) if (hunts := hunts_of(run)) else page
    verdict, deck = answer.verdict, answer.deck
    limits = [limits_sentence(verdict.not_played, deck)] if verdict.not_played else []
    cuts = [cuts_sentence(verdict.cuts)] if verdict.cuts.games else []
    is_change = verdict.comparison and (verdict.offers or run.kind == "compare")
    effects = [effects_sentence(verdict.comparison)] if verdict.comparison and is_change else []
    early, late = ([], effects) if run.kind == "audit" else (effects, [])  # whose change is in its advice
    opening = " ".join(filter(None, [*page.summary[:1], *early]))
    page = replace(
        page,
        summary=[*cuts, *filter(None, [opening]), *page.summary[1:]],
        advice=" ".join(filter(None, [advice_sentence(verdict), *late, *limits])),
        by_table=""
        if verdict.advice in (Advice.CUT_SHORT, Advice.SAME_GAME)
        else page.by_table or opinions_sentence(verdict.opinions, deck),
        offers=verdict.offers,
    )
    return replace(page, data=grounds_data(run, verdict) | {"answer": page.answer} | page.data)
