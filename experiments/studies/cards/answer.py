"""What the survey says of each card, and what to do about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from experiments.judging import Advice, Comparison, Offer, Opinions, Verdict, Version
from experiments.judging.goal import STRONG, WEAK
from experiments.language import _
from experiments.language.wording import card_label, listed
from experiments.running.specs import CardsSpec
from experiments.stats.intervals import Estimate
from experiments.stats.measures import wins_with
from experiments.stats.result import Result
from experiments.studies.answer import Answer
from experiments.studies.cards.pairs import Pair, pairs
from experiments.studies.cards.worth import EFFECT_GAIN, FAULTS, CardVerdict, Worth, worths
from experiments.studies.edits import Changes, sentences
from experiments.studies.edits.sentences import in_words
from sim.cards.levers import card_keys
from sim.cards.model import Card

_MOST_ADVISED = 3


@dataclass(frozen=True)
class Remedy:
    changes: Changes
    after: Worth  # on fresh deals, at the player counts where the card was at fault
    comparison: Comparison  # of today's game with those

    @property
    def cures(self) -> bool:
        low, high = (WEAK, STRONG) if wins_with(self.after.card) else (1 - EFFECT_GAIN, 1 + EFFECT_GAIN)
        return bool((strength := self.after.strength) and low <= strength.value <= high)


class Worths(Answer[CardsSpec]):
    @cached_property
    def surveys(self) -> list[Result]:
        return self.run.labelled(change="")

    @cached_property
    def by_count(self) -> dict[int, dict[Card, Worth]]:
        counts = dict.fromkeys(result.players for result in self.surveys)
        among = len(counts)
        return {n: _by_card([r for r in self.surveys if r.players == n], among) for n in counts}

    @cached_property
    def by_spirit(self) -> dict[str, dict[Card, Worth]]:
        cases = self.version(self.surveys).cases
        names = dict.fromkeys(case.spirits[0].name for case in cases)
        return {name: _by_card([c for c in cases if c.spirits[0].name == name], len(names)) for name in names}

    @cached_property
    def cards(self) -> list[Worth]:
        """The furthest from a fair share first. No player count may hide in the average."""
        changes = dict.fromkeys(cell.labels["change"] for cell in self.run.cells)
        copies = {change: self.run.labelled(change=change) for change in changes if change}
        found = []
        for worth in worths(self.surveys, copies):
            own = {n: cards[worth.card].verdict for n, cards in self.by_count.items()}
            faults = [verdict for verdict in FAULTS[:-1] if verdict in own.values()]
            if faults and worth.verdict in (CardVerdict.FINE, CardVerdict.UNCLEAR):
                worth = replace(worth, verdict=faults[0], players=[n for n in own if own[n] is faults[0]])
            found.append(worth)
        return found

    def having(self, *verdicts: CardVerdict) -> list[Worth]:
        return [worth for worth in self.cards if worth.verdict in verdicts]

    def where_worst(self, worth: Worth) -> Worth:
        """Its figures at the player count that shows its fault best, if it has none overall."""
        counts = (self.by_count[players][worth.card] for players in worth.players)
        return max(counts, key=lambda own: abs(own.strength.value - 1) if own.strength else 0, default=worth)

    @cached_property
    def pairs(self) -> list[Pair]:
        return pairs(self.surveys)

    @cached_property
    def remedies(self) -> dict[Card, Remedy]:
        deck, found = self.surveys[0].scenario.variant.played, {}
        for key, changes in self.spec.remedies.items():
            card, fresh = deck.cards[card_keys(deck).index(key)], self.run.labelled(remedy=key)
            counts = next(worth.players for worth in self.cards if worth.card == card)
            at_fault = [result for result in fresh if result.players in counts] or fresh
            after = next(w for w in worths(at_fault) if (w.card.type, w.card.id) == (card.type, card.id))
            comparison = Comparison(Version(self.surveys, self.goal), Version(fresh, self.goal))
            found[card] = Remedy(changes, after, comparison)
        return found

    def rests_on(self) -> Iterable[Result]:
        return self.surveys

    def judge(self) -> Verdict:
        cures = [remedy.changes for remedy in self.remedies.values() if remedy.cures]
        faulty = self.having(*FAULTS)
        unsure = [worth for worth in self.having(CardVerdict.UNCLEAR) if worth.card.simulated]
        reasons = {
            Advice.MEND_CARDS: cures,
            Advice.REWRITE_CARDS: faulty,
            Advice.MORE_GAMES: 4 * len(unsure) > len(self.cards),
        }
        edits = (new for changes in cures[:_MOST_ADVISED] for new, _old in in_words(self.run.base, changes))
        about = {
            "change": _("; ").join(edits),
            "cards": listed([card_label(w.card) for w in faulty[:_MOST_ADVISED]]),
        }
        offers = [
            Offer("remedy", changes, n, sentences(self.run.base, changes))
            for n, changes in enumerate(cures, 1)
        ]
        advice = next((advice for advice, holds in reasons.items() if holds), Advice.KEEP_CARDS)
        return Verdict(advice, about, opinions=self._opinions(), offers=offers)

    def _opinions(self) -> Opinions:
        """On the wins of the card that is furthest from a fair share."""
        measure = next(
            filter(None, (wins_with(worth.card) for worth in self.cards if worth["wins"])), "escape"
        )
        tables = self.version(self.surveys).tables
        return Opinions(measure, {name: table.level(measure) for name, table in tables.items()})

    def data(self) -> dict[str, Any]:
        def figures(worth: Worth) -> dict[str, Any]:
            return {name: worth.as_data()[name] for name in ("verdict", "wins", "gain", "swing")}

        cards = [
            {"name": worth.card.name, "type": worth.card.type.value, **worth.as_data()}
            | {
                "players": list(worth.players) or None,
                "by_spirit": {name: figures(own[worth.card]) for name, own in self.by_spirit.items()},
                "by_players": {str(n): figures(own[worth.card]) for n, own in self.by_count.items()},
                "remedy": self._described(self.remedies.get(worth.card)),
            }
            for worth in self.cards
        ]
        games = sum(result.games for result in self.surveys)
        return {"games": games, "cards": cards, "pairs": [pair.as_data() for pair in self.pairs]}

    def _described(self, remedy: Remedy | None) -> dict[str, Any] | None:
        if not remedy:
            return None
        name = "wins" if wins_with(remedy.after.card) else "gain"
        figure: Estimate | None = remedy.after[name]
        return {
            "changes": remedy.changes,
            "sentences": sentences(self.run.base, remedy.changes),
            "cures": remedy.cures,
            name: figure and figure.as_data(),
            "side_effects": remedy.comparison.side_effects_data(),
        }


def _by_card(results: Sequence[Result], among: int) -> dict[Card, Worth]:
    return {worth.card: worth for worth in worths(results, among=among)}
