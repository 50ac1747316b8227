"""What each of some ten thousand tables of bots would give, in each case, from one set of games.

A table draws each seat's style by its shares. So games are sorted by company, which is how many seats each
style held, and a table's forecast is that of each company, weighed by how often the table seats it.
"""

import itertools
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import gammaln, xlogy

from experiments.running.progress import Progress
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.studies.calibrate.stories import STORIES, Floats, stories_of
from sim.batch import BATCH_SIZE
from strategies.match import Seated
from strategies.tables import MISTAKES, MIXED, STYLES, TABLES

_PLAYED_MISTAKES = (0, 0.05, 0.15, 0.3, 0.5)  # the rates between them are interpolated
MISTAKE_RATES = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_SHARE_SETS = 1200
_PLAYED_SETS = 100  # the first of them, which between them seat every kind of company


@cache
def share_sets() -> Floats:
    """Shares of the styles, in per cent: the named tables, each style alone, each pair, others by lot."""
    named = [np.array(list(weights.values())) for weights in TABLES.values()]
    alone = list(np.eye(len(STYLES)))
    chosen = [*named, *alone, *(first + second for first, second in itertools.combinations(alone, 2))]
    random = np.random.default_rng(0)
    drawn = 5 * random.multinomial(20, random.dirichlet([0.6] * len(STYLES), 2 * _SHARE_SETS))
    sets = [tuple(np.round(100 * weights / weights.sum())) for weights in (*chosen, *drawn)]
    return np.array(list(dict.fromkeys(sets))[:_SHARE_SETS])


def tables() -> Floats:
    """A row for each table: the styles' shares and the rate of mistakes, from 0 to 1. Row 0 is `mixed`."""
    shares = np.repeat(share_sets() / 100, len(MISTAKE_RATES), axis=0)
    return np.column_stack([shares, np.tile(MISTAKE_RATES, _SHARE_SETS)])


def settings_of_table(table: int) -> dict[str, float]:
    shares, rate = divmod(table, len(MISTAKE_RATES))
    values = dict(zip(STYLES, map(int, share_sets()[shares]), strict=True)) | {MISTAKES: MISTAKE_RATES[rate]}
    return {f"bot.{MIXED}.{name}": value for name, value in values.items()}


@dataclass(frozen=True)
class Forecast:
    """Of one case, with a row for each table."""

    chances: Floats  # of each story
    turns: Floats  # the mean
    errors: Floats  # one over the number of games that the table's row is worth


def forecasts(
    cases: Sequence[Scenario], games: int, workers: int | None, progress: Progress
) -> list[Forecast]:
    """Plays about this many games in each case, whose bots are `mixed`."""
    found = []
    with ThreadPoolExecutor(Threads(workers).cores) as pool:
        for case in cases:
            played = pool.map(lambda rate, case=case: _play(case, rate, games, progress), _PLAYED_MISTAKES)
            found.append(_forecast(np.stack(list(played)), case.variant.players))
            progress.advance(games)
    return found


@cache
def _companies(players: int) -> tuple[Floats, Floats]:
    """The sorted code of each company, and how likely each set of shares is to seat it."""
    seatings = itertools.combinations_with_replacement(range(len(STYLES)), players)
    seats = np.array([np.bincount(seating, minlength=len(STYLES)) for seating in seatings])
    seats = seats[np.argsort(codes := seats @ 16 ** np.arange(len(STYLES)))]
    shares = share_sets() / share_sets().sum(axis=1, keepdims=True)
    logs = sum(xlogy(seats[:, style], shares[:, style, None]) for style in range(len(STYLES)))
    return np.sort(codes), np.exp(logs + gammaln(players + 1) - gammaln(seats + 1).sum(axis=1)).astype(
        np.float32
    )


def _play(case: Scenario, mistakes: float, games: int, progress: Progress) -> Floats:
    """By company: the games of each story, then their total of turns."""
    seated, players = Seated(case.match), case.variant.players
    each = -(-games // (len(_PLAYED_MISTAKES) * _PLAYED_SETS))
    codes, start = _companies(players)[0], _PLAYED_MISTAKES.index(mistakes) * _PLAYED_SETS * each
    counts = np.zeros((len(codes), STORIES + 1), np.float32)
    for number, shares in enumerate(share_sets()[:_PLAYED_SETS]):
        seated.set_table(MIXED, dict(zip(STYLES, shares, strict=True)) | {MISTAKES: mistakes})
        for first in range(0, each, BATCH_SIZE):
            progress.stop_if_cancelled()
            seated.play(start + number * each + first, size := min(BATCH_SIZE, each - first))
            results = seated.batch.results.data[:size]
            company = np.searchsorted(codes, (16 ** results["bot"][:, :players].astype(int)).sum(axis=1))
            np.add.at(counts, (company, stories_of(results)), 1)
            np.add.at(counts, (company, STORIES), results["turns"])
    return counts


def _forecast(counts: Floats, players: int) -> Forecast:
    """A company that was never seated is left out, and the others weigh more."""
    games = counts[..., :STORIES].sum(axis=2, keepdims=True)
    by_company = counts / np.maximum(games, 1)
    overall = counts.sum(axis=1, keepdims=True) / games.sum(axis=1, keepdims=True)
    weights = _companies(players)[1]
    played = weights @ by_company + 1e-9 * overall  # by rate of mistakes, set of shares, story
    played /= played[..., :STORIES].sum(axis=2, keepdims=True)
    between = np.array(
        [np.interp(MISTAKE_RATES, _PLAYED_MISTAKES, one) for one in np.eye(len(played))], np.float32
    )
    by_table = np.einsum("pr,psk->srk", between, played).reshape(-1, STORIES + 1)
    errors = (weights**2 @ ((games > 0) / np.maximum(games, 1)) + 1e-18) / (weights @ (games > 0) + 1e-9) ** 2
    return Forecast(by_table[:, :STORIES], by_table[:, STORIES], (errors[..., 0].T @ between**2).ravel())
