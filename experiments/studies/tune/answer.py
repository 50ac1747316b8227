"""What a tuning found, read from the finalists' fresh games alone. The search's own figures flatter it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from experiments.judging import Advice, Comparison, Offer, Opinions, Status, Target, Verdict, Version
from experiments.language import _
from experiments.running.specs import TuneSpec
from experiments.scenario import CASE_KEYS
from experiments.scenario.counts import group_of
from experiments.scenario.printing import as_printed
from experiments.scenario.seating import is_about_bots
from experiments.stats.result import Result
from experiments.studies.answer import Answer
from experiments.studies.edits import Changes, count_edits, sentences
from experiments.studies.edits.cost import levers_moved
from experiments.studies.edits.sentences import in_words
from experiments.studies.edits.space import TOTALLED
from experiments.studies.edits.trials import EDIT_PRICE
from sim.cards.model import Deck

MOST_PROPOSALS = 3
EXPLOITER = "exploiter"  # the label of a bot that is trained to take advantage of a deck
EXPLOITER_WINS = f"bot_{EXPLOITER}"


@dataclass(frozen=True, eq=False)
class Finalist:
    number: int  # 0 is today's deck
    changes: Changes
    version: Version

    @property
    def edits(self) -> int:
        return count_edits(self.changes)

    @property
    def binding(self) -> Target | None:
        """The target that is missed by most in all."""
        return None if self.version.status is Status.MET else max(self.version.goal, key=self.version.miss)

    def differs_from(self, earlier: "Finalist") -> bool:
        """It is neither the earlier one with more to it, nor its count made up for by another card."""
        own, theirs = levers_moved(self.changes), levers_moved(earlier.changes)
        return not (theirs <= own or (all(group_of(key) in TOTALLED for key in own) and own & theirs))


class Tuning(Answer[TuneSpec]):
    @cached_property
    def finalists(self) -> list[Finalist]:
        return [
            Finalist(number, changes, self.version(self.run.labelled(finalist=number), str(number)))
            for number, changes in enumerate(self.spec.finalists)
        ]

    def _rank(self, finalist: Finalist) -> tuple[float, ...]:
        """No harm comes before few edits. Ties go to mending an outlier, the named tables, the mildest."""
        version, number = finalist.version, finalist.number
        if version.status is Status.MISSED:
            return 2, version.miss() + EDIT_PRICE * finalist.edits
        elsewhere = sum(len(table.met) for table in version.tables.values())
        harms = Comparison(self.finalists[0].version, version).side_effects if number else []
        others = any(shift.measure not in self.goal.measures for shift in harms)
        return (
            version.status is not Status.MET,
            any(shift.is_of_a_card for shift in harms),
            others and number not in self.spec.mends_outlier,
            finalist.edits,
            number not in self.spec.mends_outlier,
            -elsewhere,
            number,
        )

    @cached_property
    def proposals(self) -> dict[str, Finalist]:
        """By workbook. The first has the fewest edits that meet the goal or else misses it least."""
        best, *others = sorted((self.finalists[number] for number in self.spec.eligible), key=self._rank)
        kept = [best]
        for other in others if best.version.status is not Status.MISSED else ():
            if other.version.status is best.version.status and all(map(other.differs_from, kept)):
                kept.append(other)
        names = ("proposal.xlsx", *(f"proposal-{n}.xlsx" for n in range(2, MOST_PROPOSALS + 1)))
        return dict(zip(names, kept, strict=False))

    @property
    def proposal(self) -> Finalist:
        return next(iter(self.proposals.values()))

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.finalists[0].version, self.proposal.version)

    @cached_property
    def exploits(self) -> list[tuple[Result, Result | None]]:
        """A trained bot's games on the proposal, and on today's deck if the run has them."""
        today = {result.spirits[0].id: result for result in self.run.labelled(exploit=0)}
        return [
            (result, today.get(result.spirits[0].id))
            for result in self.run.labelled(exploit=self.proposal.number)
        ]

    def rests_on(self) -> Iterable[Result]:
        return dict.fromkeys([*self.comparison.before.results, *self.comparison.after.results])

    def judge(self) -> Verdict:
        changes, version = self.proposal.changes, self.proposal.version
        by_status = {Status.MISSED: Advice.EASE_TARGET, Status.BORDERLINE: Advice.MORE_GAMES}
        advice = by_status.get(version.status, Advice.PROPOSE if changes else Advice.CHANGE_NOTHING)
        about = {"change": _("; ").join(new for new, _old in in_words(self.run.base, changes))}
        agree = {
            name: bool(table.missed) == bool(version.missed)
            if table.missed or 2 * len(table.met) >= len(table.cases)
            else None
            for name, table in version.tables.items()
        }
        offers = [
            Offer(
                "miss" if version.missed else "proposal",
                own.changes,
                n,
                sentences(self.run.base, own.changes),
            )
            for n, own in enumerate(self.proposals.values(), start=1)
            if own.changes
        ]
        opinions = replace(Opinions.on_worst(version), agree=agree)
        return Verdict(advice, about, (), version, self.comparison, opinions, offers)

    def deck_of(self, finalist: Finalist) -> tuple[Deck, dict[str, Any]]:
        """The deck with its new counts and numbers, and the other settings that go with it."""
        sheet = self.run.base.file.settings
        deck, settings = as_printed(self.run.base.as_dealt().having(finalist.changes))
        of_the_run = {key for key in (*settings, *sheet) if key == "seed" or is_about_bots(key)}
        kept = {key: value for key, value in settings.items() if key not in (*of_the_run, *CASE_KEYS)}
        return deck, kept | {key: value for key, value in sheet.items() if key in of_the_run}

    def data(self) -> dict[str, Any]:
        def wins(result: Result) -> dict[str, Any]:
            return {"wins": result.estimate(EXPLOITER_WINS).as_data(), "fair_share": result.fair_share}

        first, *others = map(self._described, self.proposals.values())
        first["exploits"] = [
            {
                "spirit": own.spirits[0].name,
                "players": own.players,
                **wins(own),
                "today": today and wins(today),
            }
            for own, today in self.exploits
        ]
        return {
            "targets": self.goal.texts,
            "trials": self.spec.trials,
            "met": self.proposal.version.status is Status.MET,
            "proposal": first,
            "alternatives": others,
            "finalists": [self._described(finalist) for finalist in self.finalists],
            "side_effects": self.comparison.side_effects_data(),
        }

    def _described(self, finalist: Finalist) -> dict[str, Any]:
        def checks(version: Version) -> dict[str, Any]:
            return {"status": version.status, "checks": [check.as_data() for check in version.checks()]}

        return checks(finalist.version) | {
            "changes": finalist.changes,
            "edits": finalist.edits,
            "sentences": sentences(self.run.base, finalist.changes),
            "workbook": next((name for name, own in self.proposals.items() if own is finalist), None),
            "binding": finalist.binding and finalist.binding.text,
            "tables": {
                name: {"cases_met": len(t.met), **checks(t)} for name, t in finalist.version.tables.items()
            },
        }
