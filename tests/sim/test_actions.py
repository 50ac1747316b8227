"""The eight Actions, under every reading."""

from sim.compile.deck import anathema_names
from sim.state.codes import NOWHERE, Decision, Event
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    ROULETTE,
    SHOT,
    Scene,
    effect,
)

ALL_EXORCISE = dict.fromkeys(range(3), EXORCISM)


def test_an_exorcism_hits_within_its_range_and_else_draws():
    same = Scene(at=[0, 4, 8], lair=0, exorcism_range="same").turn(ALL_EXORCISE)
    assert (same.table.spirit_hp, same.points, same.hand_sizes) == (10, [1, 0, 0], [5, 6, 6])
    near = Scene(at=[0, 4, 8], lair=0, exorcism_range="adjacent").turn(ALL_EXORCISE)
    assert (near.table.spirit_hp, near.points, near.hand_sizes) == (9, [1, 1, 0], [5, 5, 6])


def test_an_exorcism_draws_if_the_spirit_is_hidden_or_dead():
    assert Scene().turn(ALL_EXORCISE).hand_sizes == [6, 6, 6]
    scene = Scene(at=[0, 0, 0], lair=0, spirit_hp=1).turn(ALL_EXORCISE)
    assert (scene.points, scene.hand_sizes) == ([2, 0, 0], [5, 6, 6])


def test_a_shot_reaches_living_rivals_on_and_around_the_place():
    scene = Scene(at=[0, 0, 4, 2, 6, 1]).having(alive=0b011111).turn({0: SHOT}, shoot=2)
    assert scene.asked(Decision.SHOOT) == [(0, [1, 2])]
    assert scene.hp == [4, 4, 3, 4, 4, 4]


def test_with_no_target_a_card_is_discarded_for_nothing():
    scene = Scene(at=[0, 2, 8]).turn({0: SHOT, 1: ROULETTE, 2: EXTRACTION})
    assert {question.decision for question in scene.questions} == {Decision.PLAY, Decision.MOVE}
    assert (scene.hp, scene.discards) == ([4, 4, 4], [SHOT, ROULETTE, EXTRACTION])


def test_targets_are_chosen_when_the_card_resolves():
    scene = Scene(at=[0, 0, 0], hp=[4, 4, 1]).turn({0: SHOT, 1: SHOT}, shoot={0: 2})
    assert scene.asked(Decision.SHOOT) == [(0, [1, 2]), (1, [0])]


def test_a_dodge_stops_the_first_shot_of_its_turn():
    assert Scene().turn({0: SHOT, 1: DODGE}).hp == [4, 4, 4]
    assert Scene().turn({0: SHOT, 1: DODGE, 2: SHOT}).hp == [4, 3, 4]
    assert Scene().turn({1: DODGE}).turn({0: SHOT}).hp == [4, 3, 4]


def test_a_dodge_in_hand():
    assert Scene(dodge="committed").turn({0: SHOT}).asked(Decision.DODGE) == []
    scene = Scene(dodge="reactive").turn({0: SHOT, 2: SHOT}, dodge=[0, 1])
    assert scene.asked(Decision.DODGE) == [(1, [0, 1])] * 2
    assert (scene.hp, scene.discards) == ([4, 3, 4], [SHOT, SHOT, DODGE])
    assert scene.turn({0: SHOT}).asked(Decision.DODGE) == []


def test_a_committed_dodge_is_used_before_one_in_hand():
    scene = Scene(dodge="reactive").holding(1, DODGE, DODGE).turn({0: SHOT, 1: DODGE})
    assert (scene.hp, scene.hand(1), scene.asked(Decision.DODGE)) == ([4, 4, 4], [DODGE], [])


def test_no_dodge_stops_a_roulette():
    scene = (
        Scene(dodge="reactive").holding(1, DODGE, DODGE).piles([SHOT]).turn({0: ROULETTE, 1: DODGE}, dodge=1)
    )
    assert scene.hp == [4, 2, 4]


def test_a_roulette_goes_clockwise_at_any_distance_until_a_shot():
    scene = Scene(at=[0, 1, 2, 8]).having(alive=0b1011).piles([RESUPPLY, SHOT, DODGE]).turn({0: ROULETTE})
    assert scene.asked(Decision.ROULETTE) == [(0, [1])]
    assert (scene.hp, scene.discards) == ([4, 4, 4, 2], [SHOT, ROULETTE, RESUPPLY])


def test_a_roulette_turns_six_cards_at_most():
    assert Scene().piles([DODGE] * 5 + [SHOT]).turn({0: ROULETTE}).hp == [2, 4, 4]
    assert Scene().piles([DODGE] * 6 + [SHOT]).turn({0: ROULETTE}).hp == [4, 4, 4]


def test_a_roulette_does_not_reshuffle_the_cards_it_has_turned():
    scene = Scene().piles([DODGE], discards=[RITUAL]).turn({0: ROULETTE})
    assert scene.told(Event.TURNS_UP) == [(1, DODGE), (2, RITUAL)]


def test_a_bandage_may_go_to_anyone_in_range():
    scene = Scene(hp=[4, 2, 2]).turn({0: BANDAGE}, heal=1)
    assert (scene.asked(Decision.HEAL), scene.hp) == ([(0, [0, 1])], [4, 3, 2])


def test_heal_cap():
    assert Scene(heal_cap=True).turn({0: BANDAGE}).hp[0] == 4
    assert Scene(heal_cap=True, player_hp=6, hp=[5, 6, 6]).over(2, lambda s: s.hp[0], {0: BANDAGE}) == [6, 6]
    assert Scene(heal_cap=False).turn({0: BANDAGE}).hp[0] == 5


def test_bandage_roots():
    def movers(**settings):
        scene = Scene(**settings).turn({0: BANDAGE, 1: BANDAGE}, heal={0: 0, 1: 2})
        return scene.seats_asked(Decision.MOVE), scene.turn().seats_asked(Decision.MOVE)

    assert movers(bandage_roots="healer") == ([2], [1, 2, 0])
    assert movers(bandage_roots="self_heal") == ([1, 2], [1, 2, 0])


def test_an_extraction_burns_the_effect_of_its_players_choice():
    cards = (
        effect("permanent;;tous;interdire;Tir", name="A"),
        effect("permanent;;tous;interdire;Tir", name="B"),
    )
    scene = Scene(*cards, extraction="lasting").turn({0: RITUAL, 1: RITUAL})
    oldest = scene.laid[0]
    assert scene.turn({2: EXTRACTION}, burn=1).laid == [oldest]
    assert scene.asked(Decision.BURN) == [(2, [0, 1])]


def test_copies_of_an_effect_are_one_option_unless_their_owners_matter():
    def options(card):
        return Scene(card).turn({0: RITUAL, 1: RITUAL}).turn({2: EXTRACTION}).asked(Decision.BURN)

    assert options(effect("permanent;;tous;interdire;Tir", copies=2)) == [(2, [0])]
    assert options(effect("permanent;;moi;interdire;Tir", copies=2)) == [(2, [0, 1])]


def test_an_extraction_may_burn_the_next_effect():
    cards = effect(";;moi;points;;1", name="A"), effect(";;moi;points;;1", name="B")
    top = Scene(*cards).turn({1: RITUAL}).told(Event.EFFECT)
    scene = Scene(*cards, extraction="next_effect").turn({0: EXTRACTION, 1: RITUAL})
    assert scene.told(Event.BURNS) == [(0, top[0][1])]
    assert scene.told(Event.EFFECT) != top
    assert scene.points == [0, 1, 0]
    assert Scene(*cards, extraction="lasting").turn({0: EXTRACTION}).asked(Decision.BURN) == []
    assert Scene(extraction="next_effect").turn({0: EXTRACTION}).asked(Decision.BURN) == []


def test_a_ritual_turns_an_effect_then_an_anathema():
    scene = Scene(effect(";;moi;points;;1")).turn({0: RITUAL})
    assert scene.order(Event.POINTS, Event.ANATHEMA) == [Event.POINTS, Event.ANATHEMA]


def test_a_ritual_turns_its_anathema_even_if_the_effect_kills_its_player():
    scene = Scene(effect(";;moi;pv;;-4")).turn({0: RITUAL})
    assert (scene.living, len(scene.told(Event.ANATHEMA))) == ([1, 2], 1)


def test_every_effect_is_turned_before_the_pile_is_reshuffled():
    scene = Scene(*(effect(";;moi;points;;1", name=name) for name in "ABCD"))
    turned = scene.over(24, lambda s: s.name(s.told(Event.EFFECT)[0][1]), {0: RITUAL})
    rounds = {"".join(turned[first : first + 4]) for first in range(0, 24, 4)}
    assert len(rounds) > 1
    assert {"".join(sorted(cards)) for cards in rounds} == {"ABCD"}


def test_an_effect_on_the_table_is_not_reshuffled():
    scene = Scene(effect("permanent;;tous;interdire;Tir"))
    assert scene.over(2, lambda s: len(s.told(Event.EFFECT)), {0: RITUAL}) == [1, 0]
    assert len(scene.turn({0: RITUAL, 1: EXTRACTION}).told(Event.EFFECT)) == 1


def test_ritual_after_reveal():
    def after(**settings):
        scene = Scene(effect(";;moi;points;;1"), lair=4, **settings).turn({0: RITUAL})
        return scene.points[0], scene.told(Event.ANATHEMA)

    assert after(ritual_after_reveal="effect_only") == (1, [])
    assert after(ritual_after_reveal="nothing") == (0, [])


def test_the_ritual_that_leaves_one_candidate_finds_the_spirit():
    scene = Scene()
    while scene.table.candidates.bit_count() > 1:
        assert scene.table.lair == NOWHERE
        scene.turn({2: RITUAL})
    assert (1 << scene.table.lair, scene.table.finder) == (scene.table.candidates, 2)


def test_an_anathema_rules_out_its_places_unless_none_would_be_left():
    set_aside = 0
    for number in range(40):
        scene = Scene(number=number)
        names, cards = anathema_names(scene.variant.deck), scene.variant.deck.cards
        left = set(range(9))
        while len(left) > 1:
            [(_, symbol)] = scene.turn({0: RITUAL}).told(Event.ANATHEMA)
            clear = {n for n in left if names[symbol] not in cards[scene.table.places[n]].anathemas}
            set_aside += not clear
            left = clear or left
            assert scene.table.candidates == sum(1 << n for n in left)
    assert set_aside


def test_a_resupply_steps_draws_two_and_comes_back():
    scene = Scene(resupply_move="step").holding(0, RESUPPLY).piles([SHOT, DODGE, RITUAL])
    scene.turn({0: RESUPPLY}, step=3, move={0: 6})
    assert scene.asked(Decision.STEP) == [(0, [1, 3])]
    assert (scene.at[0], scene.hand(0), scene.discards) == (6, [SHOT, DODGE, RESUPPLY], [])


def test_other_resupply_moves():
    anywhere = Scene(resupply_move="anywhere").turn({0: RESUPPLY})
    assert anywhere.asked(Decision.STEP) == [(0, list(range(1, 9)))]
    assert anywhere.seats_asked(Decision.MOVE) == [0, 1, 2]
    instead = Scene(resupply_move="instead").turn({0: RESUPPLY})
    assert (instead.asked(Decision.STEP), instead.seats_asked(Decision.MOVE)) == ([(0, [1, 3])], [1, 2])


def test_an_empty_pile_is_reshuffled_from_the_discards():
    scene = Scene().holding(0, RESUPPLY).piles([DODGE]).turn({0: RESUPPLY, 1: EXTRACTION})
    assert scene.hand(0) == [DODGE, EXTRACTION, RESUPPLY]
    assert scene.turn({0: RESUPPLY}).hand(0) == [DODGE, EXTRACTION, RESUPPLY]
