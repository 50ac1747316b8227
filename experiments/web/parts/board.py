"""What the drawing of a board needs, besides a View."""

from typing import Any

from experiments.language import _
from experiments.language.wording import bot_name
from experiments.play.game import SteppedGame
from experiments.play.view import members
from experiments.web.parts.pieces import Pieces
from sim.cards.vocabulary import CardType


def board_context(game: SteppedGame) -> dict[str, Any]:
    """Where a person plays, the bots' styles stay secret until the end."""
    scenario = game.scenario
    seated = (scenario.roster.entrants[bot] for bot in game.state.result.bot[: scenario.variant.players])
    styles = [_("trained bot") if entrant.is_learnt else bot_name(entrant.label) for entrant in seated]
    deck = scenario.variant.played
    return {
        "deck": deck,
        "held": {
            number for number in range(len(deck.cards)) if game.state.table.rules.cards[number].personal
        },
        "pieces": Pieces(game),
        "house_rules": [card for card in deck.of_type(CardType.RULE) if card.copies],
        "own_actions": [card for card in deck.of_type(CardType.ACTION) if card.copies and card.clauses],
        "who": [
            _("you") if seat in game.people else "" if game.question else style
            for seat, style in enumerate(styles)
        ],
        "members": members,
    }
