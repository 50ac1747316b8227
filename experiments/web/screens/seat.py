"""A game: a seat among the bots. The page is sent only what that seat may know."""

import random
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.play.questions import question_text
from experiments.scenario import CASE_KEYS
from experiments.web.desk import desk, state
from experiments.web.parts.board import board_context
from experiments.web.parts.seat_options import answers_of, reason_of
from experiments.web.parts.story import steps_of
from experiments.web.rendering import later, screen
from experiments.web.workshop.errands import Errands
from experiments.web.workshop.sitting import Sitting

routes = Blueprint("seat", __name__)
_PLAYING = Errands(kept=1)


@routes.post("/seat")
def sit_down() -> ResponseReturnValue:
    scenario = state().versions.changed.changed({key: request.form[key] for key in CASE_KEYS}).checked()
    # Not the deal that was just watched, with every hand open.
    number, seat = random.randrange(1_000_000), random.randrange(scenario.variant.players)
    desk().sitting = Sitting.dealt(scenario, number, seat)
    return redirect(url_for(".show"), 303)


@routes.post("/seat/answer")
def answer() -> ResponseReturnValue:
    if (sitting := desk().sitting) and sitting.ticket == request.form["ticket"]:
        desk().sitting = sitting.answering(request.form.get("option", -1, int))
    return redirect(url_for(".show"), 303)


@routes.get("/seat")
def show() -> ResponseReturnValue:
    if not (sitting := desk().sitting):
        return redirect(url_for("game.watch"))
    return screen("seat.html", lambda: _context(sitting), lambda: sitting.ticket, plays=False)


def _context(sitting: Sitting) -> dict[str, Any]:
    game = later(_PLAYING, sitting, sitting.game)
    return board_context(game) | {
        "sitting": sitting,
        "variant": game.scenario.variant,
        "view": game.view(sitting.seat),
        "steps": steps_of(game, sitting.seat),
        "question": game.question and question_text(game),
        "answers": answers_of(game),
        "reason": reason_of(game),
    }
