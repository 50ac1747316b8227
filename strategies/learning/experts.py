"""`experts`: players of the usual styles, who have all learnt this version of the game from each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.jit.compiler import address_of
from sim.variant import Variant
from strategies.adviser import seat_adviser
from strategies.catalogue import Bot, built_in
from strategies.learning.features import load_names
from strategies.learning.network import Network, aligned
from strategies.learning.policy import Brain, imaginations_of, learnt
from strategies.lookahead.imagination import Imagination
from strategies.lookahead.planning import Planner
from strategies.parameters import Parameter
from strategies.tables import MIXED, STYLES, TABLES

HUNTS, GAMES = "hunts", "games"


def prepare_expert(brain: Brain, networks: Sequence[Network], variant: Variant) -> None:
    """Each seat draws its style for each game, as at the default table."""
    brain.networks = [network.address for network in networks]
    brain.style_bounds = np.cumsum(list(TABLES[MIXED].values()))
    load_names(brain.names, variant)
    planner = Planner()
    minds = [seat_adviser(brain.advisers[n], variant, style, planner) for n, style in enumerate(STYLES)]
    brain.kept = networks, minds


class Experts(Bot):
    """Whoever seats it calls `prepare_expert` on its workspace, since it must first be trained."""

    picks_character = True
    parameters = {  # noqa: RUF012
        HUNTS: Parameter(1, 0, 1, "With 0, it plays no Exorcisme that would hit the Esprit."),
        GAMES: Parameter(240_000, 100, 100_000_000, "The games of each of their three trainings."),
    }

    def address(self) -> int:
        return address_of(learnt)

    def entry_points(self) -> list[Any]:
        return [learnt, *(function for style in STYLES for function in built_in(style).entry_points())]

    def workspace(self, variant: Variant) -> Brain:
        return aligned(Brain)

    def imaginations(self, workspace: Any) -> list[Imagination]:
        return imaginations_of(workspace)
