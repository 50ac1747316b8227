"""The search for the fewest edits that reach an aim. docs/method.md describes it.

It adds one edit at a time to the best few decks so far. At each step every edit is raced: all of them play a
few games in a few cases, and only the best go on to more.
"""

from collections.abc import Iterable, Iterator, Sequence

from experiments.scenario import Scenario
from experiments.scenario.counts import group_of
from experiments.studies.edits.cost import HP_TABLE, Changes, count_edits, levers_moved, without
from experiments.studies.edits.hp_table import fitted
from experiments.studies.edits.space import TOTALLED, Edit, Space
from experiments.studies.edits.trials import CONFIRMING, Scorer, Trial, tried, varied

MOST_EDITS = 6
_CURES = 4  # that are polished, of which three will be proposed
_FEW_EDITS = 3  # up to which it goes on whatever the progress, and looks for other proposals
_DECKS_KEPT = 3
_SHORT_LIST, _LAST_HEAT, _CONFIRMED = 48, 12, 4
_PROGRESS = 0.95  # of the best miss, that one more edit must reach for the search to go on


def usual_trials(space: Space) -> int:
    return 7 * len(space.edits) + 100


def search(
    space: Space, score: Scorer, games: int, most_edits: int = MOST_EDITS, trials: int | None = None
) -> list[Trial]:
    """Every deck that played the most games, best first. `trials` is the most that may be tried."""
    searching = Search(space, score, games, most_edits, trials or usual_trials(space))
    list(searching.steps())
    return searching.ranked()


class Search:
    def __init__(
        self,
        space: Space,
        score: Scorer,
        games: int,
        most_edits: int,
        trials: int,
        start: Changes | None = None,
    ) -> None:
        self.space, self.score, self.games, self.most_trials = space, score, games, trials
        self.trials = 1
        self._start = space.start() if start is None else start
        self._most_edits = most_edits + count_edits(self._start)
        self._found: dict[str, Trial] = {}
        self._short_list: list[Edit] = []

    def ranked(self) -> list[Trial]:
        return sorted(self._found.values(), key=lambda trial: trial.rank)

    def cures(self) -> list[Trial]:
        """Those that reach the aim, none of which is another with more to it."""
        kept: list[Trial] = []
        for trial in self.ranked():
            if not trial.miss and not any(other.levers <= trial.levers for other in kept):
                kept.append(trial)
        return kept[:_CURES]

    def steps(self) -> Iterator[None]:
        """It pauses between steps, where it may be left off."""
        [start] = self._confirm([self._start])
        grown: list[Trial] = []
        for edits in range(start.edits + 1, self._most_edits + 1) if start.miss else ():
            before = self.ranked()[0].miss
            waiting = [t for t in self.ranked() if t.miss and t.edits < edits and t not in grown]
            for place, parent in enumerate(varied(waiting, _DECKS_KEPT, alike=1)):
                grown.append(parent)
                if parent is start or HP_TABLE not in parent.subjects:
                    yield from self._fit_hp(parent)
                if self.trials < self.most_trials:
                    yield
                    children = self._grow(parent, self._short_list if place else self.space.edits)
                    for child in [child for child in children if HP_TABLE in child.subjects][:2]:
                        yield from self._fit_hp(child)
            if cures := self.cures():
                if len(cures) >= _CURES - 1 or edits >= min(cures[0].edits + 1, start.edits + _FEW_EDITS):
                    break
            elif edits >= start.edits + _FEW_EDITS and self.ranked()[0].miss > _PROGRESS * before:
                break
        for trial in self.cures() or self.ranked()[:1]:
            yield from self._polish(trial)

    def mending_steps(self) -> Iterator[None]:
        """For a start that is near the aim already: the first way back to it, and nothing is taken back."""
        [best] = self._confirm([self._start])
        while best.miss:
            yield from self._fit_hp(best)
            if self.ranked()[0].miss and best.edits < self._most_edits and self.trials < self.most_trials:
                yield
                self._grow(best, self.space.edits)
            if self.ranked()[0].miss > _PROGRESS * best.miss:
                return
            best = self.ranked()[0]

    def _confirm(self, candidates: Sequence[Changes]) -> list[Trial]:
        trials = tried(self.space, self.score, candidates, self.space.cases, CONFIRMING * self.games)
        return [self._found.setdefault(repr(trial.changes), trial) for trial in trials]

    def _fit_hp(self, trial: Trial) -> Iterator[None]:
        """A whole table of PV counts as one trial."""
        if self.space.ranges.hps and not self.space.one_key and self.trials < self.most_trials:
            yield
            self.trials += 1
            self._confirm([fitted(self.space, self.score, trial.changes, self.games)])

    def _afforded(self, candidates: Iterable[Changes], share: float = 1) -> list[Changes]:
        """Each once, if it is new and allowed, as long as there are trials left."""
        left = self.most_trials - self.trials
        most, kept = max(int(share * left), min(left, 20)), dict[str, Changes]()
        for changes in candidates:
            new = repr(changes) not in self._found and repr(changes) not in kept
            if (
                len(kept) < most
                and new
                and count_edits(changes) <= self._most_edits
                and self.space.allows(changes)
            ):
                kept[repr(changes)] = changes
        self.trials += len(kept)
        return list(kept.values())

    def _grow(self, parent: Trial, edits: Sequence[Edit]) -> list[Trial]:
        space, cured = self.space, [cure.levers for cure in self.cures()]

        def first_heat(candidates: Iterable[Changes], share: float) -> list[Trial]:
            other = (c for c in candidates if not any(cure <= levers_moved(c) for cure in cured))
            return tried(
                space, self.score, self._afforded(other, share), _telling_cases(parent, 3), self.games // 4
            )

        singles = (space.applied(parent.changes, {edit.key: edit.value}) for edit in edits)
        heat = first_heat(singles, 1 if self._most_edits == 1 else 1 / 3)
        if edits is space.edits:
            liked = {
                item for trial in varied(heat, 2 * _SHORT_LIST, alike=3) for item in trial.changes.items()
            }
            self._short_list = [edit for edit in edits if (edit.key, edit.value) in liked]
        heat += first_heat(self._swaps(parent, heat), 1 / 3)
        heat = sorted((trial for trial in heat if space.is_balanced(trial.changes)), key=lambda t: t.score)
        best = [trial.changes for trial in varied(heat, _SHORT_LIST, alike=3)]
        return self._last_heats(tried(space, self.score, best, _telling_cases(parent, 6), self.games // 2))

    def _last_heats(self, heat: Sequence[Trial]) -> list[Trial]:
        best = [trial.changes for trial in varied(heat, _LAST_HEAT, alike=3)]
        heat = tried(self.space, self.score, best, self.space.cases, self.games)
        return self._confirm([trial.changes for trial in varied(heat, _CONFIRMED, alike=2)])

    def _swaps(self, parent: Trial, heat: Sequence[Trial]) -> Iterator[Changes]:
        """Keeps a total by pairing the counts that did best when raised with those that did when lowered."""
        today = {
            key: parent.changes.get(key, self.space.base.value_of(key)) for key in self.space.ranges.numbers
        }
        for group in TOTALLED:
            more, fewer = dict[str, int](), dict[str, int]()
            for trial in heat:
                for key, n in trial.changes.items():
                    if group_of(key) == group and (change := n - today[key]):
                        (more if change > 0 else fewer).setdefault(key, abs(change))
            for taker, giver in ((a, b) for a in list(more)[:3] for b in list(fewer)[:3] if a != b):
                spans = self.space.ranges.numbers
                room = min(spans[taker][1] - today[taker], today[giver] - spans[giver][0])
                for n in sorted({min(more[taker], room), min(fewer[giver], room), min(1, room)} - {0}):
                    yield self.space.applied(
                        parent.changes, {taker: today[taker] + n, giver: today[giver] - n}
                    )

    def _polish(self, trial: Trial) -> Iterator[None]:
        """Takes back each edit that is not needed, and tries the other values of each that is."""
        space = self.space
        for subject in sorted(trial.subjects):
            if subject not in trial.subjects or self.trials >= self.most_trials:
                continue
            yield
            rest = without(trial.changes, subject)
            own = [key for key in trial.changes if key not in rest]
            others = [
                rest,
                *({k: v for k, v in trial.changes.items() if k != key} for key in own if subject != HP_TABLE),
            ]
            finer = [edit for edit in space.finer_edits(subject) if edit.key in own]
            others += [space.applied(trial.changes, {edit.key: edit.value}) for edit in finer]
            candidates = self._afforded(filter(space.is_balanced, others))
            heat = tried(space, self.score, candidates, space.cases, self.games // 4)
            trial = min([trial, *self._last_heats(heat)], key=lambda trial: trial.rank)


def _telling_cases(parent: Trial, most: int) -> list[Scenario]:
    """The cases in which edits are first compared: for each Esprit the worst, then the most unlike it."""
    by_spirit: dict[str, list[Scenario]] = {}
    for case in sorted(parent.misses, key=lambda case: -parent.misses[case]):
        by_spirit.setdefault(case.variant.spirits[0].id, []).append(case)
    turns = []
    for worst, *others in by_spirit.values():
        others.sort(
            key=lambda case: (not parent.misses[case], -abs(case.variant.players - worst.variant.players))
        )
        turns += list(enumerate([worst, *others]))
    failing_first = sorted(
        turns, key=lambda turn: (most <= len(by_spirit) and not parent.misses[turn[1]], turn[0])
    )
    return [case for _turn, case in failing_first[:most]]
