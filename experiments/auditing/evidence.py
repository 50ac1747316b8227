"""An audit's stored cells, by stage, case and version."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from experiments.auditing.intent import Intent
from experiments.auditing.versions import BASE, WIDE, split
from experiments.language import _, say
from experiments.running.run import Run
from experiments.stats.intervals import Estimate
from experiments.stats.result import Result, difference
from experiments.studies.cases import other_populations
from experiments.wording import card_label, case_name
from sim.cards.model import Card
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.settings import ACTION_IDS, SETTINGS, spell

# Stages. All but the first are on fresh deals; the others are named `bots=<population>`.
FIRST, FRESH, NO_STAND_INS = "first", "fresh", "no_stand_ins"


class Case(NamedTuple):
    spirit: str  # its id
    players: int


def labels_of(stage: str, case: Case, version: str) -> dict[str, Any]:
    """Another Esprit is no version of this case, but a case of its own."""
    key, value = split(version)
    spirit, version = (value, WIDE) if key == "spirit" else (case.spirit, version)
    return {"stage": stage, "spirit": spirit, "players": case.players, "version": version}


class Evidence:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.intent = Intent(**run.spec["intent"])
        self._cells = {tuple(cell.labels.values()): cell for cell in run.cells}
        self._result = lru_cache(maxsize=2000)(run.result)
        self.other_bots = [f"bots={bots}" for bots in other_populations(run.base)]  # as stages
        # Length hangs on how eagerly a table hunts, so the PV are tried with these bots too.
        self.second_bots = self.other_bots[0]
        self.versions: dict[Case, list[str]] = {}
        for stage, spirit, players, version in self._cells:
            if stage == FIRST:
                self.versions.setdefault(Case(spirit, players), []).append(version)
        self.cases = [seen for case in self.versions if (seen := Seen(self, FIRST, case)).has(BASE, WIDE)]

    def result(self, stage: str, case: Case, version: str) -> Result | None:
        cell = self._cells.get(tuple(labels_of(stage, case, version).values()))
        return self._result(cell) if cell else None


@dataclass(frozen=True)
class Seen:
    """One case at one stage. With a `remedy`, that version takes the place of the game as it is."""

    evidence: Evidence
    stage: str
    case: Case
    remedy: str = ""

    def _find(self, version: str) -> Result | None:
        stands_for = self.remedy if self.remedy and version in (BASE, WIDE) else version
        return self.evidence.result(self.stage, self.case, stands_for)

    def has(self, *versions: str) -> bool:
        return all(map(self._find, versions))

    def __getitem__(self, version: str) -> Result:
        if not (result := self._find(version)):
            raise KeyError(version)
        return result

    def at(self, stage: str, remedy: str = "") -> "Seen":
        return replace(self, stage=stage, remedy=remedy)

    def versions(self, *starts: str) -> Iterator[str]:
        """Those played at the first stage that begin with one of these."""
        return (v for v in self.evidence.versions[self.case] if v.startswith(starts) and self.has(v))

    def change(self, version: str, metric: str, confidence: float, since: str = BASE) -> Estimate:
        return difference(self[since].paired(metric), self[version].paired(metric), metric, confidence)

    def card(self, card_type: CardType, card_id: str) -> tuple[int, Card]:
        cards = enumerate(self.evidence.run.base.file.deck.cards)
        return next((number, card) for number, card in cards if card.type is card_type and card.id == card_id)

    def effect_of(self, version: str) -> Card:
        return self.card(CardType.EFFECT, split(version)[0].removeprefix("effects."))[1]

    @property
    def spirit(self) -> str:
        return self.card(CardType.SPIRIT, self.case.spirit)[1].name

    @property
    def name(self) -> str:
        return case_name(self.spirit, self.case.players)

    def label(self, version: str) -> str:
        """A version in a few words."""
        key, value = split(version)
        group, _dot, name = key.partition(".")
        if group == "actions":
            kind = ACTION_IDS.index(name)
            step = int(value) - self.at(FIRST)[BASE].scenario.variant.actions[kind]
            return _("{step:+} {action}", step=step, action=ACTION_NAMES[kind])
        if group == "effects":
            return _("without {card}", card=card_label(self.effect_of(version)))
        if key == "spirit_hp":
            return _("Esprit at {hp} PV", hp=int(value))
        return f"Horde * = {answer_of(version)}" if key == "deck" else version.removeprefix("rules.")

    def in_words(self, version: str) -> str:
        """For a sentence, where a reading has room to be spelt out."""
        if not version.startswith("rules."):
            return self.label(version)
        return f"{question_of(version)} {answer_of(version)} ({self.label(version)})"


def question_of(version: str) -> str:
    """What the rulebook would have to say, for a reading or a Horde."""
    key = split(version)[0]
    return _("What does a Horde do?") if key == "deck" else say(SETTINGS[key].help)


def answer_of(version: str) -> str:
    key, value = split(version)
    if key != "deck":
        return next(say(text) for choice, text in SETTINGS[key].choices if spell(choice) == value)
    return {
        "horde-none.csv": _("nothing"),
        "horde-double.csv": _("2 PV on one Lieu"),
        "horde-everyone.csv": _("1 PV from everyone"),
    }[value]
