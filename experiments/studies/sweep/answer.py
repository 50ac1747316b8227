"""What a sweep's games say: how the game moves with each value, and which values to print."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from experiments.judging import (
    Advice,
    Comparison,
    Judgement,
    Offer,
    Opinions,
    Status,
    Verdict,
    Version,
    case_of,
)
from experiments.language import _
from experiments.language.names import change_in_words
from experiments.language.wording import listed
from experiments.running.run import Run
from experiments.running.specs import SweepSpec
from experiments.scenario import CASE_KEYS
from experiments.scenario.values import value_in
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.measures import KEY_MEASURES, is_share, wins_with
from experiments.stats.result import Result
from experiments.studies.answer import Answer, cell_row
from experiments.studies.sweep.choice import CHOSEN, TODAY, hp_keys, printable_keys
from experiments.studies.sweep.effects import Contrast, contrasts
from sim.cards.levers import card_keys

_CONCLUSIONS = {
    "print": (Advice.ADOPT,),
    "try": (Advice.PLAYTEST, Advice.FRAIL_SPIRIT, Advice.SIDE_EFFECTS),
    "nearer": (Advice.NOT_ENOUGH, Advice.HARMS_CASES, Advice.CANNOT_DEAL),
    "keep": (Advice.KEEP, Advice.NONE_MENDS, Advice.CHANGE_NOTHING, Advice.MEND, Advice.CALIBRATE),
}


class Sweep(Answer[SweepSpec]):
    """It goes once through the cells, which may be very many, and keeps only their figures."""

    @classmethod
    def can_read(cls, run: Run) -> bool:
        return any(run.results())

    def __init__(self, run: Run[SweepSpec]) -> None:
        super().__init__(run)
        self.keys = [key for key in self.spec.question if key not in CASE_KEYS]
        cards = zip(card_keys(self.deck), self.deck.cards, strict=True)
        varied = (card for start, card in cards if any(key.startswith(f"{start}.") for key in self.keys))
        self.card_wins = list(filter(None, map(wins_with, varied)))  # of the cards whose numbers are varied
        self.measures = list(dict.fromkeys([*self.card_wins, *KEY_MEASURES, *self.goal.measures]))
        self.shares: dict[str, dict[int, dict[tuple[Any, ...], Estimate]]] = {m: {} for m in self.card_wins}
        begun = [cell for cell in run.cells if cell.games or run.result(cell)]
        self.contrasts = list(contrasts(begun, self.spec.question, self.spec.design))
        # By Esprit's name and player count, then by the values of `keys`.
        self.points: dict[tuple[str, int], dict[tuple[Any, ...], dict[str, Estimate]]] = defaultdict(dict)
        # Where PV alone are varied: those that meet the goal.
        self.good_hp: dict[tuple[str, int], list[int]] = {}
        self._rows, self._cut = list[dict[str, Any]](), list[Result]()
        for cell, result in run.results():
            self._rows.append(cell_row(cell, result, self.measures))
            self._cut += [result] if result.count("cut") else []
            for contrast in self.contrasts:
                contrast.add(cell, result, self.measures)
            for measure, share in result.over_spirits(self.card_wins).items():
                by_values = self.shares[measure].setdefault(result.players, {})
                by_values[tuple(cell.labels[key] for key in self.keys)] = share.estimate()
            for spirit, games in result.by_spirit():
                case, values = (spirit.name, games.players), tuple(cell.labels[key] for key in self.keys)
                self.points[case][values] = {measure: games.estimate(measure) for measure in self.measures}
                if self.keys and self.keys == hp_keys(run):
                    is_good = self.goal.case_by_case.status(games) is Status.MET
                    self.good_hp.setdefault(case, []).extend([cell.scenario.variant.spirit_hp] * is_good)

    def rows(self) -> list[dict[str, Any]]:
        return self._rows

    def rests_on(self) -> Iterable[Result]:
        return [*self._cut, *self.run.labelled(elsewhere=CHOSEN)]

    @cached_property
    def strongest(self) -> tuple[Contrast, str] | None:
        """The largest clear change, and its measure. Ten points of a rate weigh as a tenth of a mean."""
        confidence = jointly(len(self.contrasts) * len(self.measures))
        sizes = {
            (contrast, m): abs(change.value) / (1 if is_share(m) else max(contrast.level(0, m).value, 1))
            for contrast in self.contrasts
            for m in self.measures
            if (change := contrast.change(m)).estimate(confidence).side()
        }
        return max(sizes, key=sizes.__getitem__, default=None)

    @cached_property
    def choice(self) -> Comparison:
        """Today's game against the chosen values, in the cases that the sweep varied."""
        todays = (cell for cell in self.run.aside if cell.labels == {"version": TODAY})
        sides = {TODAY: todays, CHOSEN: (self.run.cells[place] for place in self.spec.chosen)}
        today, best = (self.version(list(filter(None, map(self.run.result, sides[s]))), s) for s in sides)
        return Comparison(today, best, self.spec.options)

    @property
    def out_of_reach(self) -> list[Result]:
        return [case for case in self.choice.after.cases if case_of(case) in self.spec.out_of_reach]

    @cached_property
    def within_reach(self) -> Comparison:
        return self.choice.only(lambda case: case_of(case) not in self.spec.out_of_reach)

    @cached_property
    def hp(self) -> dict[int, tuple[int, int]]:
        """Where the Esprit's PV were varied: today's and the chosen, by player count."""
        pairs = zip(self.choice.before.results, self.choice.after.results, strict=True)
        found = {
            old.players: (old.scenario.variant.spirit_hp, new.scenario.variant.spirit_hp)
            for old, new in pairs
        }
        return dict(sorted(found.items())) if hp_keys(self.run) else {}

    @cached_property
    def changes(self) -> dict[str, tuple[Any, Any]]:
        """The other settings that the choice changes, from today's value to the chosen."""
        old, new = self.choice.before.scenario, self.choice.after.scenario
        keys = [*self.keys, *(new.settings if new.keep_size and "deck" not in self.keys else ())]
        pairs = {key: (value_in(old, key), value_in(new, key)) for key in printable_keys(keys)}
        return {
            key: pair for key, pair in pairs.items() if pair[0] != pair[1] and key not in hp_keys(self.run)
        }

    @property
    def settings(self) -> dict[str, Any]:
        """What turns today's game into the chosen one."""
        today = self.choice.before.scenario.variant
        offset = today.number("spirit_hp_offset")
        hp = {f"spirit_hp.{players}": new - offset for players, (old, new) in self.hp.items() if old != new}
        if hp and today["spirit_hp"]:  # it overrides the table
            hp = {"spirit_hp": self.hp[today.players][1]}
        return hp | {key: new for key, (_old, new) in self.changes.items()}

    def _in_words(self) -> str:
        parts = [change_in_words(key, *pair, self.deck) for key, pair in self.changes.items()]
        if any(old != new for old, new in self.hp.values()):
            old, new = (listed([str(pair[side]) for pair in self.hp.values()]) for side in (0, 1))
            said = {"new": new, "old": old, "players": listed([str(players) for players in self.hp])}
            parts.insert(0, _("the Esprit at {new} PV for {players} players, in place of {old}", **said))
        return _("; ").join(parts)

    def judge(self) -> Verdict:
        if not self.spec.chosen:
            return Verdict(Advice.NO_CHOICE)
        today, reached = self.choice.before, self.within_reach
        if not printable_keys(self.keys):
            return Verdict.on_game(today)
        verdict = Verdict.on_change(reached, self._in_words(), self.spec.undealt)
        may_gain = reached.judgement is Judgement.UNCLEAR and 2 * len(self.out_of_reach) <= len(today.cases)
        is_gain = may_gain or reached.judgement is Judgement.BETTER
        if not (self.settings and is_gain) or reached.before.status is Status.MET:
            by_status = {Status.MET: Advice.KEEP, Status.MISSED: Advice.NONE_MENDS}
            advice = by_status.get(today.status, Advice.MORE_GAMES)
            return Verdict(advice, {}, today.missed, today, reached, Opinions.on_worst(today))
        if verdict.advice in (Advice.ADOPT, Advice.PLAYTEST, Advice.SIDE_EFFECTS, Advice.NOT_ENOUGH):
            verdict = self._with_reserves(verdict)
        return replace(
            verdict, offers=[Offer("values", self.settings)] * (verdict.advice is not Advice.MORE_GAMES)
        )

    def _with_reserves(self, verdict: Verdict) -> Verdict:
        """Values are to be printed only if they surely mend most cases, and harm none that was not varied."""
        today, best = self.choice.before, self.choice.after
        old, new = (Version(self.run.labelled(elsewhere=side), self.goal) for side in (TODAY, CHOSEN))
        if worse := Comparison(old, new).cases(Judgement.WORSE):
            everywhere = Version([*best.cases, *new.cases], self.goal)
            return replace(verdict, advice=Advice.HARMS_CASES, cases=worse, version=everywhere)
        reserves = {
            Advice.NOT_ENOUGH: verdict.advice is Advice.NOT_ENOUGH
            or 2 * len(best.missed) > len(best.cases)
            or self.choice.judgement is Judgement.WORSE,
            Advice.MORE_GAMES: 2 * len(best.met) < len(best.cases) or len(best.met) <= len(today.met),
            Advice.FRAIL_SPIRIT: any(old > new < 2 * players for players, (old, new) in self.hp.items()),
        }
        return replace(
            verdict, advice=next((advice for advice in reserves if reserves[advice]), verdict.advice)
        )

    @property
    def conclusion(self) -> str:
        return next((name for name, kinds in _CONCLUSIONS.items() if self.verdict.advice in kinds), "unclear")

    def data(self) -> dict[str, Any]:
        data = {"varied": self.spec.question, "left_out": self.spec.left_out, "cells": self._rows}
        if self.spec.chosen:
            data["choice"] = {
                "conclusion": self.conclusion,
                "settings": self.settings if self.verdict.offers else {},
                "targets": self.goal.texts,
                "today": self.choice.before.as_data(),
                "best": self.choice.after.as_data(),
                "judgement": self.within_reach.as_data(),
                "tables": {
                    table: comparison.as_data() for table, comparison in self.within_reach.tables.items()
                },
            }
        return data
