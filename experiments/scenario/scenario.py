"""A scenario: a deck, settings, bots and a seed, as a user gives them. Every command starts from one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from experiments.decks.load import load_deck
from experiments.decks.typed_settings import (
    MAX_SEED,
    RUN_KEYS,
    bot_key,
    bot_value,
    game_key,
    game_value,
    group_named,
    is_bot_key,
    is_retired,
)
from experiments.language.command_line import command_line
from experiments.scenario.counts import keep_sizes
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.keys import deck_settings, parse_setting
from sim.problems import InputError, Message, Option, at, given_twice
from sim.settings import spell, whole_number
from sim.variant import Variant
from strategies.match import Match
from strategies.roster import Roster, StoredPlugIn, parse_roster

CASE_KEYS = ("players", "spirit")
_NAMING_CARDS = ("effects", "characters", "card", "spirit_hp", "spirit_hp_offset")
Settings = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class DeckFile:
    """A deck with its settings sheet. `path` is as the user typed it, and empty for the built-in deck."""

    deck: Deck
    settings: Settings
    path: str
    warnings: tuple[Message, ...] = ()

    @classmethod
    def load(cls, path: "str | Path | DeckFile | None") -> "DeckFile":
        if isinstance(path, DeckFile):
            return path
        loaded = load_deck(Path(path).expanduser() if path else None)
        return cls(loaded.deck, loaded.settings, str(path or ""), loaded.warnings)

    @property
    def bots(self) -> str:
        return self.settings.get("bots", "mixed")

    @property
    def seed(self) -> int:
        return self.settings.get("seed", 0)

    @property
    def name(self) -> str:
        return re.split(r"[/\\]", self.path.rstrip("/\\"))[-1]


@dataclass(frozen=True, eq=False)
class Scenario:
    file: DeckFile
    roster: Roster
    options: Settings = field(default_factory=dict)  # parsed; they override the settings sheet
    seed: int = 0
    keep_size: bool = False
    followed: bool = False  # with each seat's chance of winning, for the measures that need it

    @classmethod
    def build(
        cls,
        deck: str | Path | DeckFile | None = None,
        bots: str | Sequence[str] | Roster | None = None,
        settings: Settings | None = None,
        seed: object = None,
        keep_size: bool = False,
    ) -> "Scenario":
        """Bots and a seed that are not given come from the deck's sheet of settings."""
        file = DeckFile.load(deck)
        roster = bots if isinstance(bots, Roster) else parse_roster(file.bots if bots is None else bots)
        seed = whole_number(Option("seed"), file.seed if seed is None else seed, 0, MAX_SEED)
        return cls(file, roster, {}, seed, keep_size).changed(settings or {})

    def key_of(self, key: str, given: object = None) -> str:
        """A setting's usual spelling. Its value may tell what a short key means."""
        return bot_key(self.roster, key) if is_bot_key(key) else game_key(self.file.deck, key, given)

    def parse(self, key: str, given: Any) -> Any:
        """The value of a setting, whose key is in its usual spelling. Decks and bots are loaded."""
        if key == "deck":
            return DeckFile.load(given)
        if key == "bots":
            listed = re.split("[+,]", given) if isinstance(given, str) else given
            return given if isinstance(given, Roster) else parse_roster(listed)
        if key.startswith("bot."):
            return bot_value(self.roster, self.file.deck, key, given)
        return game_value(self.file.deck, key, given, {**self.file.settings, **self.options})

    def changed(self, changes: Settings) -> "Scenario":
        """With these settings, as a user writes them. `seed`, `deck` and `bots` count as settings."""
        scenario = self
        seen: dict[str, Any] = {}
        for key in sorted(changes, key=lambda key: "." in key or group_named(key) not in ("deck", "bots")):
            given, key = changes[key], scenario.key_of(key, changes[key])
            if key not in seen:
                seen[key] = given
                scenario = scenario.having({key: scenario.parse(key, given)})
            elif seen[key] != given:
                raise InputError(given_twice(key))
        return scenario

    def having(self, values: Settings) -> "Scenario":
        """With these settings, already parsed."""
        options = {**self.options, **values}
        file, roster = options.pop("deck", self.file), options.pop("bots", self.roster)
        seed = options.pop("seed", self.seed)
        if file is not self.file:  # the options must name cards of the new deck
            for key, value in options.items():
                if not key.startswith("bot."):
                    parse_setting(file.deck, key, value)
        return Scenario(file, roster, options, seed, self.keep_size, self.followed)

    def as_dealt(self) -> "Scenario":
        """With what `keep_size` took back written out, so that further changes are played as they are."""
        return replace(self.having(self.settings), keep_size=False) if self.keep_size else self

    def fresh(self) -> "Scenario":
        """On deals that took no part in choosing what to look at."""
        return replace(self, seed=(self.seed + 1_000_000) % (MAX_SEED + 1))

    @cached_property
    def against_others(self) -> list["Scenario"]:
        """The same game against each Esprit of the deck that it leaves out."""
        spirits = (card for card in self.file.deck.of_type(CardType.SPIRIT) if card.copies)
        met = {card.id for card in self.variant.spirits}
        return [self.having({"spirit": card.id}) for card in spirits if card.id not in met]

    def with_bots(self, bots: str | Sequence[str]) -> "Scenario":
        return replace(self, roster=parse_roster(bots))

    def _applies(self, key: str) -> bool:
        """A bot's settings wait for a table at which it sits."""
        seated = (*self.roster.tables, *self.roster.labels)
        return key.split(".")[1] in seated if key.startswith("bot.") else key not in RUN_KEYS

    @cached_property
    def sheet(self) -> dict[str, Any]:
        """What the deck's own sheet sets at this table. A plug-in's settings can only be checked now."""
        given = self.file.settings.items()
        own = {key: value for key, value in given if self._applies(key) and not is_retired(self.roster, key)}
        unloaded = tuple(f"bot.{e.label}." for e in self.roster.listed if isinstance(e, StoredPlugIn))
        keys = [key for key in own if key.startswith("bot.") and not key.startswith(unloaded)]
        of_bots = {self.key_of(key): own.pop(key) for key in keys}
        return own | {key: self.parse(key, value) for key, value in of_bots.items()}

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that differs from the defaults: the sheet, the options, and what `keep_size` takes back."""
        seated = {key: value for key, value in self.options.items() if self._applies(key)}
        settings = {**self.sheet, **seated}
        if self.keep_size:
            settings |= keep_sizes(self.file.deck, self.file.settings, seated)
        return dict(sorted(settings.items()))

    @cached_property
    def variant(self) -> Variant:
        return Variant(self.file.deck, {k: v for k, v in self.settings.items() if not k.startswith("bot.")})

    @cached_property
    def match(self) -> Match:
        of_bots = {key: value for key, value in self.settings.items() if key not in self.variant.changes}
        return Match(self.variant, self.roster, self.seed, of_bots, self.followed)

    def value_of(self, key: str) -> Any:
        """What a setting of the game is worth as it is played, whether it was given or not."""
        variant, players = self.variant, key.rpartition(".")[2]
        if key == "spirit_hp":
            hps = {variant.hp_of(spirit.id) for spirit in variant.spirits}
            return hps.pop() if len(hps) == 1 else None
        if key.startswith("spirit_hp."):
            return variant[key] or variant[f"spirit_hp.{players}"]
        return variant.changes.get(key, deck_settings(self.file.deck)[key].default)

    def problems(self) -> list[Message]:
        """Why it cannot be dealt; empty if it can."""
        try:
            return self.variant.problems() + self.roster.problems(self.settings)
        except InputError as error:
            return list(error.messages)

    def checked(self) -> "Scenario":
        if problems := self.problems():
            raise InputError(*problems)
        return self

    def command(self, name: str, **own: object) -> str:
        """The command line that plays this scenario."""
        given = {key: value for key, value in self.settings.items() if self.sheet.get(key) != value}
        options = {"deck": self.file.path or None} | {key: given.pop(key, None) for key in CASE_KEYS}
        options["settings"] = [f"{key}={spell(value)}" for key, value in given.items()]
        options["bots"] = None if self.roster.typed == self.file.bots else self.roster.typed
        options["shape"] = self.followed and name in ("simulate", "compare")
        return command_line(
            name, **options | {"seed": None if self.seed == self.file.seed else self.seed} | own
        )


def split_pairs(pairs: Sequence[str], option: Option) -> dict[str, str]:
    """`KEY=VALUE` options. Their order never matters, so a key given two values is refused."""
    found: dict[str, str] = {}
    for pair in (pair for word in pairs for pair in _pairs_in(word)):
        names_a_card = group_named(pair) in _NAMING_CARDS  # which may hold an =
        key, equals, value = map(str.strip, pair.rpartition("=") if names_a_card else pair.partition("="))
        if not key or not equals or not value:
            raise InputError(at(option, Message("write KEY=VALUE, not “{given}”.", given=pair[:80])))
        if found.setdefault(key, value) != value:
            raise InputError(given_twice(key))
    return found


def _pairs_in(word: str) -> list[str]:
    """`tir=12, pv_esprit=12` is two. A table of bots, a file and a card's name may hold the same signs."""
    pairs = re.split(r"(?<=[0-9])[,; ]\s*(?=[^\W\d][^=,;]*=)", word)
    groups = [group_named(pair.partition("=")[0]) for pair in pairs]
    is_plain = all(pair.count("=") == 1 for pair in pairs) and not {"deck", "bots"}.intersection(groups)
    return pairs if is_plain else [word]
