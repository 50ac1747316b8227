"""After an Action, Hordes, a limit for the whole card, ties, Bandages, the top discard, Stations, wins."""

from experiments.decks.load import load_deck
from experiments.decks.write import write_deck
from sim.state.codes import Decision, Event, Outcome
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXTRACTION,
    RITUAL,
    SHOT,
    Scene,
    character,
    effect,
    place,
    rule,
    spirit,
)

HORDE = rule("horde;;tous;pv;;-1", "horde;;tous;défausser;;1", name="Horde")
UNLEASHED = effect(";;;déclencher;Horde")


def test_a_row_acts_after_a_tir_even_if_it_is_dodged():
    s = Scene(character("résout(Tir);;moi;points;;1")).turn({0: SHOT, 1: DODGE})
    assert s.order(Event.DODGES, Event.POINTS) == [Event.DODGES, Event.POINTS]


def test_and_after_one_that_a_card_plays_but_not_one_that_it_inflicts():
    for extra, points in (("moi;jouer;Tir", 1), ("gauche;infliger;Tir", 0)):
        s = Scene(character("résout(Tir);;moi;points;;1", f"fin_tour;;{extra}")).turn()
        assert (s.hp, s.points[0]) == ([4, 3, 4], points)


def test_a_horde_is_suffered_once_however_many_rows_it_has():
    s = Scene(HORDE, UNLEASHED, character("subit(Horde);;moi;points;;1"))
    assert s.over(2, lambda s: s.points[0], {1: RITUAL}) == [1, 2]


def test_a_shield_from_hordes_stops_the_whole_of_one_and_no_other_furie():
    shield = character("permanent;;moi;annuler;Horde")
    s = Scene(HORDE, spirit("furie;;esprit;déclencher;Horde"), shield).turn()
    assert (s.hp, s.hand_sizes) == ([4, 3, 3], [6, 5, 5])
    assert Scene(spirit("furie;;victimes;pv;;-1"), shield).turn().hp == [3, 3, 3]


def test_a_horde_may_be_bought_off():
    card = character("peut|subit(Horde);;moi;défausser;Tir;1", "alors|;;;annuler")
    assert [Scene(HORDE, UNLEASHED, card).turn({1: RITUAL}, option=n).hp[0] for n in (0, 1)] == [3, 4]


def test_two_rows_share_the_limit_of_their_card():
    for limit, points in (("1/partie en tout", 1), ("1/partie", 11)):
        card = character(f"joue(Esquive);;moi;points;;1;;{limit}", f"fin_tour;;moi;points;;10;;{limit}")
        assert Scene(card).turn({0: DODGE}).turn().points[0] == points


def test_a_limit_for_a_round_comes_back_once_the_coin_has_gone_round():
    s = Scene(character("fin_tour;;moi;points;;1;;2/tour de table"))
    assert s.over(7, lambda s: s.points[0]) == [1, 2, 2, 3, 4, 4, 5]


def test_and_so_do_the_players_on_a_lieu():
    s = Scene(place("fin_tour;;moi;points;;1;;1/tour en tout"), at=[4, 4, 4])
    assert s.over(2, lambda s: s.points) == [[1, 0, 0], [1, 1, 0]]


def test_winning_ties_puts_a_card_first_in_its_line_and_no_earlier():
    s = Scene(character("début_tour;;moi;autoriser;priorité")).having(coin=1)
    assert s.turn({0: BANDAGE, 1: EXTRACTION, 2: DODGE}).told(Event.RESOLVES) == [
        (2, DODGE),
        (0, BANDAGE),
        (1, EXTRACTION),
    ]


def test_keeping_ones_move_after_a_bandage():
    s = Scene(character("permanent;;moi;autoriser;mobilité")).turn({0: BANDAGE, 1: BANDAGE})
    assert s.seats_asked(Decision.MOVE) == [0, 2]


def test_the_top_of_the_discards_is_the_last_card_put_there():
    s = Scene(character("fin_tour;;moi;récupérer;;2;;;dessus_défausse")).holding(0)
    assert s.turn({1: RITUAL, 2: DODGE}).turn({1: DODGE}).hand(0) == [DODGE, DODGE, RITUAL]
    s = Scene(character("fin_tour;;moi;récupérer;;1;;;dessus_défausse")).holding(0)
    assert (s.turn({1: RITUAL, 2: DODGE}).hand(0), s.discards) == ([RITUAL], [DODGE])


def test_a_card_that_is_taken_back_is_no_longer_on_top():
    rows = "fin_tour;;moi;récupérer;Rituel;1", "fin_tour;cartes(dessus_défausse, Esquive) = 1;moi;points;;1"
    assert Scene(character(*rows)).turn({1: RITUAL, 2: DODGE}).points[0] == 1


def _places(name, cell):
    return f"{name};Lieu;9;;;;;;;;;A, B, C;{cell}"


def test_a_gare_is_told_from_a_station_by_its_column_or_else_its_name():
    card = character(
        "fin_tour;sur(gares_seules);moi;points;;1", "fin_tour;sur(stations_seules);moi;points;;2"
    )
    for name, cell, points in (("Quai", "oui", 1), ("Quai", "station", 2), ("Station sud", "oui", 2)):
        assert sum(Scene(card, _places(name, cell), arranged=False, players=3).turn().points) == points


def test_a_station_and_a_shared_limit_are_written_back(tmp_path):
    deck = Scene(
        character("fin_tour;;moi;points;;1;;2/tour en tout"), _places("Quai", "station")
    ).variant.deck
    write_deck(tmp_path / "jeu.csv", deck)
    assert load_deck(tmp_path / "jeu.csv").deck.cards == deck.cards


def test_a_card_wins_the_game_outright():
    s = Scene(character("fin_tour;points >= 3;moi;victoire"))
    assert s.turn().ending is None
    assert s.having(points=[3]).turn().ending == (Outcome.CARD_WIN, 0, 2)


def test_of_several_winners_the_first_in_priority_wins_and_nothing_follows():
    s = Scene(effect(";;tous;victoire", "puis|;;tous;pv;;-1")).turn().turn({2: RITUAL})
    assert (s.ending, s.hp) == ((Outcome.CARD_WIN, 1, 2), [4, 4, 4])
