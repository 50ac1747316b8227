"""The deal, and the levers that change it."""

from collections import Counter

import pytest

from sim.batch import deal
from sim.problems import InputError
from sim.state.codes import NOBODY, NOWHERE, Event
from tests.sim.scene import (
    DODGE,
    EXORCISM,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    SHOT,
    Scene,
    character,
    effect,
)


def deals(games, *cards, **settings):
    scene = Scene(*cards, arranged=False, **settings)
    for number in range(games):
        deal(scene.batch, number)
        yield scene


@pytest.mark.parametrize("players", range(3, 9))
def test_the_deal(players):
    for scene in deals(30, players=players, characters="all"):
        table = scene.table
        assert len(set(table.places)) == 9
        assert len(set(scene.at)) == players
        assert len(set(table.character[:players]) - {NOBODY}) == players
        assert scene.hp in ([4] * players, *([4] * n + [5] + [4] * (players - n - 1) for n in scene.seats))
        assert {tuple(scene.hand(seat)) for seat in scene.seats} == {
            (EXORCISM, SHOT, DODGE, EXTRACTION, RITUAL, RESUPPLY)
        }
        assert table.pile_size == scene.game.secrets.pile.sum() == 68 - 6 * players
        assert (table.coin, table.spirit_hp) == (0, 4 * players - 1)
        assert (table.lair, table.candidates, table.holder) == (NOWHERE, 0b111111111, NOBODY)


def test_the_board_has_a_printed_station():
    for scene in deals(300):
        printed = [scene.variant.deck.cards[card].station for card in scene.table.places]
        assert any(printed)
        assert [bool(scene.table.stations >> place & 1) for place in range(9)] == printed


@pytest.mark.parametrize(("stations", "mean"), [(1, 1), (10, 4.5), (20, 9)])
def test_stations_are_drawn_among_the_twenty(stations, mean):
    counts = [scene.table.stations.bit_count() for scene in deals(2000, stations=stations)]
    assert min(counts) >= 1
    assert sum(counts) / 2000 == pytest.approx(mean, abs=0.1)


def test_the_spirit_is_named_or_drawn():
    assert {s.name(s.table.spirit) for s in deals(20, spirit="cavetooth")} == {"Voracharnel"}
    drawn = Counter(s.name(s.table.spirit) for s in deals(2000, spirit="random"))
    assert len(drawn) == 4
    assert min(drawn.values()) > 420


def test_spirit_hp():
    assert Scene(spirit_hp_offset=-3).table.spirit_hp == 8
    assert Scene(spirit_hp=5, spirit_hp_offset=-3).table.spirit_hp == 5
    assert Scene(spirit_hp_offset=1, **{"spirit_hp.3": 20, "spirit_hp.4": 9}).table.spirit_hp == 21


def test_player_hp():
    assert Scene(player_hp=7).hp == [7, 7, 7]


def test_spare_resupplies():
    assert Scene(spare_resupply="shuffled").game.secrets.pile[RESUPPLY] == 5
    removed = Scene(spare_resupply="removed")
    assert (removed.game.secrets.pile[RESUPPLY], removed.table.pile_size) == (0, 45)


def test_copies_of_an_action():
    assert Scene(**{"actions.tir": 30}).game.secrets.pile[SHOT] == 27


def test_a_split_that_cannot_be_dealt_is_refused():
    with pytest.raises(InputError, match="Tir"):
        Scene(**{"actions.tir": 2})


def test_copies_of_an_effect():
    cards = effect(";;moi;points;;1"), effect(";;moi;pv;;-1", name="Mal")
    scene = Scene(*cards, **{"effects.mal": 0})
    assert scene.over(4, lambda s: s.points[0], {0: RITUAL}) == [1, 2, 3, 4]


def test_effects_may_stay_in_the_box():
    assert len(Scene(effects="all").turn({0: RITUAL}).told(Event.EFFECT)) == 1
    assert Scene(effects="none").turn({0: RITUAL}).told(Event.EFFECT) == []


def test_characters_may_stay_in_the_box():
    assert set(Scene(characters="none").table.character) == {NOBODY}


def test_with_too_few_characters_random_seats_go_without():
    hero = character("permanent;;moi;modifier;pv_max;1")
    assert {tuple(s.hp) for s in deals(50, hero)} == {(5, 4, 4), (4, 5, 4), (4, 4, 5)}
    assert {tuple(s.hp) for s in deals(9, hero, **{"characters.heros": 3})} == {(5, 5, 5)}
