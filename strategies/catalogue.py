"""What a bot is to the rest of the program, and where the built-in ones are found."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sim.jit.compiler import address_of
from sim.jit.records import Record
from sim.problems import Message
from sim.state.game import Player
from sim.variant import Variant
from sim.worlds import imagine
from strategies.lookahead.imagination import Imagination, prepare
from strategies.lookahead.planning import Planner, look_ahead, sit_still
from strategies.parameters import Parameter, declared_in
from strategies.sense import Mind, play_sensibly
from strategies.tables import STYLES

SHARED_PARAMETERS = {
    "heal_at": Parameter(2, 0, 99, "Plays a Bandage at this many PV or fewer."),
    "mistakes": Parameter(0.0, 0, 1, "Share of decisions taken at random."),
    "foresight": Parameter(1, 0, 1, "With 0, it sees neither the wins nor the traps that the cards hold."),
}


class Bot:
    """A bot that can take a seat. Subclasses say where its code and its workspace come from."""

    parameters: dict[str, Parameter]
    picks_character = False  # it can answer Decision.CHARACTER
    quick: Mapping[str, float] = {}  # for a slow bot, the small budgets with which it is checked

    def address(self) -> int:
        raise NotImplementedError

    def workspace(self, variant: Variant) -> Record | None:
        raise NotImplementedError

    def entry_points(self) -> list[Any]:
        """The compiled functions that seating it will need, in order, for another core to start on."""
        return []

    def trouble(self, workspace: Any, variant: Variant) -> Message | None:
        """What it did wrong in the games just played, if it can tell."""
        return None

    def imaginations(self, workspace: Any) -> list[Imagination]:
        """The records in which it imagines games. Bots may share one."""
        return []

    def doubts(self, label: str, variant: Variant) -> list[Message]:
        """Why it may play worse in this variant than its user expects."""
        return []

    def seat(
        self, player: Player, variant: Variant, values: Mapping[str, float], shared: Planner | None = None
    ) -> Record | None:
        """Fills in a Player. The caller keeps the workspace alive for as long as that plays.

        The bots of one table may share the memory in which they look ahead.
        """
        player.choose, player.picks_character = self.address(), self.picks_character
        player.params[: len(self.parameters)] = [values.get(n, p.default) for n, p in self.parameters.items()]
        workspace = self.workspace(variant)
        player.workspace = workspace.address if workspace else 0
        return workspace


class BuiltIn(Bot):
    picks_character = True

    def __init__(self, name: str, module: ModuleType) -> None:
        self.function = getattr(module, name)
        self.module = module
        self.parameters = declared_in(vars(module))
        self.quick = getattr(module, "QUICK", {})

    def address(self) -> int:
        return address_of(self.function)

    def entry_points(self) -> list[Any]:
        return [self.function]

    def workspace(self, variant: Variant) -> Record | None:
        return self.module.workspace(variant) if hasattr(self.module, "workspace") else None

    def imaginations(self, workspace: Any) -> list[Imagination]:
        return [workspace.imagination] if hasattr(workspace, "imagination") else []


class Style(BuiltIn):
    """Its function only says what it wants: `play_sensibly` answers for it, and has parameters of its own."""

    def __init__(self, name: str, module: ModuleType) -> None:
        super().__init__(name, module)
        defaults = getattr(module, "DEFAULTS", {})
        for key, shared in SHARED_PARAMETERS.items():
            self.parameters[key] = Parameter(
                defaults.get(key, shared.default), shared.low, shared.high, shared.help
            )

    def address(self) -> int:
        return address_of(play_sensibly)

    def imaginations(self, workspace: Any) -> list[Imagination]:
        return [workspace.kept.imagination] if workspace.planner else []

    def entry_points(self) -> list[Any]:
        return [play_sensibly, self.function, imagine, look_ahead, sit_still]

    def seat(
        self, player: Player, variant: Variant, values: Mapping[str, float], shared: Planner | None = None
    ) -> Record:
        super().seat(player, variant, values)
        values = {name: parameter.default for name, parameter in self.parameters.items()} | dict(values)
        mind = Mind()
        mind.style, mind.fights = address_of(self.function), getattr(self.module, "FIGHTS", False)
        mind.heal_at = int(values["heal_at"])
        if values["foresight"]:
            mind.kept = planner = shared or Planner()
            prepare(planner.imagination)
            planner.style, planner.still = self.address(), address_of(sit_still)
            mind.planner, mind.look_ahead = planner.address, address_of(look_ahead)
        player.workspace, player.mistakes = mind.address, values["mistakes"]
        return mind


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("bots"))]))


@cache
def built_in(name: str) -> BuiltIn:
    return (Style if name in STYLES else BuiltIn)(name, importlib.import_module(f"strategies.bots.{name}"))
