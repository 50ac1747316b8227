"""The settings as the page draws them: a name, the value now and at the start, and how far a slider goes."""

from dataclasses import dataclass
from typing import Any

from experiments.decks.editing import card_key
from experiments.decks.sentences import describe_card
from experiments.language import say
from experiments.language.names import setting_name
from experiments.language.wording import card_label
from experiments.scenario import Scenario
from experiments.scenario.counts import counts_of
from experiments.studies.sweep import value_in
from experiments.web.workshop.versions import Versions
from sim.cards.levers import levers_of
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError
from sim.settings import PLAYER_COUNTS, SETTINGS, spell


@dataclass(frozen=True)
class Knob:
    """A number, or one of `choices`. Any valid number may be typed, beyond the ends of the slider too."""

    key: str
    name: str
    value: Any
    start: Any
    slider: tuple[int, int] | None = None
    choices: tuple[tuple[str, str], ...] = ()
    step: float = 1


class Knobs:
    def __init__(self, versions: Versions) -> None:
        self._start, self._now = versions.start, versions.changed
        self.deck = self._now.file.deck

    def start_of(self, key: str) -> Any:
        """None for a setting that the starting version does not have, such as a new card's."""
        try:
            self._start.key_of(key)
        except InputError:
            return None
        return _shown(self._start, key)

    def number(
        self, key: str, name: str = "", slider: tuple[int, int] | None = None, step: float = 1
    ) -> Knob:
        value, start = _shown(self._now, key), self.start_of(key)
        if slider:
            reached = [*slider, *(n for n in (value, start) if n is not None)]
            slider = min(reached), max(reached)
        return Knob(key, name or setting_name(key, self.deck), value, start, slider, step=step)

    def choice(self, key: str) -> Knob:
        setting = SETTINGS[key]
        choices = tuple((spell(value), say(text)) for value, text in setting.choices)
        return Knob(
            key, say(setting.help), spell(_shown(self._now, key)), spell(self.start_of(key)), None, choices
        )

    def counts(self, group: str, most: int) -> list[Knob]:
        names = {
            f"actions.{key}": name
            for key, name in zip(self.deck.action_ids, self.deck.action_names, strict=True)
        }
        names |= {f"effects.{card.id}": card_label(card) for card in self.deck.of_type(CardType.EFFECT)}
        return [self.number(key, names[key], (0, most)) for key in counts_of(self.deck, {}, group)]

    def totals(self, group: str) -> tuple[int, int]:
        """Now, and at the start."""
        now, start = (
            sum(counts_of(s.file.deck, s.settings, group).values()) for s in (self._now, self._start)
        )
        return now, start

    @property
    def cards_with_numbers(self) -> dict[str, str]:
        """The name of each, by card key. The Esprits come first."""
        cards = sorted(
            (lever.card for lever in levers_of(self.deck).values()), key=lambda c: c not in self.spirits
        )
        return {card_key(card.type, card.name): card_label(card) for card in cards}

    @property
    def changed_card(self) -> str:
        """The key of a card that has one of its numbers changed, if any has."""
        cards = [lever.card for lever in levers_of(self.deck).values() if lever.key in self._now.options]
        return card_key(cards[0].type, cards[0].name) if cards else ""

    def meaning_of(self, key: str) -> str:
        """As the card is played now."""
        cards = (card for card in self._now.variant.deck.cards if card_key(card.type, card.name) == key)
        return " ".join(sentence for card in cards for sentence in describe_card(card))

    def numbers_of(self, key: str) -> list[Knob]:
        levers = levers_of(self.deck).values()
        return [
            self.number(it.key, say(it.name)) for it in levers if card_key(it.card.type, it.card.name) == key
        ]

    @property
    def spirits(self) -> list[Card]:
        return [card for card in self.deck.of_type(CardType.SPIRIT) if card.copies]


def case_choices(scenario: Scenario) -> dict[str, list[tuple[object, object]]]:
    """For the two lists that choose a case."""
    spirits = [(card.id, card.name) for card in scenario.file.deck.of_type(CardType.SPIRIT) if card.copies]
    return {"players": [(n, n) for n in PLAYER_COUNTS], "spirit": list(spirits)}


def _shown(scenario: Scenario, key: str) -> Any:
    return scenario.settings.get(key) if key == "spirit_hp" else value_in(scenario, key)
