"""A moment of a game in which a card acts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from experiments.language import current
from experiments.play.game import SteppedGame
from experiments.scenario import Scenario
from experiments.web.parts.story import Step, steps_of
from experiments.web.rendering import later
from experiments.web.workshop.errands import Errands
from sim.cards.levers import card_keys
from sim.state.codes import Event
from strategies.match import play

GAMES = 2000  # that are searched
_BOUNDS = (0, 1, 5, 25, *range(100, GAMES + 1, 100))  # of those that are played at once
_TOLD = 5  # games in which it acts, before taking it that no sentence tells of it
_STEPS = 6
_SEARCHING = Errands(patience=0.03)


@dataclass(frozen=True)
class Moment:
    game: SteppedGame
    first: int
    cuts: list[str]  # what the story says of cards that never end
    steps: list[Step]  # none if the card acts only as the game is set up, or in silence


def moment_of(scenario: Scenario, card: int) -> Moment | None:
    """`card` is its number in the deck. Raises NotYet."""
    return later(_SEARCHING, (scenario.match.key, card, current()), lambda: _search(scenario, card))


def _search(scenario: Scenario, card: int) -> Moment | None:
    acts = "acts." + card_keys(scenario.file.deck)[card].removeprefix("card.")

    def games_between(first: int, end: int) -> Iterator[int]:
        _SEARCHING.give_way()
        if play(scenario.match, first, end - first).example(acts) is not None:
            middle = (first + end) // 2
            yield from games_between(first, middle) if middle > first else [first]
            yield from games_between(middle, end) if middle > first else []

    found = None
    for number in islice((n for span in pairwise(_BOUNDS) for n in games_between(*span)), _TOLD):
        game = SteppedGame(scenario, number, people=())
        steps = steps_of(game)
        cuts = [step.text for step in steps if step.kind is Event.CUT]
        for first in (n for n, step in enumerate(steps) if step.card == card):
            following = takewhile(lambda step: step.follows, steps[first + 1 : first + _STEPS])
            return Moment(game, first, cuts, [steps[first], *following])
        found = Moment(game, 0, cuts, [])
    return found
