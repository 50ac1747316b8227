"""What each card is worth, at one player count. Every version is played on the same deals."""

from dataclasses import dataclass, replace

from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.result import difference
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

    def read(self, snapshot: Snapshot) -> dict[tuple[CardType, str], Worth]:
        """By type and id. What is called clear holds for all the cards of a kind at once."""
        result, found = snapshot.result(self.base), {}
        for key, pair in self._pairs.items():
            before, after = map(snapshot.result, pair)
            confidence = jointly(2 * len(self._pairs))
            changes = {
                m: difference(before.paired(m), after.paired(m), m, confidence) for m in ("escape", "turns")
            }
            found[key] = Worth(changes=changes)
        held = result.cards(CardType.CHARACTER, CardType.PLACE)
        for number, card in held:
            side = result.card_wins(number, jointly(len(held))).side(result.fair_share)
            found[card.type, card.id] = Worth(result.card_wins(number), side)
        for spirit, part in result.by_spirit():
            found[spirit.type, spirit.id] = Worth(escape=part.estimate("escape"))
        for number, card in result.cards(CardType.EFFECT, CardType.CHARACTER, CardType.PLACE, CardType.RULE):
            if card.clauses:
                found[card.type, card.id] = replace(
                    found[card.type, card.id], fires=result.card_fires(number)
                )
        return found
