"""The versions of a case that an audit plays. Each is named as a comparison would be given it."""

from dataclasses import replace

from experiments.judging import Case
from experiments.running.specs import AuditSpec
from experiments.scenario import DeckFile, Scenario
from experiments.scenario.counts import counts_of
from experiments.scenario.seating import LONE, alone_among, without_foresight
from sim.cards.clause import Term, number
from sim.cards.levers import BLANK, card_keys
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType, Target
from sim.settings import READINGS, spell
from strategies.roster import Entrant
from strategies.tables import STYLES

BASE = "base"
WIDE = "wide"  # the base again, for longer: a card or seat is in only some of its games
HORDES = ("horde-none.csv", "horde-double.csv", "horde-everyone.csv")

LEARNT = f"{LONE}=learnt"  # a bot that was trained in this case
SHAPE = "shape"  # the base again, with each seat's chance of winning
PACT, CHOSEN = "pact=2", "rules.character=chosen"
UNWARY = "unwary"  # among bots that do not look ahead; it may stand before another version, with a space
EFFECTS = ("card.", "effects.")  # how a blanked Effet's version begins, or that of one taken out
OPEN_POINTS = ("rules.", "deck=")  # likewise for readings and other Hordes

WEIGHTS = {WIDE: 7}  # times the usual games


def versions_of(case: Scenario) -> list[str]:
    variant = case.variant
    actions = counts_of(case.file.deck, case.settings, "actions")
    return [
        BASE,
        WIDE,
        *(f"{key}={n + step}" for key, n in actions.items() for step in (-1, 1) if n + step >= 0),
        *(f"{key}.{BLANK}=true" for key in _effects(case)),
        *(f"{r.key}={spell(value)}" for r in READINGS for value in r.values if value != variant[r.key]),
        *(f"deck={name}" for name in HORDES if _stand_in_horde(case.file)),
        *(f"{LONE}={style}" for style in STYLES),
        PACT,
        *([UNWARY] if _effects(case) else []),
    ]


def split(version: str) -> tuple[str, str]:
    key, _, value = version.rpartition("=")  # a card's name may hold one too
    return key, value


def hp_version(spec: AuditSpec, case: Case) -> str:
    """That of the PV chosen for this case. No cell has it if none were."""
    return f"spirit_hp={spec.hp.get(f'{case.spirit} {case.players}')}"


def scenario_of(case: Scenario, version: str) -> Scenario:
    if version == SHAPE:
        return replace(case, followed=True)
    if version.startswith(UNWARY):
        return scenario_of(without_foresight(case), version.removeprefix(UNWARY).strip())
    key, value = split(version)
    if key == LONE:
        return alone_among(case, Entrant(value, value))
    if key == "deck":
        return case.having({"deck": horde_file(case.file, value)})
    return case.changed({key: value}) if key else case


def _effects(case: Scenario) -> list[str]:
    """How the keys of the Effets begin. One with no clause is a blank already."""
    cards = zip(card_keys(case.file.deck), case.variant.played.cards, strict=True)
    return [key for key, card in cards if card.type is CardType.EFFECT and card.copies and card.clauses]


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
        replace(horde, text="", clauses=(replace(clause, value=number(-2)),)),
        replace(horde, text="", clauses=(replace(clause, target=Term(Target.ALL)),)),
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
