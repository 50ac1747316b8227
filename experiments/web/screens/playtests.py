"""Evenings: note the games of a real table, and fit the bots to them."""

import datetime
import json
import time
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.decks.playtests import parse_playtest
from experiments.decks.playtests.game import COLUMNS
from experiments.decks.reading.sheets import clean
from experiments.decks.writing.playtests import playtest_columns
from experiments.language import current
from experiments.web.desk import desk, state, workshop
from experiments.web.rendering import back, later, screen
from experiments.web.workshop.errands import Errands, NotYet
from experiments.web.workshop.folder import stamp_of
from experiments.web.workshop.noted_games import NotedGames
from experiments.web.workshop.real_games import NOTED, RealGame, files_of_games, mark_of, real_games
from experiments.web.workshop.state import Notice
from experiments.web.workshop.versions import Versions
from sim.problems import InputError, Message, at

routes = Blueprint("playtests", __name__)
_READING = Errands(kept=2)
_RETRY_SECONDS = 5
_SITTING_SECONDS = 3 * 3600  # for which the next game is taken to be of the same evening as the last


@routes.get("/playtests")
def show() -> ResponseReturnValue:
    # A half-typed game must not go because the spreadsheet is saved with an error meanwhile.
    return screen(
        "playtests.html", _context, lambda: (desk().jobs.progress(), _stamps()), not state().last_read
    )


def _versions() -> Versions:
    return state().last_read or state().versions


def _stamps() -> str:
    stamps = [(name, stamp_of(workshop().folder.root / name)) for name in files_of_games(state().memory)]
    return str((stamps, desk().real_games.is_partial and time.monotonic() // _RETRY_SECONDS))


def _context() -> dict[str, Any]:
    versions, memory, noted = _versions(), state().memory, workshop().folder.root / NOTED
    with suppress(NotYet):
        key = versions, _stamps(), current()
        desk().real_games = later(_READING, key, lambda: real_games(versions, memory))
    found, cells = desk().real_games, {"date": datetime.date.today().isoformat()}
    if edited := _chosen(found.noted):
        cells = edited.cells
    elif found.noted and noted.exists() and time.time() - noted.stat().st_mtime < _SITTING_SECONDS:
        cells |= {key: cell for key, cell in found.noted[-1].cells.items() if key in ("date", "players")}
    columns = playtest_columns(versions.changed.file.deck)
    return {
        "found": found,
        "edited": edited,
        "logs": {name: name in files_of_games(memory) for name in workshop().spreadsheets()},
        "cells": cells,
        "offered": {column.key: list(map(str, column.offered)) for column in columns},
        "of": _mark_of_all(found.noted),
    }


def _chosen(games: list[RealGame]) -> RealGame | None:
    """By its row and its mark, so that no other is taken for it once the file has changed."""
    return next(
        (game for game in games if f"{game.rows.numbers[0]}.{game.mark}" == request.values.get("game")), None
    )


def _mark_of_all(games: list[RealGame]) -> str:
    return mark_of({"games": [game.mark for game in games]})


@routes.post("/playtests")
def note() -> ResponseReturnValue:
    deck, cells = (
        _versions().changed.file.deck,
        {key: clean(request.form.get(key, "")) for key in COLUMNS.spellings},
    )
    with desk().writing:
        noted = NotedGames(workshop().folder, deck)
        edited = _chosen(noted.games)
        is_kept = edited and edited.cells.get("spirit") == cells["spirit"]  # it may be of another version
        game = parse_playtest(
            {COLUMNS.spell(k): c for k, c in cells.items() if k != "spirit" or not is_kept}, deck
        )
        if game.doubt:
            raise InputError(at(Message("How it ended"), game.doubt))
        if not game.tells_something and not edited:
            raise InputError(Message("Note at least how it ended, or how long it took."))
        is_stale = request.form.get("of") != _mark_of_all(noted.games)
        if edited:
            noted.change(edited, cells)
        elif not (is_stale and mark_of(cells) in (game.mark for game in noted.games)):  # or it was sent twice
            noted.add(cells)
    return redirect(url_for(".show"), 303)


@routes.post("/playtests/log")
def choose_log() -> ResponseReturnValue:
    chosen = {workshop().folder.spreadsheet(request.form["name"]): "counts" in request.form}
    workshop().remember(lambda memory: {"logs": memory.logs | chosen})
    return back()


@routes.post("/playtests/remove")
def remove() -> ResponseReturnValue:
    with desk().writing:
        noted = NotedGames(workshop().folder, _versions().changed.file.deck)
        if request.form.get("of") == _mark_of_all(noted.games) and (game := _chosen(noted.games)):
            fields = {"row": str(game.rows.numbers[0]), "cells": json.dumps(noted.remove(game))}
            removed = Message(
                "A game is removed: {cells}.",
                cells=[game.cells[key] for key in COLUMNS.spellings if key in game.cells],
            )
            workshop().tell(Notice(removed, Message("Put it back"), "/playtests/back", fields))
    return back()


@routes.post("/playtests/back")
def put_back() -> ResponseReturnValue:
    with desk().writing:
        for fields in (notice.fields for notice in workshop().state.notices if "cells" in notice.fields):
            noted = NotedGames(workshop().folder, _versions().changed.file.deck)
            noted.put_back(int(fields["row"]), json.loads(fields["cells"]))
            workshop().tell()
    return back()
