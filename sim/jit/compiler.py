"""`@compiled`, `@inlined` and `@seldom`: numba functions whose one signature is their type annotations.

Nothing is compiled at import. A function is compiled when other compiled code first names it, or when
Python asks for its address; only the latter are cached, each with all that it calls.
"""

import ctypes
import os
import threading
import types
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import numba
from numba.core import event

from sim.jit.cache import cache_folder, verified
from sim.jit.entry_points import entry_point
from sim.jit.records import Record
from sim.jit.whole_program import APART, COLD, FAILED, PART

Function = TypeVar("Function", bound=Callable[..., Any])

# The tests set this to run everything with bounds checks.
CHECK_BOUNDS = os.environ.get("BALLOON_CHECK_BOUNDS") == "1"

_SCALARS = {int: numba.int64, bool: numba.boolean, float: numba.float64, type(None): numba.void}
_lock = threading.RLock()


@cache
def numba_type(annotation: Any) -> Any:
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return numba.from_dtype(annotation.dtype)
    return _SCALARS.get(annotation)


class Compiled:
    """A function that compiled code can call by name, and Python or the core by address."""

    def __init__(self, function: Any, inline: bool, checked: bool = CHECK_BOUNDS, part: Any = PART) -> None:
        update_wrapper(self, function)
        self.function = function
        self.inline = inline
        self.checked = checked
        self.part = part

    @cached_property
    def with_checks(self) -> "Compiled":
        return self if self.checked else Compiled(self.function, self.inline, True, self.part)

    @property
    def _signature(self) -> Any:
        hints = {name: numba_type(hint) for name, hint in get_type_hints(self.function).items()}
        result = hints.pop("return")
        return result(*hints.values()) if result else tuple(hints.values())

    @property
    def _options(self) -> dict[str, Any]:
        return {"error_model": "numpy", "boundscheck": self.checked, "forceinline": self.inline}

    def _linked(self) -> Any:
        function = self.function
        linked = types.FunctionType(
            function.__code__, link(function.__globals__, self.checked), closure=function.__closure__
        )
        linked.__qualname__ = function.__qualname__
        return linked

    @cached_property
    def _numba_type_(self) -> Any:
        """Numba reads this attribute to type a global, which is the moment to compile."""
        jit = numba.njit([self._signature], **self._options, **self.part)
        self._dispatcher = jit(self._linked())  # numba's type holds it only weakly
        return numba.typeof(self._dispatcher)

    @property
    def _folder(self) -> Path | None:
        folder = cache_folder(self.function.__module__.partition(".")[0], self.checked)
        return folder / self.function.__name__ if folder else None

    @property
    def awaits_caching(self) -> bool:
        """Whether it has still to be compiled, and can then be kept."""
        return "_entry" not in vars(self) and self._folder is not None and not any(self._folder.glob("*/*"))

    @cached_property
    def _entry(self) -> Any:
        if folder := self._folder:
            with suppress(OSError), verified(folder):  # a full disk must not stop a run that needs none
                return entry_point(self._linked(), self._signature, self._options, folder)
        return entry_point(self._linked(), self._signature, self._options, None)

    @property
    def address(self) -> int:
        """Valid in this process only."""
        with _lock:
            return int(self._entry.address)

    @cached_property
    def _from_python(self) -> Any:
        words = [ctypes.c_int64] * self.function.__code__.co_argcount
        return ctypes.CFUNCTYPE(ctypes.c_int64, *words)(self.address)

    def __call__(self, *arguments: Record | int) -> int:
        """Runs it without the GIL. Only for functions of records and ints that return an int."""
        result = self._from_python(*(a.address if isinstance(a, Record) else a for a in arguments))
        if result == FAILED:
            raise RuntimeError(f"{self.function.__name__} met the error printed above, in compiled code")
        return int(result)


def compiled(function: Function) -> Function:
    return cast(Function, Compiled(function, inline=False))


def inlined(function: Function) -> Function:
    """For small functions on the hot path."""
    return cast(Function, Compiled(function, inline=True))


def apart(function: Function) -> Function:
    """For what is long, and common with some decks only. Out of line, it costs the others nothing."""
    return cast(Function, Compiled(function, inline=False, part=APART))


def seldom(function: Function) -> Function:
    """For what its callers mostly skip. It stays out of line, so the way past it is straight and short."""
    return cast(Function, Compiled(function, inline=False, part=COLD))


def address_of(function: Callable[..., Any]) -> int:
    return cast(Compiled, function).address


def link(names: dict[str, Any], checked: bool) -> dict[str, Any]:
    """A module's globals as compiled code should see them."""

    def seen(value: Any) -> Any:
        if isinstance(value, Compiled) and checked:
            return value.with_checks
        if isinstance(value, type) and issubclass(value, IntEnum):
            return _as_constants(value)
        return value

    return {name: seen(value) for name, value in names.items()}


@cache
def _as_constants(enum: type[IntEnum]) -> types.ModuleType:
    """Numba cannot put an enum member and a stored integer in one variable; plain integers mix."""
    constants = types.ModuleType(enum.__name__)
    vars(constants).update({name: int(member) for name, member in enum.__members__.items()})
    return constants


def on_first_compile(announce: Callable[[], None]) -> None:
    """Calls `announce` once, if anything has to be compiled and not just loaded."""

    class Announcer(event.Listener):
        done = False

        def on_start(self, _: object) -> None:
            if not self.done:
                self.done = True
                announce()

        def on_end(self, _: object) -> None:
            """Numba requires both methods."""

    event.register("numba:run_pass", Announcer())
