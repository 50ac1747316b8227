"""Whether hunting the Esprit still pays among experts: one of them is forbidden to strike it."""

from dataclasses import dataclass
from typing import Any

from experiments.judging import case_of
from experiments.running.run import Cell, Run
from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.scenario.seating import LONE, LONE_WINS, alone_among
from experiments.stats.intervals import CONFIDENCE, Estimate
from experiments.stats.result import Result, difference
from strategies.roster import Entrant, settings_of

FREE, BANNED, HUNTER = "free", "banned", "hunter"
_MOST_GAMES, _SHARE = 6000, 4  # for each Esprit; and one for so many of the cell's own
_MATTERS = 0.1  # of the free expert's wins
_HARDLY_EVER = 0.1  # of games in which the Esprit dies


def _seatings(scenario: Scenario) -> dict[str, Scenario]:
    expert = scenario.roster.entrants[0]
    own = {f"bot.{LONE}.{key}": value for key, value in settings_of(expert.label, scenario.settings).items()}
    free = alone_among(scenario, expert).having(own)
    return {
        FREE: free,
        BANNED: free.having({f"bot.{LONE}.hunts": 0}),
        HUNTER: alone_among(scenario, Entrant(HUNTER, HUNTER)),
    }


def try_without_hunting(session: Session) -> None:
    """In each cell at which only experts sit."""
    cells = []
    for number, cell in enumerate(session.run.cells):
        roster = cell.scenario.roster
        if cell.games and all(entrant.is_expert and entrant.label != LONE for entrant in roster.entrants):
            games = min(-(-cell.games // _SHARE), _MOST_GAMES * len(cell.scenario.variant.spirits))
            seatings = _seatings(cell.scenario).items()
            cells += [Cell({"hunt": name, "cell": number}, one, games=games) for name, one in seatings]
    session.play_aside(cells)


@dataclass(frozen=True)
class Hunt:
    """One case of one cell, with each kind of player in the same seat of the same deals."""

    cell: Cell
    seated: dict[str, Result]

    @property
    def case(self) -> Result:
        return self.seated[FREE]

    def wins(self, who: str) -> Estimate:
        return self.seated[who].estimate(LONE_WINS)

    @property
    def killed(self) -> Estimate:
        return self.case.estimate("spirit_killed")

    @property
    def gain(self) -> Estimate:
        banned, free = (self.seated[who].paired(LONE_WINS) for who in (BANNED, FREE))
        return difference(banned, free, LONE_WINS, CONFIDENCE)

    @property
    def pays(self) -> bool | None:
        """None if it is too close to call. Where the Esprit does not die, a blow only gets rid of a card."""
        if self.killed.high < _HARDLY_EVER:
            return False
        matters = _MATTERS * self.wins(FREE).value
        if self.gain.low > 0 and self.gain.value >= matters:
            return True
        return False if self.gain.high < matters else None

    def as_data(self) -> dict[str, Any]:
        figures = {"gain": self.gain, "spirit_killed": self.killed}
        figures |= {who: self.wins(who) for who in self.seated}
        described = {"cell": self.cell.labels, **case_of(self.case)._asdict(), "pays": self.pays}
        return described | {name: estimate.as_data() for name, estimate in figures.items()}


def hunts_of(run: Run) -> list[Hunt]:
    found: dict[tuple[int, str], dict[str, Result]] = {}
    for cell in (cell for cell in run.aside if "hunt" in cell.labels):
        for spirit, case in result.by_spirit() if (result := run.result(cell)) else ():
            found.setdefault((cell.labels["cell"], spirit.id), {})[cell.labels["hunt"]] = case
    return [Hunt(run.cells[number], seated) for (number, _spirit), seated in found.items()]
