"""A scenario: a deck, settings, bots and a seed, as a user gives them. Every command starts from one."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from experiments.counts import counts_of, group_of, keep_sizes
from experiments.decks.load import load_deck
from sim.cards.model import Deck
from sim.problems import InputError, Message, at, given_twice
from sim.settings import SETTINGS, spell, whole_number
from sim.variant import Variant, canonical_key, parse_setting
from strategies.match import Match
from strategies.roster import Roster, parse_roster

_SIGNED = re.compile(r"[+-][0-9]{1,9}")
MAX_SEED = 2**63 - 1
Settings = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class DeckFile:
    """A deck with its settings sheet. `path` is as the user typed it, and empty for the built-in deck."""

    deck: Deck
    settings: Settings
    path: str
    warnings: tuple[Message, ...] = ()

    @classmethod
    def load(cls, path: str | Path | None) -> "DeckFile":
        loaded = load_deck(Path(path).expanduser() if path else None)
        return cls(loaded.deck, loaded.settings, str(path or ""), loaded.warnings)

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

    @classmethod
    def build(
        cls,
        deck: str | Path | None = None,
        bots: str | Sequence[str] = "mixed",
        settings: Settings | None = None,
        seed: object = 0,
        keep_size: bool = False,
    ) -> "Scenario":
        bare = cls(
            DeckFile.load(deck), parse_roster(bots), {}, whole_number("--seed", seed, 0, MAX_SEED), keep_size
        )
        return bare.changed(settings or {})

    def key_of(self, key: str) -> str:
        """A setting's usual spelling."""
        key = key.strip()
        if key.lower() in ("seed", "deck", "bots"):
            return key.lower()
        return (
            self.roster.key_of(key) if key.lower().startswith("bot.") else canonical_key(self.file.deck, key)
        )

    def parse(self, key: str, given: Any) -> Any:
        """The value of a setting, whose key is in its usual spelling. Decks and bots are loaded."""
        if key == "seed":
            return whole_number(key, given, 0, MAX_SEED)
        if key == "deck":
            return given if isinstance(given, DeckFile) else DeckFile.load(given)
        if key == "bots":
            listed = re.split("[+,]", given) if isinstance(given, str) else given
            return given if isinstance(given, Roster) else parse_roster(listed)
        if key.startswith("bot."):
            return self.roster.parse_value(key, given)
        if isinstance(given, str) and (signed := _SIGNED.fullmatch(given.strip().replace("−", "-"))):
            given = self._changed_by(key, int(signed[0]), given)
        return parse_setting(self.file.deck, key, given)[1]

    def _changed_by(self, key: str, change: int, typed: str) -> int | str:
        """For a count, a signed number is a change. Elsewhere a plus sign would only look like one."""
        if key not in SETTINGS:
            return (
                counts_of(self.file.deck, {**self.file.settings, **self.options}, group_of(key))[key] + change
            )
        if change >= 0 and key != "spirit_hp_offset":
            problem = Message(
                "write the value itself, not “{given}”. Only card counts and spirit_hp_offset take a change.",
                given=typed,
            )
            raise InputError(at(key, problem))
        return typed

    def changed(self, changes: Settings) -> "Scenario":
        """With these settings, as a user writes them. `seed`, `deck` and `bots` count as settings."""
        scenario = self
        seen: dict[str, Any] = {}
        for key, given in sorted(
            changes.items(), key=lambda item: item[0].strip().lower() not in ("deck", "bots")
        ):
            key = scenario.key_of(key)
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
        return Scenario(file, roster, options, seed, self.keep_size)

    def with_bots(self, bots: str | Sequence[str]) -> "Scenario":
        return replace(self, roster=parse_roster(bots))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that differs from the defaults: the sheet, the options, and what `keep_size` takes back."""
        labels = self.roster.labels
        seated = {
            k: v for k, v in self.options.items() if not k.startswith("bot.") or k.split(".")[1] in labels
        }
        settings = {**self.file.settings, **seated}
        if self.keep_size:
            settings |= keep_sizes(self.file.deck, self.file.settings, seated)
        return dict(sorted(settings.items()))

    @cached_property
    def variant(self) -> Variant:
        return Variant(self.file.deck, {k: v for k, v in self.settings.items() if not k.startswith("bot.")})

    @cached_property
    def match(self) -> Match:
        return Match(
            self.variant,
            self.roster,
            self.seed,
            {k: v for k, v in self.settings.items() if k.startswith("bot.")},
        )

    def problems(self) -> list[Message]:
        """Why it cannot be dealt; empty if it can."""
        try:
            return self.variant.problems()
        except InputError as error:
            return list(error.messages)

    def checked(self) -> "Scenario":
        if problems := self.problems():
            raise InputError(*problems)
        return self

    def command(self, name: str, *extra: object) -> str:
        """The command line that plays this scenario."""
        words: list[object] = ["balloon", name]
        if self.file.path:
            words += ["--deck", self.file.path]
        for key, value in self.settings.items():
            if self.file.settings.get(key) != value:
                words += (
                    [f"--{key}", value]
                    if key in ("players", "spirit")
                    else ["--set", f"{key}={spell(value)}"]
                )
        if self.roster.typed != "mixed":
            words += ["--bots", self.roster.typed]
        if self.seed:
            words += ["--seed", self.seed]
        return " ".join(_quoted(str(word)) for word in (*words, *extra))


def _quoted(word: str) -> str:
    """Double quotes where they are safe, since Windows knows no others."""
    if re.fullmatch(r"[\w@+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]|\\\\|\\$', word) else f'"{word}"'


def split_pairs(pairs: Sequence[str], option: str) -> dict[str, str]:
    """`KEY=VALUE` options. Their order never matters, so a key given two values is refused."""
    found: dict[str, str] = {}
    for pair in pairs:
        names_a_card = pair.strip().lower().startswith(("effects.", "characters."))  # which may hold an =
        key, equals, value = (
            part.strip() for part in (pair.rpartition if names_a_card else pair.partition)("=")
        )
        if not key or not equals or not value:
            raise InputError(at(option, Message("write KEY=VALUE, not “{given}”.", given=pair[:80])))
        if found.setdefault(key, value) != value:
            raise InputError(given_twice(key))
    return found
