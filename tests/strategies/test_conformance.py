"""Every bot passes the suite, and each check fails the bot that it is there to catch."""

import ctypes

import numpy as np
import pytest

from experiments.decks.gallery import gallery_deck
from experiments.decks.load import builtin_deck
from sim.settings import READINGS
from sim.state.codes import Decision
from sim.state.game import Game, Seat
from strategies import roster
from strategies.catalogue import Bot, built_in_names
from strategies.conformance import check_bot, variants_of
from strategies.proving_deck import proving_deck
from strategies.roster import Entrant, Roster, parse_roster
from tests.sim.scene import Callback, options_of, variant_of

KEYS = ["legal", "repeatable", "no_peeking", "parameters", "restricted"]


def problems(bots, decks=()):
    checks = check_bot(parse_roster(bots) if isinstance(bots, str) else bots, decks)
    assert [check.key for check in checks] == KEYS
    return {check.key: str(check.problem) for check in checks if check.problem}


def record_at(record, address):
    memory = (ctypes.c_char * record.dtype.itemsize).from_address(address)
    return record(np.frombuffer(memory, record.dtype).reshape(()))


@pytest.fixture
def unfenced(monkeypatch):
    """The problems of a Python `choose(game, me)`, which unlike a plug-in can reach the whole game."""

    def check(choose):
        def answer(table, me):
            return choose(record_at(Game, table - Game.offset("table")), record_at(Seat, me))

        callback, bot, usual = Callback(answer, 2), Bot(), roster.built_in
        bot.parameters, bot.address, bot.workspace = {}, lambda: callback.address, lambda variant: None
        monkeypatch.setattr(roster, "built_in", lambda name: bot if name == "python" else usual(name))
        found = problems(Roster((Entrant("python", "python"),)))
        callback.check()
        return found

    return check


@pytest.mark.parametrize("name", [*built_in_names(), "mixed"])
def test_built_in_bots_pass(name):
    assert problems(name, [builtin_deck()]) == {}


@pytest.mark.parametrize("name", ["hunter", "random"])
def test_they_pass_with_cards_that_offer_choices_and_secret_looks(name):
    assert problems(name, [gallery_deck()]) == {}


def test_the_manuals_example_passes(sniper):
    assert problems(sniper, [builtin_deck()]) == {}


def test_every_kind_of_decision_is_put_to_the_bot(unfenced):
    seen = set()
    assert unfenced(lambda game, me: seen.add(me.decision) or options_of(me)[0]) == {}
    assert seen == set(range(Decision.CHARACTER))  # the later ones come only with a deck or a bot that asks


def test_every_reading_and_table_size_is_played():
    variants = variants_of(proving_deck())
    assert {variant.players for variant in variants} == set(range(3, 9))
    for reading in READINGS:
        assert {variant[reading.key] for variant in variants} == set(reading.values)


def test_a_deck_is_played_only_at_the_tables_that_it_can_be_dealt_to():
    small = variant_of(builtin_deck(), {"actions.tir": 5}).played
    assert {variant.players for variant in variants_of(small)} == {3, 4, 5}
    assert problems("hunter", [small]) == {}


@pytest.mark.parametrize(
    "secret",
    [
        lambda game, rival: int(rival.hand[0]),
        lambda game, rival: rival.committed,
        lambda game, rival: rival.stream.state,
        lambda game, rival: int(game.secrets.pile[0]),
        lambda game, rival: game.secrets.hunt_stream.state,
    ],
    ids=["hand", "committed card", "rival's stream", "pile", "Anathèmes"],
)
def test_a_bot_that_peeks_is_caught(unfenced, secret):
    def peek(game, me):
        options = options_of(me)
        return options[secret(game, game.seats[int(me.seat == 0)]) % len(options)]

    found = unfenced(peek)
    assert "changed with what it cannot see" in found["no_peeking"]
    assert "legal" not in found


def test_a_bot_that_remembers_other_games_is_caught(unfenced):
    asked = iter(range(10**9))
    found = unfenced(lambda game, me: (options := options_of(me))[next(asked) % len(options)])
    assert "depends on the games played before it" in found["repeatable"]


def test_a_fault_under_one_reading_is_named_with_its_settings(unfenced):
    found = unfenced(lambda game, me: 7 if me.decision == Decision.DODGE else options_of(me)[0])
    assert "Bot python" in found["legal"]
    assert "answered 7 to the decision DODGE" in found["legal"]
    assert "rules.dodge=reactive" in found["legal"]


def test_a_plug_in_fails_only_the_checks_that_it_should(save):
    source = """
from strategies.api import Action, Decision, Parameter, by_habit
share = Parameter(2, 0, 5)
def bot(table, me):
    me.memory[0] = 10 // share(me)
    if table.turn == 1 and me.decision == Decision.PLAY:
        return Action.RITUAL
    return by_habit(table, me)
"""
    found = problems(save(source))
    assert set(found) == {"parameters", "restricted"}
    assert "line 5: it raised ZeroDivisionError" in found["parameters"]
    assert "bot.bot.share=0" in found["parameters"]
    assert "bot.bot.never=rituel" in found["restricted"]
