"""The same game, with other bots in its seats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from experiments.scenario.scenario import Scenario
from strategies.roster import Entrant, Roster, parse_roster, settings_of

LONE = "lone"  # the label of a bot that sits alone, and whose like the other seats may hold too
LONE_WINS = f"bot_{LONE}"


def is_about_bots(key: str) -> bool:
    return key.partition(".")[0] in ("bots", "bot")


def at_table(scenario: Scenario, table: str) -> Scenario:
    """A named table is the same for everyone, so the settings of the scenario's own bots are left behind."""

    def of_the_game(settings: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in settings.items() if not is_about_bots(key)}

    file = replace(scenario.file, settings=of_the_game(scenario.file.settings))
    return replace(scenario, file=file, roster=parse_roster(table), options=of_the_game(scenario.options))


def alone_among(base: Scenario, lone: Entrant, field: Sequence[Entrant] = (), label: str = LONE) -> Scenario:
    """One seat for `lone`, with its own settings. The others are for the field, or the scenario's bots."""
    field = field or base.roster.listed
    others = [field[seat % len(field)] for seat in range(base.variant.players - 1)]
    return base.having(
        {"bots": Roster((replace(lone, label=label), *others)), **settings_as(base, lone, label)}
    )


def settings_as(base: Scenario, bot: Entrant, label: str = LONE) -> dict[str, Any]:
    return {f"bot.{label}.{name}": value for name, value in settings_of(bot.label, base.options).items()}


def without_foresight(scenario: Scenario) -> Scenario:
    seeing = (entrant for entrant in scenario.roster.entrants if "foresight" in entrant.bot.parameters)
    return scenario.having({f"bot.{entrant.label}.foresight": 0 for entrant in seeing})
