"""`balloon calibrate`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, argument, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def calibrate(
    shared: Shared,
    file: Annotated[
        str, argument("FILE", _("A workbook with a Parties sheet, or a CSV of the same columns."))
    ],
) -> None:
    from experiments.studies.calibrate.calibrate import calibrating

    answer(calibrating(shared.request(), TerminalProgress(), file), shared.out, shared.as_json)
