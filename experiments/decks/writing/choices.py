"""The columns of each type of card, and what the drop-down list of each offers."""

from collections.abc import Iterable

from experiments.decks.spelling import words
from experiments.decks.spelling.spell import spell_duration, spell_limit, spell_term, spell_velocity
from experiments.decks.spelling.terms import Reader
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, is_offered, spell
from sim.cards.model import PRINTED_VELOCITIES
from sim.cards.vocabulary import (
    CardType,
    Decider,
    Default,
    Duration,
    Link,
    Operation,
    Period,
    Sort,
    Target,
    When,
    Where,
    Word,
    Zone,
)

_CONDITIONS = (
    "hp <= 2 & hand >= 5 & points >= 3 & neighbours = 0 & turn >= 4 & die >= 4 & markers >= 3 "
    "& distance = 0 & prime & revealed & not revealed & on_station & has(dodge) & card(shot) "
    "& played(shot) & not moved"
)
_TARGETS = ("chosen(anywhere)", "chosen(same_place)", "most(hp)", "least(hp)", "most(hand)", "most(points)")


def columns_of(card_type: CardType) -> list[Column]:
    own = {
        CardType.PLACE: [Column.ANATHEMAS, Column.STATION],
        CardType.ACTION: [Column.VELOCITY, Column.RANGE],
    }
    start = [Column.NAME, Column.COPIES, *own.get(card_type, []), Column.TEXT, Column.PLAYS_AS, Column.CLAUSE]
    return [*start, *CLAUSE_COLUMNS, Column.APPROXIMATION]


def offers(offered: Iterable[Word]) -> list[str]:
    """Each word that stands alone, and each that needs a thing with every thing that it takes."""
    found = []
    for word in filter(is_offered, offered):
        needed = [param.sort for param in word.takes if param.default is Default.REQUIRED]
        found += [spell(word)] * (not needed)
        if needed in ([], [Sort.THINGS]):
            found += [f"{spell(word)}({spell(thing)})" for thing in word.accepted if thing.spellings]
    return list(dict.fromkeys(found))


def choices(card_type: CardType) -> dict[Column, list[str]]:
    reader, may, is_effect = Reader(), words.MAY.spell(True), card_type is CardType.EFFECT
    moments = [w for w in When if w.only_on in (None, card_type) and not (w is When.SET_UP and is_effect)]
    links = [spell(link) for link in Link if link]
    lasting = [d for d in words.DURATIONS.spellings if d is not Duration.UNTIL_BURNT or is_effect]
    deciding = [f"{spell(Decider.TARGET)} {may}", f"{spell(Link.OR)} {spell(Decider.TARGET)}"]
    return {
        Column.LINK: [may, *links, f"{spell(Link.THEN)} {may}", f"{spell(Link.IF_SO)} {may}", *deciding],
        Column.WHEN: offers(moments),
        Column.IF: [*map(spell_term, reader.conditions(_CONDITIONS))],
        Column.TARGET: [
            *offers([*Target, Where.RANDOM]),
            *(spell_term(reader.read(t, Sort.PLAYERS)) for t in _TARGETS),
        ],
        Column.OPERATION: [*map(spell, Operation)],
        Column.WHAT: offers(thing for operation in Operation for thing in operation.accepted),
        Column.FROM: offers(Zone),
        Column.TO: offers([*Zone, *Where]),
        Column.DURATION: [
            *(spell_duration(Duration.TURNS, n) for n in (1, 2, 3)),
            *map(spell_duration, lasting),
        ],
        Column.LIMIT: [spell_limit(1, Period.GAME, True), spell_limit(1, Period.ROUND)]
        + [spell_limit(n, period) for period in (Period.TURN, Period.GAME) for n in (1, 2, 3)],
        Column.STATION: [words.YES_NO.spell(answer) for answer in (True, False)],
        Column.VELOCITY: [*map(spell_velocity, range(1, max(PRINTED_VELOCITIES) + 2))],
        Column.RANGE: [*map(words.RANGES.spell, words.RANGES.spellings)],
    }
