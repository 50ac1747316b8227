"""The cards whose games are cut short. Such games are slow, so they are named before any figure is ready."""

import numpy as np

from experiments.studies.live import LiveRun
from sim.problems import Message
from sim.state.codes import Cut


def cuts_in(run: LiveRun) -> list[Message]:
    found = {
        (match.variant.deck.cards[card].name, Cut(limit))
        for match, tally in run.so_far
        for card, limit in np.argwhere(tally.cuts.any(axis=0))
    }
    return [limit.reached_by(name) for name, limit in sorted(found)]
