"""Every word of the vocabulary is played in some scene of this folder, or of the gallery."""

from importlib import import_module
from pathlib import Path

import pytest

from sim.cards import vocabulary as words
from sim.cards.vocabulary import Operation
from sim.engine import operations
from sim.jit.dispatch import dispatcher
from sim.state.codes import Event
from tests.sim.scene import Scene

KINDS = (
    "When Target Where Quantity Operator Operation Stat Ban Duty Permission Order Zone Link Duration Period"
)
ACTS = (Event.FIRES, Event.APPLIES)


def spelt(word):
    """By name, since the numbers of different columns are equal."""
    return f"{type(word).__name__}.{word.name}"


def vocabulary():
    return {spelt(word) for kind in KINDS.split() for word in getattr(words, kind) if word.spellings}


def words_of(clause):
    cells = (clause.when, clause.target, clause.what, clause.value, clause.origin, clause.destination)
    yield from (spelt(part.word) for cell in (*cells, *clause.conditions) if cell for part in cell.walk())
    yield from map(spelt, (clause.operation, clause.link, clause.duration, clause.period))


def test_every_word_has_a_scene(monkeypatch):
    played, turn = set(), Scene.turn

    def noting(scene, *cards, **answers):
        """A row counts once the game has told that it fired or applied."""
        turn(scene, *cards, **answers)
        rows = [row for card in scene.variant.deck.cards for row in card.rows]
        acted = [rows[first] for kind, _seat, first, _second in scene.events if kind in ACTS]
        played.update(clause for row in acted for clause in (row.clause, row.ability.head.clause))
        return scene

    monkeypatch.setattr(Scene, "turn", noting)
    here = Path(__file__)
    modules = [
        f"tests.sim.engine.{path.stem}" for path in sorted(set(here.parent.glob("test_*.py")) - {here})
    ]
    for module in (*modules, "tests.experiments.decks.test_gallery"):
        for name, scene in vars(import_module(module)).items():
            if name.startswith("test_") and not scene.__code__.co_argcount:
                scene()
    used = {word for clause in played for word in words_of(clause)}
    assert sorted(vocabulary() - used) == []


def test_a_missing_handler_fails_at_import():
    with pytest.raises(ImportError, match="no handler _swap for Operation"):
        dispatcher(Operation, {name: value for name, value in vars(operations).items() if name != "_swap"})
