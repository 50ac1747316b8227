"""Which way of playing wins? Each bot alone in a field of each other, and a ladder of search budgets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from experiments.language import _
from experiments.language.wording import POINTS, bot_name
from experiments.running.effort import MAX_GAMES
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run
from experiments.running.session import opened
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate, jointly, with_interval
from experiments.stats.paired import Paired
from experiments.stats.result import Result
from experiments.studies.judging import average
from experiments.studies.other_tables import table_cells
from experiments.studies.request import Request
from experiments.studies.simulate import share_data
from sim.problems import InputError, Message, Option, fold
from sim.settings import whole_number
from strategies.roster import Entrant, Roster, parse_roster, settings_of

USUAL_GAMES = 20_000
USUAL_LADDER = (0, 25, 100, 400)
USUAL_LADDER_GAMES = 1000
LONE = "lone"  # the label of the bot that sits alone, which its field may also hold


def alone_among(base: Scenario, lone: Entrant, field: Sequence[Entrant], label: str = LONE) -> Scenario:
    """One seat for `lone`, with its own settings, and the others for the field. Seats turn with each game."""
    others = [field[seat % len(field)] for seat in range(base.variant.players - 1)]
    own = {f"bot.{label}.{name}": value for name, value in settings_of(lone.label, base.options).items()}
    return base.having({"bots": Roster((replace(lone, label=label), *others)), **own})


def edge(result: Result) -> Paired:
    """The lone bot's win rate above the fair share of the same games."""
    decided = result.paired("escape") + result.paired("last_survivor")
    return result.paired(f"bot_{LONE}") - decided * (1 / result.players)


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
        for lone in entrants
        for field in entrants
        if lone != field
    ]
    searching = alone_among(base, Entrant("search", "search"), parse_roster("hunter").listed)
    key = f"bot.{LONE}.rollouts"
    if isinstance(ladder, str):
        ladder = [] if fold(ladder) in ("none", "aucun") else ladder.split(",")
    budgets = sorted(
        {searching.parse(key, budget) for budget in (USUAL_LADDER if ladder is None else ladder)}
    )
    rungs = [Cell({"rollouts": budget}, searching.having({key: budget})) for budget in budgets]
    if ladder_games is not None:
        ladder_games = whole_number(Option("ladder_games"), ladder_games, 1, MAX_GAMES)

    def later(games: int) -> list[Cell]:
        climbed = [replace(rung, games=ladder_games or min(games, USUAL_LADDER_GAMES)) for rung in rungs]
        return climbed + _at_tables(base, entrants[0], games * len(duels))

    with opened("tournament", base, {}, duels, effort, progress) as session:
        games = session.play(duels, USUAL_GAMES, later=later)
        leader = entrants[base.roster.labels.index(standings(session.run)[""].leader)]
        session.play_aside(_at_tables(base, leader, games * len(duels)))
        if rungs:
            progress.inform(_("The ladder of search budgets, which is slower:"))
            session.play_exactly(rungs, ladder_games or min(games, USUAL_LADDER_GAMES), session.deadline())
        yield session.finish()


def _at_tables(base: Scenario, lone: Entrant, played: int) -> list[Cell]:
    """One bot, with its own settings, alone at each named table."""
    own = {f"bot.{LONE}.{name}": value for name, value in settings_of(lone.label, base.options).items()}
    return [
        Cell(
            cell.labels,
            alone_among(cell.scenario, lone, cell.scenario.roster.listed).having(own),
            games=cell.games,
        )
        for cell in table_cells({LONE: [base]}, played)
    ]


@dataclass(frozen=True)
class Standings:
    """The matches against one Esprit, or against all."""

    duels: dict[tuple[str, str], Result]  # by lone bot and field
    confidence: float

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(name for pair in self.duels for name in pair))

    def side(self, bot: str, field: str) -> int:
        """1 if clearly above its fair share, -1 if clearly below."""
        result = self.duels.get((bot, field))
        return edge(result).estimate(self.confidence).side() if result else 0

    @property
    def dominant(self) -> str | None:
        """The bot that beats every field, and whose own field nobody beats."""
        for bot in self.bots:
            if all(self.side(bot, other) > 0 >= self.side(other, bot) for other in self.bots if other != bot):
                return bot
        return None

    def wins(self, bot: str) -> Paired:
        """Over all its fields."""
        return average(
            (result for (lone, _field), result in self.duels.items() if lone == bot), f"bot_{LONE}"
        )

    @property
    def leader(self) -> str:
        """The bot that dominates, or else that wins most."""
        return self.dominant or max(
            dict.fromkeys(bot for bot, _field in self.duels), key=lambda b: self.wins(b).value
        )

    @property
    def undecided(self) -> bool:
        """Whether a bot could still turn out to dominate, by two points or more, with more games."""

        def could(bot: str, other: str) -> bool:
            result = self.duels.get((bot, other))
            return (not result or edge(result).estimate(self.confidence).high > 0.02) and self.side(
                other, bot
            ) <= 0

        return not self.dominant and any(
            all(could(bot, other) for other in self.bots if other != bot) for bot in self.bots
        )

    @property
    def verdict(self) -> str:
        if bot := self.dominant:
            return _(
                "{bot} dominates: it beats every field, and no bot beats a field of it.", bot=bot_name(bot)
            )
        return _("No style is shown to dominate.")


def standings(run: Run) -> dict[str, Standings]:
    """By Esprit's name, after "" for all games together."""
    scopes: dict[str, dict[tuple[str, str], Result]] = {"": {}}
    for cell, result in run.results():
        if "field" in cell.labels:
            pair = cell.labels["bot"], cell.labels["field"]
            scopes[""][pair] = result
            for spirit, part in result.by_spirit() if len(result.spirits) > 1 else ():
                scopes.setdefault(spirit.name, {})[pair] = part
    confidence = jointly(sum(map(len, scopes.values())))
    return {scope: Standings(duels, confidence) for scope, duels in scopes.items()}


def rungs_of(run: Run) -> dict[int, Result]:
    return {cell.labels["rollouts"]: result for cell, result in run.results() if "rollouts" in cell.labels}


def ladder_gains(rungs: dict[int, Result]) -> dict[int, Estimate]:
    """What each budget wins over the smallest. The intervals hold all together."""
    smallest, *others = sorted(rungs) or [0]
    wins = {budget: result.paired(f"bot_{LONE}") for budget, result in rungs.items()}
    return {budget: (wins[budget] - wins[smallest]).estimate(jointly(len(others))) for budget in others}


def ladder_verdict(rungs: dict[int, Result]) -> str:
    """On the largest budget that clearly gains, or else on the largest."""
    if not (gains := ladder_gains(rungs)):
        return _("Whether thinking harder wins more was not tested.")
    budget = max(gains, key=lambda budget: (gains[budget].side() > 0, budget))
    gain = gains[budget]
    values = {"low": min(rungs), "high": budget, "gain": with_interval(gain, POINTS)}
    if gain.side() > 0:
        return _(
            "Skill matters: among hunters, going from {low} to {high} rollouts changes wins by {gain}.",
            **values,
        )
    return _(
        "No gain from thinking harder shows among hunters: going from {low} to {high} rollouts changes "
        "wins by {gain}.",
        **values,
    )


def tournament_data(run: Run) -> dict[str, Any]:
    """What tournament gives as JSON."""

    def match(result: Result) -> dict[str, Any]:
        return {
            "games": result.games,
            "wins": share_data(result, f"bot_{LONE}"),
            "fair_share": result.fair_share,
        }

    def table(scope: Standings) -> dict[str, Any]:
        matches = [
            {"bot": bot, "field": field, **match(result), "side": scope.side(bot, field)}
            for (bot, field), result in scope.duels.items()
        ]
        return {"matches": matches, "dominant": scope.dominant}

    scopes, rungs = standings(run), rungs_of(run)
    gains = ladder_gains(rungs)
    return {
        **table(scopes.pop("")),
        "spirits": {name: table(scope) for name, scope in scopes.items()},
        "ladder": [{"rollouts": budget, **match(result)} for budget, result in rungs.items()],
        "ladder_gain": gains[max(gains)].as_data() if gains else None,
        "ladder_gains": [{"rollouts": budget, **gain.as_data()} for budget, gain in gains.items()],
    }
