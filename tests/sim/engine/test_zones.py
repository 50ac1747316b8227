"""Cards that change zones, and who then knows what."""

from sim.state.codes import Decision, EffectIs, Event
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    SHOT,
    Scene,
    character,
    effect,
    place,
)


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


def test_players_pass_cards_at_the_same_instant():
    s = turned(";;tous;placer;;toutes;;;;gauche")
    assert (hands(s), s.table.slot_count) == ([[BANDAGE], [SHOT], [DODGE, BANDAGE]], 0)


def test_cards_passed_arrive_even_if_the_last_player_passes_none():
    assert hands(turned(";;tous;placer;;main - 1;;;;gauche", discard=DODGE)) == [
        [SHOT],
        [BANDAGE],
        [DODGE, BANDAGE],
    ]


def test_cards_shuffled_into_the_pile_are_in_no_order():
    s = turned(";;tous;mélanger;;toutes")
    assert (hands(s), s.table.pile_size, s.table.ordered) == ([[], [], []], 13, 0)
    rows = (";;moi;placer;;1;;;;pioche", ";;;mélanger")
    assert [turned(*rows[:n]).table.ordered for n in (1, 2)] == [1, 0]
    assert (turned(*rows).hand(0), turned(*rows).table.pile_size) == ([], 10)


def test_an_effet_shuffles_itself_back():
    assert turned(";;moi;mélanger;cette_carte").table.effect_zone[0] == EffectIs.IN_PILE


def test_an_effet_given_away_remembers_who_turned_it():
    given = ";;gauche;donner;cette_carte"
    assert turned(given, "subit(dégât, poseur);;moi;pv;;-1").turn({1: SHOT}, shoot=0).hp == [3, 3, 4]
    s = turned(given, "permanent;pv(poseur) = 3;moi;modifier;dégâts(Tir);1").having(hp=[3, 4, 4])
    assert s.turn({1: SHOT}, shoot=2).hp == [3, 4, 2]


def test_an_effet_on_a_place_counts_down_whoever_is_there():
    s = turned(
        ";;moi;placer;cette_carte;;;;;lieu(moi)",
        "fin_tour;;;marqueur;;1",
        "puis|;marqueurs = 4;;brûler;cette_carte",
        "alors|;;ce_lieu;pv;;-2",
    )
    assert (s.turn(move={0: 3}).turn(move={0: 0, 1: 0}).hp, s.turn().hp, s.laid) == ([4, 4, 4], [2, 2, 4], [])


def test_a_place_hits_each_of_those_on_it_once():
    for here in ("ce_lieu", "ici", "moi"):
        assert Scene(place(f"fin_tour;;{here};pv;;-1"), at=[4, 4, 0]).turn().hp == [3, 3, 4]


def test_the_coin_is_taken_even_by_its_holder():
    assert turned(";;moi;récupérer;Pièce").table.coin == 0


def test_a_rival_is_picked_to_give_up_cards():
    assert turned(";;choisi;placer;;1;;;;main(moi)").asked(Decision.CHOOSE) == [(0, [1])]


def test_the_turn_goes_on_after_the_clauses_of_a_hand_limit_discard():
    rows = ("peut|défausse;;moi;points;;1", "alors|;;gauche;pv;;-1")
    s = Scene(character(*rows), hand_limit=1).holding(0, SHOT, SHOT, DODGE).holding(1, DODGE, BANDAGE)
    s.holding(2).turn(option=1, move={0: 3})
    assert (s.hand_sizes, s.points, s.hp, s.at) == ([1, 1, 0], [2, 0, 0], [4, 2, 4], [3, 1, 2])


def test_the_turn_goes_on_after_an_action_played_at_a_hand_limit_discard():
    s = Scene(character("défausse;;moi;jouer;Tir"), hand_limit=1).holding(0, SHOT, SHOT, DODGE)
    s.holding(1, DODGE, BANDAGE).holding(2).turn(shoot=1, move={0: 3})
    assert (s.hand_sizes, s.hp, s.at) == ([1, 1, 0], [4, 2, 4], [3, 1, 2])


def test_the_turn_goes_on_after_an_action_played_by_a_burnt_effet():
    s = turned("brûlée;;moi;jouer;Tir").turn({1: EXTRACTION, 2: RESUPPLY}, shoot=1)
    assert (s.laid, s.hp) == ([], [4, 3, 4])
    assert s.told(Event.RESOLVES) == [(1, EXTRACTION), (0, SHOT), (2, RESUPPLY)]
