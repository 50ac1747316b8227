"""A decision and its options, in words."""

from experiments.cardtext.say.sentences import describe_option
from experiments.language import _
from experiments.language.wording import card_label
from experiments.play.game import SteppedGame
from experiments.play.labels import item_name, player, square
from sim.cards.model import Card
from sim.problems import Message
from sim.state.codes import NOBODY, Decision
from strategies.tactics.card_view import offered_card

_ASKED = {
    Decision.PLAY: Message("Which card do you play?"),
    Decision.MOVE: Message("Where do you end the turn?"),
    Decision.STEP: Message("Where do you step?"),
    Decision.SHOOT: Message("Whom do you shoot?"),
    Decision.ROULETTE: Message("Who starts the Roulette?"),
    Decision.HEAL: Message("Whom do you heal?"),
    Decision.CHOOSE: Message("Which player do you choose?"),
    Decision.DISCARD: Message("Which card do you discard?"),
    Decision.RECOVER: Message("Which card do you take back?"),
    Decision.DODGE: Message("Do you dodge?"),
    Decision.BURN: Message("Which Effet do you burn?"),
    Decision.CHARACTER: Message("Which Personnage do you keep?"),
    Decision.OPTION: Message("Your choice?"),
    Decision.PLACE: Message("Which Lieu do you choose?"),
    Decision.KIND: Message("Which Action do you choose?"),
    Decision.NUMBER: Message("How many?"),
    Decision.PICK: Message("Which card do you choose?"),
}


def question_text(game: SteppedGame) -> str:
    """With the card that asks, if one does."""
    assert game.question
    asked = _(_ASKED[game.question.decision].template)
    if game.state.table.cause == NOBODY:
        return asked
    return _("{place}: {problem}", place=card_label(_asking(game)[0]), problem=asked)


def option_text(game: SteppedGame, option: int) -> str:
    assert game.question
    table, me = game.state.table, game.state.seats[game.question.seat]
    decision, deck = game.question.decision, game.scenario.variant.deck
    if decision in (Decision.BURN, Decision.PICK):
        item = offered_card(table, me, option)
        return _("the top of the pile") if item == NOBODY else item_name(deck, item)
    if decision is Decision.OPTION:
        return describe_option(*_asking(game), option - 1) if option else _("Do not")
    if decision is Decision.DODGE:
        return _("Dodge") if option else _("Do not")
    if decision in (Decision.PLAY, Decision.DISCARD, Decision.RECOVER, Decision.KIND):
        return deck.action_names[option]
    if decision is Decision.CHARACTER:
        return card_label(deck.cards[me.characters[option]])
    if decision in (Decision.MOVE, Decision.STEP, Decision.PLACE):
        return square(option)
    return str(option) if decision is Decision.NUMBER else player(option)


def _asking(game: SteppedGame) -> tuple[Card, int]:
    """The card, and its row from 0."""
    rules, cause = game.state.table.rules, game.state.table.cause
    card = rules.clauses[cause].card
    return game.scenario.variant.played.cards[card], cause - rules.cards[card].first_clause
