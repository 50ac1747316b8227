"""A game as steps to show: each a sentence of the narrator's, with the board as it then stands."""

from dataclasses import dataclass

from experiments.language import _
from experiments.play.game import GameEvent, SteppedGame
from experiments.play.narrator import Narrator
from experiments.play.view import View
from sim.state.codes import Event


@dataclass(frozen=True)
class Step:
    text: str
    kind: Event
    view: View
    seat: int  # whom it is about, if anyone
    follows: bool  # from the step before
    card: int | None = None  # the one that acts


def steps_of(game: SteppedGame, seat: int | None = None) -> list[Step]:
    """With a `seat`, they hold nothing that it may not see."""
    narrator, steps = Narrator(game, seat), list[Step]()
    cards = [
        number for number, card in enumerate(game.scenario.variant.deck.cards) for _clause in card.clauses
    ]
    for event in game.events:
        told = len(narrator.lines)
        sentence = narrator.tell(event)
        if text := narrator.lines and (sentence or _heading(event, narrator)):
            if len(narrator.lines) == told:  # it has added to its last sentence
                steps.pop()
            view = event.view if seat is None else event.view.seen_from(seat)
            follows = bool(sentence) and narrator.lines[-1].startswith("    ")
            clause = event.details.get("clause")
            steps.append(
                Step(text, event.kind, view, event.seat, follows, None if clause is None else cards[clause])
            )
    return steps


def _heading(event: GameEvent, narrator: Narrator) -> str | None:
    """For the events that the narrator tells in several lines, which the board shows."""
    if event.kind is Event.DEALT:
        return _("The cards are dealt.")
    if event.kind is Event.TURN:
        return _("Turn {turn} begins.", turn=event.view.turn)
    return narrator.lines[-1] if event.kind is Event.OVER else None
