"""The edit that brings one card back to a fair share: a number or limit of its own, or else a bonus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from experiments.judging.goal import STRONG, WEAK
from experiments.running.session import Session
from experiments.scenario.seating import at_table
from experiments.scenario.special import played_as
from experiments.stats.fairness import in_fair_shares
from experiments.stats.measures import wins_with
from experiments.stats.result import Result
from experiments.studies.edits.cost import Changes, subject_of
from experiments.studies.edits.space import Space
from experiments.studies.survey import QUANTITIES, Survey
from sim.batch import BATCH_SIZE
from sim.cards.levers import card_keys
from sim.measures import count_games
from sim.tally import Tally, Tallying
from strategies.match import Match, Seated, play
from strategies.singled_out import Notes, deals_with, play_numbered
from strategies.tables import MIXED

_MOST_STEPS, _FINALISTS, _FIRST_HEAT = 3, 5, 6  # the first heat plays that many times fewer games
_TURNED = 6  # times the games for an Effet, which few of them meet
_SIZE_PRICE = 0.04


@dataclass(frozen=True, eq=False)
class Dealing(Match):
    """Only the deals in which a player has this Personnage, or starts on this Lieu."""

    card: int = 0

    @cached_property
    def key(self) -> str:
        return f"{super().key} dealing {self.card}"


@play.register
def _play(match: Dealing, first: int, games: int) -> Tally:
    seated, notes, tallying = Seated(match), Notes(), Tallying(match.variant, match.roster.labels)
    for start in range(first, first + games, BATCH_SIZE):
        numbers = np.arange(start, min(start + BATCH_SIZE, first + games))
        play_numbered(seated, notes, deals_with(seated, notes, numbers, match.card))
        count_games(tallying.counters, seated.batch, start, len(numbers))
    return tallying.read()


def mended(
    session: Session,
    space: Space,
    card: int,
    changes: Changes,
    games: int,
    fair: tuple[float, float] = (WEAK, STRONG),
) -> Changes:
    """These changes, with what does most for the card of this number. They are the same if nothing helps.

    It aims at the middle third of `fair`, at every player count, and takes a second edit only to get inside.
    """
    deck = space.base.file.deck
    subject, wins = card_keys(deck)[card], wins_with(deck.cards[card])

    # Experts would learn each edit anew, for minutes. They play only the remedy that is chosen.
    cases = [at_table(case, MIXED) if case.match.schools else case for case in space.cases]

    def raced(candidates: Sequence[Changes], games: int) -> list[tuple[float, float, Changes]]:
        """Best first, each with its score and with how far outside it is."""
        each = max(games * (1 if wins else _TURNED) // len(cases), 1)
        played = (
            played_as(Dealing if wins else Survey, case.having(c), card) for c in candidates for case in cases
        )
        results, scored = iter(session.try_out([(scenario, each) for scenario in played])), []
        for candidate in candidates:
            shares = _strengths([next(results) for _case in cases], card, wins)
            off, outside = (fmean(_gap(share, fair, part) for share in shares) for part in (1 / 3, 0.75))
            own = {key: value for key, value in candidate.items() if subject_of(key) == subject}
            scored.append((off + 2 * outside + _SIZE_PRICE * space.size(own), outside, candidate))
        return sorted(scored, key=lambda entry: entry[0])

    # A new threshold of PV can leave a power that is never of use, and fair only because it is a blank.
    numbers = (
        e for e in space.finer_edits(subject) if not e.key.endswith("_hp") or space.base.value_of(e.key)
    )
    edits = [*numbers, *space.bonuses(subject)]
    for _step in range(_MOST_STEPS):
        others = [space.applied(changes, {edit.key: edit.value}) for edit in edits]
        others += [
            {k: v for k, v in changes.items() if k != key} for key in changes if subject_of(key) == subject
        ]
        heat = raced([c for c in others if c != changes and space.allows(c)], games // _FIRST_HEAT)
        _score, outside, best = raced([changes, *(entry[2] for entry in heat[:_FINALISTS])], games)[0]
        if best is changes or not outside:
            return best
        changes = best
    return changes


def _gap(share: float, fair: tuple[float, float], part: float) -> float:
    """From this part of the range, around a fair share."""
    return max(1 - (1 - fair[0]) * part - share, share - 1 - (fair[1] - 1) * part, 0)


def _strengths(results: Sequence[Result], card: int, wins: str) -> list[float]:
    """At each player count. An Effet's gain is scaled so that the same range holds for it."""
    if wins:
        counts = dict.fromkeys(result.players for result in results)
        pooled = (in_fair_shares([r.tally for r in results if r.players == n], [wins]) for n in counts)
        return [shares[wins].value if shares else 1 for shares in pooled]
    sums = np.array([r.tally.blanks[:, card].sum(axis=0, dtype=np.int64) for r in results])
    above, below, _squares = sums[:, QUANTITIES.index("gain")].sum(axis=0)
    due = sums[:, QUANTITIES.index("seats"), 0] @ [result.fair_share for result in results]
    return [1 + 0.6 * (above - below) / due if due else 1]
