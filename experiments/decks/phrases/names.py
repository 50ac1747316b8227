"""The Actions that a cell lists, in words."""

from experiments.decks.phrases.amounts import counted
from experiments.decks.phrases.grammar import either, joined
from experiments.decks.spelling.words import spell
from experiments.language import _, say
from sim.cards.clause import Term, listed
from sim.cards.vocabulary import Action, Operator, Piece


def _name_of(thing: Term) -> str:
    if thing.word is Piece.NAMED:
        return _("(of the kind named)")
    if thing.word is Piece.SAME:
        return _("(of that same kind)")
    return str(thing.value) if thing.value else spell(thing.word) if isinstance(thing.word, Action) else ""


def names_of(things: Term | None) -> str:
    """As in "2 cartes Tir ou Roulette"; empty for any Action."""
    names = either([*filter(None, map(_name_of, listed(things)))])
    if things and things.word is Operator.EXCEPT:
        return " ".join((names, _("(except {cards})", cards=names_of(things[1])))).strip()
    return names


def plural_names(things: Term | None) -> str:
    """As in "vos Tirs et Roulettes"."""
    if all(isinstance(thing.word, Action) for thing in listed(things)) and not (
        things and things.word is Operator.EXCEPT
    ):
        return joined([f"{spell(thing.word)}s" for thing in listed(things)])
    return counted("cards", "", names_of(things))


def a_card(things: Term | None) -> str:
    """As in "un Tir ou une Roulette"."""
    if things is None or things.word is Operator.EXCEPT:
        return f"{say(Piece.ANY_ACTION.says)} {names_of(things)}".strip()
    return either(
        [
            _("the card “{name}”", name=thing.value) if thing.value else say(thing.word.says)
            for thing in listed(things)
        ]
    )
