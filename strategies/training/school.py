"""How `experts` learn one version of the game: every seat at once, from each other, three times over."""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from sim.batch import TRAININGS
from sim.variant import Variant
from strategies.learning.experts import GAMES, Experts, prepare_expert
from strategies.learning.network import Network
from strategies.training.keeping import is_kept, keep, network_of, packed, recalled
from strategies.training.trainer import Seating, Share, Trainer

_KIND = "experts"


class _Classmates(Share):
    curiosity, loyalty = (0, 0), 0.001

    def prepare(self, actor: Network) -> None:
        prepare_expert(self.brain, [actor] * TRAININGS, self.seated.match.variant)


class School:
    """Any thread may carry its trainings on, and leave off after any round."""

    def __init__(self, name: str, games: int) -> None:
        self.games, self._name, self._lock = games, name, threading.Lock()
        self._networks: list[Network] = []
        self._trainer: Trainer | None = None

    @property
    def games_left(self) -> int:
        left = [n for n in range(len(self._networks), TRAININGS) if not is_kept(_KIND, self._name_of(n))]
        return len(left) * self.games - (trainer.played if (trainer := self._trainer) else 0)

    def _name_of(self, training: int) -> object:
        return self._name, self.games, training

    def networks(
        self,
        seat: Callable[[int], Seating],
        threads: int = 1,
        after_round: Callable[[int], object] = lambda games: None,
    ) -> list[Network]:
        """`seat` gives a training its table, of one bot, on a seed that no run has."""
        with self._lock:
            while (training := len(self._networks)) < TRAININGS:
                if not (arrays := recalled(_KIND, self._name_of(training))):
                    self._trainer = self._trainer or Trainer(partial(seat, training), self.games, _Classmates)
                    self._trainer.run(threads, after_round)
                    keep(_KIND, self._name_of(training), arrays := packed(self._trainer.weights()))
                self._networks, self._trainer = [*self._networks, network_of(arrays)], None
            return self._networks

    def teach(self, brain: Any, variant: Variant, seat: Callable[[int], Seating]) -> None:
        """Makes an expert's workspace ready to play, after whatever training is left."""
        prepare_expert(brain, self.networks(seat), variant)


school = lru_cache(maxsize=48)(School)


def school_of(name: str, values: Mapping[str, float]) -> School:
    return school(name, int(values.get(GAMES, Experts.parameters[GAMES].default)))
