"""Measures, sums, and groups of players and of Lieux."""

from sim.state.codes import Decision
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    RITUAL,
    SHOT,
    Scene,
    character,
    effect,
    place,
    rule,
    spirit,
)


def worth(formula, cards=None, at=(0, 1, 8), hp=(3, 2, 4)):
    """To seat 0, at the end of the first turn."""
    s = Scene(character(f"fin_tour;;moi;points;;{formula}"), at=list(at), hp=list(hp), lair=5)
    return (
        s.holding(0, SHOT, SHOT, DODGE)
        .piles([SHOT] * 9, [BANDAGE] * 2)
        .turn(cards, shoot={0: 1, 1: 0})
        .points[0]
    )


def reached(target, at=(0, 1, 4, 8), hp=(4, 1, 2, 3), lair=5, cards=None, **answers):
    s = Scene(character(f"fin_tour;;{target};points;;1"), at=list(at), hp=list(hp), lair=lair)
    return [seat for seat, points in enumerate(s.turn(cards, **answers).points) if points]


def destinations(where, start=0, others=(1, 8)):
    s = Scene(character(f"début_tour;;moi;déplacer;;;;;;{where}"), at=[start, *others], lair=5).turn()
    return dict(s.asked(Decision.STEP)).get(0) or s.at[:1]


def test_sums():
    sums = {"pv + main * 2": 9, "(pv + 4) / 2": 3, "5 - pv": 2, "min(pv, 2)": 2, "max(pv, 7)": 7}
    sums |= {
        "si(pv = 3 ou prime, 5, 1)": 5,
        "si(pv = 3 et prime, 5, 1)": 1,
        "si(pv != 3, 5, 1)": 1,
        "pv / 0": 0,
    }
    assert {formula: worth(formula) for formula in sums} == sums


def test_measures():
    measures = {"pv_max": 4, "pv_manquants": 1, "main(Tir)": 2, "cartes(défausse)": 2, "cartes(pioche)": 9}
    measures |= {"pv(autres)": 6, "nombre(tous)": 3, "nombre(morts)": 0, "anathèmes": 0, "effets": 0}
    measures |= {
        "distance(droite)": 2,
        "nombre_pas(droite)": 4,
        "nombre_pas(repaire)": 3,
        "si(sur(coins), 2, 1)": 2,
    }
    assert {formula: worth(formula) for formula in measures} == measures


def test_what_happened_this_turn():
    past = {"pv_perdus": 1, "dégâts_infligés": 1, "si(a_joué(Tir), 2, 1)": 2, "si(a_bougé, 2, 1)": 1}
    assert {formula: worth(formula, {0: SHOT, 1: SHOT}) for formula in past} == past
    assert reached("agresseurs", cards={1: SHOT}, shoot=0) == [1]


def test_what_happened_last_turn():
    s = Scene(character("fin_tour;a_joué(Esquive, précédent);moi;points;;1"))
    assert [s.turn({0: DODGE}).points[0], s.turn().points[0], s.turn().points[0]] == [0, 1, 1]


def test_one_die_serves_every_row_and_a_second_is_another():
    thirds = [f"fin_tour;{test};moi;points;;1" for test in ("dé <= 2", "dé >= 3 et dé <= 4", "dé >= 5")]
    assert Scene(character(*thirds)).over(20, lambda s: s.points[0]) == list(range(1, 21))
    doubles = Scene(character("fin_tour;dé = second_dé;moi;points;;1")).over(60, lambda s: s.points[0])
    assert 2 < doubles[-1] < 22


def test_groups_of_players():
    groups = {"gauche": [1], "droite": [3], "gauche, droite": [1, 3], "plus_proche": [1], "plus_éloigné": [3]}
    groups |= {"ceux(pv <= 2)": [1, 2], "plus(pv, autres)": [3], "voisins sauf gauche": [2], "centre": [2]}
    groups |= {"premier_joueur": [0], "poseur": [0], "au_hasard(plus_proche)": [1], "gares": [3]}
    assert {group: reached(group) for group in groups} == groups
    assert reached("lieu_choisi", place=4) == [2]


def test_players_are_measured_from_a_place():
    groups = {"plus_proche(repaire)": [2, 3], "plus_éloigné(esprit)": [0], "ceux(nombre_pas(moi) = 2)": [2]}
    assert {group: reached(group) for group in groups} == groups
    assert (worth("nombre(coins)"), worth("nombre(non_écartés)")) == (2, 1)


def test_nobody_is_nearest_to_an_esprit_that_is_still_hidden():
    def ranked(target):
        return Scene(character(f"fin_tour;;{target};points;;1"), at=[0, 1, 8]).turn().points

    for target in ("plus_proche(esprit)", "plus_éloigné(repaire)", "moins(distance(porteur))"):
        assert ranked(target) == [0, 0, 0]


def test_a_measure_of_someone_who_is_not_there_meets_no_comparison():
    def hidden(formula):
        return Scene(character(f"fin_tour;;moi;points;;{formula}"), at=[0, 1, 8]).turn().points[0]

    tests = {"pv(porteur) <= 2": 1, "pv > pv(porteur)": 1, "distance(repaire) >= 2": 1}
    tests |= {"main(dernier_frappeur) = 0": 1, "nombre(porteur) = 0": 2, "distance(repaire) > 0": 2}
    tests |= {"pv(porteur) <= 2 ou pv = 4": 2}
    assert {test: hidden(f"si({test}, 2, 1)") for test in tests} == tests
    assert (hidden("distance(repaire)"), hidden("1 + pv(porteur)")) == (0, 1)
    assert worth("si(distance(repaire) >= 2, 2, 1)") == 2


def test_a_guard_against_distant_attackers_does_not_stop_a_blow_from_nobody():
    guard = character("subit(dégât);distance(source) > 0;moi;annuler")
    s = Scene(guard, rule("fin_tour;;tous;pv;;-1"), at=[0, 1, 8])
    assert s.turn({1: SHOT}, shoot={1: 0}).hp == [3, 3, 3]


def test_an_esprit_remembers_last_turns_blows_with_markers():
    rows = (
        "furie;marqueurs = 0;esprit;pv;;1",
        "furie;;;marqueur;;-toutes",
        "inflige(Exorcisme, tous);;;marqueur;;1",
    )
    s = Scene(spirit(*rows), at=[0, 1, 8], lair=0)
    before = s.table.spirit_hp
    assert [s.turn(cards).table.spirit_hp - before for cards in ({0: EXORCISM}, None, None)] == [0, 0, 1]


def test_one_group_within_another():
    assert reached("voisins parmi plus(pv, voisins)") == [2]
    assert [worth(f"si({who} dans voisins, 2, 1)") for who in ("gauche", "droite")] == [2, 1]


def test_a_second_choice_is_another_player():
    s = Scene(effect(";;choisi(partout);points;;1", ";;autre_choisi(partout);points;;2"))
    assert s.turn({0: RITUAL}, choose=[1, 2]).points == [0, 1, 2]
    assert s.asked(Decision.CHOOSE)[1] == (0, [0, 2])


def test_groups_of_places():
    groups = {"adjacents": [1, 3], "autour": [1, 3, 4], "rangée": [1, 2], "colonne": [3, 6], "opposé": [8]}
    groups |= {
        "coins": [2, 6, 8],
        "repaire": [5],
        "non_écartés": [5],
        "lieu(droite)": [8],
        "partout": [*range(1, 9)],
    }
    assert {group: [n for n in destinations(group) if n] for group in groups} == groups
    assert (destinations("plus_près(gauche)"), destinations("plus_loin(gauche)")) == ([1], [3])


def test_a_move_has_an_origin_and_a_destination():
    s = Scene(character("entre;;départ;points;;1", "entre;;arrivée sauf moi;points;;2"), at=[0, 0, 1])
    assert s.turn(move={0: 1}).points == [0, 1, 2]
    assert Scene(place("entre;;ce_lieu;points;;1"), at=[1, 4, 2]).turn(move={0: 4}).points == [1, 1, 0]
