"""Puts entries together into cards. The result does not depend on the order of the rows."""

from collections import Counter
from dataclasses import dataclass, field, replace

from experiments.decks.reading.clauses import refusal
from experiments.decks.reading.entries import Entry
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling.words import Column, excerpt
from sim import limits
from sim.cards.clause import Clause
from sim.cards.meaning import complete
from sim.cards.model import Card
from sim.cards.refusals import ClauseError
from sim.cards.vocabulary import ACTION_NAMES, Action, CardType, Link, When
from sim.problems import Message, at, fold
from sim.settings import action_named

CardKey = tuple[CardType, str]  # with its id
CardRows = dict[CardKey, list[Row]]  # where each clause was typed


@dataclass(frozen=True)
class Listed:
    """What a file lists, before the built-in deck fills in the rest."""

    actions: dict[Action, int]
    cards: tuple[Card, ...]
    rows: CardRows = field(default_factory=dict)
    heads: dict[CardKey, Row] = field(default_factory=dict)  # where each card's name and text were typed
    typed: dict[CardKey, tuple[Clause, ...]] = field(
        default_factory=dict
    )  # its rows, before they were completed


def gather(entries: list[Entry], log: Log) -> Listed:
    actions: dict[Action, int] = {}
    groups: dict[CardKey, list[Entry]] = {}
    for entry in entries:
        action = action_named(entry.name) if entry.type is CardType.ACTION else None
        if action is not None:
            actions[action] = actions.get(action, 0) + entry.copies
            entry.name = ACTION_NAMES[action]
        if action is None or entry.clauses or entry.approximation or entry.texts or entry.plays_as:
            groups.setdefault((entry.type, fold(entry.name)), []).append(entry)
    spellings = _symbol_spellings(entries, log)
    cards = (_card(group, log) for group in groups.values())
    spelt = tuple(replace(c, anathemas=tuple(map(spellings.__getitem__, c.anathemas))) for c in cards)
    parts = {key: _first_of_each_part(group) for key, group in groups.items()}
    return Listed(
        actions,
        spelt,
        {key: [row for part in some for row in part.clause_rows] for key, some in parts.items()},
        {key: some[0].row for key, some in parts.items()},
        {key: tuple(clause for part in some for clause in part.clauses) for key, some in parts.items()},
    )


def _first_of_each_part(group: list[Entry]) -> list[Entry]:
    first_of = {entry.number: entry for entry in reversed(group)}
    return [first_of[number] for number in sorted(first_of)]


def _card(group: list[Entry], log: Log) -> Card:
    """Its Anathèmes are still folded."""
    by_number: dict[int, list[Entry]] = {}
    for entry in sorted(group, key=lambda entry: entry.number):
        by_number.setdefault(entry.number, []).append(entry)
    parts = [_agreed(copies, log) for copies in by_number.values()]
    first = parts[0]
    if first.number > 1:
        problem = Message("this row continues “{name}”, which has no clause 1.", name=first.name)
        log.error(at(first.row.place(Column.CLAUSE), problem))
    clauses = _completed(parts, log)
    velocity = next((part.velocity for part in parts if part.velocity), None)
    if first.type is CardType.ACTION:
        _check_action(parts, clauses, velocity, log)
    card = Card(
        name=min(entry.name for entry in by_number[first.number]),
        type=first.type,
        copies=sum(entry.copies for entry in group),
        text="\n".join(dict.fromkeys(text for part in parts for text in part.texts)),
        plays_as="\n".join(filter(None, (part.plays_as for part in parts))),
        clauses=clauses,
        anathemas=tuple(sorted({fold(symbol) for part in parts for symbol in part.anathemas})),
        station=any(part.station for part in parts),
        approximation=" ".join(filter(None, (part.approximation for part in parts))),
        velocity=velocity or Card.velocity,
        reach=next((part.reach for part in parts if part.reach is not None), Card.reach),
    )
    return replace(card, halt=None if first.halt == card.is_halt else first.halt)


def _completed(parts: list[Entry], log: Log) -> tuple[Clause, ...]:
    """A row that is refused leaves the others to be checked, unless they are linked."""
    clauses = [pair for part in parts for pair in zip(part.clauses, part.clause_rows, strict=True)]
    is_linked = any(clause.link for clause, _row in clauses)
    if len(clauses) > limits.MAX_CLAUSES_PER_CARD:
        problem = Message("a card has at most {most} clauses.", most=limits.MAX_CLAUSES_PER_CARD)
        log.error(at(parts[0].row.place(), problem))
        return ()
    while not is_linked or all(part.sound for part in parts):
        try:
            return complete(parts[0].type, tuple(clause for clause, _row in clauses))
        except ClauseError as error:
            log.error(refusal(*clauses.pop(error.row), error))
            parts[0].sound = False
    return ()


def _check_action(parts: list[Entry], clauses: tuple[Clause, ...], velocity: int | None, log: Log) -> None:
    first, rows = parts[0], [row for part in parts for row in part.clause_rows]
    pairs = zip(clauses, rows, strict=False)
    resolving = [row for clause, row in pairs if clause.moment is When.NOW and clause.link is Link.NONE]
    if action_named(first.name) is not None and resolving:
        problem = Message(
            "{name} already has its printed effect. To add to it, write “plays({name})” here; to "
            "replace it, also end with a row “then cancel”.",
            name=first.name,
        )
        log.error(at(resolving[0].place(Column.WHEN), problem))
    elif resolving and velocity is None and first.sound:
        problem = Message(
            "say when “{name}” resolves, for example “Tir” or “before Exorcisme”.", name=first.name
        )
        log.error(at(first.row.place(Column.VELOCITY), problem))
    elif (
        action_named(first.name) is None
        and not (clauses or velocity or first.texts or first.plays_as or rows)
        and first.sound
    ):
        problem = Message(
            "“{name}” is none of {actions}. For an Action of your own, give its text, or its Vélocité "
            "and rows.",
            name=first.name,
            actions=ACTION_NAMES,
        )
        log.error(at(first.row.place(Column.NAME), problem))


def _agreed(copies: list[Entry], log: Log) -> Entry:
    """One of several entries for the same card, which must play alike."""
    sound = [entry for entry in copies if entry.sound] or copies[:1]
    first = sound[0]
    if other := next((entry for entry in sound if _play(entry) != _play(first)), None):
        problem = Message(
            "“{name}” differs from the card of the same name at {other}. Rename one; or, if they are two "
            "clauses of one card, number them in a column “clause”.",
            name=other.name,
            other=first.row.place(),
        )
        log.error(at(other.row.place(), problem))
    kept = max(sound, key=lambda entry: (sum(map(len, entry.texts)), entry.texts))
    if other := next((entry for entry in sound if entry.texts not in ([], kept.texts)), None):
        problem = Message(
            "“{name}” has another text at {other}. Both count as copies of that card.",
            name=other.name,
            other=kept.row.place(),
        )
        log.warnings.append(at(other.row.place(), problem))
    return kept


def _play(entry: Entry) -> object:
    try:
        clauses = complete(entry.type, tuple(entry.clauses))
    except ClauseError:
        clauses = tuple(entry.clauses)
    return (
        clauses,
        entry.plays_as,
        set(map(fold, entry.anathemas)),
        entry.station,
        entry.velocity,
        entry.reach,
    )


def _symbol_spellings(entries: list[Entry], log: Log) -> dict[str, str]:
    """The commonest spelling of each folded symbol."""
    uses = [
        (symbol, entry) for entry in entries if entry.type is CardType.PLACE for symbol in entry.anathemas
    ]
    spelt = Counter(symbol for entry in entries for symbol in entry.anathemas)
    spellings = {fold(s): s for s in sorted(sorted(spelt, reverse=True), key=spelt.__getitem__)}
    counts = Counter(fold(symbol) for symbol, _ in uses)
    if len(counts) > limits.ANATHEMAS:
        holders = {fold(symbol): entry for symbol, entry in reversed(uses)}
        rare = [
            Message("“{name}” ({place})", name=excerpt(spellings[key]), place=holders[key].row.place())
            for key, _ in counts.most_common()[limits.ANATHEMAS :][-10:]
        ]
        problem = Message(
            "The Lieux bear {found} different Anathèmes, but the game has {most}. Separate them with commas, "
            "and check the rarest for typos: {rare}.",
            found=len(counts),
            most=limits.ANATHEMAS,
            rare=rare,
        )
        log.error(problem)
    return spellings
