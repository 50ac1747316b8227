"""Reads a plug-in's file, refuses what could not be repeated from a seed, and adds a watchdog to its code.

This guards against mistakes, not malice: a plug-in is Python, and runs with its user's rights.
"""

import ast
import graphlib
from pathlib import Path

from sim.problems import InputError, Message, at, unreadable
from sim.text import as_text
from strategies.plugins.view import BY_ACTION, PRIVATE_FIELDS

MAX_BYTES = 1_000_000
WATCH = "balloon_watch"
TICK = "balloon_tick"

_MODULES = ("strategies.api", "math", "numpy", "typing", "__future__")
_RANDOM_MODULES = ("random", "secrets", "numpy.random")
_UNSET_MEMORY = ("empty", "empty_like")


def read_source(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(unreadable(path, error)) from None
    if len(raw) > MAX_BYTES:
        raise InputError(at(path, Message("a bot's file is at most {most} bytes.", most=MAX_BYTES)))
    return as_text(raw, path)


def line_of(file: str, line: int | None) -> Message:
    return Message("{file}, line {line}", file=file, line=str(line or 1))


def parse(source: str, file: str) -> ast.Module:
    try:
        tree = ast.parse(source, file)
    except (SyntaxError, ValueError) as error:
        problem = Message("this is not valid Python: {reason}.", reason=getattr(error, "msg", str(error)))
        raise InputError(at(line_of(file, getattr(error, "lineno", 1)), problem)) from None
    refusals = [(getattr(node, "lineno", 1), why) for node in ast.walk(tree) if (why := _refusal(node))]
    if refusals:
        raise InputError(*(at(line_of(file, line), problem) for line, problem in refusals))
    _refuse_recursion(tree, file)
    return tree


def _refusal(node: ast.AST) -> Message | None:
    names: list[str] = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    word = node.attr if isinstance(node, ast.Attribute) else ""
    if word == "random" or any(_is_within(name, _RANDOM_MODULES) for name in names):
        return Message("a bot must use its own random stream: random_option, random_below or chance.")
    if word in _UNSET_MEMORY or any(name.rpartition(".")[2] in _UNSET_MEMORY for name in names):
        return Message("an empty array holds whatever was in memory, which no seed repeats: use zeros.")
    if word in PRIVATE_FIELDS:
        return Message("{field} is not a field that a bot may read: docs/plug-ins.md lists them.", field=word)
    if "numpy.*" in names or not all(_is_within(name, _MODULES) for name in names):
        return Message(
            "a bot may import only strategies.api, math and numpy, by name. It is compiled for you."
        )
    return None


def _is_within(name: str, modules: tuple[str, ...]) -> bool:
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


def functions_of(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def first_use(tree: ast.Module, word: str) -> int | None:
    """The first line that has this name or attribute."""
    named = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute)]
    return min(
        (n.lineno for n in named if word == (n.id if isinstance(n, ast.Name) else n.attr)), default=None
    )


def _refuse_recursion(tree: ast.Module, file: str) -> None:
    """Compiled code that recurses without end crashes the whole program."""
    functions = functions_of(tree)
    calls = {
        name: {_callee(node) for node in ast.walk(function)} & functions.keys()
        for name, function in functions.items()
    }
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        name = error.args[1][0]
        problem = Message("{function} calls itself, and might never return: use a loop.", function=name)
        raise InputError(at(line_of(file, functions[name].lineno), problem)) from None


def _callee(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


class _KindsOfTheDeck(ast.NodeTransformer):
    """An array by Action has room for more kinds than a deck uses. A bot is shown only the deck's."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr not in BY_ACTION or not isinstance(node.ctx, ast.Load):
            return node
        cut = ast.parse(f"_[{':, ' * (node.attr == 'known')}:{WATCH}.kinds]", mode="eval").body
        assert isinstance(cut, ast.Subscript)
        for part in ast.walk(cut):
            ast.copy_location(part, node)
        cut.value = node
        return cut


class _Watchdog(ast.NodeTransformer):
    """Before every statement and comprehension item: note the line and spend one step."""

    def __init__(self, functions: set[str]) -> None:
        self.functions = functions

    def _tick(self, node: ast.stmt | ast.expr) -> ast.expr:
        tick = ast.parse(f"{TICK}({WATCH}, {node.lineno})", mode="eval").body
        for part in ast.walk(tick):
            ast.copy_location(part, node)
        return tick

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, self._tick(node.iter))
        if isinstance(node, ast.Call) and _callee(node) in self.functions:
            node.args.insert(0, ast.Name(WATCH, ast.Load()))
        for block in ("body", "orelse", "finalbody"):
            statements = getattr(node, block, None)
            if isinstance(statements, list):
                ticks = [ast.copy_location(ast.Expr(self._tick(s)), s) for s in statements]
                setattr(node, block, [line for pair in zip(ticks, statements, strict=True) for line in pair])
        return node


def watched_functions(tree: ast.Module) -> ast.Module:
    """The file's functions alone, each taking the watchdog as a new first argument. Changes `tree`."""
    functions = functions_of(tree)
    for function in functions.values():
        function.body = [_KindsOfTheDeck().visit(statement) for statement in function.body]
        _Watchdog(set(functions)).visit(function)
        function.args.posonlyargs.insert(0, ast.arg(WATCH))
        function.decorator_list = []
    return ast.fix_missing_locations(ast.Module(list(functions.values()), []))
