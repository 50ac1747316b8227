"""The versions of the game: which spreadsheet the page follows, what is odd in it, and their order."""

import datetime
import re
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from flask import Blueprint, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from experiments.decks.load import load_deck
from experiments.decks.reading.files import SUFFIXES
from experiments.decks.reading.limits import MAX_WORKBOOK_BYTES
from experiments.files import replace_file
from experiments.language import _
from experiments.studies.check import findings
from experiments.web.desk import desk, state, workshop
from experiments.web.parts.changes import lines_of
from experiments.web.rendering import back, later, screen
from experiments.web.workshop.errands import Errands, NotYet
from experiments.web.workshop.folder import stem_of
from experiments.web.workshop.real_games import real_games
from experiments.web.workshop.state import Notice
from experiments.web.workshop.versions import Versions
from sim.problems import InputError, Message, at

routes = Blueprint("deck", __name__)
_CHECKING = Errands(kept=2)
_FORBIDDEN = r'[<>:"/\\|?*\x00-\x1f]|^[.~\s]+'  # in a file's name, on Windows or as a hidden file's


@routes.get("/deck")
def show() -> ResponseReturnValue:
    return screen(
        "deck.html", _context, lambda: (workshop().spreadsheets(), desk().engine.ready), plays=False
    )


def _remarks(path: Path | None) -> list[tuple[Message, str]]:
    """Those of `check`, which also plays the deck. Each has the key of the card in its row, if any."""
    loaded = load_deck(path)
    rows = (
        (row.place(), f"{kind.value}.{name}")
        for (kind, name), head in loaded.heads.items()
        for row in (head, *loaded.rows.get((kind, name), ()))
    )
    cards = {(place.sheet, place.row): key for place, key in rows}
    return [
        (it, cards.get((it.location.sheet, it.location.row), "") if it.location else "")
        for it in findings(loaded)
    ]


def _context() -> dict[str, Any]:
    remarks, name = None, state().memory.deck
    if state().is_playable and desk().engine.ready:
        path = workshop().folder.inside(name) if name else None
        with suppress(NotYet, InputError):
            remarks = later(_CHECKING, state().versions.start.file, lambda: _remarks(path))
    return {
        "spreadsheets": workshop().spreadsheets(),
        "remarks": remarks,
        "changes": lines_of(state().versions) if state().is_playable else [],
        "most_bytes": MAX_WORKBOOK_BYTES,
    }


@routes.post("/deck")
def choose() -> ResponseReturnValue:
    return _follow(request.form["name"])


@routes.get("/deck/file")
def download() -> ResponseReturnValue:
    folder = workshop().folder
    return send_file(
        folder.inside(folder.spreadsheet(request.args["name"]) or abort(404)), as_attachment=True
    )


@routes.post("/deck/<any(earlier, later):way>")
def move(way: str) -> ResponseReturnValue:
    order, name = workshop().spreadsheets(), workshop().folder.spreadsheet(request.form["name"]) or abort(404)
    place = order.index(name)
    order.insert(max(place + (1 if way == "later" else -1), 0), order.pop(place))
    workshop().remember(lambda _memory: {"order": order})
    return back()


@routes.post("/save")
def save_version() -> ResponseReturnValue:
    name, left_out = _saved(state().versions, f"{stem_of(state().memory.deck)}-{datetime.date.today()}.xlsx")
    saved = Message("Saved as {name}, in {folder}.", name=name, folder=str(workshop().folder.root))
    workshop().tell(Notice(saved, Message("Start from it"), "/deck", {"name": name}), *left_out)
    return back()


@routes.post("/deck/new")
def create() -> ResponseReturnValue:
    if state().memory.deck:  # it has just been made
        return back()
    return follow_new_workbook(state().versions)


def follow_new_workbook(versions: Versions) -> ResponseReturnValue:
    name, left_out = _saved(versions, _("my-game.xlsx"))
    return _follow(name, *left_out)


def _saved(versions: Versions, name: str) -> tuple[str, list[Message]]:
    """The changed version, as the latest. Asked for twice, it is written once."""
    shop = workshop()
    with desk().writing:
        if desk().saved[0] is not versions or not shop.folder.inside(desk().saved[1]).exists():
            path, order = shop.folder.unused(name), shop.spreadsheets()
            games = real_games(versions, state().memory)
            desk().saved = (
                versions,
                path.name,
                versions.write(path, [game.cells for game in games.in_spreadsheets]),
            )
            copied = {path.name: games.marks_by_spreadsheet}
            shop.remember(lambda memory: {"order": [*order, path.name], "copied": memory.copied | copied})
        return desk().saved[1:]


@routes.post("/deck/copy")
def copy_in() -> ResponseReturnValue:
    """The file is only ever read as a spreadsheet, so its macros, if any, never run."""
    upload = request.files["file"]
    given = Path(PureWindowsPath(unicodedata.normalize("NFC", upload.filename or "")).name)
    if given.suffix.lower() not in SUFFIXES:
        problem = Message("choose a file that ends in {endings}.", endings=SUFFIXES)
        raise InputError(at(given.name[:80], problem) if given.name else problem)
    stem = re.sub(_FORBIDDEN, "-", given.stem).encode(errors="replace")[:160].decode(errors="ignore")
    path = workshop().folder.unused(_("{name}-copy", name=stem) + given.suffix.lower())
    replace_file(path, upload.read(), overwrite=False)
    return _follow(path.name)


def _follow(name: str, *notices: Message) -> ResponseReturnValue:
    workshop().follow(workshop().folder.spreadsheet(name))
    workshop().tell(*notices)
    return redirect(url_for(".show"), 303)
