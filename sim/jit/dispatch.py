"""One compiled function that runs the handler of any member of an enum."""

import inspect
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from sim.jit.compiler import compiled


def dispatcher(words: Iterable[IntEnum], names: dict[str, Any]) -> Any:
    """`(word, *arguments)`, which calls `_<word>` of a module's `names`. All handlers have one signature."""
    handlers = {word: f"_{word.name.lower()}" for word in words}
    *others, last = handlers
    title = type(last).__name__
    if missing := [handler for handler in handlers.values() if handler not in names]:
        raise ImportError(f"{names['__name__']} has no handler {', '.join(missing)} for {title}.")
    first = names[handlers[others[0]]].function
    arguments = ", ".join(inspect.signature(first).parameters)
    source = [
        f"def run_{title}(word, {arguments}):",
        *(f" if word == {int(word)}: return {handlers[word]}({arguments})" for word in others),
        f" return {handlers[last]}({arguments})",
    ]
    exec("\n".join(source), scope := dict(names))
    function = scope[f"run_{title}"]
    function.__annotations__ = {"word": int, **first.__annotations__}
    return compiled(function)
