"""Two cards that do far more together than apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from experiments.stats.intervals import Estimate, jointly
from experiments.stats.paired import Paired
from experiments.stats.result import Result
from experiments.studies.cards.worth import EFFECT_GAIN, ENDING, average
from experiments.studies.survey import PAIRED, QUANTITIES
from sim.cards.model import Card
from sim.cards.vocabulary import CardType

_FEWEST = 30  # games or seats, on each side of a contrast
_SMALLEST = {"gain": EFFECT_GAIN, "no_winner": ENDING, "escape": ENDING}


@dataclass(frozen=True)
class Pair:
    card: Card
    partner: Card
    measure: str  # `gain`, for whoever has the card, in fair shares; or an ending
    extra: Estimate  # beyond what each does without the other

    def as_data(self) -> dict[str, Any]:
        return {"names": [self.card.name, self.partner.name], "measure": self.measure, **self.extra.as_data()}


def pairs(results: Sequence[Result]) -> list[Pair]:
    """The largest first. Each two cards are named once, and only if luck cannot explain it among them all."""
    if not (results[0].tally.pairs.size and all(result.fair_share for result in results)):
        return []
    cards, contrasts = results[0].scenario.variant.played.cards, list(_contrasts(results))
    found = []
    for card, partner, measure, extras in contrasts:
        sign, least = 1 if measure == "gain" or extras[0].value > 0 else -1, _SMALLEST[measure]
        sizes = [extra * sign for extra in extras]
        if all(
            size.value >= least and size.estimate(jointly(len(contrasts))).low > least / 2 for size in sizes
        ):
            found.append(Pair(cards[card], cards[partner], measure, extras[0].estimate()))
    found.sort(key=lambda pair: -abs(pair.extra.value) / _SMALLEST[pair.measure])
    best = {frozenset((pair.card, pair.partner)): pair for pair in reversed(found)}
    return [pair for pair in found if pair in best.values()]


def _contrasts(results: Sequence[Result]) -> Iterator[tuple[int, int, str, list[Paired]]]:
    """A card, its partner, a measure, and the figures that must all show the pair.

    A Personnage or Lieu is dealt by lot, so games with it and without can be set side by side. Whether an
    Effet is turned hangs on how the game goes, so only a blank in its place shows its part.
    """
    cards, players = results[0].scenario.variant.played.cards, fmean(result.players for result in results)
    blanks = np.sum([result.tally.blanks.sum(axis=0, dtype=np.int64) for result in results], axis=0)
    paired = np.sum([result.tally.pairs.sum(axis=0, dtype=np.int64) for result in results], axis=0)
    shares = 1 / fmean(result.fair_share for result in results)

    def beyond(card: int, partner: int, name: str, over: str) -> Paired | None:
        """What the card does with the partner, less what it does without, if it does more with."""
        both, alone = paired[card, partner, PAIRED.index(name)], blanks[card, QUANTITIES.index(name)]
        together = paired[card, partner, PAIRED.index(over), 0]
        if min(together, apart := blanks[card, QUANTITIES.index(over), 0] - together) < _FEWEST:
            return None
        beside, without = average(both, together), average(alone - both, apart)
        return beside - without if abs(beside.value) > abs(without.value) else None

    for card, partner in np.argwhere(paired[:, :, 0, 0] >= _FEWEST).tolist():
        is_dealt = cards[partner].type in (CardType.CHARACTER, CardType.PLACE)
        for ending in ("no_winner", "escape"):
            ways = [(card, partner)] if is_dealt else [(card, partner), (partner, card)]
            if len(extras := list(filter(None, (beyond(*way, ending, "games") for way in ways)))) == len(
                ways
            ):
                yield card, partner, ending, extras
        if is_dealt and (extra := beyond(card, partner, "gain", "seats")):
            yield card, partner, "gain", [extra * shares]
        alone = dict(zip(QUANTITIES, blanks[card], strict=True))
        both = dict(zip(PAIRED, paired[card, partner], strict=True))
        if is_dealt and cards[card].type is CardType.EFFECT and (seats := both["their seats"][0]) >= _FEWEST:
            own, shared = average(alone["gain"], alone["seats"][0]), float(both["shared seats"][0] / seats)
            others = (own + average(alone["no_winner"], alone["games"][0])) * (-1 / (players - 1))
            extra = average(both["their gain"], seats) - own * shared - others * (1 - shared)
            yield partner, card, "gain", [extra * shares]
