"""What a bot is to the rest of the program, and where the built-in ones are found."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

from sim.jit.compiler import address_of
from sim.jit.records import Record
from sim.problems import Message
from sim.state.game import Player
from sim.variant import Variant
from strategies import bots
from strategies.parameters import Parameter, declared_in

# `mixed`: each seat draws one of these for each game, all as likely.
POPULATION = ("hunter", "vulture", "gunslinger", "survivor", "casual", "adaptive")


class Bot:
    """A bot that can take a seat. Subclasses say where its code and its workspace come from."""

    parameters: dict[str, Parameter]
    quick: Mapping[str, float] = {}  # for a slow bot, the small budgets with which it is checked

    def address(self) -> int:
        raise NotImplementedError

    def workspace(self, variant: Variant) -> Record | None:
        raise NotImplementedError

    def trouble(self, workspace: Any, variant: Variant) -> Message | None:
        """What it did wrong in the games just played, if it can tell."""
        return None

    def seat(self, player: Player, variant: Variant, values: Mapping[str, float]) -> Record | None:
        """Fills in a Player. The caller keeps the workspace alive for as long as that plays."""
        player.choose = self.address()
        player.params[: len(self.parameters)] = [values.get(n, p.default) for n, p in self.parameters.items()]
        workspace = self.workspace(variant)
        player.workspace = workspace.address if workspace else 0
        return workspace


class BuiltIn(Bot):
    def __init__(self, name: str, module: ModuleType) -> None:
        self.function = getattr(module, name)
        self.module = module
        self.parameters = declared_in(vars(module))
        self.quick = getattr(module, "QUICK", {})

    def address(self) -> int:
        return address_of(self.function)

    def workspace(self, variant: Variant) -> Record | None:
        return self.module.workspace(variant) if hasattr(self.module, "workspace") else None


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(bots.__path__))


@cache
def built_in(name: str) -> BuiltIn:
    return BuiltIn(name, importlib.import_module(f"{bots.__name__}.{name}"))
