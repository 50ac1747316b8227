"""Operations `interdire` and `annuler`."""

from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.state.codes import Decision, Event
from tests.sim.scene import DODGE, RESUPPLY, RITUAL, ROULETTE, SHOT, Scene, character, effect, rule, spirit

NAMED = list(zip(Action, ACTION_NAMES, strict=True))


def test_a_forbidden_card_cannot_be_committed():
    for action, name in NAMED:
        others = sorted(set(Action) - {action})
        scene = Scene(character(f"permanent;;moi;interdire;{name}")).holding(0, *Action).holding(1, *Action)
        assert scene.turn({0: others[0], 1: action}).asked(Decision.PLAY) == [(0, others), (1, list(Action))]


def test_a_forbidden_dodge_is_not_played_from_the_hand():
    scene = Scene(character("permanent;;moi;interdire;Esquive"), dodge="reactive").turn({1: SHOT})
    assert (scene.asked(Decision.DODGE), scene.hp[0]) == ([], 3)


def test_with_nothing_left_the_player_passes_and_still_moves():
    scene = Scene(character("permanent;;moi;interdire;toute_action")).turn({0: SHOT})
    assert (scene.asked(Decision.PLAY), scene.hand_sizes[0]) == ([], 6)
    assert scene.seats_asked(Decision.MOVE) == [0, 1, 2]


def test_a_ban_on_moving_stops_every_step():
    scene = Scene(character("permanent;;moi;interdire;déplacement", "fin_tour;;moi;déplacer"))
    scene.turn({0: RESUPPLY})
    assert (scene.asked(Decision.STEP), scene.seats_asked(Decision.MOVE)) == ([], [1, 2])
    assert scene.hand_sizes[0] == 8


def test_a_shield_stops_its_own_kind_of_blow():
    def lost(clause):
        def scene(**settings):
            return Scene(character(clause), **settings).piles([SHOT])

        blows = scene().turn({1: SHOT}), scene().turn({1: ROULETTE}), scene(spirit="tranchemoelle").turn()
        return [4 - blow.hp[0] for blow in blows]

    for blow, losses in (("Tir", [0, 2, 1]), ("Roulette", [1, 0, 1]), ("Furie", [1, 2, 0])):
        assert lost(f"permanent;;moi;annuler;{blow}") == losses
        assert lost(f"subit({blow});;moi;annuler;{blow}") == losses
        assert lost(f"subit({blow});;moi;annuler;dégât") == losses
    assert lost("subit(dégât);;moi;annuler;dégât") == [0, 0, 0]


def test_a_fury_is_cancelled_whole():
    fury = spirit("furie;;victimes;pv;;-1", "furie;;victimes;défausser")
    scene = Scene(fury, character("subit(Furie);;moi;annuler;Furie;;;1/partie")).turn()
    assert (scene.hp, scene.hand_sizes) == ([4, 3, 3], [6, 5, 5])
    assert scene.turn().hp == [3, 3, 3]


def test_a_cancelled_card_is_put_away_and_does_nothing():
    def deeds(action, *cards):
        scene = Scene(*cards).turn({0: action})
        assert action in (scene.hand(0) if action == RESUPPLY else scene.discards)
        return scene.order(Event.DRAWS, Event.AIMS, Event.HP, Event.NO_EFFECT, Event.ANATHEMA)

    for action, name in NAMED:
        if action != DODGE:
            assert deeds(action) != []
            assert deeds(action, character(f"joue({name});;moi;annuler;{name}")) == []
    assert deeds(RITUAL, character("permanent;;moi;annuler;Rituel")) == []


def test_a_cancelled_dodge_lets_the_shot_through():
    assert Scene(character("permanent;;moi;annuler;Esquive")).turn({0: DODGE, 1: SHOT}).hp[0] == 3


def test_the_target_says_who_is_protected_whoever_owns_the_card():
    scene = Scene(character("subit(Tir);;voisins;annuler;Tir"))
    assert scene.turn({1: SHOT, 2: SHOT}, shoot={1: 0, 2: 1}).hp == [3, 4, 4]


def test_a_shot_meets_a_committed_dodge_then_a_reactive_one_then_a_shield():
    card = character("subit(Tir);;moi;annuler;Tir;;;1/partie", "subit(Tir);;moi;points;;1")
    scene = Scene(card, at=[0] * 5, dodge="reactive").holding(0, DODGE, DODGE)
    scene.turn({0: DODGE} | dict.fromkeys(range(1, 5), SHOT), dodge=1)
    assert scene.told(Event.DODGES) == [(0, 0), (0, 1)]
    met = scene.order(Event.DODGES, Event.APPLIES, Event.HP, Event.POINTS)
    assert met == [Event.DODGES, Event.DODGES, Event.APPLIES, Event.HP, Event.POINTS]


def test_cancelling_death_leaves_its_value_in_hp():
    for death in ("at_once", "end_of_turn"):
        cards = character("mort(moi);;moi;annuler;mort;2;;1/partie"), effect(";;moi;pv;;-9")
        scene = Scene(*cards, death=death)
        assert (scene.turn({0: RITUAL}).hp[0], scene.living) == (2, [0, 1, 2])
        assert scene.turn({0: RITUAL}).living == [1, 2]


def test_a_shield_obeys_its_condition():
    scene = Scene(rule("subit(Tir);a(Esquive);moi;annuler;Tir")).holding(1, SHOT)
    assert scene.turn({0: SHOT, 1: SHOT}).hp == [4, 3, 4]
