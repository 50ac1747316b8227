"""What the settings are worth in a scenario, whether or not it changes them."""

from typing import Any

from experiments.scenario.axes import label_of
from experiments.scenario.scenario import Scenario
from sim.keys import count_keys, deck_settings
from sim.settings import SETTINGS


def value_in(scenario: Scenario, key: str) -> Any:
    """As cells.csv shows it. None for a card that this deck lacks, or a default of a stored plug-in."""
    if key in ("seed", "deck", "bots"):
        return label_of({"seed": scenario.seed, "deck": scenario.file, "bots": scenario.roster}[key])
    if key.startswith("bot."):
        return all_settings(scenario).get(key)
    return scenario.value_of(key) if key in deck_settings(scenario.file.deck) else None


def all_settings(scenario: Scenario) -> dict[str, Any]:
    variant = scenario.variant
    settings: dict[str, Any] = {key: variant[key] for key in SETTINGS}
    settings["spirit_hp"] = scenario.value_of("spirit_hp")
    settings |= {f"actions.{id_}": n for id_, n in zip(variant.deck.action_ids, variant.actions, strict=True)}
    settings |= {key: value for key, value in variant.changes.items() if key not in settings}
    settings |= {key: n for key, n in count_keys(variant.played).items() if key in variant.changes}
    return settings | scenario.roster.defaults | dict(scenario.match.bot_settings)
