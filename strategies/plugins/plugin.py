"""A user's function as a Bot, with every way in which it can go wrong turned into a plain message."""

import ast
import re
import sys
import threading
import traceback
import warnings
from functools import cache
from types import FrameType
from typing import Any

import numba

from sim.compile.deck import load_rules
from sim.jit.compiler import link, numba_type
from sim.limits import BOT_PARAMETERS
from sim.problems import InputError, Message, at, nearest, unknown_word
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.state.rules import Rules
from sim.state.table import Table
from sim.variant import Variant
from strategies import api
from strategies.catalogue import Bot
from strategies.parameters import declared_in
from strategies.plugins.fence import MAX_STEPS, Enclosure, Watch, fenced, tick
from strategies.plugins.source import TICK, first_use, functions_of, line_of, parse, watched_functions
from strategies.plugins.view import RULES_FIELDS, SEAT_FIELDS, TABLE_FIELDS

_MAX_LOADING_STEPS = 3_000_000
_lock = threading.RLock()


class Plugin(Bot):
    def __init__(self, source: str, file: str, name: str) -> None:
        self.file = file
        tree = parse(source, file)
        functions = functions_of(tree)
        if name not in functions:
            raise InputError(
                at(file, unknown_word(name, functions) if functions else Message("it defines no function."))
            )
        self._definition = line_of(file, functions[name].lineno)
        arguments = functions[name].args
        if len(arguments.posonlyargs + arguments.args) != 2 or arguments.kwonlyargs:
            raise InputError(at(self._definition, Message("a bot takes two arguments: table and me.")))
        self.picks_character = any(
            getattr(node, "attr", "") == Decision.CHARACTER.name for node in ast.walk(tree)
        )
        names = self._run_top_level(tree)
        self.parameters = declared_in(names)
        if len(self.parameters) > BOT_PARAMETERS or "never" in self.parameters:
            raise InputError(
                at(
                    file,
                    Message("a bot has at most {most} parameters, none called never.", most=BOT_PARAMETERS),
                )
            )
        if len(set(self.parameters.values())) < len(self.parameters):
            raise InputError(at(file, Message("one Parameter has two names: declare each on its own line.")))
        names = link(names, checked=True) | {TICK: tick}
        exec(compile(watched_functions(tree), file, "exec", dont_inherit=True), names)
        names |= {function: numba.njit(boundscheck=True)(names[function]) for function in functions}
        self._choose = self._compile(names[name], tree)
        self._fenced = fenced(self._choose)

    def _run_top_level(self, tree: ast.Module) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": "balloon_plugin"}
        steps = 0

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal steps
            steps += 1
            if steps > _MAX_LOADING_STEPS:
                raise TimeoutError
            return trace if frame.f_code.co_filename == self.file else None

        usual = sys.gettrace()
        sys.settrace(trace)
        try:
            exec(compile(tree, self.file, "exec", dont_inherit=True), names)
        except (Exception, SystemExit) as error:
            lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == self.file]
            raise InputError(at(line_of(self.file, lines[-1] if lines else 1), _failure(error))) from None
        finally:
            sys.settrace(usual)
        return names

    def _compile(self, function: Any, tree: ast.Module) -> Any:
        view = (numba_type(Watch), numba_type(Table), numba_type(Seat))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                function.compile(view)
        except Exception as error:
            raise InputError(self._explain(error, tree)) from None
        returned = function.nopython_signatures[0].return_type
        if not isinstance(getattr(returned, "type", returned), numba.types.Integer | numba.types.Boolean):
            problem = Message(
                "a bot must return a whole number, and this returns {kind}.", kind=str(returned)[:40]
            )
            raise InputError(at(self._definition, problem))
        return numba.njit(numba.int64(*view))(lambda watch, table, me: function(watch, table, me))

    def _explain(self, error: Exception, tree: ast.Module) -> Message:
        """Numba's report runs to pages and spells out whole records: keep the cause and the line."""
        report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
        if missing := re.search(r"^'(\w+)'$|NameError: name '(\w+)'", report):  # these two come with no line
            word = missing[1] or missing[2]
            problem = Message("it does not compile: {reason}", reason=_unknown(word, bool(missing[1])))
            return at(line_of(self.file, first_use(tree, word)), problem)
        line = re.search(rf"{re.escape(self.file.rsplit('/')[-1])}(?:\", line | \()(\d+)", report)
        causes = [
            text.strip() for text in report.splitlines() if text.strip() and not text.startswith("Failed in")
        ]
        cause = re.sub(
            r"(?:unaligned array\()?Record\(.*", "…", causes[0] if causes else type(error).__name__
        )
        place = line_of(self.file, int(line[1])) if line else self._definition
        return at(place, Message("it does not compile: {reason}", reason=cause[:200]))

    def address(self) -> int:
        return int(self._fenced.address)

    def workspace(self, variant: Variant) -> Enclosure:
        enclosure = Enclosure()
        load_rules(enclosure.table.rules, variant)
        enclosure.watch.kinds = len(variant.actions)
        return enclosure

    def trouble(self, workspace: Enclosure, variant: Variant) -> Message | None:
        if workspace.failed:
            error: Exception = TimeoutError()
            try:  # the same call again, this time from Python, which gets to see the exception
                self._choose(workspace.watch.data[()], workspace.table.data[()], workspace.me.data[()])
            except Exception as raised:
                error = error if workspace.watch.steps > MAX_STEPS else raised
            return at(line_of(self.file, workspace.watch.line), _failure(error))
        rules = Rules()
        load_rules(rules, variant)
        rules.gist = workspace.table.rules.gist
        if workspace.wrote or rules.data.tobytes() != workspace.table.rules.data.tobytes():
            return Message("it wrote to its view; a bot may write only to me.memory.")
        return None


def _unknown(word: str, is_field: bool) -> Message:
    fields = {"me": SEAT_FIELDS, "table": TABLE_FIELDS, "table.rules": RULES_FIELDS}
    if is_field:
        paths = {name: f"{owner}.{name}" for owner, names in reversed(fields.items()) for name in names}
        if guess := nearest(word, paths):
            return Message("“{word}” is unknown. Did you mean “{guess}”?", word=word, guess=paths[guess])
        return Message("{field} is not a field that a bot may read: docs/plug-ins.md lists them.", field=word)
    if word in api.__all__:
        return Message("import {name} from strategies.api.", name=word)
    return Message("“{word}” is not defined.", word=word)


def _failure(error: BaseException) -> Message:
    if isinstance(error, TimeoutError):
        return Message(
            "it never returns (stopped after millions of steps; the limit for a decision is {most}).",
            most=MAX_STEPS,
        )
    if isinstance(error, TypeError) and "got None" in str(error):
        return Message("it returned nothing, where it must return an option.")
    return Message("it raised {error}: {reason}", error=type(error).__name__, reason=str(error)[:200])


@cache  # never evicted: running games hold the addresses
def _load(source: str, file: str, name: str) -> Plugin:
    return Plugin(source, file, name)


REFUSED = threading.Event()  # set for good by a process that opens files which may come from anyone


def load_plugin(source: str, file: str, name: str) -> Plugin:
    if REFUSED.is_set():
        raise InputError(Message("Plug-in bots are code, and are not run here. Use the command line."))
    with _lock:
        return _load(source, file, name)
