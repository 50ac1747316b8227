"""Each seat's chance of winning at one table: learnt from games of its own, and checked on fresh ones."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sim.batch import BATCH_SIZE
from sim.jit.records import Array
from sim.state.codes import NOBODY
from sim.variant import Variant
from strategies.learning.features import load_names
from strategies.learning.network import Network, aligned
from strategies.training.following import Following
from strategies.training.keeping import keep, network_of, packed, recalled
from strategies.training.trainer import Seating, Share, Trainer, work_done

TOLERANCE = 0.03  # of any tenth of the chances, against the wins that follow
GAMES = (24_000, 96_000)  # to learn from; the second if the first falls short. A third as many check them
_FEWEST_GAMES, _WORK_A_GAME = 3000, 1000  # games that take more decisions than this are that much fewer
_FEWEST_FORECASTS = 0.01  # of them all, in a tenth that is judged on its own
_KIND = "chances"


@dataclass(frozen=True, eq=False)
class Chances:
    network: Network
    fair: float  # a fair chance
    error: float  # of the worst tenth, on fresh games

    def following(self, variant: Variant) -> Following:
        following = aligned(Following)
        following.network, following.fair = self.network.address, self.fair
        load_names(following.names, variant)
        return following


class _Critic(Share):
    """Nobody's play is learnt: the actor stays idle."""

    critic_pace, rounds = (0.012, 0.0003), 1.5
    trace = 0.8

    def sit(self, actor: Network, critic: Network) -> None:
        self._following = Chances(critic, 0, 0).following(self.seated.match.variant)
        self._following.gradient, self._following.trace = self.practice.critic.address, self.trace

    def practise(self, first: int, games: int) -> int:
        return self._following.play(self.seated.batch, first, games)


class _SecondCritic(_Critic):
    """It leans less on its own later guesses, which is noisier and less biased."""

    trace = 0.95


class Forecaster:
    """The chances of one table, whatever its seed."""

    def __init__(self, name: str) -> None:
        self._name, self._lock = name, threading.Lock()
        self._chances: Chances | None = None

    def chances(self, seat: Callable[[], Seating]) -> Chances | None:
        """None unless they are calibrated. `seat` seats that table, on a seed that no run has."""
        with self._lock:
            if not self._chances:
                if not (arrays := recalled(_KIND, (self._name, GAMES))):
                    keep(_KIND, (self._name, GAMES), arrays := _learnt(seat))
                self._chances = Chances(network_of(arrays), float(arrays["fair"]), float(arrays["error"]))
        return self._chances if self._chances.error <= TOLERANCE else None


forecaster = lru_cache(maxsize=48)(Forecaster)


def _learnt(seat: Callable[[], Seating]) -> dict[str, Array]:
    (pilot := seat()).play(0, 4)
    work = work_done(pilot, int(pilot.batch.results.data["decisions"][:4].sum())) / 4
    found = packed(np.zeros((0, 1))) | {"fair": 0, "error": 1}
    for most, kind in zip(GAMES, (_Critic, _SecondCritic), strict=False):
        games = int(most * min(_WORK_A_GAME / max(work, 1), 1))
        if found["error"] > TOLERANCE and games >= _FEWEST_GAMES:
            trainer = Trainer(seat, games, kind)
            trainer.run()
            found = packed(trainer.weights(of_critic=True))
            found |= _checked(network_of(found), seat(), games, games // 3)
    return found


def _checked(network: Network, seated: Seating, first: int, games: int) -> dict[str, float]:
    variant, won = seated.match.variant, 0
    following = Chances(network, 0, 0).following(variant)
    for start in range(first, first + games, BATCH_SIZE):
        seated.play(start, size := min(BATCH_SIZE, first + games - start), following)
        won += int(np.count_nonzero(seated.batch.results.data["winner"][:size] != NOBODY))
    return {"fair": max(won, 1) / games / variant.players, "error": worst_error(following.forecasts)}


def worst_error(forecasts: Array) -> float:
    """From the top down, a tenth with too few forecasts is judged together with the next."""
    worst, pooled = 0.0, np.zeros(3)
    for tenth in forecasts[::-1]:
        pooled += tenth
        if pooled[0] >= max(_FEWEST_FORECASTS * forecasts[:, 0].sum(), 1):
            worst, pooled = max(worst, abs(pooled[1] - pooled[2]) / pooled[0]), np.zeros(3)
    return float(worst)
