"""What every study returns: what to do, what that rests on, and what other tables of bots make of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from experiments.judging.cases import Case, case_of
from experiments.judging.comparison import MATTERS, Comparison, Judgement
from experiments.judging.goal import Status
from experiments.judging.version import Version
from experiments.stats.intervals import Estimate
from experiments.stats.measures import is_share
from experiments.stats.result import Result
from sim.state.codes import Cut


class Advice(StrEnum):
    """reports/advice.py has a sentence for each."""

    # None can be given.
    UNFINISHED = auto()
    CUT_SHORT = auto()
    MORE_GAMES = auto()
    OTHER_VERSIONS = auto()
    PLAY_AGAIN = auto()
    CIRCUMSTANCES = auto()
    SAME_GAME = auto()
    NO_CHOICE = auto()
    # On the game as it is.
    CHANGE_NOTHING = auto()
    CALIBRATE = auto()
    MEND = auto()
    # On a change.
    ADOPT = auto()
    ADOPT_WITHOUT = auto()
    FAIRER = auto()
    FAIRER_AT_A_COST = auto()
    SIDE_EFFECTS = auto()
    PLAYTEST = auto()
    FRAIL_SPIRIT = auto()
    NOT_ENOUGH = auto()
    REWORK = auto()
    HARMS_CASES = auto()
    CANNOT_DEAL = auto()
    TAKE_BACK = auto()
    GO_BACK = auto()
    NO_GAIN = auto()
    # After a search.
    KEEP = auto()
    NONE_MENDS = auto()
    PROPOSE = auto()
    EASE_TARGET = auto()
    # On the cards.
    MEND_CARDS = auto()
    REWRITE_CARDS = auto()
    KEEP_CARDS = auto()
    # On ways of playing.
    MAKE_HUNTING_PAY = auto()
    EXPECT_COPIES = auto()
    HUNTING_WINS = auto()
    NO_STYLE_WINS = auto()
    TRY_HABITS = auto()
    TRY_STYLE = auto()
    TRAIN_LONGER = auto()
    NO_EXPLOIT = auto()
    # On real games.
    USE_TABLE = auto()
    NOTE_MORE_GAMES = auto()
    CHECK_READING = auto()
    CHECK_DECK = auto()
    # On a finding of the audit.
    NO_FAULT = auto()
    CURE = auto()
    PARTIAL_CURE = auto()
    RULE_CURES = auto()
    RULE_HELPS = auto()
    WRITE_RULE = auto()
    STAND_IN = auto()
    COMBINE_EDITS = auto()
    NEW_RULE = auto()
    NO_TIME = auto()
    NO_REMEDY_SOUGHT = auto()


@dataclass(frozen=True)
class Opinions:
    """One figure at each other table of bots, by the name under which that table is typed."""

    measure: str = "escape"
    figures: Mapping[str, Estimate] = field(default_factory=dict)
    agree: Mapping[str, bool | None] | None = None  # whether the conclusion holds there; None is in doubt
    case: Result | None = None  # the one that the figure is of, if not all
    is_change: bool = False

    @classmethod
    def on_worst(cls, version: Version) -> "Opinions":
        """On the figure that is furthest from its target."""
        worst, target, _estimate = version.worst()
        tables = version.only(lambda case: case_of(case) == case_of(worst)).tables
        return cls(
            target.measure, {name: at.level(target.measure) for name, at in tables.items()}, case=worst
        )

    @classmethod
    def on_change(cls, comparison: Comparison) -> "Opinions":
        measure, tables, judgement = comparison.most_moved.measure, comparison.tables, comparison.judgement
        agree = {
            n: None if t.judgement is Judgement.UNCLEAR else t.judgement is judgement
            for n, t in tables.items()
        }
        figures = {name: table.shift(measure).difference for name, table in tables.items()}
        return cls(measure, figures, None if judgement is Judgement.UNCLEAR else agree, is_change=True)

    @property
    def extremes(self) -> list[str]:
        """The tables with the lowest and the highest figure; none if fewer than two have one."""
        known = sorted(
            (t for t in self.figures if self.figures[t].known), key=lambda t: self.figures[t].value
        )
        return [known[0], known[-1]] if len(known) > 1 else []

    @property
    def differ(self) -> bool | None:
        """Five points of a rate matter, as does a tenth of anything else. None if the games are too few."""
        low, high = (self.figures[table] for table in self.extremes)
        matters = 0.05 if is_share(self.measure) else 0.1 * max(abs(low.value), abs(high.value), 1)
        if low.high < high.low and high.value - low.value >= matters:
            return True
        return False if high.high - low.low <= 2 * matters else None


@dataclass(frozen=True)
class Offer:
    """Settings that a study puts forward, as a request takes them."""

    kind: str  # proposal, miss, remedy, values, table or reading
    settings: Mapping[str, Any]
    number: int = 1  # among its kind; for a remedy, that of its finding
    sentences: Sequence[str] = ()  # where the study has words of its own for them


@dataclass(frozen=True)
class Cuts:
    """The games that a limit of the simulator cut short."""

    games: int = 0
    worst_share: float = 0  # of the games of one case
    causes: Sequence[tuple[str, Cut]] = ()  # a card's name and the limit that it reached, commonest first

    @classmethod
    def among(cls, results: Iterable[Result]) -> "Cuts":
        games, worst, causes = 0, 0.0, Counter[tuple[str, Cut]]()
        for case in (
            part for result in results if result.count("cut") for _spirit, part in result.by_spirit()
        ):
            games, worst = games + case.count("cut"), max(worst, case.count("cut") / case.games)
            for card, limit in zip(*case.tally.cuts[0].nonzero(), strict=True):
                name = case.scenario.variant.deck.cards[card].name
                causes[name, Cut(limit)] += int(case.tally.cuts[0, card, limit])
        return cls(games, worst, [cause for cause, _games in causes.most_common()])

    @property
    def void_advice(self) -> bool:
        """Intervals have room for a few. From a point in one case on, they could overturn anything."""
        return self.worst_share >= MATTERS


@dataclass(frozen=True)
class Verdict:
    advice: Advice
    about: Mapping[str, object] = field(default_factory=dict)  # the cards, bots and values that it names
    cases: Sequence[Result] = ()  # where it applies, among those of `version`
    version: Version | None = None
    comparison: Comparison | None = None  # of today's game with the change that is judged
    opinions: Opinions = field(default_factory=Opinions)
    offers: Sequence[Offer] = ()
    cuts: Cuts = field(default_factory=Cuts)
    not_played: Sequence[Case] = ()

    @classmethod
    def on_game(cls, today: Version) -> "Verdict":
        """Where no change was tried. A miss that another table does not share may not be the game's."""
        spared = {case_of(case) for table in today.tables.values() for case in table.met}
        to_mend = [case for case in today.missed if case_of(case) not in spared]
        by_status = {Status.MET: Advice.CHANGE_NOTHING, Status.MISSED: Advice.CALIBRATE}
        advice = Advice.MEND if to_mend else by_status.get(today.status, Advice.MORE_GAMES)
        return cls(advice, {}, to_mend, today, opinions=Opinions.on_worst(today))

    @classmethod
    def on_change(cls, comparison: Comparison, change: str, undealt: Sequence[int] = ()) -> "Verdict":
        """`undealt` are the player counts to which today's game can be dealt, and the changed one cannot."""
        judgement, worse = comparison.judgement, comparison.cases(Judgement.WORSE)
        reasons = {
            Advice.GO_BACK: judgement is Judgement.WORSE,
            Advice.CANNOT_DEAL: undealt,
            Advice.HARMS_CASES: worse,
            Advice.MORE_GAMES: judgement is Judgement.UNCLEAR,
            Advice.NO_GAIN: judgement is Judgement.NEGLIGIBLE,
            Advice.NOT_ENOUGH: comparison.after.missed,
            Advice.SIDE_EFFECTS: any(shift.is_of_a_card for shift in comparison.side_effects),
            Advice.PLAYTEST: any(table.judgement is Judgement.WORSE for table in comparison.tables.values()),
        }
        advice = next((advice for advice, holds in reasons.items() if holds), Advice.ADOPT)
        about = {"change": change, "counts": list(undealt)}
        return cls(advice, about, worse, comparison.after, comparison, Opinions.on_change(comparison))
