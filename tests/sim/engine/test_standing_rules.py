"""Rules that a card lays down, and the moments that only cards care about."""

from sim.state.codes import Decision, Event
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    OWN,
    RESUPPLY,
    RITUAL,
    SHOT,
    STATION,
    Scene,
    action,
    character,
    effect,
    rule,
)


def with_rule(cells, *others, **arranged):
    return Scene(character(f"permanent;;{cells}"), *others, **arranged)


def test_bans():
    assert with_rule("moi;interdire;soin", hp=[1, 4, 4]).turn({0: BANDAGE}, heal=0).hp[0] == 1
    assert with_rule("moi;interdire;pioche").turn({0: RESUPPLY}).told(Event.DRAWS) == []
    s = with_rule("moi;interdire;vol", effect(";;autres;voler")).turn({1: RITUAL})
    assert [target for _, target in s.told(Event.STEALS)] == [2]


def test_a_power_or_an_effet_can_be_silenced():
    s = Scene(character("fin_tour;;moi;points;;1"), effect(";;tous;interdire;pouvoir;;prochain_tour"))
    assert [s.turn({1: RITUAL}).points[0], s.turn().points[0], s.turn().points[0]] == [1, 1, 2]
    s = with_rule("moi;interdire;effets", effect("fin_tour;;moi;points;;1", copies=2))
    assert s.turn({0: RITUAL, 1: RITUAL}).points == [0, 1, 0]


def test_duties():
    s = with_rule("moi;obliger;Esquive").holding(0, SHOT, DODGE, BANDAGE).turn({0: DODGE})
    assert (s.asked(Decision.PLAY), s.told(Event.RESOLVES)) in (
        ([], [(0, DODGE)]),
        ([(0, [DODGE])], [(0, DODGE)]),
    )
    assert dict(with_rule("moi;obliger;déplacement").turn(move={0: 1}).asked(Decision.MOVE))[0] == [1, 3]


def test_an_escape_can_be_allowed_anywhere_or_cancelled():
    s = with_rule("moi;autoriser;fuite", lair=5).having(spirit_hp=0, holder=0)
    assert s.turn().ending[1] == 0
    s = Scene(character("fuite;;;annuler;;;;1/partie"), at=[STATION, 1, 2], lair=5).having(
        spirit_hp=0, holder=0
    )
    assert (s.turn().ending, s.turn().ending[1]) == (None, 0)


def test_one_card_counts_as_another():
    s = with_rule("moi;compter_comme;Bandage;;;;;Tir").holding(0, BANDAGE, DODGE)
    s.turn({0: DODGE}, play=SHOT, shoot=1)
    assert (s.hp[1], s.hand(0)) == (3, [DODGE])


def test_orders_can_be_reversed():
    assert Scene(rule("permanent;;tous;inverser;sens")).turn().table.coin == 2
    cards = {0: SHOT, 1: EXORCISM, 2: BANDAGE}
    usual = Scene().turn(cards).told(Event.RESOLVES)
    assert Scene(rule("permanent;;tous;inverser;vélocité")).turn(cards).told(Event.RESOLVES) == usual[::-1]


def test_a_player_can_be_further_away():
    s = with_rule("moi;modifier;distance;1", at=[0, 1, 1, 1]).turn({1: SHOT})
    assert s.asked(Decision.SHOOT) == [(1, [2, 3])]


def test_a_tir_that_cannot_be_dodged():
    assert Scene(character("rate;;;annuler")).turn({0: SHOT, 1: DODGE}, shoot=1).hp[1] == 3


def test_two_ways_to_write_a_reaction():
    mirror = action(";;moi;désigner;;;;;;;avant Tir", "puis|subit(Tir, moi);;source;rediriger;;;1 tour")
    s = Scene(mirror).turn({0: OWN, 1: SHOT, 2: SHOT}, shoot={1: 0, 2: 1})
    assert (s.hp, s.turn({1: SHOT}, shoot=0).hp) == ([4, 2, 4], [3, 2, 4])
    s = Scene(action("peut|subit(Tir);;moi;défausser;Geste", "alors|;;;annuler")).holding(0, OWN)
    assert s.over(2, lambda s: s.hp[0], {1: SHOT}, shoot=0, option=1) == [4, 3]


def test_moments():
    def fired(moment, cards=None, *others, **answers):
        s = Scene(character(f"{moment};;moi;points;;1"), *others).holding(0, DODGE, SHOT)
        return s.turn(cards, **answers).points[0]

    assert (fired("avant_déplacements"), fired("reste"), fired("reste", move={0: 1})) == (1, 1, 0)
    assert fired("esquive", {0: DODGE, 1: SHOT}, shoot=0) == 1
    assert fired("défausse", {1: RITUAL}, effect(";;tous;défausser")) == 1
    assert [fired("retourne_effet", {seat: RITUAL}, effect(";;moi;pv;;1")) for seat in (0, 1)] == [1, 0]
    s = Scene(character("prend_prime;;moi;pv;;-1"), lair=0).having(spirit_hp=1)
    assert (s.turn({0: EXORCISM}).table.holder, s.hp[0]) == (0, 3)


def test_the_size_of_an_event_can_be_read():
    s = Scene(character("subit(dégât);;moi;points;;montant"), effect(";;tous;pv;;-3"))
    assert s.turn({1: RITUAL}).points[0] == 3


def test_a_ban_on_a_players_effets_lasts_its_turn():
    ban = character("joue(Esquive);;moi;interdire;effets")
    s = Scene(ban, effect("fin_tour;;moi;points;;1")).turn({0: RITUAL})
    assert (s.turn({0: DODGE}).points[0], s.turn().points[0]) == (1, 2)
