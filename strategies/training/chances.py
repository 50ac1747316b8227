"""Each seat's chance of winning at one table: learnt from games of its own, and checked on fresh ones."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from sim.batch import BATCH_SIZE
from sim.jit.records import Array
from sim.state.codes import NOBODY
from sim.variant import Variant
from strategies.learning.features import load_names
from strategies.learning.network import Network, aligned
from strategies.training.following import STEPS, Following
from strategies.training.keeping import keep, network_of, packed, recalled
from strategies.training.trainer import Seating, Share, Trainer, work_done

TOLERANCE = 0.03  # of any tenth of the chances, against the wins that follow
GAMES = 24_000  # to learn from
_CHECKS = (
    1 / 3,
    1,
    1,
)  # fresh games, as a share of those. A check that fails corrects the scale for the next
_FEWEST_GAMES, _WORK_A_GAME = 3000, 1000  # games that take more decisions than this are that much fewer
_FEWEST_FORECASTS = 0.01  # of them all, in a tenth that is judged on its own
_KIND = "chances"
_AS_IT_IS = np.arange(STEPS + 2) / STEPS


@dataclass(frozen=True, eq=False)
class Chances:
    network: Network
    scale: Array = field(default_factory=_AS_IT_IS.copy)
    fair: float = 0  # a fair chance
    error: float = 1  # of the worst tenth, on fresh games

    def following(self, variant: Variant) -> Following:
        following = aligned(Following)
        following.network, following.scale, following.fair = self.network.address, self.scale, self.fair
        load_names(following.names, variant)
        return following


class _Critic(Share):
    """Nobody's play is learnt: the actor stays idle."""

    critic_pace, rounds = (0.012, 0.0003), 1.5

    def sit(self, actor: Network, critic: Network) -> None:
        self._following = Chances(critic).following(self.seated.match.variant)
        self._following.gradient = self.practice.critic.address

    def practise(self, first: int, games: int) -> int:
        return self._following.play(self.seated.batch, first, games)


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
                self._chances = Chances(network_of(arrays), arrays["scale"], *arrays["checked"].tolist())
        return self._chances if self._chances.error <= TOLERANCE else None


forecaster = lru_cache(maxsize=48)(Forecaster)


def _learnt(seat: Callable[[], Seating]) -> dict[str, Array]:
    (pilot := seat()).play(0, 4)
    work = work_done(pilot, int(pilot.batch.results.data["decisions"][:4].sum())) / 4
    games = int(GAMES * min(_WORK_A_GAME / max(work, 1), 1))
    if games < _FEWEST_GAMES:
        return packed(np.zeros((0, 1))) | {"scale": _AS_IT_IS, "checked": np.array([0, 1])}
    (trainer := Trainer(seat, games, _Critic)).run()
    arrays, scale, first = packed(trainer.weights(of_critic=True)), _AS_IT_IS, games
    for size in (int(share * games) for share in _CHECKS):
        fair, given, won = _checked(Chances(network_of(arrays), scale), pilot, first, size)
        if (error := float(abs(given - won).max(initial=0))) <= TOLERANCE:
            break
        scale, first = np.interp(scale, [0, *given, 1], [0, *np.maximum.accumulate(won), 1]), first + size
    return arrays | {"scale": scale, "checked": np.array([fair, error])}


def _checked(chances: Chances, seated: Seating, first: int, games: int) -> tuple[float, Array, Array]:
    """A fair chance, then the two of `by_tenth`."""
    variant, won = seated.match.variant, 0
    following = chances.following(variant)
    for start in range(first, first + games, BATCH_SIZE):
        seated.play(start, size := min(BATCH_SIZE, first + games - start), following)
        won += int(np.count_nonzero(seated.batch.results.data["winner"][:size] != NOBODY))
    return max(won, 1) / games / variant.players, *by_tenth(following.forecasts)


def by_tenth(forecasts: Array) -> tuple[Array, Array]:
    """The mean chance given, and the wins that followed. A tenth with too few joins the next one down."""
    tenths, pooled = list[Array](), np.zeros(3)
    for tenth in forecasts[::-1]:
        pooled += tenth
        if pooled[0] >= max(_FEWEST_FORECASTS * forecasts[:, 0].sum(), 1):
            tenths, pooled = [pooled[1:] / pooled[0], *tenths], np.zeros(3)
    given, won = np.reshape(tenths, (-1, 2)).T
    return given, won
