"""All that `check` finds in a deck: by reading it, then by playing it."""

from collections.abc import Iterator

from experiments.decks.check import about_row, check_deck
from experiments.decks.idle import Idle, idle_rows
from experiments.decks.load import LoadedDeck
from sim.cards.ability import Do
from sim.cards.clause import ME, Term, term
from sim.cards.vocabulary import Link, Operation, Target, When
from sim.problems import Message
from sim.variant import Variant
from strategies.coverage import Seen, unproven_rows
from strategies.match import Match
from strategies.roster import parse_roster

GAMES = 3000
_PLAYERS = (3, 5, 8)
# What follows is not put down to them.
_LEAVE_NO_TRACE = (Operation.NAME, Operation.INFLICT, Operation.PLAY, Operation.TRIGGER)
_BOTS = "hunter,casual,random"  # some play to win, and some try anything


def findings(loaded: LoadedDeck) -> list[Message]:
    idle = list(idle_rows(Variant(loaded.deck, loaded.settings)))
    return [*check_deck(loaded, idle), *_in_play(loaded, idle)]


def _is_plain_blessing(row: Do) -> bool:
    """Whether it would act at any death of its Esprit."""
    is_sure = row.clause.target in (ME, term(Target.OTHERS, ME), Term(Target.ALL))
    return row.clause.moment is When.BLESSING and is_sure and not row.clause.conditions


def _in_play(loaded: LoadedDeck, idle: list[Idle]) -> Iterator[Message]:
    """Stand-ins are left out, and so are rows of which reading has already warned."""
    variant = Variant(loaded.deck, loaded.settings)
    cards = variant.played.cards
    rows = [(card, row) for card in cards for row in card.rows]
    warned = {(card.type, card.id, index) for card, index, _why in idle}
    watched = [
        number
        for number, (card, row) in enumerate(rows)
        if (card.copies or card.is_printed_action)
        and (card.type, card.id) in loaded.rows
        and not card.stand_in
        and (card.type, card.id, row.index) not in warned
    ]
    counts = [variant.players] if "players" in loaded.settings else _PLAYERS
    tables = [Variant(loaded.deck, loaded.settings | {"players": players}) for players in counts]
    matches = [Match(table, parse_roster(_BOTS)) for table in tables if not table.problems()]
    if not (watched and matches):
        return
    unproven = unproven_rows(matches, watched, GAMES // len(matches))
    if blessings := [n for n in unproven if rows[n][1].ability.root.moment is When.BLESSING]:
        frail = Variant(loaded.deck, loaded.settings | {"players": counts[0], "spirit_hp": 1})
        if not frail.problems():  # an Esprit that is hard to kill must not hide its Bénédiction
            left = unproven_rows([Match(frail, parse_roster(_BOTS))], blessings, GAMES // len(matches))
            unproven = {
                n: max(seen, left.get(n, seen))
                for n, seen in unproven.items()
                if n in left or n not in blessings
            }
    unblessed = {n for n, seen in unproven.items() if seen is Seen.NOTHING and _is_plain_blessing(rows[n][1])}
    if unblessed:
        yield Message(
            "A Bénédiction could not be tried: its Esprit was never killed in {games} games.",
            games=GAMES,
        )
    for number, seen in unproven.items():
        card, row = rows[number]
        if number in unblessed:
            continue
        head = number - row.index + row.ability.root.head.index
        if row.clause.link is not Link.NONE and (
            unproven.get(head) is Seen.NOTHING or (card.type, card.id, row.ability.root.head.index) in warned
        ):
            continue  # the row that it hangs from is named
        if seen is Seen.NOTHING:
            why = Message("it never acted in {games} games.", games=GAMES)
        elif row.clause.operation not in _LEAVE_NO_TRACE:
            why = Message(
                "it acted, but changed nothing in {games} games.",
                games=GAMES,
            )
        else:
            continue
        yield about_row(loaded, card, row.index, why)
