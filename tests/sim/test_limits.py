"""Decks at the stated limits play, and no counter wraps at extreme values."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from experiments.decks.load import builtin_deck
from sim import limits
from sim.batch import play_games
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.problems import InputError
from sim.state.codes import Decision, Event, Outcome
from tests.sim.games import check_cards, random_batch, results_of
from tests.sim.scene import (
    BANDAGE,
    EXORCISM,
    EXTRACTION,
    RITUAL,
    SHOT,
    Scene,
    character,
    deck_of,
    effect,
    rule,
    variant_of,
)

LONGEST = {"players": 8, "player_hp": 99, "spirit_hp": 999, "max_turns": limits.MAX_TURNS}


def fullest_deck():
    """The most cards of each type, all different, with the most clauses that fit."""
    usual = deck_of(
        effect(*["permanent;;tous;modifier;pas;1;partie"] * 4, *["fin_tour;;moi;points;;1;partie"] * 4),
        character(*["joue(Tir);;moi;modifier;pioche;1;3 tours"] * 4),
        rule(*["joue(Rituel);;moi;points;;1"] * 8),
    )
    cards = [
        replace(usual.of_type(card_type)[-1], name=f"Carte {number}", station=number == 0)
        for card_type, most in (
            (CardType.EFFECT, limits.MAX_EFFECTS),
            (CardType.CHARACTER, limits.MAX_CHARACTERS),
            (CardType.PLACE, limits.MAX_PLACES),
            (CardType.SPIRIT, limits.MAX_SPIRITS),
            (CardType.RULE, limits.MAX_HOUSE_RULES),
        )
        for number in range(most)
    ]
    return Deck((8, 8, 0, 8, 0, 8, 960, 8), tuple(cards))


def test_the_fullest_deck_plays_until_every_effect_is_on_the_table():
    deck = fullest_deck()
    assert sum(deck.actions) == limits.MAX_ACTIONS
    batch = random_batch(variant_of(deck, LONGEST | {"spirit": "random", "max_turns": 130}))
    assert play_games(batch, 0, 1) == 1
    check_cards(batch.game)
    assert batch.game.table.laid_count == limits.MAX_EFFECTS


@pytest.mark.parametrize("setting", ["actions.tir", "effects.disette", "characters.le_colosse"])
def test_a_deck_past_a_limit_is_refused(setting):
    most = limits.MAX_ACTIONS if setting == "actions.tir" else limits.MAX_EFFECTS
    with pytest.raises(InputError, match=f"the limit is {most}"):
        random_batch(variant_of(builtin_deck(), {setting: most}))


def test_an_extraction_may_pick_among_more_than_64_effects():
    cards = [effect("permanent;;tous;modifier;soin;1", name=f"Sort {number}") for number in range(300)]
    scene = Scene(*cards, players=8)
    scene.over(38, lambda _: None, dict.fromkeys(range(8), RITUAL))
    before = scene.laid
    assert scene.turn({0: EXTRACTION}, burn=270).laid == before[:270] + before[271:]
    assert scene.asked(Decision.BURN) == [(0, list(range(300)))]


def test_one_hand_may_hold_every_card():
    scene = Scene(character(*["mise_en_place;;moi;piocher;;99"] * 8), rule("fin_tour;;tous;piocher;;99"))
    assert sum(scene.turn().hand_sizes) == 68
    scene = Scene(character("fin_tour;;moi;piocher;;99"), **{"actions.tir": 943})
    assert scene.over(11, lambda s: s.hand_sizes)[-1] == [988, 6, 6]
    check_cards(scene.game)


def test_points_and_hp_do_not_wrap_in_the_longest_game():
    gains = [f"fin_tour;;{target};{what};;99" for target, what in (("tous", "points"), ("tous", "pv"))]
    deck = deck_of(rule(*gains * 3, "fin_tour;;esprit;pv;;99"))
    alone = {"effects": "none", "characters": "none", "spirit": "calme", "heal_cap": False}
    batch = random_batch(variant_of(deck, LONGEST | alone))
    assert play_games(batch, 0, 1) == 1
    table, result = batch.game.table, batch.game.result
    assert (result.outcome, result.turns) == (Outcome.TIMEOUT, 1000)
    assert min(table.points) >= 297_000
    assert min(table.hp) > 290_000
    assert table.spirit_hp > 98_000


def test_huge_scores_are_still_ranked():
    scene = Scene(lair=0, spirit_hp=1).having(points=[2**16, 2 * 10**8, 2**24])
    assert scene.turn({0: EXORCISM}).table.holder == 1


def test_stacked_modifiers_stop_at_999():
    bonuses = [f"début_tour;;moi;modifier;{what};99;partie" for what in ("dégâts(Tir)", "soin")] * 4
    scene = Scene(character(*bonuses), hp=[4, 5000, 4], heal_cap=False).turn().turn()
    assert scene.turn({0: SHOT}).told(Event.HP) == [(1, -1000)]
    assert scene.turn({0: BANDAGE}).told(Event.HP) == [(0, 1000)]


def test_a_table_too_full_of_clauses_is_reported_as_cut():
    rules = [rule(*["fin_tour;;moi;modifier;soin;1;99 tours"] * 8, name=f"Loi {n}") for n in range(4)]
    variant = variant_of(deck_of(*rules), LONGEST | {"max_turns": 30, "spirit": "calme", "effects": "none"})
    [result] = results_of(variant, 1)
    assert (result["cut"], result["turns"]) == (True, 30)


@pytest.mark.parametrize("raised", ["SEATS = 9", "KINDS = 40", "MAX_EFFECTS = 40000", "MAX_VALUE = 200"])
def test_a_limit_raised_too_far_fails_at_import(raised):
    source = re.sub(rf"(?m)^{raised.split()[0]} = .*", raised, Path(limits.__file__).read_text("utf-8"))
    with pytest.raises(ImportError, match="cannot hold"):
        exec(source, {})
