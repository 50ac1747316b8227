"""What a comparison's games say of a change: card by card, against the targets, and at other tables."""

import itertools
from dataclasses import astuple, dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from experiments.running.run import Run
from experiments.scenario import CASE_KEYS, Scenario
from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, apart, jointly
from experiments.stats.result import KEY_METRICS, Result, difference
from experiments.studies.card_changes import CardChange, card_changes, changed_keys, is_about_a_card
from experiments.studies.compare import BASE, CHANGED, alone_label, comparison_data, comparison_of
from experiments.studies.judging import Judgement, Standing, average, cases_in, judge, level_over, targets_of
from experiments.studies.other_tables import by_table, is_about_bots
from experiments.studies.values import value_in
from sim.cards.model import Card
from sim.keys import deck_settings


@dataclass(frozen=True)
class Wins:
    """Of the seats that had a Personnage, or began on a Lieu."""

    rate: Estimate = UNKNOWN
    fair_share: float = 0

    @property
    def unfairness(self) -> float:
        """How many fair shares it is off."""
        return abs(self.rate.value / self.fair_share - 1) if self.rate.known and self.fair_share else 0


@dataclass(frozen=True)
class Effect:
    """What one version does that another does not."""

    differences: dict[str, Estimate]
    judgement: Judgement


@dataclass(frozen=True)
class CardReview:
    change: CardChange
    before: Wins
    after: Wins
    gain: Estimate  # in its wins, allowing for the number of cards
    alone: Effect | None  # on the game, with every other card as it was
    gain_alone: Estimate

    def as_data(self) -> dict[str, Any]:
        def known(wins: Wins) -> float | None:
            return wins.rate.value if wins.rate.known else None

        wins = self.gain.as_data() | {
            "base": known(self.before),
            "changed": known(self.after),
            "clear": bool(self.gain.side()),
            "fair_share": self.after.fair_share,
        }
        alone = self.alone and {
            "verdict": self.alone.judgement.verdict,
            "wins": self.gain_alone.as_data() if self.gain_alone.known else None,
            "differences": {metric: change.as_data() for metric, change in self.alone.differences.items()},
        }
        has_wins = self.before.rate.known or self.after.rate.known
        return self.change.as_data() | {"wins": wins if has_wins else None, "alone": alone}


@dataclass(frozen=True)
class Version:
    name: str
    results: list[Result]
    standing: Standing

    @property
    def scenario(self) -> Scenario:
        return self.results[0].scenario


def wins_of(card: Card | None, results: list[Result], confidence: float = CONFIDENCE) -> Wins:
    """Each result counts the same. They share their deals, so the interval is that of one of them."""
    rates = [
        (result.card_wins(number, confidence), result.fair_share)
        for result in results
        for number, own in (result.cards(card.type) if card else ())
        if card and own.id == card.id
    ]
    if not (known := [(*astuple(rate), fair) for rate, fair in rates if rate.known]):
        return Wins(UNKNOWN, fmean(result.fair_share for result in results))
    *rate, fair_share = map(fmean, zip(*known, strict=True))
    return Wins(Estimate(*rate), fair_share)


class Review:
    """From the first version to the last. It is `ready` once every version has some games."""

    def __init__(self, run: Run) -> None:
        self.run, self.targets, self.comparison = run, targets_of(run), comparison_of(run)
        sides = list(dict.fromkeys(cell.labels["side"] for cell in run.cells))
        played = [[result for _cell, result in run.results(side=side)] for side in sides]
        self.ready = bool(played) and all(played)
        self.versions = [
            Version(name, results, Standing(cases_in(results), self.targets))
            for name, results in zip(run.spec.get("names", sides), played, strict=False)
        ]

    @property
    def before(self) -> Version:
        return self.versions[0]

    @property
    def after(self) -> Version:
        return self.versions[-1]

    def effect(self, before: list[Result], after: list[Result], comparisons: int = 1) -> Effect:
        confidence = jointly(comparisons * len(KEY_METRICS))
        differences = {
            m: difference(average(before, m), average(after, m), m, confidence) for m in KEY_METRICS
        }
        return Effect(differences, judge(cases_in(before), cases_in(after), self.targets, comparisons))

    @cached_property
    def judgement(self) -> Judgement:
        return self.effect(self.before.results, self.after.results).judgement

    @cached_property
    def steps(self) -> list[Effect]:
        """From each version to the next."""
        pairs = list(itertools.pairwise(self.versions))
        return [self.effect(old.results, new.results, len(pairs)) for old, new in pairs]

    @cached_property
    def tables(self) -> dict[str, Effect]:
        before, after = by_table(self.run, BASE), by_table(self.run, CHANGED)
        return {table: self.effect(before[table], after[table], len(before)) for table in before}

    @cached_property
    def settings(self) -> dict[str, tuple[Any, Any]]:
        """All that changed but the cards, from its old value to its new."""
        old, new = self.before.scenario, self.after.scenario
        keys = [key for key in changed_keys(old, new) if not is_about_a_card(key)]

        def worth(scenario: Scenario, key: str) -> Any:
            # A stored plug-in is never run, so its defaults are unknown. Nor has every deck every key.
            known = key in ("bots", "seed") or key in deck_settings(scenario.file.deck)
            return value_in(scenario, key) if known else scenario.settings.get(key)

        pairs = {key: (worth(old, key), worth(new, key)) for key in (*keys, "bots", "seed")}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}

    @property
    def spans_an_upgrade(self) -> bool:
        """Whether the stored runs that it compares were played by different versions of the rules or bots."""
        return bool(self.run.spec.get("other_versions"))

    @property
    def mixes_in_circumstances(self) -> bool:
        """Whether who plays, how many or against which Esprit changed, which no designer prints."""
        return self.spans_an_upgrade or any(key in CASE_KEYS or is_about_bots(key) for key in self.settings)

    @cached_property
    def cards(self) -> list[CardReview]:
        changes = card_changes(self.before.scenario.variant, self.after.scenario.variant)
        playing = [change for change in changes if change.changes_play]
        confidence = jointly(sum(wins_of(change.after, self.after.results).rate.known for change in changes))
        alone: dict[str, list[Result]] = {}
        for cell, result in self.run.aside_results(version="alone"):
            alone.setdefault(cell.labels["alone"], []).append(result)

        def gain(change: CardChange, before: list[Result], after: list[Result]) -> Estimate:
            return apart(
                wins_of(change.before, before, confidence).rate, wins_of(change.after, after, confidence).rate
            )

        reviews, whole = [], (self.before.results, self.after.results)
        for change in changes:
            apart_from_others = None
            if results := alone.get(alone_label(change)):
                apart_from_others = alone[""], results
            elif playing == [change] and not self.settings.keys() - {"seed"}:
                apart_from_others = whole
            reviews.append(
                CardReview(
                    change,
                    wins_of(change.before, whole[0]),
                    wins_of(change.after, whole[1]),
                    gain(change, *whole),
                    self.effect(*apart_from_others, max(len(alone) - 1, 1)) if apart_from_others else None,
                    gain(change, *apart_from_others) if apart_from_others else UNKNOWN,
                )
            )
        return reviews

    def as_data(self) -> dict[str, Any]:
        """What compare gives as JSON."""
        data = comparison_data(self.comparison) | {
            "targets": [target.text for target in self.targets],
            "judgement": self.judgement.as_data(),
            "changed_cards": [card.as_data() for card in self.cards],
            "changed_settings": {key: {BASE: old, CHANGED: new} for key, (old, new) in self.settings.items()},
            "tables": {table: effect.judgement.as_data() for table, effect in self.tables.items()},
        }
        steps = [None, *(step.judgement.verdict for step in self.steps)]
        data["history"] = [
            {"name": version.name, **version.standing.as_data(), "verdict": step}
            | {metric: level_over(version.results, metric).as_data() for metric in KEY_METRICS}
            for version, step in zip(self.versions, steps, strict=True)
        ]
        return data
