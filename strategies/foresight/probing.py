"""Works out a variant's stakes, by probing each of its cards against a blank in its place.

A card is probed alone, on fixed positions and under the default settings. So its entries depend on no other
Personnage, Lieu or Effet, on no count and on no seed, and two versions of a deck differ only by what changed.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import combinations

import numpy as np

from sim.batch import deal, new_batch
from sim.cards.model import HORDE_ID, Card, Deck
from sim.cards.vocabulary import Action, CardType, When
from sim.jit.compiler import address_of
from sim.limits import ALL_KINDS, BOARD
from sim.variant import Variant
from strategies.foresight.probe import PLAYERS, Option, Probe, run_probe
from strategies.foresight.stakes import (
    LINGERS,
    ON_SITE,
    Entry,
    Role,
    Stakes,
    Summary,
)
from strategies.foresight.trials import prepare
from strategies.foresight.verdicts import Trials, Values, card_entries, fury_entries

NO_STAKES = Stakes()
_NAME = "probed"
_COPIES = 12  # of each Action
_SETTINGS = {"players": PLAYERS, "spirit_hp": 30}
_DEADLY_PILE = 1 / 3  # the share of the Effets that makes a Rituel worth a second thought


@dataclass(frozen=True)
class _Meeting:
    """How a card is met."""

    role: Role = Role.MINE
    is_laid: bool = False
    is_turned: bool = False


@lru_cache(maxsize=32)
def stakes_of(variant: Variant) -> Stakes:
    deck, stakes = variant.deck, Stakes()
    entries, copies = stakes.entries[: len(deck.cards)], np.array(variant.copies)
    context = _context(deck)
    played = {t: [n for n, card in enumerate(deck.cards) if card.type is t and copies[n]] for t in CardType}
    for number in np.flatnonzero(copies):
        entries[number] = _entries(deck.cards[number], context)
    shared = np.bitwise_or.reduce(entries[played[CardType.RULE], Role.MINE])
    for action in deck.of_type(CardType.ACTION):
        if variant.actions[deck.action_ids.index(action.id)]:
            shared |= _entries(action, context)[Role.MINE]
    if effects := played[CardType.EFFECT]:
        turned = np.array([_turned(deck.cards[number], context) for number in effects])
        shared |= _pile_entries(turned, copies[effects] / copies[effects].sum())
    entries[played[CardType.SPIRIT], Role.MINE] |= shared
    entries[:, :, Entry.SUMMARY] = _summaries(entries)
    merged = partial(np.bitwise_or.reduce, axis=(0, 1))
    stakes.of_all, stakes.of_effects = merged(entries), merged(entries[effects])
    stakes.of_places = merged(entries[played[CardType.PLACE]])
    stakes.of_rivals = merged(entries[played[CardType.CHARACTER], Role.THEIRS :])
    stakes.with_moves = bool((stakes.of_all[Entry.PROMISING :] >> ON_SITE & 0b11).any())
    return stakes


def _summaries(entries: Values) -> Values:
    tastes = np.bitwise_or.reduce(entries[..., Entry.GOOD : Entry.PROMISING], axis=-1, keepdims=True)
    always = entries[..., Entry.PROMISING : Entry.FATAL].any(axis=-1, keepdims=True)
    flags = (
        always | (entries[..., Entry.FATAL : Entry.KILLS_ONE] != 0),
        entries[..., Entry.KILLS_ONE :] != 0,
        (entries[..., Entry.GOOD : Entry.BAD] & ALL_KINDS).any(axis=-1, keepdims=True),
        tastes >> ON_SITE != 0,
    )
    return np.concatenate(flags, axis=-1) @ (1 << np.arange(Summary.AT_STAKE, Summary.size()))


def _pile_entries(turned: Values, shares: Values) -> Values:
    """What holds for enough of the Effets holds for the Rituel that turns them."""
    bits = 1 << np.arange(LINGERS + 1)
    enough = np.tensordot(shares, turned[:, :, None] & bits != 0, 1) >= _DEADLY_PILE
    entries = enough @ bits
    entries[: Entry.PROMISING] = 0  # with nothing to find, an Effet is no reason to play or keep a Rituel
    return entries.astype(np.int32)


@lru_cache(maxsize=64)
def _context(deck: Deck) -> Deck:
    """What a card may refer to by name, on a plain board. The Actions are left without their rows."""
    symbols = list(combinations("ABCDEF", 3))
    places = [Card(f"{n}", CardType.PLACE, anathemas=symbols[2 * n], station=n == 0) for n in range(BOARD)]
    horde = [card for card in deck.of_type(CardType.RULE) if card.id == HORDE_ID]
    actions = [replace(card, clauses=(), copies=1) for card in deck.of_type(CardType.ACTION)]
    blanks = Card("0", CardType.SPIRIT), Card("0", CardType.EFFECT)
    return Deck((_COPIES,) * len(deck.actions), (*places, *horde, *actions, *blanks))


@lru_cache(maxsize=8192)
def _entries(card: Card, context: Deck) -> Values:
    found = np.zeros((len(Role), Entry.size()), np.int32)
    if card.type is CardType.SPIRIT and card.clauses:
        found[Role.MINE] = fury_entries(_trials(card, context, _Meeting()))
        card = replace(
            card, clauses=tuple(r.clause for r in card.rows if r.ability.root.moment is not When.FURY)
        )
    is_effect = card.type is CardType.EFFECT
    if card.clauses and card not in context.cards and (card.lasts or not is_effect):
        for role in Role if is_effect or card.type is CardType.CHARACTER else [Role.MINE]:
            found[role] |= card_entries(_trials(card, context, _Meeting(role, is_laid=is_effect)))
    return found


@lru_cache(maxsize=4096)
def _turned(card: Card, context: Deck) -> Values:
    return card_entries(_trials(card, context, _Meeting(is_turned=True))) & (
        1 << Action.RITUAL | 1 << LINGERS
    )


def _blank(card: Card) -> Card:
    return replace(card, clauses=()) if card.type is CardType.ACTION else Card(_NAME, card.type)


def _with_card(context: Deck, card: Card) -> tuple[Deck, Card]:
    """An Action takes the place of its blank, and a Lieu, Effet or Esprit that of the last plain one."""
    if card.type is CardType.ACTION:
        gone = [other for other in context.of_type(card.type) if other.id == card.id]
    else:
        gone = list(context.of_type(card.type)[-1:]) if card.type is not CardType.RULE else []
        card = replace(card, name=_NAME, copies=1, anathemas=gone[0].anathemas if gone else (), station=False)
    return replace(context, cards=(card, *(other for other in context.cards if other not in gone))), card


def _play(card: Card, context: Deck, meeting: _Meeting) -> Probe:
    deck, card = _with_card(context, card)
    probe, batch = Probe(), new_batch(Variant(deck, _SETTINGS), 0)
    batch.lineup.ring_size = 1
    prepare(probe.foresight, NO_STAKES.address)
    probe.deal, probe.card = address_of(deal), deck.cards.index(card)
    tried = (
        [Action.RITUAL, Option.PASS, Option.STAY_OFF]
        if meeting.is_turned
        else [*range(len(deck.actions)), *Option]
    )
    probe.options = sum(1 << option for option in tried)
    probe.is_theirs, probe.is_laid = meeting.role is Role.THEIRS, meeting.is_laid
    probe.is_spirit, probe.is_place = card.type is CardType.SPIRIT, card.type is CardType.PLACE
    run_probe(probe, batch)
    return probe


@lru_cache(maxsize=64)
def _blank_trials(blank: Card, context: Deck, meeting: _Meeting) -> Values:
    return _play(blank, context, meeting).trials.data.copy()


def _trials(card: Card, context: Deck, meeting: _Meeting) -> Trials:
    probe, bare = _play(card, context, meeting), card.unconditional()
    bare_probe = probe if bare == card else _play(bare, context, meeting)
    return Trials.of(probe, bare_probe, _blank_trials(_blank(card), context, meeting))
