"""Puts entries together into cards. The result does not depend on the order of the rows."""

from collections import Counter
from dataclasses import dataclass, replace

from experiments.decks.reading.clauses import refusal
from experiments.decks.reading.entries import Entry
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling.words import Column, excerpt
from sim import limits
from sim.cards import meaning
from sim.cards.model import Card
from sim.cards.vocabulary import Action, CardType
from sim.problems import Message, at, fold
from sim.settings import action_named


@dataclass(frozen=True)
class Listed:
    """What a file lists, before the built-in deck fills in the rest."""

    actions: dict[Action, int]
    cards: tuple[Card, ...]


def gather(entries: list[Entry], log: Log) -> Listed:
    actions: dict[Action, int] = {}
    groups: dict[tuple[CardType, str], list[Entry]] = {}
    for entry in entries:
        if entry.type is CardType.ACTION and (action := action_named(entry.name)) is not None:
            actions[action] = actions.get(action, 0) + entry.copies
        else:
            groups.setdefault((entry.type, fold(entry.name)), []).append(entry)
    spellings = _symbol_spellings(entries, log)
    cards = (_card(group, log) for group in groups.values())
    return Listed(
        actions, tuple(replace(c, anathemas=tuple(map(spellings.__getitem__, c.anathemas))) for c in cards)
    )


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
    clauses = tuple(clause for part in parts for clause in part.clauses)
    if len(clauses) > limits.MAX_CLAUSES_PER_CARD:
        problem = Message("a card has at most {most} clauses.", most=limits.MAX_CLAUSES_PER_CARD)
        log.error(at(first.row.place(), problem))
    try:
        meaning.check_together(first.type, clauses)
    except meaning.ClauseError as error:
        log.error(refusal(first.row, error))
    return Card(
        name=min(entry.name for entry in by_number[first.number]),
        type=first.type,
        copies=sum(entry.copies for entry in group),
        text="\n".join(dict.fromkeys(text for part in parts for text in part.texts)),
        clauses=clauses,
        anathemas=tuple(sorted({fold(symbol) for part in parts for symbol in part.anathemas})),
        station=any(part.station for part in parts),
    )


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
    return entry.clauses, set(map(fold, entry.anathemas)), entry.station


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
