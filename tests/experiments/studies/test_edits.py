"""The space of edits and its search, with judges whose answer is known. No game is played."""

import math

import pytest

from experiments.language import speaking
from experiments.running.progress import Progress
from experiments.scenario import DeckFile, Scenario
from experiments.studies.edits import Space, count_edits, search, sentences
from experiments.studies.request import Request
from sim.cards.levers import with_levers
from sim.problems import InputError

ONE_CASE = {"players": 4, "spirit": "tranchemoelle"}


def space_of(narrowing=ONE_CASE, deck=None, settings=None, **limits):
    base = Scenario.build(deck, "random", settings)
    return Space(base, Request(**narrowing).cases_of(base, Progress()), **limits)


def best(space, miss, **options):
    return search(space, lambda scenarios, _games: [miss(s) for s in scenarios], 4, **options)[0]


def values(space, key):
    return [edit.value for edit in space.edits if edit.key == key]


def test_an_edit_is_a_card_a_count_a_rule_or_the_whole_table_of_pv():
    table = {"spirit_hp.4": 9, "spirit_hp.voracharnel.5": 12, "spirit_hp_offset.languenoire": 2}
    card = {"card.dr._no.1.value": 2, "card.dr._no.2.limit": 1}
    assert [count_edits(table), count_edits(card)] == [1, 1]
    assert (
        count_edits(table | card | {"actions.tir": 12, "actions.esquive": 8, "rules.dodge": "reactive"}) == 5
    )


def test_the_usual_floors_and_ceilings():
    space = space_of()
    assert space.hp_range(space.cases[0]) == (8, 30)
    assert min(values(space, "actions.bandage")) == 3 and values(space, "actions.roulette") == [2, 3]
    assert max(values(space, "effects.accalmie")) == 3
    assert values(space, "card.tranchemoelle.1.value") == [-3, -2]
    assert values(space, "card.tranchemoelle.1.min_hp") == [2, 3, 4]
    assert min(values(space, "card.tranchemoelle.1.limit")) == 3
    assert not values(space, "card.tranchemoelle.1.max_hp") and not values(space, "card.languenoire.1.value")
    assert 0 not in values(space, "hand.ravitaillement")


def test_a_card_that_is_not_simulated_gains_no_copy_even_within_bounds(tmp_path):
    rows = "nom;type;exemplaires;texte;opération;valeur\nFlou;Effet;13;Dansez.;;\nDon;Effet;13;;piocher;1\n"
    (tmp_path / "jeu.csv").write_text(rows, "utf-8")
    space = space_of(deck=tmp_path / "jeu.csv", within={"effects": "0..20"})
    assert max(values(space, "effects.flou")) < 13 < max(values(space, "effects.don"))


@pytest.mark.parametrize(
    ("limits", "gone"),
    [
        ({"lock": ["rules.fury_every"]}, "rules.fury_every"),
        ({"lock": ["readings"]}, "rules."),
        ({"lock": ["actions.*"]}, "actions."),
        ({"lock": ["card.Tranchemoelle"]}, "card.tranchemoelle."),
        ({"lock": ["Accalmie"]}, ("card.accalmie.", "effects.accalmie")),
        ({"settings": {"hand.tir": 1}}, "hand.tir"),
        ({"only": ["hand", "cards"]}, ("rules.", "actions.", "effects.", "player_hp")),
    ],
)
def test_a_lock_takes_out_its_edits_and_no_other(limits, gone):
    assert space_of(**limits).edits == [edit for edit in space_of().edits if not edit.key.startswith(gone)]


def test_it_finds_three_edits_that_are_each_needed():
    wanted = {"rules.dodge": "reactive", "card.tranchemoelle.1.min_hp": 3, "hand.bandage": 1}
    found = best(space_of(), lambda s: sum(s.value_of(key) != value for key, value in wanted.items()))
    assert (found.changes, found.miss) == (wanted, 0)


def test_it_takes_back_an_edit_that_a_later_one_makes_needless():
    def miss(scenario):
        both = (scenario.value_of("hand.tir") == 2) + (scenario.value_of("hand.esquive") == 2)
        return 0 if both == 2 else 1 - 0.2 * both - 0.3 * (scenario.value_of("player_hp") == 5)

    assert best(space_of(only=["hand", "player_hp"]), miss).changes == {"hand.esquive": 2, "hand.tir": 2}


def test_counts_keep_their_total_unless_each_edit_stands_alone():
    def miss(scenario):
        return max(14 - scenario.value_of("actions.tir"), 0)

    changes = best(space_of(only=["actions"]), miss).changes
    assert len(changes) == 2 and changes["actions.tir"] >= 14
    assert sum(space_of().cases[0].having(changes).variant.actions) == 68
    assert best(space_of(only=["actions"], one_key=True), miss, most_edits=1).changes == {"actions.tir": 14}


def test_the_table_of_pv_is_the_nearest_that_will_do_and_stops_at_its_floor():
    most = {"tranchemoelle": 11, "languenoire": 20, "voracharnel": 5}
    space = space_of({"players": "4,6"}, only=["spirit_hp"])
    found = best(space, lambda s: max(s.variant.spirit_hp - most[s.variant["spirit"]], 0))
    hps = {
        (c.variant["spirit"], c.variant.players): c.having(found.changes).variant.spirit_hp
        for c in space.cases
    }
    assert [hps[spirit, n] for spirit in most for n in (4, 6)] == [11, 12, 15, 20, 8, 12]
    assert found.edits == 1 and found.miss


def test_bounds_replace_our_floor_and_hold_even_if_today_is_outside_them():
    low = space_of(only=["spirit_hp"], within={"spirit_hp": "2..20"})
    assert best(low, lambda s: max(s.variant.spirit_hp - 3, 0)).changes == {"spirit_hp.tranchemoelle.4": 3}
    below = space_of(only=["spirit_hp"], within={"spirit_hp_offset": "-5..-1"})
    assert best(below, lambda s: max(s.variant.spirit_hp - 11, 0)).changes == {
        "spirit_hp.tranchemoelle.4": 11
    }
    forced = space_of(within={"spirit_hp.4": "..12", "actions.tir": range(13, 16)})
    variant = forced.cases[0].having(best(forced, lambda _s: 0).changes).variant
    assert (variant.spirit_hp, variant["actions.tir"], sum(variant.actions)) == (12, 13, 68)


def test_a_number_far_above_its_like_is_brought_back_to_them():
    deck = DeckFile(with_levers(DeckFile.load(None).deck, {"card.horde.1.value": -9}), {}, "")

    def miss(scenario):
        return scenario.value_of("card.horde.1.value") < -5 and scenario.value_of("player_hp") == 4

    found = best(space_of(deck=deck, only=["cards", "player_hp"]), miss, most_edits=1)
    assert found.changes == {"card.horde.1.value": -1}


def test_a_judge_may_find_a_deck_hopeless():
    found = best(
        space_of(only=["readings"]), lambda s: 0 if s.value_of("rules.prime") == "killer" else math.inf
    )
    assert found.changes == {"rules.prime": "killer"}


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"lock": ["rules.fury_evry"]}, "rules.fury_every"),
        ({"within": {"actions.tir": "many"}}, "write a range"),
        ({"within": {"actions.tir": "14..12"}}, "holds no value"),
        ({"within": {"rules.dodge": "1..2"}}, "not a number that may change"),
        ({"within": {"hand.tir": "1..2"}, "lock": ["hand"]}, "not a number that may change"),
        ({"within": {"hand.bandage": "2..3"}}, "each dealt 2 of Bandage"),
    ],
)
def test_bad_limits_are_refused(limits, cause):
    with pytest.raises(InputError, match=cause):
        space_of(**limits).start()


def test_each_edit_is_one_sentence_without_a_key():
    changes = {"card.tranchemoelle.1.min_hp": 3, "spirit_hp.voracharnel.3": 9, "spirit_hp.voracharnel.4": 12}
    with speaking("fr"):
        card, table, count = sentences(Scenario.build(), changes | {"actions.tir": 14})
    assert card.startswith("Tranchemoelle : «") and card.count("au moins 3 PV") == 1
    assert "à 3/4 joueurs : Voracharnel 9/12 (aujourd'hui : 11/15)" in table
    assert "Tir" in count and count.endswith(" : 14 (aujourd'hui : 11).")
