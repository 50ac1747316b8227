"""What the report of each command says."""

import importlib
from dataclasses import replace

from experiments.language import _
from experiments.language.wording import case_name, listed
from experiments.reports.model import Page
from experiments.running.run import Run
from experiments.studies.caveats import left_out
from sim.settings import PLAYER_COUNTS


def page_of(run: Run) -> Page:
    """Each command has its page in the module of its name."""
    page = importlib.import_module(f"{__name__}.{run.kind}").page(run)
    if not (page.advice and (others := _others(run))):
        return page
    limit = _("This holds only for the cases played, and not {others}.", others=others)
    return replace(page, advice=f"{page.advice} {limit}")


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
