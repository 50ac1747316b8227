"""One compiled function that runs the handler of any member of an enum."""

import inspect
from enum import IntEnum
from typing import Any

from sim.jit.compiler import compiled


def dispatcher(words: type[IntEnum], names: dict[str, Any]) -> Any:
    """`(word, *arguments)`, which calls `_<word>` of a module's `names`. All handlers have one signature."""
    handlers = [f"_{word.name.lower()}" for word in words]
    if missing := [handler for handler in handlers if handler not in names]:
        raise ImportError(f"{names['__name__']} has no handler {', '.join(missing)} for {words.__name__}.")
    first = names[handlers[0]].function
    arguments = ", ".join(inspect.signature(first).parameters)
    branches = [f" if word == {n}: return {handler}({arguments})" for n, handler in enumerate(handlers[:-1])]
    source = [
        f"def run_{words.__name__}(word, {arguments}):",
        *branches,
        f" return {handlers[-1]}({arguments})",
    ]
    exec("\n".join(source), scope := dict(names))
    function = scope[f"run_{words.__name__}"]
    function.__annotations__ = {"word": int, **first.__annotations__}
    return compiled(function)
