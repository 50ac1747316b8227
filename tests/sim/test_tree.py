"""The tree that a card's rows make."""

import pytest

from sim.cards.ability import Arm, Do, Owner
from sim.cards.meaning import complete
from sim.cards.nodes import If, Try
from sim.cards.vocabulary import CardType
from tests.sim.random_variants import card_pool
from tests.sim.scene import Scene, character, deck_of, effect, place, rule


def card_of(rows):
    return next(card for card in deck_of(rows).cards if card.name == rows.split(";")[0])


def shape(node):
    """Rows by their number, and `-` for a branch that is empty."""
    if node is None or isinstance(node, Do):
        return "-" if node is None else str(node.index + 1)
    children = [node.ability.body] if isinstance(node, Arm) else node.children
    is_plain = isinstance(node, If) and not node.otherwise
    return f"{type(node).__name__}({' '.join(map(shape, children[:1] if is_plain else children))})"


DRAW, LOSE = "moi;piocher;;1", "moi;pv;;-1"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ((f";;{LOSE}", f"puis|;;{DRAW}"), "Seq(1 2)"),
        ((f"peut|;;{LOSE}", f"alors|;;{DRAW}"), "Try(May(1) 2 -)"),
        ((f";;{DRAW}", f"sinon|;;{LOSE}", f"alors|;;{LOSE}", f"alors|;;{DRAW}"), "Try(1 Seq(3 4) 2)"),
        ((f";pv = 1;{DRAW}", f"puis|;;{LOSE}"), "If(Seq(1 2))"),
        ((f";pv = 1;{DRAW}", f"alors|;;{LOSE}"), "Try(If(1) 2 -)"),
        ((f";pv = 1;{DRAW}", f"sinon|;pv = 2;{LOSE}", f"sinon|;;{DRAW}"), "If(1 If(2 3))"),
        ((f";;{DRAW}", f"alors|;;{LOSE}", f"ou|;;{LOSE}", f"puis|;;{DRAW}"), "Seq(Choose(Try(1 2 -) 3) 4)"),
        ((";;autres;défausser;;2", "sinon|;;cible;pv;;-1"), "ForEach(Try(1 - 2))"),
        ((";;autres;défausser;;2", f"sinon|;;{LOSE}"), "Try(1 - 2)"),
        ((f";;{DRAW}", "alors|;;autres;pv;;-1", "alors|;;cible;piocher"), "Try(1 ForEach(Seq(2 3)) -)"),
        ((f";;{DRAW}", f"puis|fin_tour;;{LOSE}", f"alors|;;{DRAW}"), "Seq(1 Arm(Try(2 3 -)))"),
    ],
)
def test_links_make_nodes(rows, expected):
    [ability] = card_of(effect(*rows)).abilities
    assert shape(ability.body) == expected


def test_the_order_of_an_alors_and_a_sinon_does_not_change_the_tree():
    first, second, third = f"peut|;;{LOSE}", f"alors|;;{DRAW}", "sinon|;;moi;points;;1"
    one, other = card_of(effect(first, second, third)), card_of(effect(first, third, second))
    assert one.abilities == other.abilities != card_of(effect(first, second)).abilities


def test_a_condition_on_the_targets_stays_with_its_row():
    [ability] = card_of(effect(";pv(cible) = 1 et tour > 2;autres;pv;;-1", f"sinon|;;{DRAW}")).abilities
    assert isinstance(ability.body, Try)
    assert (len(ability.body.attempt.tests), len(ability.head.sorting), ability.body.in_full) == (1, 1, False)


@pytest.mark.parametrize(
    ("card", "owner"),
    [
        (character("subit(Tir);;source;pv;;-1"), Owner.PLAYER),
        (effect(f"subit(Tir, moi);;{DRAW}"), Owner.PLAYER),
        (effect("subit(Tir, tous);;source;pv;;-1"), Owner.TABLE),
        (rule(f"fin_tour;;{DRAW}"), Owner.EACH),
        (rule("fin_tour;;tous;piocher;;1"), Owner.TABLE),
        (place(f"fin_tour;;{DRAW}"), Owner.EACH),
    ],
)
def test_whose_an_ability_is(card, owner):
    assert card_of(card).abilities[0].owner is owner


@pytest.mark.parametrize("card_type", CardType)
def test_every_row_of_any_card_is_one_leaf_and_completing_twice_changes_nothing(card_type):
    for card in card_pool(card_type, 3):
        abilities = [row.ability for row in card.rows if row.is_head]
        found = sorted(row.index for ability in abilities for row in ability.body.find(Do))
        assert found == list(range(len(card.clauses)))
        armed = [arm for ability in card.abilities for arm in ability.body.find(Arm)]
        assert len(card.abilities) + len(armed) == len(abilities)
        assert complete(card_type, card.clauses) == card.clauses


def test_a_sinon_follows_a_condition_under_an_alors_even_if_that_row_has_no_target():
    rows = (f"fin_tour;;{DRAW}", "alors|;pv = 4;porteur;pv;;-1", "sinon|;;moi;points;;1")
    assert [Scene(character(*rows), hp=[hp, 4, 4]).turn().points[0] for hp in (4, 3)] == [0, 1]


def test_a_first_rows_condition_holds_for_a_row_that_waits_under_any_step():
    rows = (f"début_tour;pv = 1;{DRAW}", f"puis|;;{DRAW}", "puis|fin_tour;;moi;points;;10")
    assert [Scene(character(*rows), hp=[hp, 4, 4]).turn().points[0] for hp in (1, 2)] == [10, 0]
