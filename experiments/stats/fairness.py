"""Wins in fair shares over several Esprits together, and the highest and lowest of the Personnages'."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate
from experiments.stats.paired import Paired
from sim.limits import GROUPS
from sim.tally import Tally

SIGNS = {"strongest": 1, "weakest": -1}


def in_fair_shares(tallies: Sequence[Tally], measures: Sequence[str]) -> dict[str, Paired]:
    """Each tally counts the same. A measure that no game bears on is left out, as are all if nobody wins."""
    names = ("fair_share", *measures)
    sums = sum(t.groups[:, [t.rows[name] for name in names]].sum(axis=0) / t.games for t in tallies)
    tops, bottoms = np.moveaxis(np.asarray(sums), 1, 0)
    seats, games = bottoms.sum(axis=1), min(tally.games for tally in tallies)
    rates = tops.sum(axis=1) / np.where(seats, seats, 1)
    if not (fair := float(rates[0])):
        return {}
    errors = (tops - rates[:, None] * bottoms) / np.where(seats, seats, 1)[:, None]
    errors = (errors - rates[:, None] / fair * errors[0]) / fair
    cut = sum(int(tally.cuts.sum()) / tally.games for tally in tallies) / len(tallies)
    found = {}
    for row in np.flatnonzero(seats)[1:].tolist():
        rate, held = float(rates[row]), float(seats[row]) * games / len(tallies)
        groups, doubt, own = int(np.count_nonzero(bottoms[row])), 1.5 / (held * fair) ** 2, errors[row]
        if groups < 2:  # totals that were not kept by group
            groups, own = min(games, GROUPS), np.zeros(GROUPS)
            doubt += rate * (1 - rate) / held / fair**2
        found[names[row]] = Paired(rate / fair, own, doubt, groups, cut / fair)
    return found


def ranked(shares: dict[str, Paired], sign: int) -> dict[str, Paired]:
    """The most extreme first. Of many equal cards one is ahead by luck, so a gap from the average that luck
    alone would give is taken away. One that is several times larger stays all but whole.
    """
    centre, luck = np.mean([share.value for share in shares.values()] or 0), 2 * math.log(len(shares) or 1)

    def shrunk(share: Paired) -> Paired:
        gap, variance = share.value - centre, share.errors @ share.errors + share.doubt
        kept = max(1 - (luck * variance / gap**2) ** 2, 0) if gap else 0
        return replace(share, value=float(centre + kept * gap))

    return {name: shrunk(shares[name]) for name in sorted(shares, key=lambda m: -sign * shares[m].value)}


def extreme(shares: dict[str, Paired], sign: int, confidence: float = CONFIDENCE) -> Estimate:
    """Any card may be that far out by luck, so the bound towards the middle holds for them all at once."""
    if not shares:
        return UNKNOWN
    together, outward = 1 - (1 - confidence) / len(shares), [share * sign for share in shares.values()]
    near = max(share.estimate(together).low for share in outward)
    far = max(share.estimate(confidence).high for share in outward)
    value = min(max(near, *(sign * share.value for share in ranked(shares, sign).values())), far)
    low, high = sorted((sign * near, sign * far))
    return Estimate(sign * value, max(low, 0), high)
