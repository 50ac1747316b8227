"""Cases and second opinions: what `tune` and `audit` both go through."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from experiments.language import _
from experiments.running.progress import Progress
from experiments.scenario import CASE_KEYS, MAX_SEED, Scenario
from experiments.studies.axes import parse_axes
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError
from sim.settings import PLAYER_COUNTS

# Tables that play otherwise than `mixed`: as the rulebook intends, and as well as a fast bot can.
OTHER_POPULATIONS = ("mixed", "hunter,casual", "adaptive")


def cases_of(base: Scenario, narrowing: Mapping[str, Any], progress: Progress) -> list[Scenario]:
    """One scenario for each Esprit and player count that can be dealt.

    All of them, unless `narrowing` or the options give `players` or `spirit`, as for `vary`.
    """
    given = {key: base.options[key] for key in CASE_KEYS if key in base.options} | dict(narrowing)
    axes = {axis.key: axis.values for axis in parse_axes(base, {"players": "3..8", "spirit": "*"} | given)}
    spirits = parse_axes(base, {"spirit": "*"})[0].values if "random" in axes["spirit"] else axes["spirit"]
    cases = [
        base.having({"spirit": spirit, "players": n}) for spirit in spirits for n in sorted(axes["players"])
    ]
    problems = {str(problem): problem for case in cases for problem in case.problems()}
    dealt = [case for case in cases if not case.problems()]
    if not dealt:
        raise InputError(*problems.values())
    for problem in problems.values():
        progress.warn(_("Left out: {problem}", problem=problem))
    return dealt


def at_every_count(scenario: Scenario, asked: Collection[str]) -> dict[int, Scenario]:
    """At each player count, and against any Esprit, but for those of CASE_KEYS that were `asked` for."""
    scenario = scenario if "spirit" in asked else _with(scenario, "spirit", "random")
    counts = [scenario.variant.players] if "players" in asked else PLAYER_COUNTS
    return {players: _with(scenario, "players", players) for players in counts}


def _with(scenario: Scenario, key: str, value: object) -> Scenario:
    return scenario if scenario.variant[key] == value else scenario.having({key: value})


def not_played(scenarios: Sequence[Scenario], untouched: Collection[int] = ()) -> list[tuple[Card, int]]:
    """The Esprits and player counts of which these scenarios say nothing."""
    variants = [scenario.variant for scenario in scenarios]
    played = {(spirit.id, variant.players) for variant in variants for spirit in variant.spirits}
    spirits = [card for card in variants[-1].deck.of_type(CardType.SPIRIT) if card.copies]
    cases = ((spirit, n) for spirit in spirits for n in PLAYER_COUNTS if n not in untouched)
    return [(spirit, players) for spirit, players in cases if (spirit.id, players) not in played]


def other_populations(base: Scenario) -> list[str]:
    return [bots for bots in OTHER_POPULATIONS if bots != base.roster.typed][:2]


def fresh(scenario: Scenario) -> Scenario:
    """On deals that took no part in choosing what to look at."""
    return scenario.having({"seed": (scenario.seed + 1_000_000) % (MAX_SEED + 1)})
