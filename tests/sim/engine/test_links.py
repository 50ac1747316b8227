"""What a linked row takes from the rows above it."""

from sim.state.codes import Decision
from tests.sim.scene import EXORCISM, OWN, RITUAL, SHOT, Scene, action, character, effect, spirit


def points(*rows, hp):
    return Scene(character(*rows), hp=[hp, 4, 4]).holding(0).turn().points[0]


def test_the_first_rows_condition_holds_for_the_whole_clause():
    rows = ("fin_tour;pv = 1;moi;défausser;;2", "puis|;;moi;points;;1", "sinon|;;moi;points;;5")
    assert [points(*rows, hp=hp) for hp in (1, 2)] == [1, 0]


def test_but_not_if_an_otherwise_answers_it():
    rows = ("fin_tour;pv = 1;moi;points;;1", "sinon|;;moi;points;;2", "puis|;;moi;points;;10")
    assert [points(*rows, hp=hp) for hp in (1, 2)] == [11, 12]


def test_it_holds_for_a_row_that_waits():
    rows = ("début_tour;pv = 1;moi;points;;1", "puis|fin_tour;;moi;points;;10")
    assert [points(*rows, hp=hp) for hp in (1, 2)] == [11, 0]


def test_a_row_that_waits_watches_the_cards_player():
    s = Scene(effect(";;moi;désigner", "puis|subit(Tir);;source;points;;1")).turn({0: RITUAL})
    assert (s.turn({1: SHOT}, shoot=2).points, s.turn({1: SHOT}, shoot=0).points) == ([0, 0, 0], [0, 1, 0])


def test_an_action_that_counts_as_an_esquive_and_strikes_back():
    rows = (";;moi;jouer;Esquive;;;;;;avant Tir", "puis|esquive;;source;pv;;-1;1 tour")
    assert Scene(action(*rows)).turn({0: OWN, 1: SHOT}, shoot=0).hp == [4, 3, 4]


def test_even_and_odd():
    for even in ("pair(tour)", "tour pair", "tour = pair", "non impair(tour)"):
        assert Scene(character(f"fin_tour;{even};moi;points;;1")).over(4, lambda s: s.points[0]) == [
            0,
            1,
            1,
            2,
        ]


def test_the_last_to_hurt_the_esprit():
    s = Scene(spirit("furie;;dernier_frappeur;pv;;-1"), at=[0, 0, 0], lair=0)
    assert (s.turn({0: EXORCISM, 1: EXORCISM}).hp, s.turn().hp) == ([4, 4, 4], [4, 3, 4])


def test_those_near_the_esprit():
    for near, hp in (("même_lieu", [3, 4, 4]), ("voisins", [3, 3, 4])):
        assert Scene(spirit(f"furie;;{near}(esprit);pv;;-1"), lair=0).turn().hp == hp


def test_otherwise_follows_the_condition_and_not_how_much_was_done():
    for first in ("moi;défausser;;2", "même_lieu;pv;;-1"):
        rows = (f"fin_tour;pv = 1;{first}", "alors|;;moi;points;;1", "sinon|;pv = 2;porteur;pv;;-1")
        rows += ("alors|;;moi;points;;2", "sinon|;;moi;points;;3")
        assert [points(*rows, hp=hp) for hp in (1, 2, 3)] == [1, 2, 3]


def test_if_so_follows_a_lower_rows_condition_even_with_nobody_to_hit():
    rows = ("fin_tour;;moi;désigner", "puis|;pv = 1;même_lieu;pv;;-1", "alors|;;moi;points;;1")
    assert [points(*rows, hp=hp) for hp in (1, 2)] == [1, 0]


def test_if_so_under_a_first_row_still_asks_that_it_be_done():
    rows = ("fin_tour;pv = 1;moi;défausser", "alors|;;moi;points;;1", "puis|;;moi;points;;10")
    assert [points(*rows, hp=hp) for hp in (1, 2)] == [10, 0]


def test_a_card_is_named_before_it_is_seen():
    s = Scene(effect(";;choisi;montrer;au_hasard", "puis|;carte(action_choisie);cible;pv;;-2"), at=[0, 0, 0])
    s.holding(1, SHOT).turn({0: RITUAL}, kind=SHOT, choose=1)
    asked = [question.decision for question in s.questions]
    assert (s.hp, asked.index(Decision.KIND) < asked.index(Decision.CHOOSE)) == ([4, 2, 4], True)


def test_the_same_action_as_last_turn():
    s = Scene(character("joue;a_joué(même_carte, précédent);moi;points;;1"))
    assert [s.turn({0: card}).points[0] for card in (RITUAL, EXORCISM, EXORCISM)] == [0, 0, 1]


def test_the_esprit_steps_towards_a_player():
    s = Scene(spirit("furie;;esprit;déplacer;;;;;;plus_près(plus(pv))"), hp=[5, 4, 4], lair=6)
    assert s.over(2, lambda s: s.table.lair) == [3, 0]


def test_a_trap_stays_where_it_was_set():
    rows = (
        ";;lieu_choisi(ici);désigner;;;;;;;Tir",
        "puis|entre(autres);sur(lieu_choisi, concerné);concerné;pv;;-1",
    )
    s = Scene(action(*rows)).turn({0: OWN}, move={0: 3, 2: 5})
    assert (s.hp, s.turn(move={1: 0}).hp, s.turn(move={1: 1}).turn(move={1: 0}).hp) == (
        [4, 4, 4],
        [4, 3, 4],
        [4, 3, 4],
    )


def test_an_otherwise_reaches_its_own_group_though_the_branch_above_names_the_same():
    rows = ("fin_tour;pv = 1;moi;désigner", "alors|;;autres;points;;2", "sinon|;;autres;points;;1")
    assert [Scene(character(*rows), hp=[hp, 4, 4]).turn().points for hp in (1, 2)] == [[0, 2, 2], [0, 1, 1]]
