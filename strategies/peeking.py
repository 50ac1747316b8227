"""Catches a bot that peeks: asks it each question twice, the second time with every secret changed."""

import ctypes

import numpy as np

from sim.problems import InputError, Message
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.worlds import imagine
from strategies.match import Seated

_BotFunction = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


class _PeekDetector:
    """Stands between the core and the first bot of a match."""

    def __init__(self, seated: Seated) -> None:
        self.game = seated.batch.game
        self.world = self.game.clone()
        self.seats = {self.game.seats[n].address: n for n in range(seated.match.variant.players)}
        self.asked = 0
        self.error: BaseException | None = None
        player = seated.batch.lineup.players[0]
        self._choose, self._callback = _BotFunction(player.choose), _BotFunction(self._answer)
        player.choose = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _answer(self, table: int, me: int) -> int:
        try:
            return -1 if self.error else self._ask_twice(self.game.seats[self.seats[me]])
        except BaseException as error:  # ctypes would print it and carry on
            self.error = error
            return -1

    def _ask(self, me: Seat) -> tuple[int, int, bytes]:
        answer = self._choose(self.game.table.address, me.address)
        return answer, me.stream.state, me.memory.tobytes() + me.notes.tobytes()

    def _ask_twice(self, me: Seat) -> int:
        game = self.game
        seats, secrets = game.seats.data.copy(), game.secrets.data.copy()
        self._change_secrets(me)
        imagined = self._ask(me)
        game.seats.data[...], game.secrets.data[...] = seats, secrets
        real = self._ask(me)
        if real != imagined and min(real[0], imagined[0]) >= 0:
            raise InputError(
                Message(
                    "on turn {turn}, its answer to the decision {decision} changed with what it cannot see.",
                    turn=game.table.turn,
                    decision=Decision(me.decision).name,
                )
            )
        return real[0]

    def _change_secrets(self, me: Seat) -> None:
        game, world = self.game, self.world
        self.asked += 1
        imagine(world, game.table, me, self.asked)
        game.secrets.data[...] = world.secrets.data
        for seat in set(self.seats.values()) - {me.seat}:
            rival, imagined = game.seats[seat], world.seats[seat]
            rival.hand, rival.stream.state = imagined.hand, imagined.stream.state
            rival.memory = rival.notes = self.asked
            rival.seen, rival.known = imagined.seen, imagined.known
            if len(held := np.flatnonzero(rival.hand)):
                rival.committed = held[self.asked % len(held)]


def play_examined(seated: Seated, games: int) -> None:
    """Plays, and raises an InputError if the first bot's choices depend on a secret. Spoils `seated`."""
    detector = _PeekDetector(seated)
    try:
        seated.play(0, games)
    finally:
        if detector.error:
            raise detector.error from None
