"""Column `opération`: those that happen once."""

from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.state.codes import Decision, Event, Outcome
from tests.sim.scene import BANDAGE, DODGE, RESUPPLY, RITUAL, SHOT, Scene, effect

CAST = {0: RITUAL}
LOSABLE = list(zip(Action, ACTION_NAMES, strict=True))[:RESUPPLY]


def test_hp():
    assert Scene(effect(";;tous;pv;;-2")).turn(CAST).hp == [2, 2, 2]
    assert Scene(effect(";;tous;pv;;2"), hp=[1, 3, 4]).turn(CAST).hp == [3, 4, 4]
    assert Scene(effect(";;tous;pv;;2"), hp=[1, 3, 4], heal_cap=False).turn(CAST).hp == [3, 5, 6]


def test_all_targets_lose_their_hp_at_the_same_instant():
    assert Scene(effect(";;tous;pv;;-4")).turn(CAST).ending == (Outcome.WIPE, -1, 1)


def test_points_never_go_below_zero():
    assert Scene(effect(";;tous;points;;-2")).having(points=[3, 1, 0]).turn(CAST).points == [1, 0, 0]


def test_draw():
    assert Scene(effect(";;autres;piocher;;3")).turn(CAST).hand_sizes == [5, 9, 9]


def test_an_empty_count_is_one_and_zero_does_nothing():
    assert Scene(effect(";;autres;piocher")).turn(CAST).hand_sizes == [5, 7, 7]
    assert Scene(effect(";;autres;défausser;;0")).turn(CAST).hand_sizes == [5, 6, 6]


def test_the_target_picks_each_discard_and_keeps_resupplies():
    scene = Scene(effect(";;autres;défausser;;2")).holding(1, SHOT, DODGE, BANDAGE).holding(2, SHOT, RESUPPLY)
    scene.turn(CAST, discard=[DODGE, BANDAGE, SHOT])
    assert scene.asked(Decision.DISCARD) == [(1, [SHOT, DODGE, BANDAGE]), (1, [SHOT, BANDAGE]), (2, [SHOT])]
    assert (scene.hand(1), scene.hand(2)) == ([SHOT], [RESUPPLY])


def test_discard_or_steal_one_kind():
    for action, name in LOSABLE:
        rest = sorted(set(Action) - {action})
        scene = Scene(effect(f";;voisins;défausser;{name};9")).holding(1, action, *Action).turn(CAST)
        assert (scene.hand(1), scene.discards) == (rest, sorted([action, action, RITUAL]))
        scene = Scene(effect(f";;voisins;voler;{name};9")).holding(0).holding(1, action, *Action).turn(CAST)
        assert (scene.hand(1), scene.hand(0)) == (rest, [action, action])


def test_a_theft_is_random_and_never_takes_a_resupply():
    def stolen(number):
        scene = Scene(effect(";;voisins;voler"), number=number).holding(0)
        return tuple(scene.holding(1, SHOT, DODGE, RESUPPLY, RESUPPLY).turn(CAST).hand(0))

    assert set(map(stolen, range(20))) == {(SHOT,), (DODGE,)}


def test_the_dead_neither_steal_nor_swap():
    scene = Scene(effect(";;moi;pv;;-4", ";;autres;voler", ";;autres;échanger;main")).turn(CAST)
    assert scene.hand_sizes == [0, 6, 6]


def test_recover():
    scene = Scene(effect(";;moi;récupérer;;2")).holding(0).piles(discards=[SHOT, DODGE, RESUPPLY])
    assert scene.turn(CAST, recover=[RESUPPLY, SHOT]).hand(0) == [SHOT, RESUPPLY]
    for action, name in zip(Action, ACTION_NAMES, strict=True):
        scene = Scene(effect(f";;moi;récupérer;{name};2")).holding(0).piles(discards=Action)
        assert scene.turn(CAST).hand(0) == [action]


def test_move():
    scene = Scene(effect(";;moi;déplacer;;2")).turn(CAST, step=[3, 6])
    assert (scene.asked(Decision.STEP), scene.at) == ([(0, [1, 3]), (0, [0, 4, 6])], [6, 1, 2])


def test_swap():
    assert Scene(effect(";;choisi;échanger;lieu")).turn(CAST).at == [1, 0, 2]
    assert Scene(effect(";;choisi;échanger;pv"), hp=[1, 3, 4]).turn(CAST).hp == [3, 1, 4]
    scene = Scene(effect(";;choisi;échanger;main")).holding(0, SHOT, RESUPPLY, RESUPPLY)
    scene.holding(1, DODGE, BANDAGE, RESUPPLY).turn(CAST)
    assert (scene.hand(0), scene.hand(1)) == ([DODGE, BANDAGE, RESUPPLY, RESUPPLY], [SHOT, RESUPPLY])
    assert scene.hand_sizes == [4, 2, 6]


def test_trigger_a_fury():
    scene = Scene(effect(";;tous;déclencher;Furie;2"), spirit="tranchemoelle", hp=[9, 4, 4])
    assert scene.turn(CAST).hp == [6, 4, 4]
    assert scene.having(spirit_hp=0).turn(CAST).hp == [6, 4, 4]


def test_trigger_hordes_whatever_the_target():
    scene = Scene(effect(";;porteur;déclencher;Horde;3")).turn(CAST)
    assert len(scene.told(Event.PLACE_DRAWN)) == 3


def test_trigger_anathemas_until_the_spirit_is_found():
    scene = Scene(effect(";;moi;déclencher;Anathème;9")).turn({1: RITUAL})
    assert scene.order(Event.ANATHEMA, Event.FOUND)[-2:] == [Event.ANATHEMA, Event.FOUND]
    assert scene.table.finder == 1
