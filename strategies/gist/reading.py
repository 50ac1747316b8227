"""Fills in the gist of a variant.

Each card is read alone and plays no game. So a change of count reads nothing again, an edit reads one card
again, and a card's gist is the same in any deck.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from sim.cards.ability import Ability, Do
from sim.cards.clause import Term, constant, is_secret, mentions
from sim.cards.model import Card, Deck
from sim.cards.nodes import Choose, May
from sim.cards.vocabulary import (
    CardType,
    Happening,
    Leaf,
    Operation,
    Operator,
    Period,
    Piece,
    Quantity,
    Target,
    When,
)
from sim.problems import fold
from sim.variant import Variant
from strategies.gist import traits
from strategies.gist.benefit import (
    benefit,
    fury_of,
    is_optional,
    is_weighty,
    most,
    most_damage,
    nuisance,
    side,
)
from strategies.gist.records import GRAVE, MOST_DIRE, CardGist, Fury, Gist, Occasion, RowGist, Step, StepKind
from strategies.gist.steps import Unrolled

_DIRE_PILE = 1 / 3  # the share of the Effets that makes a Rituel worth a second thought
_BITES = {Fury.WOUNDS: 30, Fury.HAMPERS: 0, Fury.BLIND: 8}
_STEP_FIELDS = ("opening", "for_one", "option", "declined", "after")


@dataclass(frozen=True)
class _Read:
    cards: Any
    rows: Any
    steps: Any
    reads_hands: bool


def fill_gist(gist: Gist, variant: Variant) -> None:
    deck, copies = variant.deck, np.array(variant.copies)
    read = _read_deck(deck)
    gist.cards.data[: len(read.cards)] = read.cards
    gist.cards.data["copies"][: len(copies)] = copies
    gist.rows.data[: len(read.rows)] = read.rows
    gist.steps.data[1 : len(read.steps) + 1] = read.steps
    gist.reads_hands = read.reads_hands
    for number in np.flatnonzero(read.cards["is_grave"]).tolist():
        gist.grave_cards[number // 64] |= np.int64(1) << number % 64
    for number, card in enumerate(deck.of_type(CardType.ACTION)):
        if not card.is_printed_action and copies[number]:
            gist.weighty_actions |= bool(read.cards["is_weighty"][number]) << deck.action_ids.index(card.id)
            gist.grave_actions |= bool(read.cards["is_grave"][number]) << deck.action_ids.index(card.id)
    gist.horde_actions = np.bitwise_or.reduce(read.cards["actions"] * read.cards["is_a_horde"] * (copies > 0))
    dire = copies * read.cards["is_dire"]
    effects = copies[[card.type is CardType.EFFECT for card in deck.cards]].sum()
    if dire.sum() >= max(_DIRE_PILE * effects, 1):
        commonest = np.argsort(-dire, kind="stable")[: min(MOST_DIRE, np.count_nonzero(dire))]
        gist.dire_count, gist.dire_cards[: len(commonest)] = len(commonest), commonest
        shares = dire[commonest] / dire[commonest].sum()
        gist.dire_shares[: len(commonest)] = 100 * shares * dire.sum() / effects


@lru_cache(maxsize=64)
def _read_deck(deck: Deck) -> _Read:
    cards = [read_card(card, deck.action_ids) for card in deck.cards]
    rows, steps = (np.concatenate([getattr(card, name) for card in cards]) for name in ("rows", "steps"))
    row_counts, step_counts = (np.array([len(getattr(c, name)) for c in cards]) for name in ("rows", "steps"))
    first_row, first_step = np.cumsum(row_counts) - row_counts, np.cumsum(step_counts) - step_counts
    for name in _STEP_FIELDS:
        rows[name] += np.repeat(first_step, row_counts) * (rows[name] > 0)
    shift = np.repeat(first_step, step_counts)
    steps["row"] += np.repeat(first_row, step_counts)
    steps["detail"] += shift * (steps["kind"] == StepKind.LOOP)
    for name in ("done", "failed"):
        steps[name] += shift * (steps[name] > 0)
    return _Read(np.stack([card.cards for card in cards]), rows, steps, any(c.reads_hands for c in cards))


@lru_cache(maxsize=8192)
def read_card(card: Card, action_ids: tuple[str, ...]) -> _Read:
    unrolled, rows = Unrolled(card.abilities), np.zeros(len(card.rows), RowGist.dtype)
    for row in card.rows:
        gist = RowGist(rows[row.index, ...])
        for name in _STEP_FIELDS:
            gist.data[name] = getattr(unrolled, name).get(row.index, 0)
        gist.marks = _marker_bit(row.clause.what) if row.clause.operation is Operation.MARK else 0
        gist.chosen_worth = np.sign(sum(map(_worth_to_chosen, _fired_with(row))))
        ranking = [part for part in traits.parts([row]) if part.word.takes and part.word.takes[0].each]
        gist.is_each_alone = ranking == [row.clause.target] and ranking[0].word is Target.THOSE
        if row.is_head:
            _read_ability(gist, row.ability, action_ids)
    parts = traits.parts(list(card.rows))
    whole = _whole_card(card, rows)
    whole.actions = traits.kinds_named(parts, action_ids)
    reads_hands = any(is_secret(part) and not mentions(part, Quantity.DIE) for part in parts)
    return _Read(whole.data, rows, np.array(unrolled.steps, Step.dtype), reads_hands)


def _fired_with(row: Do) -> list[Do]:
    return [other for other in row.ability.card if other.ability.moment is row.ability.moment]


def _worth_to_chosen(row: Do) -> int:
    weight = 3 if row.clause.operation in (Operation.HP, Operation.INFLICT) else 1
    is_chosen = row.clause.target and row.clause.target.word in (Target.CHOSEN, Target.TARGET)
    return row.worth * weight * abs(constant(row.clause.value) or 1) if is_chosen else 0


def _marker_bit(name: Term | None) -> int:
    return 2 << zlib.crc32(fold(str(name.value)).encode()) % 30 if name else 1


def _read_ability(gist: RowGist, ability: Ability, action_ids: tuple[str, ...]) -> None:
    rows = traits.with_armed(ability)
    gist.is_root, gist.pending = not ability.armed_by, traits.pending(ability)
    gist.occasions, gist.as_rival = traits.occasions(ability, action_ids)
    gist.frequency = traits.frequency(ability)
    gist.is_event = ability.moment.is_event or ability.moment is When.BLESSING
    deeds = [benefit(row) for row in rows if not _burns_itself(row)]
    gist.may_help, gist.is_kept = any(deed >= 0 for deed in deeds), traits.is_kept(ability)
    gist.may_harm = not is_optional(ability) and any(deed <= 0 for deed in deeds)
    gist.may_harm |= bool(gist.occasions >> Occasion.IS_SHOT & 1)
    gist.is_weighty = any(is_weighty(row) and (gist.may_harm or benefit(row) >= 0) for row in rows)
    gains = [row for row in rows if benefit(row) >= 0]
    gist.only_heals = bool(gains) and all(
        row.clause.operation is Operation.HP and side(row) > 0 for row in gains
    )
    is_one_pv = gist.only_heals and most(ability.head.clause.value) == 1
    gist.is_weighty &= gist.may_harm or not (is_one_pv and ability.limit == (1, Period.GAME))
    gist.is_spent = any(map(_burns_itself, ability.rows))
    gist.is_local = traits.reads_places(rows) or traits.reads(rows, Target.CHOSEN, Quantity.DISTANCE)
    gist.builds_up = traits.reads(ability.rows, Quantity.TURN, Quantity.MARKERS)
    _read_markers(gist, ability)


def _read_markers(gist: RowGist, ability: Ability) -> None:
    counted = [part for part in traits.parts(ability.rows) if part.word is Quantity.MARKERS]
    names = [next((arg for arg in part.args if arg and arg.word is Leaf.MARKER), None) for part in counted]
    paid = [row for row in ability.rows if row.clause.operation is Operation.MARK and row.clause.optional]
    gist.counts = sum({*map(_marker_bit, [*names, *(row.clause.what for row in paid)])})
    compared = [
        (constant(part[1]) or 0) + (part.word is Operator.ABOVE)
        for part in traits.parts(ability.rows)
        if isinstance(part.word, Operator) and part.word.opposite and mentions(part[0], Quantity.MARKERS)
    ]
    gist.needs = max([1, *compared, *(abs(constant(row.clause.value) or 1) for row in paid)])


def _burns_itself(row: Do) -> bool:
    return row.clause.operation is Operation.BURN and row.clause.thing is Piece.THIS


def _whole_card(card: Card, rows: Any) -> CardGist:
    whole = CardGist()
    fury = [row for row in card.rows if row.ability.moment is When.FURY]
    whole.fury = fury_of(card)
    whole.sends_horde = any(row.clause.thing is Happening.HORDE for row in fury)
    whole.bite = _BITES[Fury(whole.fury)] * (whole.sends_horde or any(map(most_damage, fury)))
    whole.is_a_horde = any(ability.moment is When.HORDE for ability in card.abilities)
    whole.is_weighty = rows["is_weighty"].any()
    whole.nuisance = [nuisance(card, is_own) for is_own in (False, True)]
    whole.is_dire = card.type is CardType.EFFECT and any(map(traits.is_dire, card.abilities))
    wins_at_once = card.type is CardType.ACTION and any(map(traits.may_win, card.rows))
    whole.is_grave = wins_at_once or (rows["occasions"] & GRAVE).any()
    moves = {When.ENTERS, When.LEAVES, When.STAYS} & {ability.moment for ability in card.abilities}
    whole.reads_places = bool(moves) or traits.reads_places(list(card.rows))
    whole.offers = any(next(a.body.find(kind), None) for a in card.abilities for kind in (May, Choose))
    return whole
