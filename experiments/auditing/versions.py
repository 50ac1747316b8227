"""The versions of a case that an audit plays. Each is named as `compare --against` would be given it."""

from dataclasses import replace

from experiments.counts import counts_of
from experiments.scenario import DeckFile, Scenario
from experiments.studies.tournament import LONE, alone_among
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType, Target
from sim.settings import READINGS, spell
from strategies.roster import Entrant

BASE = "base"
WIDE = "wide"  # the base again, for longer: a card or seat is in only some of its games
STYLES = ("hunter", "survivor", "gunslinger", "vulture", "casual", "adaptive")
HORDES = ("horde-none.csv", "horde-double.csv", "horde-everyone.csv")

_WIDE_WEIGHT = 8
_HP_FACTORS = (0, 0.12, 0.25, 0.5, 0.75, 1.25, 1.5, 2)  # of today's PV, but never below 1
_USUAL_EFFECTS = 26  # a deck with more kinds gives each fewer games, so that the audit takes no longer


def versions_of(case: Scenario) -> list[str]:
    variant = case.variant
    hp = {min(max(round(factor * variant.spirit_hp), 1), 999) for factor in _HP_FACTORS} - {variant.spirit_hp}
    actions = counts_of(case.file.deck, case.settings, "actions")
    return [
        BASE,
        WIDE,
        *(f"spirit_hp={value}" for value in sorted(hp)),
        *(f"{key}={n + step}" for key, n in actions.items() for step in (-1, 1) if n + step >= 0),
        *(f"effects.{card.id}=0" for card in _effects(case)),
        *(f"{r.key}={spell(value)}" for r in READINGS for value in r.values if value != variant[r.key]),
        *(f"deck={name}" for name in HORDES if _stand_in_horde(case.file)),
        *(f"{LONE}={style}" for style in STYLES),
    ]


def split(version: str) -> tuple[str, str]:
    key, _, value = version.rpartition("=")  # a card's name may hold one too
    return key, value


def scenario_of(case: Scenario, version: str) -> Scenario:
    key, value = split(version)
    if key == LONE:
        return alone_among(case, Entrant(value, value), case.roster.listed)
    if key == "deck":
        return case.having({"deck": horde_file(case.file, value)})
    return case.changed({key: value}) if key else case


def weight_of(version: str) -> int:
    return _WIDE_WEIGHT if version == WIDE else 1


def usual_share(case: Scenario) -> float:
    """The share of the usual games that each version gets with this deck."""
    others = 60
    return min(1.0, (others + _USUAL_EFFECTS) / (others + len(_effects(case))))


def _effects(case: Scenario) -> list[Card]:
    return [card for card in case.variant.played.of_type(CardType.EFFECT) if card.copies]


def _stand_in_horde(file: DeckFile) -> Card | None:
    rules = file.deck.of_type(CardType.RULE)
    return next((card for card in rules if card.id == HORDE_ID and card.stand_in and card.copies), None)


def horde_file(file: DeckFile, name: str) -> DeckFile:
    """The deck with another guess at what a Horde does."""
    horde = _stand_in_horde(file)
    assert horde
    (clause,) = horde.clauses
    guesses = (
        replace(horde, copies=0),
        replace(horde, text="", clauses=(replace(clause, value=-2),)),
        replace(horde, text="", clauses=(replace(clause, target=Target.ALL),)),
    )
    cards = tuple(guesses[HORDES.index(name)] if card is horde else card for card in file.deck.cards)
    return DeckFile(replace(file.deck, cards=cards), file.settings, name)


def with_blank_stand_ins(scenario: Scenario) -> Scenario:
    """They stay in their piles. Taken out, the designers' few cards would come up every time."""
    file, blanked = scenario.file, (CardType.EFFECT, CardType.CHARACTER)
    cards = (
        replace(c, text="", clauses=()) if c.stand_in and c.type in blanked else c for c in file.deck.cards
    )
    deck = replace(file.deck, cards=tuple(cards))
    return scenario.having({"deck": DeckFile(deck, file.settings, f"{file.path} (blank stand-ins)")})
