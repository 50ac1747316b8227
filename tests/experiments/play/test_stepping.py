"""A game stepped from Python is the game that the compiled rules play."""

from random import Random

import pytest

from experiments.play.game import SteppedGame
from experiments.play.questions import option_text, question_text
from experiments.play.replay import replay
from experiments.scenario import Scenario
from sim.problems import InputError
from sim.state.codes import Decision, Event
from strategies.bots.random import random


def scenario(**settings):
    return Scenario.build(None, "random", {"players": 4, **settings})


def as_the_bot_would(game):
    """Advances the seat's own stream too, as the bot does."""
    return random(game.state.table, game.state.seats[game.question.seat])


def played_out(game, seed):
    dice = Random(seed)
    while game.question:
        game.answer(dice.choice(game.question.options))
    return game


@pytest.mark.parametrize("people", [None, [2]])
@pytest.mark.parametrize("number", range(3))
def test_answering_as_the_bots_would_gives_their_game(people, number):
    game = SteppedGame(scenario(), number, people)
    while game.question:
        assert people is None or game.question.seat in people
        assert question_text(game) and all(option_text(game, option) for option in game.question.options)
        game.answer(as_the_bot_would(game))
    whole = SteppedGame(scenario(), number, people=())
    assert game.ending == whole.ending
    assert game.events == whole.events


def test_a_copy_goes_its_own_way_and_leaves_the_game_as_it_was():
    game = SteppedGame(scenario())
    for _ in range(9):
        game.answer(game.question.options[-1])
    question, told = game.question, len(game.events)
    one, same, other = (played_out(game.copy(), seed) for seed in (1, 1, 2))
    assert one.events == same.events != other.events
    assert (game.question, len(game.events), game.ending) == (question, told, None)


def test_an_answer_must_be_an_option():
    game = SteppedGame(scenario())
    assert (game.question.seat, game.question.decision) == (0, Decision.PLAY)
    with pytest.raises(InputError, match="not one of the options"):
        game.answer(99)


def test_a_seat_sees_its_own_hand_and_draws_only():
    game = played_out(SteppedGame(scenario(), people=[1]), 0)
    assert [hand is not None for hand in game.view(1).hands] == [False, True, False, False]
    draws = [event.seen_from(1) for event in game.events if event.kind is Event.DRAWS]
    assert {(event.seat == 1, event.details["action"] is not None) for event in draws} == {
        (True, True),
        (False, False),
    }


def test_a_game_told_from_one_seat_hides_the_other_hands():
    whole, seen = (replay(scenario(), 0, seat)[0] for seat in (None, 1))
    assert len(whole) == len(seen)
    assert sum("Hand: 6 cards" in line for line in seen[:40]) == 3
    assert any("draws a card" in line for line in seen)
    assert not any("draws a card" in line or "Hand: 6 cards" in line for line in whole)


def test_people_who_choose_the_characters_that_the_bots_kept_get_their_game(monkeypatch):
    monkeypatch.setattr("strategies.match._REPUTATION_GAMES", 64)
    chosen = scenario(**{"rules.character": "chosen", "max_turns": 3})
    game, whole, asked = SteppedGame(chosen, 1), SteppedGame(chosen, 1, people=()), []
    while game.question.decision is Decision.CHARACTER:
        asked.append(seat := game.question.seat)
        game.answer(list(game.state.seats[seat].characters).index(whole.state.result.character[seat]))
    assert asked == [0, 1, 2, 3]
    assert game.events == whole.events[: len(game.events)] != []
