"""A game: any game of the draft or of a stored run, watched step by step."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.language import _, current
from experiments.play.course import Course, not_calibrated, percent
from experiments.play.game import SteppedGame
from experiments.scenario import CASE_KEYS, Scenario
from experiments.studies.replay import game_number
from experiments.web.desk import state, workshop
from experiments.web.parts.board import board_context
from experiments.web.parts.knobs import case_choices
from experiments.web.parts.links import cards_named
from experiments.web.parts.story import Step, steps_of
from experiments.web.rendering import later, screen
from experiments.web.workshop.errands import Errands, NotYet
from experiments.web.workshop.runs import cell_of, study
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.limits import MAX_TURNS
from sim.problems import Message
from sim.settings import whole_number

routes = Blueprint("game", __name__)
_PLAYING, _FORECASTING = Errands(), Errands(patience=0.05)
_NAMING = ("run", "cell", "seed", "game", "why", *CASE_KEYS)  # the arguments that say which game, and why


@routes.get("/game")
def watch() -> ResponseReturnValue:
    return screen("watch.html", _context)


def _context() -> dict[str, Any]:
    asked = {key: value for key in _NAMING if (value := request.args.get(key))}
    scenario, number = _scenario(asked), game_number(asked.get("game", 0))
    game, steps = later(_PLAYING, (scenario, number, current()), lambda: _told(scenario, number))
    turns = {step.view.turn: index for index, step in reversed(list(enumerate(steps)))}
    turn = whole_number(Message("Turn"), request.args.get("turn", 0), 0, MAX_TURNS)
    index = min(max(request.args.get("step", turns.get(turn, 0), int), 0), len(steps) - 1)
    turn = steps[index].view.turn
    course, is_learning = None, True
    with suppress(NotYet):
        course = later(_FORECASTING, (scenario, number), lambda: Course.of(scenario, number))
        is_learning = False
    return board_context(game) | {
        "course": course,
        "curves": course and curves_of(course),
        "percent": percent,
        "no_course": _("Learning each player's chance of winning…") if is_learning else not_calibrated(),
        "turn_starts": turns,
        "game": game,
        "asked": asked,
        "choices": case_choices(game.scenario),
        "steps": steps,
        "to_watch": _to_watch(game, steps, asked.get("why", "")),
        "index": index,
        "turn_start": turns[turn],
        "previous_turn": turns[turn] if index > turns[turn] else turns.get(turn - 1, 0),
        "next_turn": turns.get(turn + 1, len(steps) - 1),
    }


def curves_of(course: Course) -> list[str]:
    """For each seat, a line in a drawing of 100 × 100 whose top is y = 0. It ends when its player dies."""
    last = max(len(course.chances) - 1, 1)
    return [
        " ".join(
            f"{100 * turn / last:.1f},{100 - 100 * chance:.1f}"
            for turn, chance in enumerate(own)
            if course.alive[max(turn - 1, 0)] >> seat & 1
        )
        for seat, own in enumerate(course.chances.T)
    ]


def _to_watch(game: SteppedGame, steps: list[Step], why: str) -> list[tuple[Card, list[int], dict[int, int]]]:
    """The cards that a finding names: who has each, and the first step of each turn on which it acts."""
    deck, found = game.scenario.variant.deck, []
    for card in cards_named(deck, why).values():
        if card.type not in (CardType.SPIRIT, CardType.ACTION):
            number = deck.cards.index(card)
            seats = [seat for seat, held in enumerate(steps[0].view.character) if held == number]
            acts = {step.view.turn: n for n, step in reversed(list(enumerate(steps))) if step.card == number}
            found.append((card, seats, acts))
    return found


def _scenario(asked: dict[str, str]) -> Scenario:
    if "run" in asked:
        return _case(
            cell_of(study(workshop().folder, asked["run"]), asked.get("cell")), seed=asked.get("seed")
        )
    return _case(state().versions.changed, **{key: asked.get(key) for key in CASE_KEYS})


@lru_cache(maxsize=8)
def _case(scenario: Scenario, **settings: str | None) -> Scenario:
    return scenario.changed({key: value for key, value in settings.items() if value})


def _told(scenario: Scenario, number: int) -> tuple[SteppedGame, list[Step]]:
    match = scenario.checked().match
    for school in match.schools.values():  # minutes, which another game need not wait for
        school.networks(match.seat_lesson, 1, lambda _games: _PLAYING.give_way())
    game = SteppedGame(scenario, number, people=())
    return game, steps_of(game)
