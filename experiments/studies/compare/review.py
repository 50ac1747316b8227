"""What a comparison's games say of a change: measure by measure, card by card, and against the goal."""

import itertools
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from experiments.judging import Advice, Comparison, Judgement, Shift, Verdict, Version
from experiments.language import _
from experiments.language.wording import RATE, card_label, figure, listed
from experiments.running.run import Run
from experiments.running.specs import CompareSpec
from experiments.scenario import CASE_KEYS
from experiments.scenario.changes import CardChange, card_changes, changed_keys, is_about_a_card
from experiments.scenario.seating import is_about_bots
from experiments.scenario.values import value_in
from experiments.stats.intervals import apart, jointly, with_interval
from experiments.stats.measures import KEY_MEASURES, outcomes_of, wins_with
from experiments.studies.answer import Answer
from experiments.studies.compare.compare import BASE, CHANGED, alone_label

_MOST_NAMED = 3


@dataclass(frozen=True)
class CardReview:
    change: CardChange
    wins: Shift | None  # of the seats that had this Personnage, or began on this Lieu
    alone: Comparison | None  # with every other card as it was
    wins_alone: Shift | None

    @property
    def label(self) -> str:
        return card_label(self.change.card)

    @property
    def is_mended(self) -> bool:
        return any(wins and wins.harm < 0 for wins in (self.wins, self.wins_alone))

    def as_data(self) -> dict[str, Any]:
        alone = self.alone and {
            "verdict": self.alone.judgement,
            "wins": self.wins_alone and self.wins_alone.difference.as_data(),
            "differences": {m: self.alone.shift(m, len(KEY_MEASURES)).as_data() for m in KEY_MEASURES},
        }
        wins = self.wins and self.wins.as_data() | {"fair_share": self.wins.fair_shares[1]}
        return self.change.as_data() | {"wins": wins, "alone": alone}


def _wins(change: CardChange, comparison: Comparison | None, among: int) -> Shift | None:
    """A card that was renamed has another measure on each side, and its difference is taken as unpaired."""
    if not (comparison and (measure := wins_with(change.card))):
        return None
    shift = comparison.shift(measure, among)
    if change.before and (former := wins_with(change.before)) != measure:
        sides = comparison.before.paired(former), comparison.after.paired(measure)
        difference = apart(*(side.estimate(jointly(among)) for side in sides))
        shift = replace(shift, before=comparison.before.level(former), difference=difference)
    return shift if shift.before.known or shift.after.known else None


class Review(Answer[CompareSpec]):
    """From the first version to the last."""

    @classmethod
    def can_read(cls, run: Run) -> bool:
        return {cell.labels["side"] for cell in run.cells} == {
            cell.labels["side"] for cell, _games in run.results()
        }

    @cached_property
    def versions(self) -> dict[str, Version]:
        """By name."""
        sides = list(dict.fromkeys(cell.labels["side"] for cell in self.run.cells))
        names = self.spec.names if len(set(self.spec.names)) == len(sides) else sides
        played = [self.version(self.run.labelled(side=side), side) for side in sides]
        return dict(zip(names, played, strict=True))

    @cached_property
    def comparison(self) -> Comparison:
        first, *_others, last = self.versions.values()
        return Comparison(first, last)

    @cached_property
    def steps(self) -> list[Comparison]:
        """From each version to the next."""
        return [
            Comparison(*pair, len(self.versions) - 1) for pair in itertools.pairwise(self.versions.values())
        ]

    @property
    def outcomes(self) -> tuple[str, ...]:
        return outcomes_of(*(version.scenario.file.deck for version in self.versions.values()))

    @cached_property
    def shifts(self) -> dict[str, list[Shift]]:
        """After "" for all games, by Esprit and by cell. The intervals all hold together."""
        whole, parts = self.comparison, self._by_spirit() | self._by_cell()
        shared = [m for m in whole.after.measures if m in whole.before.measures]
        if whole.before.results[0].players != whole.after.results[0].players:
            shared = [measure for measure in shared if not measure.startswith("seat_")]
        by_scope = list(
            dict.fromkeys(["turns", *self.outcomes, "no_winner", "spirit_killed", *self.goal.measures])
        )
        among = len(shared) + len(by_scope) * len(parts)
        found = {scope: [part.shift(m, among) for m in by_scope] for scope, part in parts.items()}
        return {"": [whole.shift(measure, among) for measure in shared]} | found

    def _by_spirit(self) -> dict[str, Comparison]:
        spirits = {case.spirits[0].id: case.spirits[0].name for case in self.comparison.before.cases}
        parts = {
            name: self.comparison.against(spirit) for spirit, name in spirits.items() if len(spirits) > 1
        }
        return {name: part for name, part in parts.items() if part.after.results}

    def _by_cell(self) -> dict[str, Comparison]:
        sides: dict[str, dict[str, Version]] = {}
        for cell, result in self.run.results():
            sides.setdefault(cell.labels.get("scope", ""), {})[cell.labels["side"]] = Version(
                [result], self.goal
            )
        both = {
            scope: own for scope, own in sides.items() if BASE in own and CHANGED in own and len(sides) > 1
        }
        return {scope: Comparison(own[BASE], own[CHANGED]) for scope, own in both.items()}

    @cached_property
    def settings(self) -> dict[str, tuple[Any, Any]]:
        """All that changed but the cards, from its old value to its new."""
        old, new = self.comparison.before.scenario, self.comparison.after.scenario
        keys = [key for key in changed_keys(old, new) if not is_about_a_card(key)]
        pairs = {key: (value_in(old, key), value_in(new, key)) for key in (*keys, "bots", "seed")}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}

    @cached_property
    def cards(self) -> list[CardReview]:
        """Those whose wins or whose change alone moved most come first."""
        whole, reviews = self.comparison, []
        changes = card_changes(whole.before.scenario.variant, whole.after.scenario.variant)
        playing, held = [c for c in changes if c.changes_play], sum(bool(wins_with(c.card)) for c in changes)
        base = Version(self.run.labelled(alone=""), self.goal)
        for change in changes:
            alone = whole if playing == [change] and not self.settings.keys() - {"seed"} else None
            if results := self.run.labelled(alone=alone_label(change)):
                alone = Comparison(base, Version(results, self.goal), len(playing))
            reviews.append(CardReview(change, _wins(change, whole, held), alone, _wins(change, alone, 1)))

        def moved(card: CardReview) -> float:
            moves = (card.alone and card.alone.closer, card.wins and card.wins.difference)
            return max((abs(move.value) for move in moves if move and move.side()), default=0)

        return sorted(reviews, key=lambda card: (-moved(card), not card.wins))

    def judge(self) -> Verdict:
        verdict = Verdict.on_change(self.comparison, _("the new version"), self.spec.undealt)
        advice, about = self._own_advice(verdict.advice)
        return replace(
            verdict, advice=advice, about={"version": _("the earlier version"), **verdict.about, **about}
        )

    def _own_advice(self, usual: Advice) -> tuple[Advice, dict[str, object]]:
        """What a comparison knows beyond the goal: who played, the earlier versions, and each card."""
        if any(key in CASE_KEYS or is_about_bots(key) for key in self.settings):
            return Advice.CIRCUMSTANCES, {}
        *earlier, last = self.versions
        gains = {name: Comparison(self.versions[last], self.versions[name], len(earlier)) for name in earlier}
        if earlier[1:] and (better := [name for name in gains if gains[name].judgement is Judgement.BETTER]):
            return Advice.GO_BACK, {"version": max(better, key=lambda name: gains[name].closer.value)}
        games = [
            [r.scenario.match.key for r in v.results] for v in (self.comparison.before, self.comparison.after)
        ]
        if games[0] == games[1] or not (self.cards or self.settings.keys() - {"seed"}):
            return Advice.SAME_GAME, {}
        return self._on_cards(usual)

    def _on_cards(self, usual: Advice) -> tuple[Advice, dict[str, object]]:
        harmful = [
            card.label
            for card in self.cards
            if card.alone and card.alone.judgement is Judgement.WORSE and not card.is_mended
        ]
        is_part, named = 0 < len(harmful) < len(self.cards), {"cards": listed(harmful[:_MOST_NAMED])}
        fairer = [card.label for card in self.cards if card.is_mended]
        if usual is Advice.GO_BACK and is_part:
            return Advice.TAKE_BACK, dict(named)
        if fairer and usual in (Advice.GO_BACK, Advice.HARMS_CASES):
            return Advice.FAIRER_AT_A_COST, {"cards": listed(fairer)}
        if usual in (Advice.GO_BACK, Advice.CANNOT_DEAL):
            return usual, {}
        held = [(card.label, card.wins) for card in self.cards if card.wins and card.wins.after.known]
        for label, wins in held:
            if wins.harm > 0:
                fair = figure(wins.fair_shares[1], RATE)
                return Advice.REWORK, {"card": label, "rate": with_interval(wins.after, RATE), "fair": fair}
        if usual is Advice.NO_GAIN and fairer:
            return Advice.FAIRER, {"card": fairer[0]}
        is_kept = usual in (Advice.ADOPT, Advice.NOT_ENOUGH)
        return Advice.ADOPT_WITHOUT if is_part and is_kept else usual, dict(named)

    def data(self) -> dict[str, Any]:
        whole = self.comparison
        shifts = {
            scope: {shift.measure: shift.as_data() for shift in own} for scope, own in self.shifts.items()
        }
        steps = [None, *(step.judgement for step in self.steps)]
        return {
            "any_difference": any(shift["clear"] for own in shifts.values() for shift in own.values()),
            "differences": shifts.pop(""),
            "breakdown": shifts,
            "games": {
                side: sum(r.games for r in v.results)
                for side, v in ((BASE, whole.before), (CHANGED, whole.after))
            },
            "same_deals": whole.before.scenario.seed == whole.after.scenario.seed,
            "targets": self.goal.texts,
            "judgement": whole.as_data(),
            "tables": {table: comparison.as_data() for table, comparison in whole.tables.items()},
            "side_effects": whole.side_effects_data(),
            "changed_cards": [card.as_data() for card in self.cards],
            "changed_settings": {key: {BASE: old, CHANGED: new} for key, (old, new) in self.settings.items()},
            "history": [
                {"name": name, **version.as_data(), "verdict": step}
                | {measure: version.level(measure).as_data() for measure in KEY_MEASURES}
                for (name, version), step in zip(self.versions.items(), steps, strict=True)
            ],
        }
