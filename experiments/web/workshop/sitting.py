"""The game in which the user has a seat."""

import uuid

from experiments.play.game import SteppedGame
from experiments.scenario import Scenario


class Sitting:
    def __init__(self, scenario: Scenario, number: int, seat: int) -> None:
        self.seat = seat
        self.game = SteppedGame(scenario, number, people={seat})
        self.ticket = uuid.uuid4().hex  # of the open question: a double click or another tab answers no other

    def answer(self, ticket: str, option: int) -> None:
        if ticket == self.ticket:
            self.game.answer(option)
            self.ticket = uuid.uuid4().hex
