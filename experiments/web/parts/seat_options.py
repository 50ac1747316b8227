"""The open question of a seat, with all that a player needs to read to answer it."""

from dataclasses import dataclass

from experiments.cardtext.say.sentences import describe_rows
from experiments.language import _
from experiments.play.game import SteppedGame
from experiments.play.labels import player
from experiments.play.questions import option_text
from sim.cards.model import Card
from sim.cards.vocabulary import CardType, Zone
from sim.state.codes import NOBODY, Decision, Item
from strategies.tactics.card_view import offered_card

_ACTIONS = (Decision.PLAY, Decision.DISCARD, Decision.RECOVER, Decision.KIND)
_PLACES = (Decision.MOVE, Decision.STEP, Decision.PLACE)
_PLAYERS = (Decision.SHOOT, Decision.ROULETTE, Decision.HEAL, Decision.CHOOSE)


@dataclass(frozen=True)
class Answer:
    option: int
    text: str
    note: str = ""  # a few words
    meaning: str = ""  # what the card does, if the rulebook does not say
    action: int | None = None
    place: int | None = None


def answers_of(game: SteppedGame) -> list[Answer]:
    return [_answer(game, option) for option in game.question.options] if game.question else []


def reason_of(game: SteppedGame) -> str:
    """What the card that asks does, if one does."""
    table = game.state.table
    if not game.question or table.cause == NOBODY:
        return ""
    return _meaning(game.scenario.variant.played.cards[table.rules.clauses[table.cause].card])


def _answer(game: SteppedGame, option: int) -> Answer:
    assert game.question
    table, me = game.state.table, game.state.seats[game.question.seat]
    decision, cards = game.question.decision, game.scenario.variant.played.cards
    text = option_text(game, option)
    if decision in _PLACES:
        note = _("stay") if option == table.position[me.seat] else cards[table.places[option]].name
        return Answer(option, text, note, place=option)
    if decision in _PLAYERS:
        who = [_("you")] * (option == me.seat)
        return Answer(option, text, " · ".join([*who, f"{table.hp[option]} PV"]))
    if decision is Decision.CHARACTER:
        return Answer(option, text, meaning=_meaning(cards[me.characters[option]]))
    item = option if decision in _ACTIONS else NOBODY
    if decision in (Decision.BURN, Decision.PICK):
        item = offered_card(table, me, option)
    if Item.EFFECT <= item < Item.ANATHEMA:
        card = item - Item.EFFECT
        is_held = table.offer_zone == Zone.TABLE and table.rules.cards[card].personal
        owner = table.laid[table.burnable[option]].owner if is_held else NOBODY
        note = "" if owner == NOBODY else _("in front of {a}", a=player(owner))
        return Answer(option, text, note, _meaning(cards[card]))
    if 0 <= item < Item.EFFECT:
        action_id = game.scenario.variant.played.action_ids[item]
        own = (card for card in cards if card.type is CardType.ACTION and card.id == action_id)
        return Answer(option, text, meaning=" ".join(map(_meaning, own)), action=item)
    return Answer(option, text)


def _meaning(card: Card) -> str:
    return " ".join(describe_rows(card))
