"""`bots`: who sits at the table, and the settings `bot.<name>.<parameter>`."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sim.cards.model import Deck
from sim.limits import MAX_BOTS
from sim.problems import InputError, Message, Option, at, fold, nearest, unknown_word
from sim.settings import action_named
from strategies.catalogue import Bot, built_in, built_in_names
from strategies.parameters import Parameter, parse_number
from strategies.tables import (
    EXPERTS,
    FRENCH_NAMES,
    STYLES,
    TABLES,
    english_name,
    table_parameters,
    weights_of,
)

NEVER = "never"
LEARNT_SUFFIX = ".bot"
BotValue = float | str


@dataclass(frozen=True)
class Entrant:
    """A bot under the label that results and settings use. One from a file travels with its text."""

    label: str
    name: str
    file: str = ""
    source: str = ""

    @property
    def is_learnt(self) -> bool:
        return self.file.lower().endswith(LEARNT_SUFFIX)

    @property
    def is_plug_in(self) -> bool:
        return bool(self.file) and not self.is_learnt

    @property
    def is_table(self) -> bool:
        return self.name in TABLES and not self.file

    @property
    def is_expert(self) -> bool:
        return self.name == EXPERTS and not self.file

    @property
    def bot(self) -> Bot:
        if self.is_expert:
            from strategies.learning.experts import Experts

            return Experts()
        if not self.file:
            return built_in(self.name)
        if self.is_learnt:
            from strategies.learning.bot_file import load_bot

            return load_bot(self.source, self.file)
        from strategies.plugins.plugin import load_plugin

        return load_plugin(self.source, self.file, self.name)

    @property
    def typed(self) -> str:
        """As it is written after `bots`."""
        bot = self.file if self.is_learnt else f"{self.file}:{self.name}" if self.file else self.name
        return bot if self.label == self.name else f"{self.label}={bot}"


class StoredPlugIn(Entrant):
    """A plug-in as a stored run holds it. Anyone may have made that run, so its code is never loaded."""

    @property
    def bot(self) -> Bot:
        return _Unloaded(self.typed)


class _Unloaded(Bot):
    def __init__(self, typed: str) -> None:
        self.parameters, self._typed = {}, typed

    def address(self) -> int:
        problem = Message(
            "a stored run's code is never run. If you trust this bot, name its file with {@bots}, as it "
            "was then. The report keeps a copy in the folder plug-ins."
        )
        raise InputError(at(self._typed[:200], problem))


@dataclass(frozen=True)
class Roster:
    """The list as given. It repeats to fill the table, and turns by one seat with each game."""

    listed: tuple[Entrant, ...]

    @cached_property
    def entrants(self) -> tuple[Entrant, ...]:
        """The different bots that may sit, named tables spelt out, in the order in which they are counted."""
        found: dict[str, Entrant] = {}
        for entrant in self.listed:
            for member in [Entrant(name, name) for name in STYLES] if entrant.is_table else [entrant]:
                if found.setdefault(member.label, member) != member or member.label in self.tables:
                    raise InputError(
                        Message(
                            "Two different bots are called “{name}”. Rename one, as in other={bot}.",
                            name=member.label,
                            bot=entrant.typed,
                        )
                    )
        return tuple(found.values())

    @property
    def tables(self) -> list[str]:
        """The named tables in the list."""
        return list(dict.fromkeys(entrant.name for entrant in self.listed if entrant.is_table))

    @property
    def defaults(self) -> dict[str, BotValue]:
        """Every setting of these bots and tables, with its default."""
        owners = [*self.tables, *self.labels]
        found = {f"bot.{o}.{name}": p.default for o in owners for name, p in self._parameters(o).items()}
        return found | {f"bot.{label}.{NEVER}": "none" for label in self.labels}

    def _parameters(self, owner: str) -> dict[str, Parameter]:
        if owner in self.tables:
            return table_parameters(owner)
        return self.entrants[self.labels.index(owner)].bot.parameters

    def problems(self, settings: Mapping[str, Any]) -> list[Message]:
        """Why nobody could be seated with these settings; empty if all is well."""
        return [
            Message("Every style of {table} has a weight of 0: leave at least one in.", table=table)
            for table in self.tables
            if not any(weights_of(table, settings_of(table, settings)).values())
        ]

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
        kinds = [StoredPlugIn if Entrant(**entrant).is_plug_in else Entrant for entrant in data]
        return cls(tuple(kind(**entrant) for kind, entrant in zip(kinds, data, strict=True)))

    def with_code_of(self, named: "Roster") -> "Roster":
        """Each stored plug-in gives way to the one of `named` whose file has the very same text."""
        files = {entrant.source: entrant.file for entrant in named.listed if entrant.is_plug_in}
        return Roster(
            tuple(
                Entrant(e.label, e.name, files[e.source], e.source) if e.source in files else e
                for e in self.listed
            )
        )

    def key_of(self, key: str) -> str:
        """The usual spelling of a key such as `bot.hunter.heal_at`."""
        known = {name.lower(): name for name in self.defaults}
        english = ".".join(map(english_name, key.split(".")))
        if usual := known.get(key.lower()) or known.get(english):
            return usual
        label = english.split(".")[1]
        if label in known_names() and label not in (*self.tables, *self.labels):
            raise InputError(at(key, Message("{bot} is not at this table: add it to {@bots}.", bot=label)))
        raise InputError(at(Message("Setting"), unknown_word(key, known.values())))

    def parse_value(self, key: str, given: object, deck: Deck) -> BotValue:
        _, label, name = key.split(".")
        if name == NEVER:
            return _parse_never(key, given, deck)
        return parse_number(self._parameters(label)[name], key, given)


def known_names() -> list[str]:
    return [*TABLES, EXPERTS, *built_in_names()]


def settings_of(label: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    prefix = f"bot.{label}."
    return {key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)}


def never_mask(value: str, deck: Deck) -> int:
    return sum(1 << kind for kind, name in enumerate(deck.action_ids) if name in value.split("+"))


def _parse_never(key: str, given: object, deck: Deck) -> str:
    ids, named = deck.action_ids, set()
    for word in re.split("[+,]", str(given)):
        if fold(word) not in ("none", "aucun", "aucune", ""):
            name = fold(word) if (action := action_named(word)) is None else ids[action]
            if name not in ids:
                raise InputError(at(key, unknown_word(word, [*ids, "none"])))
            named.add(name)
    return "+".join(name for name in ids if name in named) or "none"


def parse_roster(given: str | Sequence[str]) -> Roster:
    words = given
    if isinstance(given, str):  # a file's name may hold any sign but a comma
        words = re.split("," if "." in given else r"[,;+]| et ", given)
    roster = Roster(tuple(_parse_entrant(str(word).strip()) for word in words))
    if not roster.listed or max(len(roster.listed), len(roster.entrants)) > MAX_BOTS:
        raise InputError(at(Option("bots"), Message("name 1 to {most} bots.", most=MAX_BOTS)))
    return roster


def learnt_label(file: Path) -> str:
    """Its name, less what would cut a setting's key or a list of bots."""
    return re.sub("[.,+=]", "_", file.stem[:40])


def _parse_entrant(word: str) -> Entrant:
    label = ""
    if labelled := re.fullmatch(r"(\w{1,40})=(.+)", word):
        label, word = labelled.groups()
    file, _, name = word.rpartition(":")
    if word.lower().endswith(".py"):
        raise InputError(
            at(Option("bots"), Message("name the function too, as in {file}:my_bot.", file=word))
        )
    if word.lower().endswith(LEARNT_SUFFIX):
        file, name = word, learnt_label(Path(word))
    if file:
        from strategies.plugins.source import read_source

        entrant = Entrant(label or name, name, file, read_source(Path(file)))
        entrant.bot  # noqa: B018 - loading it reports its faults before anything is played
        return entrant
    name = english_name(name)
    if name not in known_names():
        slip = nearest(word, (french for names in FRENCH_NAMES.values() for french in names))
        known = known_names()
        raise InputError(at(Option("bots"), unknown_word(word, [*known, slip] if slip else known)))
    if name in TABLES and label:
        raise InputError(
            at(Option("bots"), Message("{table} is several bots, and takes no label.", table=name))
        )
    return Entrant(label or name, name)
