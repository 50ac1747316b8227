"""The commands that play a finding's games again."""

from experiments.scenario import Scenario
from experiments.scenario.axes import label_of
from experiments.scenario.seating import LONE
from experiments.scenario.values import all_settings
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault
from experiments.studies.audit.findings import Finding
from experiments.studies.audit.versions import UNWARY, split
from sim.settings import spell


def command_of(fault: Fault, case: CaseResults) -> str:
    first, *others = fault.versions
    scenario, games = case[first].scenario, case.games(*fault.versions)
    if not others:
        return scenario.command("simulate", games=games, details=True)
    against, (key, value) = [others[0].removeprefix(UNWARY).strip()], split(others[0])
    if key == LONE:
        against = _other_lone_bot(scenario, case[others[0]].scenario)
    elif key == "deck":
        against = [f"deck={case.evidence.spec.folder}/{value}"]
    return scenario.command("compare", games=games, against=against)


def _other_lone_bot(first: Scenario, other: Scenario) -> list[str]:
    """The first bot's own settings must not pass to the one that takes its seat."""
    given = {key for key in (*first.settings, *other.settings) if key.startswith(f"bot.{LONE}.")}
    own = [f"{key}={spell(value)}" for key, value in all_settings(other).items() if key in given]
    return [f"bots={label_of(other.roster)}", *own]


def replay_of(finding: Finding) -> str | None:
    game, result = finding.fault.example(finding.case), finding.case[finding.fault.versions[0]]
    return None if game is None else result.scenario.command("replay", game=game)
