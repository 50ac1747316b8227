"""What is printed on each card."""

from dataclasses import dataclass

from experiments.cardtext.say.sentences import describe_rows
from experiments.decks.listing import all_cards
from experiments.decks.spelling.spell import spell_velocity
from experiments.language import _, say, speaking
from sim.cards.model import PRINTED_IDS, PRINTED_VELOCITIES, Card
from sim.cards.vocabulary import CardType
from sim.problems import Message
from sim.variant import Variant

TYPE_LABELS = dict(zip(CardType, ("Action", "Effet", "Personnage", "Lieu", "Esprit", "Règle"), strict=True))
# By Action, for a deck that gives them no text.
_PRINTED_ACTIONS = (
    Message("The Esprit loses 1 PV. If it is not there, draw 1 card."),
    Message("A rival in range loses 1 PV."),
    Message(
        "A rival in range turns up the top card of the pile. If it is a Tir, they lose 2 PV. "
        "If not, the next player does the same, up to 6 cards in all."
    ),
    Message("Cancel a Tir aimed at you."),
    Message("You or a player in range gain 1 PV. You do not move this turn."),
    Message("Burn an Effet on the table."),
    Message("Turn and apply an Effet, then an Anathème."),
    Message("Change Lieu and draw 2 cards. This card is never discarded or stolen."),
)


@dataclass(frozen=True)
class Face:
    type: CardType
    name: str
    text: str
    facts: tuple[str, ...]  # at its foot
    stand_in: bool


def faces_of(variant: Variant) -> dict[Face, int]:
    """With the copies of each."""
    return {face_of(card): card.copies for card in all_cards(variant) if card.copies}


@speaking("fr")
def face_of(card: Card) -> Face:
    """In French, as the designers' own texts are."""
    lines = filter(None, (" ".join(line.split()) for line in _text(card).splitlines()))
    is_ours = card.stand_in and card.type not in (CardType.ACTION, CardType.SPIRIT)
    return Face(card.type, card.name, "\n".join(lines), _facts(card), is_ours)


def _text(card: Card) -> str:
    if card.text:
        return card.text
    printed = [say(_PRINTED_ACTIONS[PRINTED_IDS.index(card.id)])] if card.is_printed_action else []
    return " ".join([*printed, *describe_rows(card)])


def _facts(card: Card) -> tuple[str, ...]:
    if card.type is CardType.PLACE:
        way_out = ["Station" if card.is_halt else "Gare"] * card.station
        return (*way_out, " · ".join(card.anathemas))
    if card.is_printed_action:
        line = PRINTED_VELOCITIES[PRINTED_IDS.index(card.id)] // 2 + 1  # the Furie is the first
        return (_("Vélocité: {velocity}", velocity=line),)
    if card.type is CardType.ACTION and card.clauses:
        reach = (_("the same Lieu"), _("your Lieu and those around it"), _("the whole board"))[card.reach]
        return _("Vélocité: {velocity}", velocity=spell_velocity(card.velocity)), _(
            "Range: {reach}", reach=reach
        )
    return ()
