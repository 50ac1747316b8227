"""Running `balloon` in tests: in this process where that will do, else as a real one."""

import contextlib
import io
import json
import subprocess
import sys
from typing import NamedTuple

from experiments.cli.main import main

BALLOON = [sys.executable, "-m", "experiments"]


class Done(NamedTuple):
    code: int
    out: str
    err: str


def balloon(*words):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(word) for word in words])
    return Done(code, out.getvalue(), err.getvalue())


def answer(*words):
    """The JSON of a command that must succeed."""
    done = balloon(*words, "--json")
    assert done.code == 0, done.err
    return json.loads(done.out)


def refusal(*words):
    """The message of a command that must be refused as bad input."""
    done = balloon(*words)
    assert (done.code, done.out) == (2, ""), done
    return done.err


def start(*words, **options):
    command = [*BALLOON, *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
