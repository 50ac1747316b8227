"""What a setting is worth in a scenario."""

from typing import Any

from experiments.scenario import Scenario
from experiments.studies.axes import label_of
from experiments.studies.caveats import all_settings


def value_in(scenario: Scenario, key: str) -> Any:
    """As cells.csv shows it, whether or not the scenario changes it."""
    if key in ("seed", "deck", "bots"):
        return label_of({"seed": scenario.seed, "deck": scenario.file, "bots": scenario.roster}[key])
    return all_settings(scenario).get(key) if key.startswith("bot.") else scenario.value_of(key)
