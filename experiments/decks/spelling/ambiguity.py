"""Everyday wording that the grammar would read as something else. It is refused, with what to write."""

import re

from experiments.decks.spelling.syntax import Node
from experiments.decks.spelling.words import excerpt, meanings_of, spell
from sim.cards.clause import Term
from sim.cards.vocabulary import Operator, Target, Where, Zone
from sim.problems import InputError, Message

_GROUPS = (Target.OTHERS, Target.NEIGHBOURS)
_AREAS = (Where.ADJACENT, Where.AROUND, Where.CORNERS, Where.STATIONS)
_ONE = re.compile(r"\s*(l['’])?une?[\s_]", re.IGNORECASE)
_OF = re.compile(r"\(|\b(du|de|of)\b", re.IGNORECASE)


def check_group(text: str, tree: Node, found: Term) -> None:
    """`un rival` and `rival choisi` would be all the rivals, and `gauche ou droite` both players."""
    group = found.arg(0) if found.word is Zone.HAND else found
    if group is None:
        return
    inner = group.arg(0)
    if group.word is Target.ON and inner and inner.word in _AREAS and _ONE.match(text):
        raise _which_one(text, spell(inner.word), Where.CHOSEN, Where.RANDOM)
    is_picked = inner and inner.word in (Target.CHOSEN, Target.RANDOM) and not _OF.search(text)
    if group.word in _GROUPS and (is_picked or _ONE.match(text)):
        raise _which_one(text, spell(group.word), Target.CHOSEN, Target.RANDOM)
    if _is_joined_by(tree, Operator.OR):
        raise InputError(
            Message(
                "“{text}”: for one of them, write “chosen(left or right)” for example. "
                "For all of them, separate them with a comma.",
                text=excerpt(text),
            )
        )


def check_kinds(tree: Node) -> None:
    """`Tir et Esquive` would be either card."""
    if _is_joined_by(tree, Operator.AND):
        raise InputError(
            Message(
                "for cards of either kind, write “or” in place of “and”. "
                "For one of each, give each its own row or condition."
            )
        )


def _is_joined_by(tree: Node, sign: Operator) -> bool:
    return tree.is_sign and sign in meanings_of(tree.text)


def _which_one(text: str, group: str, chosen: Target | Where, random: Target | Where) -> InputError:
    return InputError(
        Message(
            "“{text}”: say which one, as in “{chosen}({group})” or “{random}({group})”.",
            text=excerpt(text),
            group=group,
            chosen=spell(chosen),
            random=spell(random),
        )
    )
