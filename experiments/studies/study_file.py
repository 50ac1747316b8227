"""A study as a TOML file: the options of `sweep`, written down."""

import tomllib
from pathlib import Path
from typing import Any

from sim.problems import InputError, Message, at, unknown_word
from strategies.plugins.source import decode_text

READY = Path(__file__).with_name("ready")
MAX_BYTES = 1_000_000

_NUMBER = (int, float)
_KINDS: dict[str, type | tuple[type, ...]] = {
    "vary": dict,
    "set": dict,
    "players": int,
    "spirit": str,
    "deck": str,
    "bots": (str, list),
    "seed": int,
    "games": int,
    "precision": _NUMBER,
    "hours": _NUMBER,
    "design": str,
    "samples": int,
    "keep_size": bool,
}


def ready_studies() -> list[str]:
    return sorted(path.stem for path in READY.glob("*.toml"))


def read_study(name: str) -> dict[str, Any]:
    """The options in a file, or in the ready study of that name. Paths in it start from its folder."""
    path = Path(name).expanduser()
    if not path.is_file():
        if name.removesuffix(".toml") not in ready_studies():
            problem = Message(
                "no such file, nor a ready study: {hint}", hint=unknown_word(name, ready_studies())
            )
            raise InputError(at("--study", problem))
        path = READY / f"{name.removesuffix('.toml')}.toml"
    options = {key.strip().lower().replace("-", "_"): value for key, value in _parse(path).items()}
    errors = [at(path.name, problem) for key, value in options.items() if (problem := _problem(key, value))]
    if errors:
        raise InputError(*errors)
    vary, settings = _flatten(options.get("vary", {})), _flatten(options.get("set", {}))
    for holder in (options, settings, vary):
        for key in holder.keys() & {"deck", "bots"}:
            holder[key] = _beside(path, key, holder[key])
    return options | {"vary": vary, "set": settings}


def _parse(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(at(path.name, Message("a study file is at most {most} bytes.", most=MAX_BYTES)))
        return tomllib.loads(decode_text(path.read_bytes()).replace("\u00a0", " "))
    except OSError as error:
        raise InputError(at(path, Message("cannot be read ({reason}).", reason=error.strerror))) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problem = Message(
            'this is not valid TOML: {reason}. Ranges and words go in straight quotes: "9..15".',
            reason=str(error),
        )
        raise InputError(at(path.name, problem)) from None


def _problem(key: str, value: Any) -> Message | None:
    if key not in _KINDS:
        return unknown_word(key, _KINDS)
    if not isinstance(value, _KINDS[key]) or isinstance(value, bool) != (_KINDS[key] is bool):
        return at(key, Message("“{given}” is not the kind of value that this takes.", given=str(value)[:40]))
    return None


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """TOML reads `actions.tir = 9` as a table within a table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def _beside(study: Path, key: str, value: Any) -> str:
    def located(word: str) -> str:
        if key == "deck":
            return str(study.parent / Path(word).expanduser())
        label, equals, bot = word.rpartition("=")
        return f"{label}{equals}{study.parent / bot}" if ":" in bot else word

    words = value if isinstance(value, list) else str(value).split(",")
    return ",".join(located(str(word).strip()) for word in words)
