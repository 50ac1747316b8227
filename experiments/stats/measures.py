"""The measures that sim/measures.py declares, as they are named, typed and written."""

from experiments.language import _
from experiments.language.typed import MEASURES as FRENCH
from experiments.language.wording import MORE_TURNS, POINTS, RATE, TIMES, TURNS, bot_name, card_label
from experiments.scenario import Scenario
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType, Operation
from sim.counting import MEASURES, Per, Unit
from sim.measures import EXTREMES, declared
from sim.problems import fold
from sim.state.codes import Outcome
from sim.tally import subjects_of
from strategies.tables import english_name

OUTCOMES = tuple(outcome.name.lower() for outcome in Outcome)  # each has a measure of its name
KEY_MEASURES = ("escape", "no_winner", "turns")  # those by which any change is first looked at
OF_THE_GAME = tuple(name for name, found in MEASURES.items() if found.per is Per.GAME and found.shown)


def measures_of(scenario: Scenario) -> list[str]:
    counted = subjects_of(scenario.variant, scenario.roster.labels)
    return [*counted, *(EXTREMES if len(Per.CHARACTER.subjects(scenario.variant, ())) > 1 else ())]


def outcomes_of(*decks: Deck) -> tuple[str, ...]:
    """Those worth showing: a game is won by a card only if some card says so."""
    rows = (row for deck in decks for card in deck.cards for row in card.clauses)
    has_win = any(row.operation is Operation.WIN for row in rows)
    return tuple(outcome for outcome in OUTCOMES if has_win or outcome != "card_win")


def is_share(measure: str) -> bool:
    return declared(measure)[0].unit is Unit.SHARE


def unit_of(measure: str) -> str:
    return {
        Unit.SHARE: RATE,
        Unit.TURNS: TURNS,
    }.get(declared(measure)[0].unit, TIMES)


def change_unit(measure: str) -> str:
    return POINTS if is_share(measure) else MORE_TURNS


def card_of(measure: str, deck: Deck) -> Card | None:
    """The card that it is about. A printed Action has none in the deck, and gets a bare one."""
    found, subject = declared(measure)
    if found.per is Per.ACTION and subject in deck.action_ids:
        printed = Card(deck.action_names[deck.action_ids.index(subject)], CardType.ACTION)
        return next((card for card in deck.of_type(CardType.ACTION) if card.id == subject), printed)
    return found.per.cards(deck).get(subject, (0, None))[1]


def wins_with(card: Card) -> str:
    """The measure of the wins of whoever has this card; empty for one that nobody holds."""
    family = {CardType.CHARACTER: "character_", CardType.PLACE: "place_"}.get(card.type)
    return family + card.id if family else ""


def subject_name(measure: str, deck: Deck | None = None) -> str:
    """The seat, bot or card alone, where all around it says what is measured; else the measure's name."""
    found, subject = declared(measure)
    if found.per is Per.GAME:
        return measure_name(measure)
    if found.per is Per.SEAT:
        return _("Seat {seat}", seat=int(subject) + 1)
    if deck and (card := card_of(measure, deck)):
        return card_label(card)
    return bot_name(subject) if found.per is Per.BOT else subject.replace("_", " ").capitalize()


def measure_name(measure: str, deck: Deck | None = None) -> str:
    """Without the deck, a card goes by its id."""
    found = declared(measure)[0]
    return _(found.title.template, subject="" if found.per is Per.GAME else subject_name(measure, deck))


def typed_measure(place: object, typed: str) -> str:
    """A measure's name, from the French or the English. A card's name may follow a point: `utile.Tir`."""
    family, dot, subject = typed.partition(".")
    if not dot:
        family, dot, subject = (typed, "", "") if FRENCH.find(typed, MEASURES) else typed.partition("_")
    families = {name.rstrip("._"): found for name, found in MEASURES.items() if found.per is not Per.GAME}
    if not (subject and (name := FRENCH.find(family, families))):
        return FRENCH.parse(place, typed, (*OF_THE_GAME, *EXTREMES))
    is_bot = families[name].per is Per.BOT
    return families[name].name + (english_name(subject) if is_bot else fold(subject))
