"""The entry point: picks the language, runs a command, and turns whatever stops it into one message.

All is imported late, so that Ctrl-C is ours from the first moment.
"""

import gc
import sys

_INTERRUPTED = 130


def console() -> None:
    gc.set_threshold(50_000)  # starting makes many objects and almost no garbage
    try:
        from experiments.cli.interrupts import stopping_on_ctrl_c
        from experiments.cli.streams import guard_streams

        with stopping_on_ctrl_c():
            guard_streams()
            code = main()
    except KeyboardInterrupt:  # before the command began, or again while it was stopping
        code = _INTERRUPTED
    gc.freeze()  # collecting numba's objects on the way out would take a fifth of a short run
    sys.exit(code)


def main(arguments: list[str] | tuple[str, ...] | None = None) -> int:
    from experiments.cli.arguments import language_in
    from experiments.cli.streams import OutputError
    from experiments.cli.terminal import complain
    from experiments.language import _, say, speaking
    from experiments.language.command_line import flag_of
    from sim.problems import InputError, system_reason

    words = list(sys.argv[1:] if arguments is None else arguments)
    with speaking(language_in(words), flag_of):
        try:
            return _run(words or ["--help"])
        except InputError as error:
            complain(*map(say, error.messages))
            return error.exit_code
        except KeyboardInterrupt:
            complain(_("Stopped. With --out, the games played are stored and the same command resumes."))
            return _INTERRUPTED
        except OutputError as lost:
            if not lost.reader_left:
                complain(_("The answer cannot be written out ({reason}).", reason=system_reason(lost.error)))
            return 1
        except OSError as error:
            if not error.errno:
                raise
            place = error.filename or "balloon"
            complain(_("{place}: {problem}", place=place, problem=system_reason(error)) + ".")
            return 1


def _run(words: list[str]) -> int:
    import typer

    from experiments.cli.arguments import tidied, usage_problem
    from experiments.cli.commands import app  # only now, since help texts are translated on import
    from experiments.cli.help import help_text
    from sim.problems import InputError

    group = typer.main.get_command(app)
    words = tidied(group, words)
    if words[-1] == "--help" and len(words) <= 2:
        print(help_text(group, *words[:-1]))
        return 0
    try:
        with group.make_context("balloon", words) as context:
            return group.invoke(context) or 0
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        raise InputError(usage_problem(error)) from None
