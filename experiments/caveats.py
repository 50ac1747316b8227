"""What a result rests on: stand-in cards, cards not simulated, readings, bots, seed and version."""

from collections.abc import Iterable
from typing import Any

from experiments.language import _, plural
from experiments.scenario import Scenario
from experiments.wording import settings_text
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.settings import ACTION_IDS, READINGS, SETTINGS, spell
from sim.variant import TYPE_NAMES, Variant, count_keys
from strategies.roster import NEVER


def _played(variant: Variant) -> list[tuple[Card, int]]:
    return [(card, n) for card, n in zip(variant.deck.cards, variant.copies, strict=True) if n]


def stand_ins(variant: Variant) -> dict[str, int]:
    """How many stand-in cards of each type are played. The stand-in Règle is the Horde."""
    found = {CardType.ACTION.value: sum(variant.actions)} if variant.deck.stand_in_actions else {}
    for card, copies in _played(variant):
        if card.stand_in:
            found[card.type.value] = found.get(card.type.value, 0) + copies
    return found


def stand_in_text(variant: Variant) -> str:
    names = {"action": _("the split of the Actions"), "rule": _("the Horde")}
    return ", ".join(
        names.get(kind) or f"{n} {TYPE_NAMES[CardType(kind)]}" for kind, n in stand_ins(variant).items()
    )


def not_simulated(variant: Variant) -> list[str]:
    return [card.name for card, _copies in _played(variant) if not card.simulated]


def card_label(card: Card) -> str:
    """A star marks a stand-in wherever it is named."""
    return f"{card.name} *" if card.stand_in else card.name


def caveats(scenarios: Iterable[Scenario], cut_games: int = 0) -> list[str]:
    """What a reader must know before trusting the numbers."""
    variants = list(
        {scenario.file.deck.fingerprint: scenario.variant for scenario in reversed(list(scenarios))}.values()
    )
    lines = [
        _("These results rest on stand-ins (*), not the designers' cards: {cards}.", cards=text)
        for text in dict.fromkeys(map(stand_in_text, variants))
        if text
    ]
    if names := list(dict.fromkeys(name for variant in variants for name in not_simulated(variant))):
        lines.append(_("Not simulated (dealt, and do nothing): {cards}.", cards=names))
    if cut_games:
        lines.append(
            plural(
                "In {n} game, clauses that trigger each other were cut short.",
                "In {n} games, clauses that trigger each other were cut short.",
                cut_games,
            )
        )
    return lines


def basis(scenario: Scenario) -> str:
    """The deck, readings, bots and seed, in one line."""
    changed = {key: value for key, value in scenario.settings.items() if key not in ("players", "spirit")}
    return _(
        "Deck: {deck}. Rules: the default reading of each open point{changes}. Bots: {bots}. Seed: {seed}.",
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
