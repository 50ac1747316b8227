"""How the bots value what a card offers, and where a card makes them stand. Each test stands for a kind."""

import pytest

from sim.state.codes import Decision, Outcome
from strategies.match import Match, Seated
from strategies.roster import parse_roster
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    SHOT,
    STATION,
    Scene,
    character,
    deck_of,
    place,
    rule,
    spirit,
    variant_of,
)
from tests.strategies.tables import TRUCE, Overheard, deaths, games_with, moves, plays

DECLINES, ACCEPTS = {0}, {1}
TOLLS = {
    "cards": ("peut|fuite;;moi;défausser;;2", "sinon|;;;annuler"),
    "PV": ("peut|fuite;;moi;pv;;-2", "sinon|;;;annuler"),
    "the whole hand": ("peut|fuite;;moi;défausser;;toutes", "sinon|;;;annuler"),
}
CURE = character("peut|début_tour;;moi;défausser;;2", "alors|;;moi;pv;;1")


def offer(scene, *hand, name="hunter"):
    """What seat 0 would answer to the offers of one turn."""
    return scene.holding(0, *hand).listen(name, Decision.OPTION).turn().heard


@pytest.mark.parametrize("name", ["hunter", "adaptive", "survivor"])
@pytest.mark.parametrize("rows", TOLLS.values(), ids=TOLLS)
def test_a_toll_on_the_way_to_a_win_is_paid(rows, name):
    scene = Overheard(rule(*rows), at=[STATION, 0, 0], hp=[3, 4, 4]).having(holder=0, spirit_hp=0)
    assert offer(scene, DODGE, BANDAGE, name=name) == ACCEPTS


def test_a_toll_that_would_kill_is_not_paid():
    scene = Overheard(rule(*TOLLS["PV"]), at=[STATION, 0, 0], hp=[2, 4, 4]).having(holder=0, spirit_hp=0)
    assert offer(scene, DODGE) <= DECLINES


def test_a_holder_who_cannot_pay_the_toll_draws():
    scene = Scene(rule(*TOLLS["cards"]), at=[7, 0, 0]).having(holder=0, spirit_hp=0)
    assert plays("hunter", scene, DODGE, RESUPPLY) == {RESUPPLY}


@pytest.mark.parametrize(("hp", "chosen"), [([1, 4, 2], {0}), ([3, 4, 1], {1}), ([4, 2, 4], {2})])
def test_a_value_that_a_formula_gives_is_worked_out_for_each_target(hp, chosen):
    serum = character("début_tour;;choisi(voisins ou moi);pv;;2 - pv(cible)")
    assert Overheard(serum, at=[4, 4, 4], hp=hp).listen("hunter", Decision.CHOOSE).turn().heard == chosen


def test_a_cure_is_bought_with_spare_cards_and_only_when_it_heals():
    junk = (EXTRACTION, EXTRACTION, RITUAL, EXORCISM)
    assert offer(Overheard(CURE, hp=[2, 4, 4], lair=0), *junk) == ACCEPTS
    assert offer(Overheard(CURE, hp=[4, 4, 4], lair=0), *junk) <= DECLINES


def test_a_leader_does_not_pay_for_a_cure_with_the_cards_that_would_win():
    scene = Overheard(CURE, at=[0, 8, 8], hp=[3, 4, 4], lair=0).having(spirit_hp=2, points=[6, 1, 1])
    assert offer(scene, EXORCISM, EXORCISM) == DECLINES


def test_a_cure_that_would_draw_the_furie_is_not_bought():
    fury = spirit("furie;;victimes;pv;;-1")
    assert offer(Overheard(CURE, fury, hp=[3, 3, 3], lair=0), DODGE, BANDAGE, EXORCISM) == DECLINES


ONCE = {
    "a cure": ("peut|début_tour;;moi;pv;;3;;1/partie", {"hp": [3, 4, 4]}, {"hp": [1, 4, 4]}),
    "a blow": (
        "moi peut|début_tour;;choisi(voisins);pv;;-1;;1/partie",
        {},
        {"hp": [4, 1, 4], "holder": 1, "spirit_hp": 0},
    ),
    "a step": ("peut|fin_tour;;moi;déplacer;;1;;1/partie", {}, {"holder": 0, "spirit_hp": 0}),
}


@pytest.mark.parametrize(("row", "early", "pinch"), ONCE.values(), ids=ONCE)
def test_a_once_a_game_power_is_kept_for_its_moment(row, early, pinch):
    def heard(fields):
        return offer(Overheard(character(row), at=[4, 4, 0]).having(**fields), EXORCISM)

    assert (heard(early), heard(pinch)) == (DECLINES, ACCEPTS)


def test_a_theft_is_made_only_from_someone_who_has_cards():
    def heard(*hand):
        scene = Overheard(character("peut|début_tour;;choisi(voisins);voler;;1"), at=[0, 0, 8], lair=0)
        return offer(scene.holding(1, *hand), DODGE)

    assert (heard(), heard(EXORCISM, SHOT)) == (set(), ACCEPTS)


def test_a_last_pv_is_guarded_before_a_card_is_wasted():
    hand = [DODGE, EXTRACTION, *[EXORCISM] * 9]
    assert plays("hunter", Scene(at=[0, 0, 1], hp=[1, 4, 4], lair=8), *hand) == {DODGE}
    assert plays("hunter", Scene(at=[0, 0, 1], hp=[4, 4, 4], lair=8), *hand) == {EXTRACTION}


@pytest.mark.parametrize("when", ["fin_tour", "furie"])
def test_players_keep_together_when_a_card_strikes_the_lonely(when):
    cards = [TRUCE, spirit(f"{when};;ceux(même_lieu = 0);pv;;-1")]
    settings = {"exorcism_range": "adjacent", "players": 6, "max_turns": 12}
    assert deaths(games_with(cards, **settings)) < 0.4 * deaths(games_with(cards, "random", **settings))


def test_the_one_lieu_that_is_spared_is_sought():
    cards = [TRUCE, rule("fin_tour;;ceux(non sur(centre));pv;;-1")]
    assert deaths(games_with(cards, "hunter", max_turns=8)) <= 0.1
    assert deaths(games_with(cards, "random", max_turns=8)) > 0.9


def test_the_one_lieu_with_no_rule_is_sought_from_afar():
    others = (
        place("fin_tour;;moi;pv;;-1")
        .replace("Ici;Lieu;1", "Ici;Lieu;8")
        .replace("Ailleurs;Lieu;8", "Ailleurs;Lieu;1")
    )
    assert deaths(games_with([TRUCE, others], "hunter", max_turns=8, stations=1)) <= 0.1
    assert deaths(games_with([TRUCE, others], "random", max_turns=8, stations=1)) > 0.9


def test_a_longer_reach_draws_no_hunter_away_from_the_hunt():
    scene = Scene(character("permanent;;moi;modifier;portée(Tir);1"), at=[0, 8, 8], lair=1)
    assert plays("hunter", scene, SHOT, RESUPPLY) == {RESUPPLY}
    assert moves("hunter", scene) == {1}


def test_nobody_hoards_for_a_card_that_kills_all():
    cards = [character("début_tour;main >= 30;tous;pv;;-20", copies=3)]
    games = games_with(cards, players=3, max_turns=100)
    assert (games["outcome"] == Outcome.WIPE).mean() <= 0.02


def test_the_holder_waits_on_a_gare_when_escapes_come_before_moves():
    cards = [
        TRUCE,
        rule("fin_tour;tour = 1;esprit;pv;;-50", name="Aube"),
        character("mise_en_place;;moi;points;;2"),
    ]
    games = games_with(cards, escape="before_move", stations=2, max_turns=5)
    assert (games["outcome"] == Outcome.ESCAPE).mean() >= 0.9


NEVER = [
    "début_tour;joueurs = 4;tous;pv;;1",
    "fin_tour;joueurs = 4;tous;pv;;-7",
    "fin_tour;joueurs = 4 et sur_gare;autres;pv;;-7",
    "joue(Exorcisme);joueurs = 4;moi;pv;;-1",
    "joue(Esquive);joueurs = 4;moi;piocher;;3",
    "entre;joueurs = 4;moi;points;;1",
    "reste;joueurs = 4;moi;défausser;;1",
    "subit(Tir);joueurs = 4;source;pv;;-2",
    "fin_tour;joueurs = 4 et main >= 6;moi;pv;;-1",
    "peut|fuite;joueurs = 4;moi;défausser;;2",
]


@pytest.mark.parametrize("row", NEVER)
def test_a_rule_that_cannot_fire_changes_no_game(row):
    def endings(*cards):
        games = games_with(cards, players=3, max_turns=100, spirit="languenoire")
        return games[["outcome", "winner", "turns", "decisions"]].tolist()

    assert endings(rule(row)) == endings()


@pytest.mark.parametrize("row", NEVER[:3])
def test_nor_does_it_move_the_endings_among_other_cards(row):
    def escapes(*cards):
        usual = {"players": 3, "max_turns": 100, "spirit": "random", "effects": "all", "characters": "all"}
        return (games_with(cards, games=1000, **usual)["outcome"] == Outcome.ESCAPE).mean()

    assert escapes(rule(row)) == pytest.approx(escapes(), abs=0.01)


HOPELESS = {
    "a win": "joue(Exorcisme);points >= 50;moi;victoire",
    "a win on a Gare": "fin_tour;sur_gare et points >= 50;autres;pv;;-7",
    "a death": "fin_tour;tour = 9 et sur(partout);tous;pv;;-7",
}


@pytest.mark.parametrize("row", HOPELESS.values(), ids=HOPELESS)
def test_looking_ahead_in_vain_keeps_to_its_budget(row):
    seated = Seated(Match(variant_of(deck_of(rule(row)), {"players": 4}), parse_roster("mixed")))
    seated.play(0, 100)
    assert 20 < seated.imagined_turns() / 100 < 400
