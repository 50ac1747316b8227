"""The entry point: picks the language, runs a command, and turns whatever stops it into one message."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from experiments.cli.arguments import language_in, tidied, usage_problem
from experiments.cli.terminal import complain
from experiments.language import _, say, speaking
from sim.problems import InputError


def console() -> NoReturn:
    code = main()
    gc.freeze()  # collecting numba's objects on the way out would take a fifth of a short run
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot hold every letter
    with speaking(language_in(words)):
        try:
            return _run(words or ["--help"])
        except InputError as error:
            complain(*map(say, error.messages))
            return error.exit_code
        except (KeyboardInterrupt, typer.Abort):
            complain(_("Stopped. With --out, the games played are stored and the same command resumes."))
            return 130
        except BrokenPipeError:  # as after `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1


def _run(words: list[str]) -> int:
    from experiments.cli.commands import app  # only now, since help texts are translated on import

    group = typer.main.get_command(app)
    try:
        with group.make_context("balloon", tidied(group, words)) as context:
            return group.invoke(context) or 0
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        raise InputError(usage_problem(error)) from None
