"""Training: rounds of practice games, each followed by one step on what they taught.

A round is always cut into the same shares, whose gradients are added in the same order. So the bot depends on
the seed and the number of games, and not on how many threads played them.
"""

import io
import math
from collections.abc import Callable, Iterable

import numpy as np

from sim.batch import play_games
from sim.jit.compiler import address_of, compiled
from sim.jit.records import Array, Record, field
from sim.jit.vectors import WIDTH
from strategies.adviser import ADVISER
from strategies.catalogue import built_in
from strategies.learning.features import ROWS
from strategies.learning.network import aligned
from strategies.learning.policy import prepare
from strategies.match import Match, Seated
from strategies.training.adam import SHARES, Pupil, take_step
from strategies.training.practice import Practice, learner, practise

# Each falls in a straight line over the training, from the first value to the second.
_ACTOR_PACE = (0.016, 0.001)
_CRITIC_PACE = (0.006, 0.0003)
_CURIOSITY = (0.11, 0.005)  # as a share of the usual surprise, so that it suits a race and a long siege alike
_FIRST_WEIGHTS = 0.1  # the largest, before any training
# In decisions of a hand-written bot.
_COST_OF_A_CHOICE = 7  # of the learner
_COST_OF_AN_IMAGINED_TURN = 8
_PARTS = ("network", "drift", "spread", "steps")


class _Standing(Record):
    rounds: int = field(np.int64)
    surprise: float = field(np.float64)  # of a choice, in the last round


@compiled
def _end_round(actor: Pupil, critic: Pupil, standing: _Standing, after: _Standing) -> int:
    """In one call, so that Ctrl-C cannot leave half a round done."""
    standing.rounds, standing.surprise = after.rounds, after.surprise
    return take_step(actor) & take_step(critic)


class Trainer:
    """Trains the first bot of a match, which holds one seat in every game, over its first `games` games."""

    def __init__(self, match: Match, games: int) -> None:
        self.games, self._decisions = games, 0
        self._round_games = SHARES * max(2, math.isqrt(games) // (4 * SHARES))
        self._standing, self._actor, self._critic = _Standing(), aligned(Pupil), aligned(Pupil)
        self._shares = [_Share(match, self._actor, self._critic) for _ in range(SHARES)]
        self._actor.gradients = [share.practice.actor.address for share in self._shares]
        self._critic.gradients = [share.practice.critic.address for share in self._shares]
        random = np.random.default_rng(match.seed)
        for pupil in (self._actor, self._critic):
            pupil.network.rows.data["values"] = (2 * random.random((ROWS, WIDTH)) - 1) * _FIRST_WEIGHTS

    @property
    def played(self) -> int:
        return min(self._standing.rounds * self._round_games, self.games)

    def play_round(self, for_each: Callable[..., Iterable[None]] = map) -> None:
        """`for_each` may be the `map` of a pool of threads."""
        first, standing, after = self.played, self._standing, _Standing()
        games = min(self._round_games, self.games - first)
        self._actor.pace, self._critic.pace, curiosity = (
            start + (end - start) * first / self.games
            for start, end in (_ACTOR_PACE, _CRITIC_PACE, _CURIOSITY)
        )
        starts = [first + games * share // SHARES for share in range(SHARES + 1)]
        list(
            for_each(_Share.play, self._shares, starts, starts[1:], [curiosity * standing.surprise] * SHARES)
        )
        totals = [share.practice.totals for share in self._shares]
        choices = sum(total.choices for total in totals)
        after.rounds = standing.rounds + 1
        after.surprise = math.fsum(total.surprise for total in totals) / max(choices, 1)
        _end_round(self._actor, self._critic, standing, after)
        self._decisions += sum(total.decisions for total in totals) + _COST_OF_A_CHOICE * choices

    @property
    def cost(self) -> int:
        """Of the rounds that this Trainer played, counted in decisions so that a seed repeats it."""
        return self._decisions + _COST_OF_AN_IMAGINED_TURN * sum(s.imagined_turns() for s in self._shares)

    def weights(self) -> Array:
        """The actor's rows. Those that no game touched are 0, so that what it never met sways nothing."""
        return self._actor.network.rows.data["values"] * (self._actor.steps > 0)[:, None]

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


class _Share:
    def __init__(self, match: Match, actor: Pupil, critic: Pupil) -> None:
        self.seated, self.practice = Seated(match), aligned(Practice)
        self._brain = self.practice.brain
        prepare(self._brain, actor.network, match.variant)
        self.practice.critic_network = critic.network.address
        self.practice.play_games = address_of(play_games)
        player = self.seated.batch.lineup.players[0]
        player.choose, player.workspace = address_of(learner), self.practice.address

    def imagined_turns(self) -> int:
        of_adviser = built_in(ADVISER).imaginations(self._brain.kept[1])
        return self.seated.imagined_turns() + sum(imagination.turns_played for imagination in of_adviser)

    def play(self, first: int, end: int, curiosity: float) -> None:
        self.practice.totals.data[...], self.practice.curiosity = 0, curiosity
        stopped_at = first + practise(self.practice, self.seated.batch, first, end - first)
        if stopped_at < end:
            self.seated.check(self.seated.batch.game, stopped_at)
