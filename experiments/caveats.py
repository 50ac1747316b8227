"""What a result rests on: stand-in cards, cards not simulated, readings, bots, seed and version."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from experiments.language import _, plural
from experiments.running.run import Run
from experiments.scenario import Scenario
from experiments.studies.axes import CASE_KEYS
from experiments.wording import settings_text
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.settings import ACTION_IDS, READINGS, SETTINGS, spell
from sim.variant import TYPE_NAMES, Variant, count_keys
from strategies.roster import NEVER


def _played(variant: Variant) -> list[tuple[Card, int]]:
    return [(card, n) for card, n in zip(variant.deck.cards, variant.copies, strict=True) if n]


def stand_ins(scenarios: Iterable[Scenario]) -> dict[str, int]:
    """How many stand-in cards of each type are played, where first met. The stand-in Règle is the Horde."""
    found: dict[str, int] = {}
    for variant in (scenario.variant for scenario in scenarios):
        counts = Counter(
            {CardType.ACTION.value: sum(variant.actions)} if variant.deck.stand_in_actions else {}
        )
        for card, copies in _played(variant):
            if card.stand_in:
                counts[card.type.value] += copies
        found |= {kind: n for kind, n in counts.items() if kind not in found}
    return found


def not_simulated(scenarios: Iterable[Scenario]) -> list[str]:
    played = (card for scenario in scenarios for card, _copies in _played(scenario.variant))
    return list(dict.fromkeys(card.name for card in played if not card.simulated))


def caveats(scenarios: Sequence[Scenario], cut_games: int = 0) -> list[str]:
    """What a reader must know before trusting the numbers."""
    lines = []
    if found := stand_ins(scenarios):
        names = {"action": _("the split of the Actions"), "rule": _("the Horde")}
        cards = [names.get(kind) or f"{n} {TYPE_NAMES[CardType(kind)]}" for kind, n in found.items()]
        lines.append(
            _("These results rest on stand-ins (*), not the designers' cards: {cards}.", cards=cards)
        )
    if idle := not_simulated(scenarios):
        lines.append(_("Not simulated (dealt, and do nothing): {cards}.", cards=idle))
    if cut_games:
        lines.append(
            plural(
                "In {n} game, clauses that trigger each other were cut short.",
                "In {n} games, clauses that trigger each other were cut short.",
                cut_games,
            )
        )
    return lines


def run_caveats(run: Run, cut_games: int) -> list[str]:
    lines = caveats(_scenarios(run), cut_games)
    if run.finished:
        return lines
    partial = _(
        "Partial run: only the games stored so far are shown, in {begun} of {cells} cells. "
        "The same command resumes it.",
        begun=sum(1 for cell in run.cells if cell.games or run.result(cell)),
        cells=len(run.cells),
    )
    return [partial, *lines]


def grounds_data(run: Run, cut_games: int) -> dict[str, Any]:
    """What every command's JSON says of what its numbers rest on."""
    return {
        "seed": run.base.seed,
        "stand_ins": stand_ins(_scenarios(run)),
        "not_simulated": not_simulated(_scenarios(run)),
        "games_cut_short": cut_games,
        "versions": run.versions,
    }


def _scenarios(run: Run) -> list[Scenario]:
    return [cell.scenario for cell in run.cells] or [run.base]


def run_basis(run: Run) -> list[str]:
    """The basis of the run; in a comparison, of each side."""
    if run.kind == "compare":
        before, after = (
            [c.scenario for c in run.cells if c.labels["side"] == s] for s in ("base", "changed")
        )
        return [
            _("Before. {basis}", basis=basis(before[0], before)),
            _("After. {basis}", basis=basis(after[0], after)),
        ]
    varied = [key for key in run.spec["about"] if key not in CASE_KEYS] if run.kind == "sweep" else []
    own = [_("Varied from cell to cell: {keys}.", keys=varied)] if varied else []
    return [basis(run.base, _scenarios(run)), *own]


def basis(scenario: Scenario, cases: Sequence[Scenario] = ()) -> str:
    """The player counts, Esprits, deck, readings, bots and seed, in one line."""
    variants = [case.variant for case in cases or [scenario]]
    changed = {key: value for key, value in scenario.settings.items() if key not in CASE_KEYS}
    return _(
        "Players: {players}. Esprit: {spirits}. Deck: {deck}. Rules: the default reading of each open "
        "point{changes}. Bots: {bots}. Seed: {seed}.",
        players=sorted({variant.players for variant in variants}),
        spirits=sorted({spirit.name for variant in variants for spirit in variant.spirits}),
        deck=scenario.file.name or _("built-in"),
        changes=_(", with {settings}", settings=settings_text(changed)) if changed else "",
        bots=scenario.roster.typed,
        seed=str(scenario.seed),
    )


def readings_text(variant: Variant) -> str:
    return ", ".join(f"{reading.field}={spell(variant[reading.key])}" for reading in READINGS)


def all_settings(scenario: Scenario) -> dict[str, Any]:
    """Every setting as it is played, for JSON."""
    variant = scenario.variant
    settings: dict[str, Any] = {key: variant[key] for key in SETTINGS} | {"spirit_hp": variant.spirit_hp}
    settings |= {f"actions.{name}": copies for name, copies in zip(ACTION_IDS, variant.actions, strict=True)}
    settings |= {key: n for key, n in count_keys(variant.played).items() if key in variant.changes}
    for entrant in scenario.roster.entrants:
        defaults = {name: p.default for name, p in entrant.bot.parameters.items()} | {NEVER: "none"}
        settings |= {f"bot.{entrant.label}.{name}": value for name, value in defaults.items()}
    return settings | dict(scenario.match.bot_settings)
