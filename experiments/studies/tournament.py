"""Which way of playing wins? Each bot alone in a field of each other, and a ladder of search budgets."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

from experiments.judging import Advice, Goal, Opinions, Verdict, Version
from experiments.language import _
from experiments.language.wording import bot_name, listed
from experiments.running.effort import MAX_GAMES
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.running.specs import TournamentSpec
from experiments.scenario.seating import LONE, LONE_WINS, alone_among, settings_as
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.result import Result
from experiments.studies.answer import Answer, share_data
from experiments.studies.opinions import OWN_SHARE, ask_other_tables
from experiments.studies.request import Request
from sim.problems import InputError, Message, Option, fold
from sim.settings import whole_number
from strategies.roster import Entrant

USUAL_GAMES = 20_000
USUAL_LADDER = (0, 25, 100, 400)
USUAL_LADDER_GAMES = 1000
_AS_INTENDED = ("hunter", "casual", "adaptive", "search")
_SHUNS_THE_HUNT = ("vulture", "survivor", "gunslinger")
_WORTH_KNOWING = 0.02  # a lead over the fair share


@contextmanager
def holding_tournament(
    request: Request, progress: Progress, ladder: Any = None, ladder_games: Any = None
) -> Iterator[Run]:
    effort, base = request.effort(), request.scenario(progress)
    entrants = base.checked().roster.entrants
    if len(entrants) < 2:
        raise InputError(Message("A tournament needs at least two bots: {@bots} hunter,vulture."))
    if LONE in base.roster.labels:
        raise InputError(Message("In a tournament no bot may be called {name}.", name=LONE))
    duels = [
        Cell({"bot": lone.label, "field": field.label}, alone_among(base, lone, [field]))
        for lone, field in permutations(entrants, 2)
    ]
    searching = alone_among(base, Entrant("search", "search"), [Entrant("hunter", "hunter")])
    key = f"bot.{LONE}.rollouts"
    if isinstance(ladder, str):
        ladder = [] if fold(ladder) in ("none", "aucun") else ladder.split(",")
    budgets = sorted(
        {searching.parse(key, budget) for budget in (USUAL_LADDER if ladder is None else ladder)}
    )
    rungs = [Cell({"rollouts": budget}, searching.having({key: budget})) for budget in budgets]
    if ladder_games is not None:
        ladder_games = whole_number(Option("ladder_games"), ladder_games, 1, MAX_GAMES)
    with opened(base, TournamentSpec(), duels, effort, progress) as session:
        games = session.play(duels, USUAL_GAMES, OWN_SHARE / (1 + bool(rungs)))
        leader = entrants[base.roster.labels.index(Tournament(session.run).overall.leader)]
        own = settings_as(base, leader)
        ask_other_tables(session, {LONE: [base]}, seat=lambda table: alone_among(table, leader).having(own))
        if rungs:
            progress.inform(_("The ladder of search budgets, which is slower:"))
            session.play_exactly(rungs, ladder_games or min(games, USUAL_LADDER_GAMES), session.deadline())
        yield session.finish()


@dataclass(frozen=True)
class Duels:
    """The matches against one Esprit, or against all."""

    results: dict[tuple[str, str], Result]  # by lone bot and field
    confidence: float

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(name for pair in self.results for name in pair))

    def edge(self, bot: str, field: str) -> Estimate:
        """The lone bot's wins above the fair share of the same games."""
        if not (result := self.results.get((bot, field))):
            return Estimate(0, -1, 1)
        return (result.paired(LONE_WINS) - result.paired("fair_share")).estimate(self.confidence)

    def _leads(self, bot: str, surely: bool) -> bool:
        """Whether it beats every field, or still could with more games, while nobody beats a field of it."""
        edges = [(self.edge(bot, other), self.edge(other, bot)) for other in self.bots if other != bot]
        return all(
            (own.low > 0 if surely else own.high > _WORTH_KNOWING) and theirs.low <= 0
            for own, theirs in edges
        )

    @property
    def dominant(self) -> str | None:
        return next((bot for bot in self.bots if self._leads(bot, surely=True)), None)

    @property
    def undecided(self) -> bool:
        return not self.dominant and any(self._leads(bot, surely=False) for bot in self.bots)

    @cached_property
    def alone(self) -> dict[str, Version]:
        """Each bot's games in all its fields."""
        lone = dict.fromkeys(bot for bot, _field in self.results)
        return {b: Version([r for pair, r in self.results.items() if pair[0] == b], Goal(())) for b in lone}

    @property
    def leader(self) -> str:
        """The bot that dominates, or else that wins most."""
        return self.dominant or max(self.alone, key=lambda bot: self.alone[bot].level(LONE_WINS).value)

    def as_data(self) -> dict[str, Any]:
        matches = [
            {"bot": bot, "field": field, **_match_data(result), "side": self.edge(bot, field).side()}
            for (bot, field), result in self.results.items()
        ]
        return {"matches": matches, "dominant": self.dominant}


def _match_data(result: Result) -> dict[str, Any]:
    return {"games": result.games, "wins": share_data(result, LONE_WINS), "fair_share": result.fair_share}


def ladder_gains(rungs: Mapping[int, Result]) -> dict[int, Estimate]:
    """What each budget wins over the smallest. The intervals hold all together."""
    smallest, *others = sorted(rungs) or [0]
    wins = {budget: result.paired(LONE_WINS) for budget, result in rungs.items()}
    return {budget: (wins[budget] - wins[smallest]).estimate(jointly(len(others))) for budget in others}


class Tournament(Answer[TournamentSpec]):
    @classmethod
    def can_read(cls, run: Run) -> bool:
        return any(run.results())

    def __init__(self, run: Run[TournamentSpec]) -> None:
        super().__init__(run)
        self.rungs: dict[int, Result] = {}
        scopes: dict[str, dict[tuple[str, str], Result]] = {"": {}}
        for cell, result in run.results():
            if "rollouts" in cell.labels:
                self.rungs[cell.labels["rollouts"]] = result
                continue
            scopes[""][pair := (cell.labels["bot"], cell.labels["field"])] = result
            for spirit, part in result.by_spirit() if len(result.spirits) > 1 else ():
                scopes.setdefault(spirit.name, {})[pair] = part
        confidence = jointly(sum(map(len, scopes.values())))
        self.overall = Duels(scopes.pop(""), confidence)
        self.by_spirit = {name: Duels(results, confidence) for name, results in scopes.items()}
        self.gains = ladder_gains(self.rungs)

    @property
    def best_budget(self) -> int:
        """The largest that clearly gains, or else the largest."""
        return max(self.gains, key=lambda budget: (self.gains[budget].side() > 0, budget))

    @property
    def dominance(self) -> dict[str, list[str]]:
        """By bot, the Esprits against which it dominates, if it does not over all games."""
        found: dict[str, list[str]] = {}
        for spirit, duels in self.by_spirit.items():
            if (bot := duels.dominant) and bot != self.overall.dominant:
                found.setdefault(bot, []).append(spirit)
        return found

    def judge(self) -> Verdict:
        where = {bot: _("against {spirits}", spirits=listed(own)) for bot, own in self.dominance.items()}
        where |= {self.overall.dominant: _("in this game")} if self.overall.dominant else {}
        culprits = {
            Advice.MAKE_HUNTING_PAY: [
                bot for bot in where if bot in _SHUNS_THE_HUNT and "hunter" in self.overall.bots
            ],
            Advice.EXPECT_COPIES: [bot for bot in where if bot not in _AS_INTENDED],
            Advice.HUNTING_WINS: list(where),
        }
        tables = self.version([], LONE).tables
        opinions = Opinions(
            f"bot_{self.overall.leader}", {name: t.level(LONE_WINS) for name, t in tables.items()}
        )
        for advice, bots in culprits.items():
            if bots:
                return Verdict(
                    advice, {"bot": bot_name(bots[0]), "against": where[bots[0]]}, opinions=opinions
                )
        return Verdict(
            Advice.MORE_GAMES if self.overall.undecided else Advice.NO_STYLE_WINS, opinions=opinions
        )

    def data(self) -> dict[str, Any]:
        return self.overall.as_data() | {
            "spirits": {name: duels.as_data() for name, duels in self.by_spirit.items()},
            "ladder": [{"rollouts": budget, **_match_data(result)} for budget, result in self.rungs.items()],
            "ladder_gain": self.gains[max(self.gains)].as_data() if self.gains else None,
            "ladder_gains": [{"rollouts": budget, **gain.as_data()} for budget, gain in self.gains.items()],
        }
