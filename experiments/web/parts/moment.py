"""A moment of a game in which a card acts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise, takewhile

from experiments.decks.editing import Cells, card_key
from experiments.decks.idle import idle_rows
from experiments.language import current
from experiments.play.game import SteppedGame
from experiments.scenario import Scenario
from experiments.scenario.seating import at_table
from experiments.web.parts.story import Step, steps_of
from experiments.web.rendering import later
from experiments.web.workshop import changing
from experiments.web.workshop.errands import Errands
from experiments.web.workshop.versions import Versions
from sim.cards.levers import card_keys
from sim.cards.model import Card
from sim.problems import Message
from sim.state.codes import Event
from strategies.match import play
from strategies.tables import MIXED

GAMES = 2000  # that are searched
_BOUNDS = (0, 1, 5, 25, *range(100, GAMES + 1, 100))  # of those that are played at once
_TOLD = 5  # games in which it acts, before taking it that no sentence tells of it
_STEPS = 6
_SEARCHING = Errands(patience=0, pause=0.3)


@dataclass(frozen=True)
class Moment:
    game: SteppedGame
    first: int
    cuts: list[str]  # what the story says of cards that never end
    steps: list[Step]  # none if the card acts only as the game is set up, or in silence


@dataclass(frozen=True)
class Trial:
    """Of a card that is being written, in the whole deck."""

    problems: list[Message]  # why that cannot be dealt
    idle: list[tuple[int | None, Message]]  # its rows that do nothing, and why
    searched: int = 0  # games
    moment: Moment | None = None
    can_watch: bool = False  # its games are those of the other screens


def trial_of(versions: Versions, key: str, typed: Cells, card: Card) -> Trial:
    """`card` is what the cells read as. Raises NotYet."""
    was, now = changing.card_played(versions, key), versions.changed
    if not card.simulated:
        return Trial([], [])
    if now.match.schools:  # experts would have to learn each card as it is typed
        now = at_table(now, MIXED)
    if was and replace(changing.keeping_rows(was, card), text=was.text, plays_as=was.plays_as) == was:
        return later(_SEARCHING, (versions, key, current()), lambda: _trial(now, now, card))

    def changed() -> Trial:
        file = changing.card_tried(versions, key, typed)
        return _trial(now, replace(now, file=file, options={"player_hp": now.variant["player_hp"]}), card)

    return later(_SEARCHING, (versions, key, card, current()), changed)


def _trial(now: Scenario, tried: Scenario, card: Card) -> Trial:
    # Bots that choose their Personnage would first have to learn this deck, at each key that is typed.
    scenario = tried.having({"spirit": "random", "rules.character": "random"})
    cards, problems = scenario.variant.played.cards, scenario.problems()
    number = next((n for n, one in enumerate(cards) if card_key(one) == card_key(card)), None)
    idle = (
        []
        if number is None
        else [(row, why) for _card, row, why in idle_rows(scenario.variant, cards[number])]
    )
    if number is None or problems or not (card.clauses and card.copies):
        return Trial(problems, idle)
    can_watch = tried is now and now.variant["rules.character"] == "random"
    return Trial(problems, idle, GAMES, _search(scenario, number), can_watch)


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
