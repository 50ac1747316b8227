"""The game in which the user has a seat."""

import uuid
from collections.abc import Callable

from experiments.play.game import SteppedGame
from experiments.scenario import Scenario
from sim.problems import InputError, Message


class Sitting:
    """At one question. The bots play up to it when `game` is first called, which may take a while."""

    def __init__(self, seat: int, play: Callable[[], SteppedGame]) -> None:
        self.seat, self._play = seat, play
        self.ticket = uuid.uuid4().hex  # so that another tab answers no later question
        self._game: SteppedGame | None = None

    @classmethod
    def dealt(cls, scenario: Scenario, number: int, seat: int) -> "Sitting":
        return cls(seat, lambda: SteppedGame(scenario, number, people={seat}))

    def game(self) -> SteppedGame:
        self._game = self._game or self._play()
        return self._game

    @property
    def is_over(self) -> bool:
        return bool(self._game and not self._game.question)

    def answering(self, option: int) -> "Sitting":
        game = self.game().copy()
        if not game.question or option not in game.question.options:
            raise InputError(Message("{option} is not one of the options.", option=option))

        def play_on() -> SteppedGame:
            game.answer(option)
            return game

        return Sitting(self.seat, play_on)
