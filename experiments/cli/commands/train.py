"""`balloon train`."""

from dataclasses import replace
from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, flag, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def train(
    shared: Shared,
    force: Annotated[bool, flag("--force", _("Replace the file if it exists."))] = False,
) -> None:
    from experiments.studies.train.train import bot_file, training

    shared = replace(shared, out=None) if (file := bot_file(shared.out)) else shared
    answer(training(shared.request(), TerminalProgress(), file, force), shared.out, shared.as_json)
