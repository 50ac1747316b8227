"""What each card is worth, at one player count. Every version is played on the same deals."""

from dataclasses import dataclass, replace

from experiments.judging import Comparison, Goal, Version
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.measures import card_of
from experiments.studies.live import Snapshot
from sim.cards.levers import BLANK, card_keys
from sim.cards.vocabulary import CardType

LEVELS = (500, 2000, 8000, 20_000, 50_000)


@dataclass(frozen=True)
class Worth:
    """Each type of card has the measures that make sense for it."""

    wins: Estimate | None = None  # of the player who has this Personnage, or starts on this Lieu
    side: int = 0  # 1 or -1 where those are clearly above or below the fair share
    escape: Estimate | None = None  # against this Esprit
    changes: dict[str, Estimate] | None = None  # by one more of an Action, or by a card in place of a blank
    fires: Estimate | None = None


class Worths:
    def __init__(self, scenario: Scenario) -> None:
        self.base = base = scenario.as_dealt().checked()
        deck = base.variant.played
        # By type and id, the version without and the version with.
        self._pairs: dict[tuple[CardType, str], tuple[Scenario, Scenario]] = {
            (card.type, card.id): (base.having({f"{key}.{BLANK}": True}), base)
            for card, key in zip(deck.cards, card_keys(base.file.deck), strict=True)
            if card.type in (CardType.EFFECT, CardType.RULE) and card.copies and card.clauses
        }
        for action, copies in zip(deck.action_ids, deck.actions, strict=True):
            if not (more := base.having({f"actions.{action}": copies + 1})).problems():
                self._pairs[CardType.ACTION, action] = (base, more)

    @property
    def scenarios(self) -> list[Scenario]:
        return [self.base, *(scenario for pair in self._pairs.values() for scenario in pair)]

    def read(self, snapshot: Snapshot, only_base: bool = False) -> dict[tuple[CardType, str], Worth]:
        """By type and id. What is called clear holds for all the cards of a kind at once."""
        result, found = snapshot.result(self.base), {}
        for key, pair in () if only_base else self._pairs.items():
            without, with_it = (Version([snapshot.result(side)], Goal(())) for side in pair)
            comparison = Comparison(without, with_it)
            changes = {m: comparison.shift(m, 2 * len(self._pairs)).difference for m in ("escape", "turns")}
            found[key] = Worth(changes=changes)
        for measure in (held := result.measures("character_", "place_")):
            side = result.estimate(measure, jointly(len(held))).side(result.fair_share)
            found[self._key(measure)] = Worth(result.estimate(measure), side)
        for spirit, part in result.by_spirit():
            found[spirit.type, spirit.id] = Worth(escape=part.estimate("escape"))
        for measure in result.measures("acts."):
            if (key := self._key(measure))[0] not in (CardType.SPIRIT, CardType.ACTION):
                found[key] = replace(found.get(key, Worth()), fires=result.estimate(measure))
        return found

    def _key(self, measure: str) -> tuple[CardType, str]:
        card = card_of(measure, self.base.file.deck)
        assert card
        return card.type, card.id
