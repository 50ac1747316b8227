"""Every word of the vocabulary takes effect in some scene of this folder."""

from importlib import import_module
from pathlib import Path

from sim.cards import meaning
from sim.cards.vocabulary import (
    About,
    CardType,
    Comparison,
    Duration,
    Operation,
    Period,
    Quantity,
    Stat,
    Target,
    Thing,
    When,
)
from sim.state.codes import Event
from tests.sim.scene import Scene


def spelt(*words):
    """By name, since the numbers of different columns are equal."""
    return " ".join(f"{type(word).__name__}.{word.name}" for word in words)


def vocabulary():
    columns = (
        (When, meaning.WHEN_THINGS),
        (Target, meaning.TARGET_THINGS),
        (Operation, meaning.OPERATION_THINGS),
        (Stat, meaning.STAT_THINGS),
        (Quantity, {Quantity.HOLDS: meaning.ACTIONS}),
    )
    pairs = {
        spelt(word, thing)
        for column, things in columns
        for word in column
        for thing in things.get(word, [Thing.NOTHING])
    }
    alone = {spelt(word) for word in (*Comparison, *About, *Duration, *Period, *CardType)}
    return (pairs | alone) - {spelt(About.DEFAULT), spelt(CardType.ACTION)}


def words_of(card, clause):
    modifies = clause.operation is Operation.MODIFY
    yield spelt(clause.when, clause.when_thing)
    yield spelt(clause.target, clause.target_thing)
    yield spelt(clause.operation, Thing.NOTHING if modifies else clause.thing)
    yield spelt(clause.stat, clause.thing if modifies else Thing.NOTHING)
    yield from map(spelt, (clause.duration, clause.period, card.type))
    for condition in clause.conditions:
        yield spelt(condition.quantity, condition.thing)
        yield from map(spelt, (condition.comparison, condition.about))


def test_every_word_has_a_scene(monkeypatch):
    played, turn = set(), Scene.turn

    def noting(scene, *cards, **answers):
        turn(scene, *cards, **answers)
        clauses = [(card, clause) for card in scene.variant.deck.cards for clause in card.clauses]
        for _, number in scene.told(Event.FIRES) + scene.told(Event.APPLIES):
            played.add(clauses[number])
        return scene

    monkeypatch.setattr(Scene, "turn", noting)
    here = Path(__file__)
    for path in sorted(set(here.parent.glob("test_*.py")) - {here}):
        for name, scene in vars(import_module(f"tests.sim.clauses.{path.stem}")).items():
            if name.startswith("test_"):
                scene()
    assert vocabulary() - {word for pair in played for word in words_of(*pair)} == set()
