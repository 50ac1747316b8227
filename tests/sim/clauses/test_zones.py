"""Cards that change zones, and who then knows what."""

from sim.state.codes import Decision, Event
from tests.sim.scene import BANDAGE, DODGE, EXTRACTION, RITUAL, SHOT, Scene, character, effect


def turned(*rows, **answers):
    s = Scene(effect(*rows)).holding(0, SHOT).holding(1, DODGE, BANDAGE).holding(2, BANDAGE)
    return s.piles([DODGE] * 9).turn({0: RITUAL}, **answers)


def hands(s):
    return [s.hand(seat) for seat in s.seats]


def test_giving_and_passing():
    assert hands(turned(";;gauche;donner")) == [[], [SHOT, DODGE, BANDAGE], [BANDAGE]]
    passed = turned(";;tous;placer;;1;;;;main(gauche(cible))", discard={1: DODGE, 2: BANDAGE})
    assert hands(passed) == [[BANDAGE], [SHOT, BANDAGE], [DODGE]]


def test_a_card_put_on_the_pile_is_drawn_next_and_one_put_under_it_is_not():
    for zone, drawn in (("pioche", SHOT), ("dessous", DODGE)):
        assert turned(f";;moi;placer;;1;;;;{zone}", ";;droite;piocher").hand(2) == [drawn, BANDAGE]


def test_a_card_may_leave_the_game_or_lie_on_a_card():
    assert (turned(";;moi;placer;;1;;;;hors_jeu").discards, turned(";;moi;défausser").discards) == (
        [RITUAL],
        [SHOT, RITUAL],
    )
    s = turned(";;moi;placer;;1;;;;cette_carte", "fin_tour;tour = 2;gauche;récupérer;;1;;;cette_carte")
    assert (s.hand(0), s.turn().hand(1)) == ([], [SHOT, DODGE, BANDAGE])


def test_the_dead_players_hand_can_be_taken():
    s = Scene(character("mort(rival);;concerné;voler;;toutes"), hp=[4, 4, 1]).holding(0)
    assert s.holding(2, DODGE, BANDAGE).turn({1: SHOT}, shoot=2).hand(0) == [DODGE, BANDAGE]


def test_a_thief_may_choose():
    s = turned(";;gauche;voler;mon_choix", recover=BANDAGE, discard=BANDAGE)
    assert hands(s)[:2] == [[SHOT, BANDAGE], [DODGE]]


def test_cards_looked_at_go_back_in_the_order_chosen():
    rows = (";;moi;placer;;1;;;;pioche", ";;moi;regarder;;2", "puis|;;moi;placer;;toutes;;;retournées;pioche")
    drawn = {
        tuple(turned(*rows, ";;droite;piocher", discard=kind, recover=kind).hand(2)) for kind in (SHOT, DODGE)
    }
    assert drawn == {(SHOT, BANDAGE), (DODGE, BANDAGE)}


def test_a_committed_card_can_be_taken_before_it_resolves():
    s = Scene(character("cartes_révélées;;gauche;voler;;1;;;jouée")).holding(0).turn({1: SHOT})
    assert (s.hand(0), s.hp) == ([SHOT], [4, 4, 4])


def test_an_effet_laid_on_a_place_acts_as_the_place_does():
    s = turned(";;moi;placer;cette_carte;;;;;lieu(moi)", "entre;;moi;pv;;-1", "entre;;poseur;points;;1")
    assert (s.turn(move={0: 3, 1: 0}).hp, s.points) == ([4, 3, 4], [1, 0, 0])


def test_an_effet_is_kept_and_spent_at_will():
    s = turned("à_tout_moment;;;brûler;cette_carte", "alors|;;moi;points;;2", option=0)
    assert (s.laid, s.turn(option=1).laid, s.points[0]) == (["Sort"], [], 2)


def test_an_effet_answers_being_burnt():
    s = turned("brûlée;;source;points;;1")
    assert s.turn({1: EXTRACTION}).points == [0, 1, 0]


def test_the_prime_and_the_coin_change_hands():
    s = Scene(effect(";;porteur;voler;Prime", ";;droite;donner;Pièce"), lair=5).having(spirit_hp=0, holder=1)
    assert (s.turn({0: RITUAL}).table.holder, s.table.coin) == (0, 2)


def test_a_named_action_is_the_one_discarded():
    s = turned(";;autres;défausser;action_choisie;toutes", kind=BANDAGE)
    assert (hands(s), s.seats_asked(Decision.KIND)) == ([[SHOT], [DODGE], []], [0])


def test_a_second_action_comes_from_the_hand():
    s = turned(";;moi;jouer", shoot=1)
    assert (s.hand(0), s.hp, s.told(Event.RESOLVES)) == ([], [4, 3, 4], [(0, RITUAL), (0, SHOT)])
