"""Evenings: note the games of a real table, and fit the bots to them."""

import datetime
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.decks.playtests import LoggedGame, parse_playtest
from experiments.decks.playtests.game import ENDINGS
from experiments.web.desk import desk, workshop
from experiments.web.parts.knobs import case_choices
from experiments.web.rendering import back, screen
from experiments.web.workshop import real_games
from experiments.web.workshop.folder import stamp_of
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message

routes = Blueprint("playtests", __name__)


@routes.get("/playtests")
def show() -> ResponseReturnValue:
    noted = workshop().folder.own(real_games.FILE)
    return screen("playtests.html", _context, lambda: (desk().jobs.progress(), stamp_of(noted)))


def _context() -> dict[str, Any]:
    shop, problems = workshop(), list[Message]()
    now = shop.versions.changed
    deck = now.file.deck

    def read(games: Callable[[], list[LoggedGame]]) -> list[LoggedGame]:
        try:
            return games()
        except InputError as error:
            problems.extend(error.messages)
            return []

    return {
        "noted": read(lambda: real_games.noted_games(shop.folder, deck)),
        "in_spreadsheet": read(lambda: real_games.spreadsheet_games(shop.folder, shop.memory.deck, deck)),
        "problems": problems,
        "choices": case_choices(now),
        "characters": [(card.name, card.name) for card in deck.of_type(CardType.CHARACTER)],
        "endings": {ending: ENDINGS.spell(ending).replace("_", " ") for ending in ENDINGS.spellings},
        "today": datetime.date.today().isoformat(),
    }


@routes.post("/playtests")
def note() -> ResponseReturnValue:
    shop = workshop()
    with shop.lock:
        deck = shop.versions.changed.file.deck
        game = parse_playtest(
            {field.name: request.form.get(field.name, "") for field in fields(LoggedGame)}, deck
        )
        if not game.tells_something:
            raise InputError(Message("Note at least how it ended, or how long it took."))
        real_games.save_noted_games(shop.folder, deck, [*real_games.noted_games(shop.folder, deck), game])
    return back()


@routes.post("/playtests/remove")
def remove() -> ResponseReturnValue:
    shop = workshop()
    with shop.lock:
        deck = shop.versions.changed.file.deck
        games = real_games.noted_games(shop.folder, deck)
        if request.form.get("of", type=int) == len(games):  # or a double click would remove the next one too
            kept = [game for number, game in enumerate(games) if str(number) != request.form["game"]]
            real_games.save_noted_games(shop.folder, deck, kept)
    return back()
