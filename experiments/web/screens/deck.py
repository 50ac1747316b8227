"""The spreadsheet that the page follows: which one, and what is odd in it."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.decks.check import check_deck
from experiments.decks.load import load_deck
from experiments.decks.reading.files import SUFFIXES
from experiments.decks.reading.limits import MAX_WORKBOOK_BYTES
from experiments.language import _
from experiments.studies.check import findings
from experiments.web.desk import desk, workshop
from experiments.web.parts.changes import changes_in
from experiments.web.rendering import screen
from experiments.web.workshop.folder import stamp_of, write
from sim.problems import InputError, Message, at

routes = Blueprint("deck", __name__)


@routes.get("/deck")
def show() -> ResponseReturnValue:
    def progress() -> object:
        return workshop().folder.spreadsheets(), desk().engine.ready

    return screen("deck.html", _context, progress, plays=False)


@lru_cache(maxsize=1)
def _remarks(path: Path | None, _stamp: str, played: bool) -> list[Message]:
    """Those of `check`, which also plays the deck once the engine can."""
    return (findings if played else check_deck)(load_deck(path))


def _context() -> dict[str, Any]:
    shop = workshop()
    path = shop.folder.inside(shop.memory.deck) if shop.memory.deck and not shop.deck_errors else None
    remarks = _remarks(path, str(path and stamp_of(path)), desk().engine.ready)
    return {
        "spreadsheets": shop.folder.spreadsheets(),
        "remarks": remarks,
        "changes": changes_in(shop),
        "most_bytes": MAX_WORKBOOK_BYTES,
    }


@routes.post("/deck")
def choose() -> ResponseReturnValue:
    return _follow(request.form["name"])


@routes.post("/deck/new")
def create() -> ResponseReturnValue:
    shop = workshop()
    path = shop.folder.unused(_("my-game.xlsx"))
    shop.notices[:] = shop.versions.write(path)  # with what was already changed in the page
    return _follow(path.name)


@routes.post("/deck/copy")
def copy_in() -> ResponseReturnValue:
    """The file is only ever read as a spreadsheet, so its macros, if any, never run."""
    upload = request.files["file"]
    given = Path((upload.filename or "").replace("\\", "/"))
    if given.suffix.lower() not in SUFFIXES:
        problem = Message("choose a file that ends in {endings}.", endings=SUFFIXES)
        raise InputError(at(given.name[:80], problem) if given.name else problem)
    stem = "".join(c if c.isalnum() or c in " -_()" else "-" for c in given.stem[:80]).strip()
    path = workshop().folder.unused(_("{name}-copy", name=stem) + given.suffix.lower())
    write(path, upload.read())
    return _follow(path.name)


def _follow(name: str) -> ResponseReturnValue:
    workshop().follow(workshop().folder.spreadsheet(name))
    return redirect(url_for(".show"), 303)
