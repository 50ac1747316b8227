"""A .bot file: JSON that says where a bot learnt, and holds its weights. docs/training.md describes it."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from sim.jit.compiler import address_of
from sim.jit.records import Array
from sim.jit.vectors import WIDTH
from sim.problems import InputError, Message, at
from sim.settings import spell
from sim.variant import Variant
from strategies import BOTS_VERSION
from strategies.adviser import ADVISER
from strategies.catalogue import Bot, built_in
from strategies.learning.features import ROWS
from strategies.learning.network import Network, aligned
from strategies.learning.policy import Brain, learnt, prepare

FORMAT = "balloon-rouge bot"
FORMAT_VERSION = 1

_ROW = np.dtype([("number", "<u2"), ("weights", "<f2", WIDTH)])


@dataclass(frozen=True)
class Origin:
    """Where a bot learnt. The same origin gives the same bot."""

    deck: str  # its fingerprint
    settings: dict[str, str]
    among: str
    rivals: str  # their fingerprint
    seed: int
    games: int
    bots_version: int = BOTS_VERSION


def spelt_settings(variant: Variant, of_bots: Mapping[str, object]) -> dict[str, str]:
    settings = {"players": variant.players, "spirit": variant["spirit"], **variant.changes, **of_bots}
    return {key: spell(value) for key, value in sorted(settings.items())}


def bot_text(origin: Origin, weights: Array) -> str:
    used = np.flatnonzero(weights.any(axis=1))
    rows = np.zeros(len(used), _ROW)
    rows["number"], rows["weights"] = used, weights[used]
    packed = rows.tobytes()
    data = {"format": FORMAT, "version": FORMAT_VERSION, "origin": asdict(origin)}
    data |= {"crc32": zlib.crc32(packed), "rows": base64.b64encode(packed).decode()}
    return json.dumps(data, indent=1) + "\n"


class LearntBot(Bot):
    picks_character = True

    def __init__(self, text: str, file: str) -> None:
        self.parameters = {}
        try:
            data = json.loads(text)
            if data["format"] == FORMAT and data["version"] > FORMAT_VERSION:
                raise InputError(at(file, Message("this bot comes from a newer balloon. Upgrade to use it.")))
            self.origin, self._network = _unpack(data)
        except InputError:  # which is a ValueError
            raise
        except (ValueError, TypeError, LookupError, RecursionError):
            raise InputError(
                at(file, Message("this file is damaged, or is not a bot that train wrote."))
            ) from None

    def address(self) -> int:
        return address_of(learnt)

    def entry_points(self) -> list[Any]:
        return [learnt, *built_in(ADVISER).entry_points()]

    def workspace(self, variant: Variant) -> Brain:
        prepare(brain := aligned(Brain), self._network, variant)
        return brain

    def doubts(self, label: str, variant: Variant) -> list[Message]:
        """Why it may play worse here than where it learnt."""
        origin, now = self.origin, spelt_settings(variant, {})
        if origin.bots_version != BOTS_VERSION:
            return [
                Message(
                    "The bot “{bot}” was trained with another version of the bots: train it again.", bot=label
                )
            ]
        if origin.deck != variant.deck.fingerprint:
            return [
                Message(
                    "The bot “{bot}” was trained on another deck, and may play this one badly.", bot=label
                )
            ]
        then = {key: value for key, value in origin.settings.items() if not key.startswith("bot.")}
        if then.get("spirit") == "random":
            now["spirit"] = "random"
        if keys := sorted(key for key in then | now if then.get(key) != now.get(key)):
            return [
                Message("The bot “{bot}” was trained with other settings ({keys}).", bot=label, keys=keys)
            ]
        return []


def _unpack(data: dict[str, Any]) -> tuple[Origin, Network]:
    packed = base64.b64decode(data["rows"], validate=True)
    rows, origin, network = np.frombuffer(packed, _ROW), Origin(**data["origin"]), aligned(Network)
    is_sound = data["crc32"] == zlib.crc32(packed) and np.isfinite(rows["weights"]).all()
    if (data["format"], data["version"]) != (FORMAT, FORMAT_VERSION) or not is_sound:
        raise ValueError
    if not isinstance(origin.settings, dict) or len(rows) > ROWS:
        raise ValueError
    network.rows.data["values"][rows["number"]] = rows["weights"]
    return origin, network


@lru_cache(maxsize=32)
def load_bot(text: str, file: str) -> LearntBot:
    return LearntBot(text, file)
