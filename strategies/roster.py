"""`--bots`: who sits at the table, and the settings `bot.<name>.<parameter>`."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sim.limits import MAX_BOTS
from sim.problems import InputError, Message, at, fold, unknown_word
from sim.settings import ACTION_IDS, action_named
from strategies.catalogue import POPULATION, Bot, built_in, built_in_names
from strategies.parameters import parse_number

MIXED = "mixed"
NEVER = "never"
BotValue = float | str


@dataclass(frozen=True)
class Entrant:
    """A bot under the label that results and settings use. A plug-in travels with its source."""

    label: str
    name: str
    file: str = ""
    source: str = ""

    @property
    def bot(self) -> Bot:
        if not self.file:
            return built_in(self.name)
        from strategies.plugins.plugin import load_plugin

        return load_plugin(self.source, self.file, self.name)

    @property
    def typed(self) -> str:
        """As it is written after `--bots`."""
        bot = f"{self.file}:{self.name}" if self.file else self.name
        return bot if self.label == self.name else f"{self.label}={bot}"


@dataclass(frozen=True)
class Roster:
    """The list as given. It repeats to fill the table, and turns by one seat with each game."""

    listed: tuple[Entrant, ...]

    @cached_property
    def entrants(self) -> tuple[Entrant, ...]:
        """The different bots that may sit, `mixed` spelt out, in the order in which they are counted."""
        found: dict[str, Entrant] = {}
        for entrant in self.listed:
            is_mixed = entrant.name == MIXED and not entrant.file
            for member in [Entrant(name, name) for name in POPULATION] if is_mixed else [entrant]:
                if found.setdefault(member.label, member) != member:
                    raise InputError(
                        Message(
                            "Two different bots are called “{name}”. Rename one, as in other={bot}.",
                            name=member.label,
                            bot=entrant.typed,
                        )
                    )
        return tuple(found.values())

    @property
    def labels(self) -> list[str]:
        return [entrant.label for entrant in self.entrants]

    @property
    def typed(self) -> str:
        return ",".join(entrant.typed for entrant in self.listed)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with a plug-in's code, not with the place of its file."""
        described = [(entrant.label, entrant.name, entrant.source) for entrant in self.listed]
        return hashlib.sha256(ascii(described).encode()).hexdigest()[:15]

    def as_data(self) -> list[dict[str, str]]:
        return [asdict(entrant) for entrant in self.listed]

    @classmethod
    def from_data(cls, data: list[dict[str, Any]]) -> "Roster":
        return cls(tuple(Entrant(**entrant) for entrant in data))

    def key_of(self, key: str) -> str:
        """The usual spelling of a key such as `bot.hunter.heal_at`."""
        known = [f"bot.{e.label}.{name}" for e in self.entrants for name in (*e.bot.parameters, NEVER)]
        if usual := {name.lower(): name for name in known}.get(key.lower()):
            return usual
        label = key.split(".")[1].lower()
        if label in built_in_names() and label not in self.labels:
            raise InputError(at(key, Message("{bot} is not at this table: add it to --bots.", bot=label)))
        raise InputError(at(Message("Setting"), unknown_word(key, known)))

    def parse_value(self, key: str, given: object) -> BotValue:
        _, label, name = key.split(".")
        if name == NEVER:
            return _parse_never(key, given)
        return parse_number(self.entrants[self.labels.index(label)].bot.parameters[name], key, given)


def settings_of(label: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    prefix = f"bot.{label}."
    return {key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)}


def never_mask(value: str) -> int:
    return sum(1 << kind for kind, name in enumerate(ACTION_IDS) if name in value.split("+"))


def _parse_never(key: str, given: object) -> str:
    kinds = set()
    for word in re.split("[+,]", str(given)):
        if fold(word) not in ("none", "aucun", "aucune", ""):
            if (action := action_named(word)) is None:
                raise InputError(at(key, unknown_word(word, [*ACTION_IDS, "none"])))
            kinds.add(action)
    return "+".join(ACTION_IDS[kind] for kind in sorted(kinds)) or "none"


def parse_roster(given: str | Sequence[str]) -> Roster:
    words = given.split(",") if isinstance(given, str) else given
    roster = Roster(tuple(_parse_entrant(str(word).strip()) for word in words))
    if not roster.listed or max(len(roster.listed), len(roster.entrants)) > MAX_BOTS:
        raise InputError(at("--bots", Message("name 1 to {most} bots.", most=MAX_BOTS)))
    return roster


def _parse_entrant(word: str) -> Entrant:
    label = ""
    if labelled := re.fullmatch(r"(\w{1,40})=(.+)", word):
        label, word = labelled.groups()
    file, _, name = word.rpartition(":")
    if word.lower().endswith(".py"):
        raise InputError(at("--bots", Message("name the function too, as in {file}:my_bot.", file=word)))
    if file:
        from strategies.plugins.source import read_source

        entrant = Entrant(label or name, name, file, read_source(Path(file)))
        entrant.bot  # noqa: B018 - loading it reports its faults before anything is played
        return entrant
    name = name.lower()
    if name not in (MIXED, *built_in_names()):
        raise InputError(at("--bots", unknown_word(word, [MIXED, *built_in_names()])))
    if name == MIXED and label:
        raise InputError(at("--bots", Message("mixed is several bots, and takes no label.")))
    return Entrant(label or name, name)
