"""Pacts, and choosing one of two Personnages."""

import numpy as np
import pytest

from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.state.codes import Decision
from strategies.appraisal.equipping import equip
from strategies.catalogue import built_in
from strategies.match import Match, play
from strategies.roster import parse_roster
from strategies.tactics.pact import keep_pact
from tests.sim.scene import BANDAGE, RESUPPLY, ROULETTE, SHOT, Scene, deck_of, variant_of
from tests.strategies.tables import results


def loyal_answers(name, scene, decision, options):
    """Seat 0 is in a pact with seat 1."""
    me, found = scene.game.seats[0], set()
    _sketch = equip(scene.table.rules, scene.variant)
    _mind = built_in(name).seat(me.player, scene.variant, {})
    me.player.allies, me.player.unsworn = 0b10, me.player.choose
    me.decision, me.options = decision, sum(1 << option for option in options)
    for state in range(30):
        me.stream.state = state
        found.add(keep_pact(scene.table, me))
    return found


@pytest.mark.parametrize("name", ["gunslinger", "random"])
def test_allies_spare_each_other_until_the_prime_or_the_last_two(name):
    def targets(**fields):
        return loyal_answers(name, Scene(at=[0, 1, 3], hp=[4, 1, 4]).having(**fields), Decision.SHOOT, [1, 2])

    def cards(**fields):
        scene = Scene(at=[0, 1, 8]).having(**fields).holding(0, SHOT, ROULETTE, RESUPPLY)
        return loyal_answers(name, scene, Decision.PLAY, [SHOT, ROULETTE, RESUPPLY])

    assert targets() == {2} and 1 in targets(spirit_hp=0, prime_place=8)
    assert cards() == {RESUPPLY} and SHOT in cards(alive=0b11)


@pytest.mark.parametrize("name", ["hunter", "random"])
def test_allies_heal_each_other(name):
    scene = Scene(at=[0, 1, 3], hp=[4, 2, 1]).holding(0, BANDAGE, RESUPPLY)
    assert loyal_answers(name, scene, Decision.PLAY, [BANDAGE, RESUPPLY]) == {BANDAGE}
    assert loyal_answers(name, scene, Decision.HEAL, [0, 1, 2]) == {1}


def test_every_pair_of_seats_is_as_likely_and_the_deal_is_unchanged():
    sworn, plain = (results("mixed", 1200, players=4, max_turns=1, pact=size) for size in (2, 0))
    pairs, counts = np.unique(sworn["pact"], return_counts=True)
    assert pairs.tolist() == [3, 5, 6, 9, 10, 12] and abs(counts - 200).max() < 50
    assert all(np.array_equal(sworn[field], plain[field]) for field in ("bot", "start", "character"))


def test_the_pact_s_wins_are_counted_and_two_gunslingers_gain_by_one():
    scenario = Scenario.build(None, "gunslinger", {"pact": 2, "players": 4, "spirit": "languenoire"})
    result = Result(scenario, play(scenario.match, 0, 512))
    games = results("gunslinger", pact=2, players=4, spirit="languenoire")
    won = (games["winner"] >= 0) & (games["pact"] >> games["winner"].clip(0) & 1 == 1)
    assert result.estimate("pact").value == won.sum() / (2 * 512)
    assert result.estimate("pact").low > result.fair_share


def picks(bots, *cards):
    settings = {"character": "chosen", "players": 3, "spirit": "calme", "effects": "none", "max_turns": 2}
    variant = variant_of(deck_of(*cards), settings)
    tally = play(Match(variant, parse_roster(bots)), 0, 3000)
    sums = {
        card.name: tally.sums(name)
        for card in variant.deck.cards
        if (name := f"picked_{card.id}") in tally.rows
    }
    return {name: kept / offered for name, (kept, offered, *_) in sums.items() if offered}


def test_the_personnage_that_wins_is_picked_and_equals_are_picked_alike():
    cards = (
        "Fort;Personnage;1;fin_tour;tour = 2;autres;pv;;-9;;;;",
        *(f"{name};Personnage;4;;;;;;;;;;" for name in ("Un", "Deux")),
    )
    chosen, drawn = picks("hunter", *cards), picks("random", *cards)
    assert chosen["Fort"] > 0.99 and chosen["Un"] == pytest.approx(chosen["Deux"], abs=0.04)
    assert drawn == pytest.approx(dict.fromkeys(drawn, 0.5), abs=0.04)


def test_no_personnage_is_drawn_twice_and_the_first_draw_is_the_usual_deal():
    chosen, usual = (results("mixed", 200, max_turns=1, rules__character=how) for how in ("chosen", "random"))
    kept, declined, first = chosen["character"][:, :5], chosen["declined"][:, :5], usual["character"][:, :5]
    assert all(len({*one, *other}) == 10 for one, other in zip(kept, declined, strict=True))
    assert ((first == kept) | (first == declined)).all() and (first != kept).any()
