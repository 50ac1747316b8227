"""The settings as the page draws them: a name, the value now and at the start, and how far a slider goes."""

from dataclasses import dataclass
from typing import Any

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.editing import card_key
from experiments.language import say
from experiments.language.names import setting_name
from experiments.language.wording import card_label
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.counts import counts_of
from experiments.studies.edits.sentences import rule_in_words
from experiments.web.workshop.laid_settings import setting_in
from experiments.web.workshop.versions import Versions
from sim.cards.levers import levers_of
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.keys import deck_settings, house_keys
from sim.settings import PLAYER_COUNTS, spell
from strategies.roster import NEVER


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
    def __init__(self, versions: Versions, wanted: str = "") -> None:
        """`wanted` is the key of a setting that a link has led to."""
        self._start, self._now, self.wanted = versions.base, versions.changed, wanted
        self.deck = self._now.file.deck
        self.marked = [key for key in (wanted, *versions.draft.settings) if self._exists(key)]
        self._drawn: set[str] = set()

    def _exists(self, key: str) -> bool:
        return key == "bots" or key in deck_settings(self.deck) or key in self._now.roster.defaults

    def knob(self, key: str, name: str = "", slider: tuple[int, int] | None = None, step: float = 1) -> Knob:
        self._drawn.add(key)
        value, start, setting = (
            setting_in(self._now, key),
            setting_in(self._start, key),
            deck_settings(self.deck).get(key),
        )
        if setting and setting.choices:
            choices = tuple((spell(value), say(text)) for value, text in setting.choices)
            return Knob(key, say(setting.help), spell(value), spell(start), None, choices)
        if slider:
            reached = [*slider, *(n for n in (value, start) if n is not None)]
            slider = min(reached), max(reached)
        return Knob(key, name or setting_name(key, self.deck), value, start, slider, step=step)

    def others(self) -> list[Knob]:
        """Once all else is drawn: the settings that are changed or wanted, and have had no knob."""
        keys = [key for key in dict.fromkeys(self.marked) if key not in (*self._drawn, *CASE_KEYS, "bots")]
        return [self.knob(key) for key in keys if not key.endswith(f".{NEVER}")]

    def counts(self, group: str, most: int) -> list[Knob]:
        names = {
            f"actions.{key}": name
            for key, name in zip(self.deck.action_ids, self.deck.action_names, strict=True)
        }
        names |= {f"effects.{card.id}": card_label(card) for card in self.deck.of_type(CardType.EFFECT)}
        return [self.knob(key, names[key], (0, most)) for key in counts_of(self.deck, {}, group)]

    def house_rules(self) -> list[tuple[Knob, str]]:
        return [(self.knob(key), rule_in_words(card)) for key, card in house_keys(self.deck).items()]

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
            (it.card for it in levers_of(self.deck).values()), key=lambda c: c.type is not CardType.SPIRIT
        )
        return {card_key(card): card_label(card) for card in cards}

    @property
    def changed_card(self) -> str:
        """The key of a card that has one of its numbers wanted or changed, if any has."""
        levers = levers_of(self.deck)
        return next((card_key(levers[key].card) for key in self.marked if key in levers), "")

    def meaning_of(self, key: str) -> str:
        """As the card is played now."""
        cards = (card for card in self._now.variant.deck.cards if card_key(card) == key)
        return " ".join(sentence for card in cards for sentence in describe_card(card))

    def numbers_of(self, key: str) -> list[Knob]:
        levers = levers_of(self.deck).values()
        return [self.knob(it.key, say(it.name)) for it in levers if card_key(it.card) == key]

    @property
    def spirits(self) -> list[Card]:
        return [card for card in self.deck.of_type(CardType.SPIRIT) if card.copies]


def case_choices(scenario: Scenario) -> dict[str, list[tuple[object, object]]]:
    """For the two lists that choose a case."""
    spirits = [(card.id, card.name) for card in scenario.file.deck.of_type(CardType.SPIRIT) if card.copies]
    return {"players": [(n, n) for n in PLAYER_COUNTS], "spirit": list(spirits)}
