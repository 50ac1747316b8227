"""A plug-in sees its own Personnage and the cards in play, and is asked to pick one only if it knows how."""

import re

import numpy as np

from experiments.decks.gallery import gallery_deck
from experiments.decks.load import builtin_deck
from sim.variant import Variant
from strategies.match import Match
from strategies.roster import parse_roster
from tests.sim.scene import DODGE, character, deck_of, effect, variant_of
from tests.strategies.tables import MANUAL, results, results_of, wins_of_character

BY_NAME = """
from strategies.api import *

COLOSSUS, SPELL = card_name("le colosse"), card_name("Sort")

def bot(table, me):
    if me.decision == Decision.CHARACTER:
        return int(is_named(table, me.characters[1], COLOSSUS))
    for index in range(table.laid_count):
        mine = table.laid[index].owner == me.seat and is_named(table, table.laid[index].card, SPELL)
        if mine and me.decision == Decision.PLAY and can(me, Action.DODGE):
            return Action.DODGE
    return Action.RITUAL if me.decision == Decision.PLAY and can(me, Action.RITUAL) else by_habit(table, me)
"""


def saved(tmp_path, source, name):
    (tmp_path / "bot.py").write_text(source, "utf-8")
    return f"{tmp_path / 'bot.py'}:{name}"


def games_with(bots, card, **settings):
    variant = variant_of(deck_of(card), {"players": 3, "spirit": "calme", **settings})
    return results_of(Match(variant, parse_roster(bots)), 30)


def test_the_manual_s_reader_uses_its_personnage_and_is_never_asked_to_pick(tmp_path):
    reader = saved(tmp_path, re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], "reader")
    assert wins_of_character(games_with(reader, character("joue(Esquive);;autres;pv;;-7"), max_turns=1)) == 1
    chosen, dealt = (results(reader, 50, max_turns=1, rules__character=how) for how in ("chosen", "random"))
    assert np.array_equal(chosen["character"], dealt["character"])


def test_cards_are_known_by_name(tmp_path):
    bot = saved(tmp_path, BY_NAME, "bot")
    games = games_with(bot, effect("fin_tour;;moi;piocher;;1;partie"), max_turns=2, characters="none")
    assert (games["played"][:, DODGE] == 1).all()
    picks = results(bot, 200, max_turns=1, rules__character="chosen")
    colossus = [card.id for card in deck_of().cards].index("le_colosse")
    assert (picks["character"][:, :5] == colossus).any() and not (picks["declined"][:, :5] == colossus).any()


def test_arrays_by_action_are_as_long_as_the_deck_has_kinds(tmp_path):
    source = """
from strategies.api import *

def bot(table, me):
    kinds = 8 if table.rules.actions.sum() == 68 else 13
    assert len(me.hand) == len(table.discards) == len(table.rules.actions) == table.known.shape[1] == kinds
    assert me.hand[-kinds] == me.hand[Action.EXORCISM] and table.known[me.seat].sum() <= me.hand.sum()
    return by_habit(table, me)
"""
    roster = parse_roster(saved(tmp_path, source, "bot"))
    for deck in (builtin_deck(), gallery_deck()):
        assert results_of(Match(Variant(deck, {}), roster), 5)["decisions"].all()
