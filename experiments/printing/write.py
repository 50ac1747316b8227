"""Writes a version's PDF and images, and says what they hold."""

from pathlib import Path

from experiments.files import read_file, replace_file
from experiments.language import _, plural
from experiments.printing.order import PrintOrder, print_order
from experiments.printing.typeset import MAKER, as_images, as_pdf
from experiments.running.progress import Progress
from experiments.scenario import Scenario
from experiments.studies.request import Request
from sim.problems import InputError, Message, Option, at


def print_version(
    request: Request, progress: Progress, since: str | Path | None, images: str | Path | None, overwrite: bool
) -> tuple[PrintOrder, list[Path]]:
    """The request's `out` is the PDF. One that this wrote before is replaced without asking."""
    pdf, written = request.folder, []
    if pdf and pdf.suffix.lower() != ".pdf":
        raise InputError(at(Option("out"), Message("give a name that ends in .pdf.")))
    order = print_order(request.scenario(progress), Scenario.build(since) if since else None)
    if pdf:
        is_ours = pdf.is_file() and MAKER.encode() in read_file(pdf)
        replace_file(pdf, as_pdf(order), overwrite=overwrite or is_ours)
        written.append(pdf)
    for name, picture in as_images(order) if images else ():
        written.append(Path(images or "").expanduser() / name)
        replace_file(written[-1], picture)
    return order, written


def summary(order: PrintOrder, written: list[Path]) -> list[str]:
    copies = sum(order.cards.values())
    lines = [
        plural(
            "{version}: {n} card to cut out.",
            "{version}: {n} cards to cut out.",
            copies,
            version=order.version,
        )
    ]
    if order.since:
        lines += [f"  {face.name} ×{n}" for face, n in order.cards.items()]
    if order.stale:
        lines.append(
            _(
                "Not printed again, since their text is the same, yet they play otherwise: {cards}.",
                cards=order.stale,
            )
        )
    return [*lines, *(_("Written: {file}", file=path) for path in written)]
