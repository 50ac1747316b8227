"""Training: rounds of practice games, each followed by one step on what they taught.

A round is always cut into the same shares, whose gradients are added in the same order. So the bot depends on
the seed and the number of games, and not on how many threads played them.
"""

import io
import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import numpy as np

from sim.batch import Batch, play_games
from sim.jit.compiler import address_of, compiled
from sim.jit.records import Array, Record, field
from sim.jit.vectors import WIDTH
from sim.state.game import Game
from strategies.learning.features import ROWS
from strategies.learning.network import Network, aligned
from strategies.learning.policy import imaginations_of, prepare
from strategies.training.adam import SHARES, Pupil, take_step
from strategies.training.following import Following
from strategies.training.practice import Practice, learner, practise

_FIRST_WEIGHTS = 0.1  # the largest, before any training
# In decisions of a hand-written bot.
_COST_OF_A_CHOICE = 7  # of the learner
_COST_OF_AN_IMAGINED_TURN = 8
_PARTS = ("network", "drift", "spread", "steps")


class Seating(Protocol):
    """A `Seated` match, which may itself need a training."""

    match: Any
    batch: Batch

    def imagined_turns(self) -> int: ...
    def play(self, first: int, games: int, following: Following | None = None) -> None: ...
    def check(self, game: Game, stopped: int | None) -> None: ...


def work_done(seated: Seating, decisions: int) -> int:
    return decisions + _COST_OF_AN_IMAGINED_TURN * seated.imagined_turns()


class Share:
    """One part of each round's games. The first bot learns, in each seat that it holds."""

    # Each falls in a straight line over the training, from the first value to the second.
    actor_pace: tuple[float, float] = (0.016, 0.001)
    critic_pace: tuple[float, float] = (0.006, 0.0003)
    curiosity: tuple[float, float] = (0.11, 0.005)  # of the usual surprise, to suit a race and a siege alike
    loyalty: float = 0
    rounds: float = 4  # times the square root of the games

    def __init__(self, seated: Seating, actor: Network, critic: Network) -> None:
        self.seated, self.practice = seated, aligned(Practice)
        self.brain = self.practice.brain
        self.brain.kept = None, []
        self.sit(actor, critic)

    def sit(self, actor: Network, critic: Network) -> None:
        self.prepare(actor)
        self.practice.critic_network, self.practice.loyalty = critic.address, self.loyalty
        self.practice.play_games = address_of(play_games)
        player = self.seated.batch.lineup.players[0]
        player.choose, player.workspace = address_of(learner), self.practice.address

    def prepare(self, actor: Network) -> None:
        prepare(self.brain, actor, self.seated.match.variant)

    def practise(self, first: int, games: int) -> int:
        return practise(self.practice, self.seated.batch, first, games)

    def imagined_work(self) -> int:
        own = imaginations_of(self.brain)
        return work_done(self.seated, _COST_OF_AN_IMAGINED_TURN * sum(i.turns_played for i in own))

    def play(self, first: int, end: int, curiosity: float) -> None:
        self.practice.totals.data[...], self.practice.curiosity = 0, curiosity
        if (stopped_at := first + self.practise(first, end - first)) < end:
            self.seated.check(self.seated.batch.game, stopped_at)


class _Standing(Record):
    rounds: int = field(np.int64)
    surprise: float = field(np.float64)  # of a choice, in the last round


@compiled
def _end_round(actor: Pupil, critic: Pupil, standing: _Standing, after: _Standing) -> int:
    """In one call, so that Ctrl-C cannot leave half a round done."""
    standing.rounds, standing.surprise = after.rounds, after.surprise
    return take_step(actor) & take_step(critic)


class Trainer:
    """Learns from the first `games` games of the match that `seat` seats, as the kind of Share says."""

    def __init__(self, seat: Callable[[], Seating], games: int, kind: type[Share] = Share) -> None:
        self.games, self._decisions, self._kind = games, 0, kind
        self._round_games = SHARES * max(2, int(math.isqrt(games) / (kind.rounds * SHARES)))
        self._standing, self._actor, self._critic = _Standing(), aligned(Pupil), aligned(Pupil)
        self._shares = [kind(seat(), self._actor.network, self._critic.network) for _ in range(SHARES)]
        self._actor.gradients = [share.practice.actor.address for share in self._shares]
        self._critic.gradients = [share.practice.critic.address for share in self._shares]
        random = np.random.default_rng(abs(self._shares[0].seated.match.seed))
        for pupil in (self._actor, self._critic):
            pupil.network.rows.data["values"] = (2 * random.random((ROWS, WIDTH)) - 1) * _FIRST_WEIGHTS

    @property
    def played(self) -> int:
        return min(self._standing.rounds * self._round_games, self.games)

    def run(self, threads: int = 1, after_round: Callable[[int], object] = lambda games: None) -> None:
        """`after_round` is told the games of each, and may raise to leave off there."""
        with ThreadPoolExecutor(min(threads, SHARES)) as pool:
            while (before := self.played) < self.games:
                self.play_round(pool.map if threads > 1 else map)
                after_round(self.played - before)

    def play_round(self, for_each: Callable[..., Iterable[None]] = map) -> None:
        """`for_each` may be the `map` of a pool of threads."""
        first, standing, after = self.played, self._standing, _Standing()
        games = min(self._round_games, self.games - first)
        self._actor.pace, self._critic.pace, curiosity = (
            start + (end - start) * first / self.games
            for start, end in (self._kind.actor_pace, self._kind.critic_pace, self._kind.curiosity)
        )
        starts = [first + games * share // SHARES for share in range(SHARES + 1)]
        list(for_each(Share.play, self._shares, starts, starts[1:], [curiosity * standing.surprise] * SHARES))
        totals = [share.practice.totals for share in self._shares]
        choices = sum(total.choices for total in totals)
        after.rounds = standing.rounds + 1
        after.surprise = math.fsum(total.surprise for total in totals) / max(choices, 1)
        _end_round(self._actor, self._critic, standing, after)
        self._decisions += sum(total.decisions for total in totals) + _COST_OF_A_CHOICE * choices

    @property
    def cost(self) -> int:
        """Of the rounds that this Trainer played, counted in decisions so that a seed repeats it."""
        return self._decisions + sum(share.imagined_work() for share in self._shares)

    def weights(self, of_critic: bool = False) -> Array:
        """Rows that no game touched are 0, so that what it never met sways nothing."""
        pupil = self._critic if of_critic else self._actor
        return pupil.network.rows.data["values"] * (pupil.steps > 0)[:, None]

    def saved(self) -> bytes:
        """All that another Trainer of the same match and games needs to go on from here."""
        arrays: dict[str, Array] = {"standing": self._standing.data}
        for name, pupil in (("actor", self._actor), ("critic", self._critic)):
            rows = arrays[name] = np.flatnonzero(pupil.steps)
            arrays |= {f"{name} {part}": _array(pupil, part)[rows] for part in _PARTS}
        np.savez(file := io.BytesIO(), **arrays)
        return file.getvalue()

    def restore(self, saved: bytes) -> None:
        arrays = np.load(io.BytesIO(saved))
        self._standing.data[...] = arrays["standing"]
        for name, pupil in (("actor", self._actor), ("critic", self._critic)):
            for part in _PARTS:
                _array(pupil, part)[arrays[name]] = arrays[f"{name} {part}"]


def _array(pupil: Pupil, part: str) -> Array:
    return pupil.steps if part == "steps" else pupil.data[part]["rows"]["values"]
