"""The text that a workbook teaches with: what each column is for, and what each word means."""

from experiments.decks.spelling import words
from experiments.decks.spelling.spell import spell_duration, spell_limit
from experiments.decks.spelling.words import Column, spell
from experiments.language import _, say
from experiments.language.command_line import command_line
from sim.cards.vocabulary import (
    Ban,
    Blow,
    Decider,
    Duration,
    Duty,
    Leaf,
    Link,
    Manner,
    Operation,
    Operator,
    Order,
    Period,
    Permission,
    Piece,
    Quantity,
    Stat,
    Target,
    When,
    Where,
    Word,
    Zone,
)


def introduction() -> list[str]:
    return [
        _(
            "Each sheet holds one type of card. Apart from the Esprits, our cards are stand-ins: "
            "type yours over them."
        ),
        _(
            "A name, a count and a French text are enough: the text is the card's rule. "
            "The sheet Wordings has texts to start from."
        ),
        _(
            "The grey columns are optional. A card that has rows there is played from them, and not from its "
            "text: to reuse a line of ours, clear them."
        ),
        _(
            "One row is one clause: when, if, to whom, what. For a second clause, repeat the name and number "
            "it 2. The sheet Gallery has examples, which are not played."
        ),
        _(
            "Save, then run “{check}” to read what was understood, and “{simulate}” to play.",
            check=command_line("check", _("FILE")),
            simulate=command_line("simulate", deck=_("FILE")),
        ),
    ]


def column_help() -> dict[Column, str]:
    return {
        Column.NAME: _("The card's name."),
        Column.COPIES: _("How many copies; empty is 1. Give it on the card's first row only."),
        Column.TEXT: _("The printed text, in French. It is the card's rule, unless the card has rows."),
        Column.PLAYS_AS: _("The rule in plain French, if the printed text is too free to be understood."),
        Column.CLAUSE: _("1, 2, 3… for the rows of one card, in the order in which they act."),
        Column.LINK: _(
            "How the row follows the one above, and whether it is optional. Empty starts a new clause."
        ),
        Column.WHEN: _("When the clause acts. Empty means at once."),
        Column.IF: _("A condition, such as “hp <= 2 and not prime”. Empty means always."),
        Column.TARGET: _("Whom the clause acts on. Empty means the card's player."),
        Column.OPERATION: _("What the clause does."),
        Column.WHAT: _("What is modified, forbidden, cancelled, triggered or swapped."),
        Column.VALUE: _("A number, or a sum of the words of “if”: -1 to lose 1 PV, 1 + missing_hp."),
        Column.FROM: _("The zone that cards are taken from, if not the usual one."),
        Column.TO: _("The zone that cards go to, or the Lieux that a player is moved to."),
        Column.DURATION: _("How long it lasts. A lasting Effet with no duration stays until it is burnt."),
        Column.LIMIT: _("How many times at most, each turn or each game."),
        Column.ANATHEMAS: _("The Lieu's three symbols, separated by commas."),
        Column.STATION: _("Whether the Lieu is a Gare or Station."),
        Column.VELOCITY: _(
            "For an Action of your own: the printed one with which it resolves, alone or after “before”"
            " or “after”."
        ),
        Column.RANGE: _("For an Action of your own: how far “chosen” and “neighbours” reach."),
        Column.APPROXIMATION: _("How the rows differ from the text, if they do. Results then say so."),
    }


# The classes of words that each column is written with. Any of an expression's may stand inside another.
_WORDS: dict[Column, tuple[type[Word], ...]] = {
    Column.LINK: (Link, Decider),
    Column.WHEN: (When,),
    Column.IF: (Quantity, Operator, Leaf),
    Column.TARGET: (Target, Where),
    Column.OPERATION: (Operation,),
    Column.WHAT: (Piece, Manner, Blow, Stat, Ban, Duty, Permission, Order),
    Column.FROM: (Zone,),
    Column.DURATION: (Duration,),
}


def explained(words: type[Word]) -> list[tuple[str, str]]:
    return [(spell(word), say(word.help)) for word in words if word.help]


def vocabulary() -> dict[Column, list[tuple[str, str]]]:
    """For each column, its words and their meanings."""
    found = {column: [pair for kind in kinds for pair in explained(kind)] for column, kinds in _WORDS.items()}
    found[Column.LINK].insert(0, (words.MAY.spell(True), _("The row is offered, if it can be done in full.")))
    found[Column.DURATION].insert(
        0, (spell_duration(Duration.TURNS, 2), _("The next 2 turns in which the clause can matter."))
    )
    found[Column.LIMIT] = [
        (spell_limit(1, Period.TURN), _("Once a turn at most.")),
        (spell_limit(1, Period.ROUND), _("Once, then not for as many turns as there are living players.")),
        (spell_limit(2, Period.GAME), _("Twice a game at most.")),
        (
            spell_limit(1, Period.GAME, True),
            _("Once a game for the whole card: all its rows that say so, and all the players."),
        ),
    ]
    return found
