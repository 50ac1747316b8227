"""A game: a seat among the bots. The page is sent only what that seat may know."""

import random
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.play.questions import question_text
from experiments.scenario import CASE_KEYS
from experiments.web.desk import desk, workshop
from experiments.web.parts.board import board_context
from experiments.web.parts.seat_options import answers_of, reason_of
from experiments.web.parts.story import steps_of
from experiments.web.rendering import screen
from experiments.web.workshop.sitting import Sitting

routes = Blueprint("seat", __name__)


@routes.post("/seat")
def sit_down() -> ResponseReturnValue:
    scenario = workshop().versions.changed.changed({key: request.form[key] for key in CASE_KEYS})
    # Not the deal that was just watched, with every hand open.
    desk().sitting = Sitting(
        scenario, random.randrange(1_000_000), random.randrange(scenario.variant.players)
    )
    return redirect(url_for(".show"), 303)


@routes.post("/seat/answer")
def answer() -> ResponseReturnValue:
    with workshop().lock:
        if sitting := desk().sitting:
            sitting.answer(request.form["ticket"], request.form.get("option", -1, int))
    workshop().announce()
    return redirect(url_for(".show"), 303)


@routes.get("/seat")
def show() -> ResponseReturnValue:
    if not desk().sitting:
        return redirect(url_for("game.watch"))
    return screen("seat.html", _context, lambda: (sitting := desk().sitting) and sitting.ticket)


def _context() -> dict[str, Any]:
    sitting = desk().sitting
    assert sitting
    game, question = sitting.game, sitting.game.question
    steps = steps_of(game, sitting.seat)
    return board_context(game) | {
        "sitting": sitting,
        "view": game.view(sitting.seat),
        "steps": steps,
        "question": question and question_text(game),
        "answers": answers_of(game),
        "reason": reason_of(game),
    }
