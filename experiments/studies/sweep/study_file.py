"""A study as a TOML file: the options of `sweep`, written down."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from experiments.decks.typed_settings import is_several
from experiments.language.typed import KEYS, OPTIONS, VALUES
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.axes import keys_of, with_players
from experiments.studies.sweep.toml_file import read_toml
from sim.problems import InputError, Message, Option, at, given_twice, unknown_word
from strategies.roster import LEARNT_SUFFIX

READY = Path(__file__).with_name("ready")

_WHOLE, _NUMBER = (int, str), (int, float, str)
_KINDS: dict[str, type | tuple[type, ...]] = {
    "vary": dict,
    "set": dict,
    "players": (int, str, list),
    "spirit": str,
    "deck": str,
    "bots": (str, list),
    "seed": _WHOLE,
    "games": _WHOLE,
    "precision": _NUMBER,
    "hours": _NUMBER,
    "design": str,
    "samples": _WHOLE,
    "keep_size": bool,
    "target": (list, str),
}


@dataclass(frozen=True)
class StudyFile:
    """What is given beside a study overrides it."""

    vary: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    design: str | None = None
    samples: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    targets: tuple[str, ...] = ()

    def options_besides(self, given: Collection[str]) -> dict[str, Any]:
        """A time or a precision replaces the file's games, which would cap it; games replace its time."""
        replaced = set(given)
        if "hours" in given or "precision" in given:
            replaced.add("games")
        if "games" in given:
            replaced.add("hours")
        return _without_code({name: value for name, value in self.options.items() if name not in replaced})

    def vary_with(self, base: Scenario, vary: Mapping[str, Any], fixed: Mapping[str, Any]) -> dict[str, Any]:
        taken = {key for given in (*vary.items(), *fixed.items()) for key in keys_of(base, *given)}
        own = {key: values for name, values in self.vary.items() for key in keys_of(base, name, values)}
        return _without_code({key: values for key, values in own.items() if key not in taken}) | dict(vary)


def _without_code(options: dict[str, Any]) -> dict[str, Any]:
    """A study may have come from anyone. Code runs only from a file that the command itself names."""
    for bot in re.split("[+,]", ",".join(_listed(options.get("bots", "")))):
        if ":" in bot and not bot.strip().lower().endswith(LEARNT_SUFFIX):
            problem = Message(
                "a study file cannot name a plug-in. If you trust it, name it with {@bots} or {@vary}."
            )
            raise InputError(at(bot[-200:], problem))
    return options


def ready_studies() -> list[str]:
    return sorted(path.stem for path in READY.glob("*.toml"))


def read_study(name: str) -> StudyFile:
    """The options in a file, or in the ready study of that name. Paths in it start from its folder."""
    path = Path(name).expanduser()
    if not path.is_file():
        if not (ready := VALUES.find(name.removesuffix(".toml"), ready_studies())):
            problem = Message(
                "no such file, nor a ready study: {hint}", hint=unknown_word(name, ready_studies())
            )
            raise InputError(at(Option("study"), problem))
        path = READY / f"{ready}.toml"
    options = _once(path, ((_option_named(key), value) for key, value in read_toml(path).items()))
    errors = [at(path.name, fault) for key, value in options.items() if (fault := _problem(key, value))]
    if errors:
        raise InputError(*errors)
    vary = _once(path, _flatten(options.pop("vary", {})))
    if isinstance(players := options.get("players"), list) or is_several(players):
        vary = with_players(vary, options.pop("players"))
    cases = [(key, options.pop(key)) for key in CASE_KEYS if key in options]
    settings = _once(path, [*_flatten(options.pop("set", {})), *cases])
    moved = [(key, settings.pop(key)) for key in ("deck", "bots", "seed") if key in settings]
    options = _once(path, [*options.items(), *moved])
    for key in vary.keys() & {"deck", "bots"}:
        vary[key] = [_beside(path, key, word) for word in _listed(vary[key])]
    for key in options.keys() & {"deck", "bots"}:
        words = [options[key]] if key == "deck" else _listed(options[key])
        options[key] = ",".join(_beside(path, key, word) for word in words)
    design, samples = options.pop("design", None), options.pop("samples", None)
    targets = tuple(map(str, [given] if isinstance(given := options.pop("target", ()), str) else given))
    return StudyFile(vary, settings, design, samples, options, targets)


def _option_named(key: str) -> str:
    return OPTIONS.english(key.strip()).lower().replace("-", "_")


def _problem(key: str, value: Any) -> Message | None:
    if key not in _KINDS:
        return unknown_word(key, _KINDS)
    if key in ("deck", "bots") and not value:
        return at(key, Message("no value is given."))
    if not isinstance(value, _KINDS[key]) or isinstance(value, bool) != (_KINDS[key] is bool):
        return at(key, Message("“{given}” is not the kind of value that this takes.", given=str(value)[:40]))
    return None


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `actions.tir = 9` as a table within a table."""
    for key, value in table.items():
        name = prefix + key.strip().lower()
        yield from _flatten(value, f"{name}.") if isinstance(value, dict) else [(KEYS.english(name), value)]


def _once(path: Path, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise InputError(at(path.name, given_twice(key)))
        found[key] = value
    return found


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else str(value).split(",")


def _beside(study: Path, key: str, given: Any) -> str:
    """A deck, or a table of bots, with its files found from the study's folder."""
    if key == "deck":
        return str(study.parent / Path(str(given).strip()).expanduser())

    def located(word: str) -> str:
        label, equals, bot = word.strip().rpartition("=")
        return f"{label}{equals}{study.parent / bot if '.' in bot else bot}"

    return ",".join(map(located, given if isinstance(given, list) else re.split("[+,]", str(given))))
