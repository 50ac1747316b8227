"""The cards whose games are cut short. Such games are slow, so they are named before any figure is ready."""

import numpy as np

from experiments.scenario import Scenario
from experiments.studies.live import LiveRun
from sim.problems import Message
from sim.state.codes import Cut


def cuts_in(run: LiveRun, now: Scenario) -> list[Message]:
    """Those of the changed version, `now`. Failing any, those of the starting one, which slow it as much."""
    found: dict[bool, set[tuple[str, Cut]]] = {True: set(), False: set()}
    for match, tally in run.so_far:
        deck = match.variant.deck
        for card, limit in np.argwhere(tally.cuts.any(axis=0)):
            found[deck.cards[card] in now.variant.deck.cards].add((deck.cards[card].name, Cut(limit)))
    causes = [limit.reached_by(name) for name, limit in sorted(found[True] or found[False])]
    return (
        causes
        if found[True]
        else [Message("In the starting version, {cause}", cause=cause) for cause in causes]
    )
