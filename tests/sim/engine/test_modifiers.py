"""Operation `modifier`."""

from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.state.codes import Decision, Event
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    RESUPPLY,
    RITUAL,
    ROULETTE,
    SHOT,
    Scene,
    character,
    effect,
    rule,
)


def gifted(what, value, **arrangement):
    return Scene(character(f"permanent;;moi;modifier;{what};{value}"), **arrangement)


def test_damage():
    assert gifted("dégâts(Tir)", 2).turn({0: SHOT, 1: SHOT}).hp == [3, 1, 4]
    assert gifted("dégâts(Tir)", -2, hp=[4, 2, 4]).turn({0: SHOT}).hp == [4, 2, 4]
    assert gifted("dégâts(Roulette)", 1).piles([SHOT]).turn({0: ROULETTE}).hp == [4, 1, 4]


def test_an_exorcism_scores_the_hp_that_it_takes():
    def struck(value, spirit_hp):
        scene = gifted("dégâts(Exorcisme)", value, lair=0, spirit_hp=spirit_hp).turn({0: EXORCISM})
        return scene.table.spirit_hp, scene.points[0]

    assert [struck(2, 9), struck(2, 2), struck(-2, 9)] == [(6, 3), (0, 3), (9, 0)]


def test_range():
    for name, card, decision, me in (
        ("Tir", SHOT, Decision.SHOOT, []),
        ("Roulette", ROULETTE, Decision.ROULETTE, []),
        ("Bandage", BANDAGE, Decision.HEAL, [0]),
    ):
        for value, rivals in ((-5, [1]), (-1, [1]), (1, [1, 2, 3]), (5, [1, 2, 3])):
            scene = gifted(f"portée({name})", value, at=[0, 0, 4, 8]).turn({0: card})
            assert scene.asked(decision) == [(0, me + rivals)]


def test_the_range_of_an_exorcism():
    def hits(value, lair):
        return gifted("portée(Exorcisme)", value, lair=lair).turn({0: EXORCISM}).points[0]

    assert [hits(-1, 0), hits(1, 4), hits(1, 8), hits(2, 8)] == [1, 1, 0, 1]


def test_velocity():
    def order(name, value, cards):
        scene = gifted(f"vélocité({name})", value).having(coin=1).turn(cards)
        return [seat for seat, _ in scene.told(Event.RESOLVES)]

    for action, name in zip(Action, ACTION_NAMES, strict=True):
        assert order(name, 1, dict.fromkeys(range(3), action)) == [0, 1, 2]
    assert order("Esquive", 1, {0: DODGE, 1: SHOT, 2: DODGE}) == [1, 0, 2]
    assert order("Esquive", 99, {0: DODGE, 1: EXORCISM}) == [0, 1]
    assert order("Exorcisme", -99, {0: EXORCISM, 1: RESUPPLY}) == [1, 0]


def test_healing_is_that_of_the_targets_bandages():
    scene = gifted("soin", 1, hp=[1, 1, 4]).turn({0: BANDAGE, 1: BANDAGE}, heal={0: 1, 1: 0})
    assert scene.hp == [2, 3, 4]
    assert gifted("soin", -3, hp=[2, 4, 4]).turn({0: BANDAGE}).hp[0] == 2


def test_draw_changes_each_draw():
    assert gifted("pioche", 1).turn({0: RESUPPLY, 1: RESUPPLY}).hand_sizes == [9, 8, 6]
    assert gifted("pioche", -3).turn({0: EXORCISM}).hand_sizes[0] == 5


def test_steps_are_those_of_the_turns_move():
    scene = gifted("pas", 1).turn({0: RESUPPLY}, step=3)
    assert scene.asked(Decision.STEP) == [(0, [1, 3])]
    assert scene.asked(Decision.MOVE)[0] == (0, [0, 1, 3, 4, 5, 6, 7])
    assert gifted("pas", 99).turn().asked(Decision.MOVE)[0] == (0, list(range(9)))
    assert gifted("pas", -1).turn().seats_asked(Decision.MOVE) == [1, 2]


def test_max_hp_is_the_starting_hp_and_the_ceiling():
    assert (gifted("pv_max", 2).hp, gifted("pv_max", -9).hp) == ([6, 4, 4], [1, 4, 4])
    assert gifted("pv_max", 2, hp=[5, 4, 4]).over(2, lambda s: s.hp[0], {0: BANDAGE}) == [6, 6]


def test_max_hp_takes_nothing_away_later():
    scene = Scene(effect("permanent;;tous;modifier;pv_max;-2"), hp=[4, 2, 4]).turn({0: RITUAL})
    assert scene.turn({0: BANDAGE, 1: BANDAGE}, heal={0: 0, 1: 1}).hp == [4, 2, 4]


def test_max_hand():
    assert gifted("main_max", 2, hand_limit=3).turn().hand_sizes == [5, 3, 3]
    assert gifted("main_max", -2).holding(1, *[SHOT] * 9).turn().hand_sizes == [4, 9, 6]
    assert gifted("main_max", 1).holding(0, *[SHOT] * 9).turn().hand_sizes == [9, 6, 6]


def test_modifiers_add_up():
    cards = (
        character("permanent;;moi;modifier;dégâts(Tir);2"),
        rule("permanent;;tous;modifier;dégâts(Tir);-1"),
    )
    assert Scene(*cards).turn({0: SHOT, 1: SHOT}).hp == [4, 2, 4]
    scene = Scene(character("début_tour;;moi;modifier;dégâts(Tir);1;partie"), player_hp=20)
    assert scene.over(3, lambda s: s.hp[1], {0: SHOT}) == [18, 15, 11]
