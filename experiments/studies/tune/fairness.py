"""A search that ends by making the Personnages fair.

Their wins take far more games than endings do, and an edit to one card hardly moves another's. So decks are
first searched on the other targets, and each card of the best is then mended on its own.
"""

from collections.abc import Iterator

from experiments.judging import Goal
from experiments.running.session import Session
from experiments.stats.fairness import in_fair_shares
from experiments.studies.edits import Changes, Space
from experiments.studies.edits.mending import mended
from experiments.studies.edits.search import MOST_EDITS, Search
from experiments.studies.edits.trials import Scorer, Trial
from sim.cards.vocabulary import CardType
from sim.counting import Per

_MOST_DECKS, _MOST_PASSES, _MORE_EDITS = 3, 6, 3
_WINS_GAMES, _MENDING_GAMES = 12, 3  # times the usual games: in each case, and for each edit of a card
_UNBOUNDED, _SURE = 10.0, 0.999
_MARGIN = 0.2  # of the way back to a fair share: a card at the very edge would fail on fresh deals


class FairSearch(Search):
    def __init__(
        self, session: Session, goal: Goal, space: Space, score: Scorer, games: int, trials: int
    ) -> None:
        super().__init__(space, score, games, MOST_EDITS, trials)
        self.session, self.fair_decks = session, list[Changes]()
        lowest = max((target.low for target in goal if target.measure == "weakest"), default=0)
        highest = min((target.high for target in goal if target.measure == "strongest"), default=_UNBOUNDED)
        self._fair = min(lowest, 1), min(max(highest, 1), _UNBOUNDED)
        self._is_asked = goal != goal.case_by_case

    def steps(self) -> Iterator[None]:
        yield from super().steps()
        for trial in (self.cures() or self.ranked()[:1])[: _MOST_DECKS * self._is_asked]:
            self.fair_decks.append(trial.changes)
            yield from self._make_fair(trial)

    def _make_fair(self, trial: Trial) -> Iterator[None]:
        """Mending cards moves the endings, and the other way round. The last of `fair_decks` follows."""
        hopeless, had_cured = set[int](), not trial.miss
        for number in range(_MOST_PASSES):
            yield
            changes, unfair = trial.changes, self._unfair(trial.changes)
            # A strong card makes the others look weak.
            strong = [
                card for card, side in unfair.items() if side > 0 and card not in hopeless and not number
            ]
            for card in strong or [card for card in unfair if card not in hopeless]:
                yield
                after = mended(
                    self.session, self.space, card, changes, _MENDING_GAMES * self.games, self._fair
                )
                hopeless |= {card} if after == changes else set()
                changes = after
            if changes == trial.changes:
                return
            self.fair_decks[-1] = changes
            others = self.space.keeping(
                lambda edit: not edit.card or edit.card.type is not CardType.CHARACTER
            )
            again = Search(others, self.score, self.games, _MORE_EDITS * had_cured, self.most_trials, changes)
            yield from again.mending_steps()
            self.trials, trial = self.trials + again.trials, again.ranked()[0]
            self.fair_decks[-1] = trial.changes

    def _unfair(self, changes: Changes) -> dict[int, float]:
        """By card number, how far each is from a fair share where it is furthest, if that is too far."""
        wanted = [(case.having(changes), _WINS_GAMES * self.games) for case in self.space.cases]
        results, found = self.session.try_out(wanted), dict[int, float]()
        cards = Per.CHARACTER.cards(self.space.base.file.deck)
        low, high = (end + _MARGIN * (1 - end) for end in self._fair)
        for players in dict.fromkeys(result.players for result in results):
            own = [result for result in results if result.players == players]
            for measure, share in in_fair_shares(
                [r.tally for r in own], own[0].measures("character_")
            ).items():
                if not low <= share.value <= high and share.estimate(_SURE).side(1):
                    card = cards[measure.removeprefix("character_")][0]
                    found[card] = max(found.get(card, 0), share.value - 1, key=abs)
        return dict(sorted(found.items(), key=lambda pair: -abs(pair[1])))
