"""A game's story, as people note it: how it ended, whether the Esprit died, and roughly its length."""

import numpy as np
from numpy.typing import NDArray

from experiments.decks.playtests import LoggedGame
from experiments.decks.playtests.game import ABANDONED
from sim.limits import MAX_TURNS
from sim.state.codes import Outcome

Floats = NDArray[np.floating]

# A band of lengths starts at each of these turns. The bands widen, as people's counts get rougher.
_STARTS = np.array([1, 3, 5, 7, 9, 11, 13, 16, 20, 25, 32, 42, 55, 75, 100, 200, MAX_TURNS + 1])
BANDS = len(_STARTS) - 1
STORIES = len(Outcome) * 2 * BANDS

# By story.
OUTCOME, KILLED, BAND = (axis.ravel() for axis in np.indices((len(Outcome), 2, BANDS)))
SHORTEST, LONGEST = _STARTS[BAND], _STARTS[BAND + 1] - 1
LOG_TURNS = np.log(SHORTEST * np.where(SHORTEST < 100, LONGEST, SHORTEST)) / 2


def band_of(turns: NDArray[np.integer] | int) -> NDArray[np.intp]:
    return np.searchsorted(_STARTS, np.maximum(turns, 1), "right") - 1


def stories_of(results: NDArray[np.void]) -> NDArray[np.intp]:
    """From an array of GameResults."""
    return (results["outcome"].astype(int) * 2 + (results["killed_on"] > 0)) * BANDS + band_of(
        results["turns"]
    )


def is_unfinished(game: LoggedGame, max_turns: int) -> bool:
    """Given up, or longer than bots are allowed to play."""
    return game.ending == ABANDONED or (game.turns or 0) > max_turns


def fitting(game: LoggedGame, turns: int | None, max_turns: int) -> Floats:
    """1 for each story that this game may be. One left unfinished at `turns` might have had any ending."""
    fits = np.ones(STORIES, bool)
    if is_unfinished(game, max_turns):
        fits &= min(turns or 1, max_turns) <= LONGEST
        return (fits & (KILLED == 1) if game.spirit_killed and game.ending == ABANDONED else fits).astype(
            float
        )
    if game.ending:
        fits &= Outcome[game.ending.upper()] == OUTCOME
    if game.spirit_killed is not None:
        fits &= game.spirit_killed == KILLED
    if turns:
        fits &= band_of(turns) == BAND
    return fits.astype(float)
