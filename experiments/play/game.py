"""One game, stepped from Python. The compiled rules play it, and stop at each decision of a person."""

import copy
import ctypes
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from experiments.play.view import View, members
from experiments.scenario import Scenario
from sim.batch import deal
from sim.chance import derive, scramble
from sim.limits import MAX_TURNS
from sim.problems import InputError, Message
from sim.rules.set_up import set_up
from sim.rules.turn import play_on
from sim.state.codes import NOBODY, Decision, Event, Outcome
from sim.state.game import Game
from strategies.match import Seated

MAX_EVENTS = 50_000  # kept from one step; past them, only the ending is. A long game has 2,000
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 4)


@dataclass(frozen=True)
class GameEvent:
    """All see that it happens. Only `seen_by`, if it is given, see the detail that `kind.secret` names."""

    kind: Event
    seat: int
    details: dict[str, int | None]  # named by `kind.fields`
    seen_by: frozenset[int] | None
    view: View  # just after it

    def seen_from(self, seat: int) -> "GameEvent":
        hidden = {self.kind.secret: None} if self.seen_by is not None and seat not in self.seen_by else {}
        return replace(self, details=self.details | hidden, view=self.view.seen_from(seat))


@dataclass(frozen=True)
class Question:
    seat: int
    decision: Decision
    options: list[int]


class SteppedGame:
    """Game `number` of a scenario. `people` hold these seats, or all of them; the bots play the others."""

    def __init__(self, scenario: Scenario, number: int = 0, people: Collection[int] | None = None) -> None:
        self.scenario, self.number = scenario, number
        self.people = range(scenario.variant.players) if people is None else people
        self.events: list[GameEvent] = []
        self.question: Question | None = None  # None once the game is over
        self._seated = Seated(scenario.checked().match)
        self.state = self._seated.batch.game  # secrets included; replaced at each step, never changed
        self._kept: list[int] = []  # the people's choices of Personnage
        deal(self._seated.batch, number)  # seats the bots; the cards are dealt again once the people sit too
        self._run(self.state, [], deals=True)

    def view(self, seat: int) -> View:
        return View.of(self.state).seen_from(seat)

    def answer(self, option: int) -> list[GameEvent]:
        """Plays on to the next question or the end, and gives what happened."""
        if not self.question or option not in self.question.options:
            raise InputError(Message("{option} is not one of the options.", option=option))
        before = len(self.events)
        if self.question.decision is Decision.CHARACTER:  # a deal cannot be taken up, so it starts again
            self._kept = [*self._kept, option]
            self._run(self.state.clone(), self._kept, deals=True)
        else:
            self._run(self.state.clone(), [option])
        return self.events[before:]

    def copy(self) -> "SteppedGame":
        return copy.copy(self)

    @property
    def ending(self) -> dict[str, Any] | None:
        if self.question:
            return None
        result = self.state.result
        return {
            "game": self.number,
            "outcome": Outcome(result.outcome).name.lower(),
            "winner": None if result.winner == NOBODY else result.winner,
            "turns": result.turns,
            "decisions": result.decisions,
        }

    def _run(self, game: Game, answers: list[int], deals: bool = False) -> None:
        step = _Step(game, answers)
        observe, choose = _Callback(step.observe), _Callback(step.choose)
        game.observer = ctypes.cast(observe, ctypes.c_void_p).value or 0
        for seat in self.people:
            game.seats[seat].player.choose = ctypes.cast(choose, ctypes.c_void_p).value
            game.seats[seat].player.picks_character = True
        if deals:
            set_up(game, derive(scramble(self._seated.batch.seed), self.number))
        played = play_on(game, MAX_TURNS)
        if step.failure:
            raise step.failure
        self.state, self.question = step.paused or (game, None)
        self._seated.check(self.state, None if played and not self.state.illegal.happened else self.number)
        self.events = self.events + step.events


class _Step:
    """The rules cannot pause, so a copy is kept at the question and the game itself is left to run out."""

    def __init__(self, game: Game, answers: list[int]) -> None:
        self._game, self._answers = game, list(answers)
        self.events: list[GameEvent] = []
        self.paused: tuple[Game, Question] | None = None
        self.failure: BaseException | None = None

    def observe(self, event: int, seat: int, first: int, second: int) -> int:
        try:
            # What comes before the answer was told before the pause.
            if not self._answers and (len(self.events) < MAX_EVENTS or event == Event.OVER):
                kind = list(Event)[event]
                details: dict[str, Any] = dict(zip(kind.fields, (first, second), strict=False))
                seen_by = frozenset(members(self._game.witnesses)) if kind.secret else None
                self.events.append(GameEvent(kind, seat, details, seen_by, View.of(self._game)))
        except BaseException as error:  # ctypes would print it and carry on
            self.failure = error
        return 0

    def choose(self, _table: int, address: int, *_unused: int) -> int:
        game, answer = self._game, self._answers.pop(0) if self._answers else None
        me = game.seats[(address - game.seats[0].address) // game.seats.data.itemsize]
        options = members(me.options) or list(range(me.option_count))
        if answer is None and not self.paused:
            self.paused = game.clone(), Question(me.seat, Decision(me.decision), options)
            game.observer = game.table.rules.max_turns = 0
        return options[0] if answer is None else answer
