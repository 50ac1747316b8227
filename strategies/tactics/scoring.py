"""Scores for cards, Lieux and targets as weighted sums of what a player sees: how `adaptive` judges."""

import numpy as np

from sim.board import SIGHT
from sim.cards.vocabulary import Action
from sim.chance import next_word
from sim.jit.bits import count, has, members, only
from sim.jit.compiler import inlined
from sim.jit.lanes import most
from sim.jit.records import Record, field
from sim.state.codes import NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.tactics.card_sense import worth_burning
from strategies.tactics.choices import WORST, ranked, unranked
from strategies.tactics.situation import (
    can_hit_spirit,
    closest,
    damage,
    hunting_ground,
    leaders,
    maybe_armed,
    missing_hp,
    places_in_range,
    places_of,
    prime_goal,
    rivals,
    rivals_in_range,
    steps_to,
    with_hp_at_most,
)


class Weights(Record):
    """Each is named after the card or move that it scores, then the circumstance.

    `frail` is 1 PV left, `outguns` is holding a Tir for each PV of a rival, `late` is a duel or a long game.
    """

    exorcism_hits: int = field(np.int32)
    exorcism_per_point_ahead: int = field(np.int32)
    exorcism_wins_prime: int = field(np.int32)
    exorcism_helps_rival: int = field(np.int32)
    exorcism_misses: int = field(np.int32)
    exorcism_out_of_reach: int = field(np.int32)
    shot: int = field(np.int32)
    shot_kills: int = field(np.int32)
    shot_in_duel: int = field(np.int32)
    shot_at_holder: int = field(np.int32)
    shot_spare: int = field(np.int32)
    shot_outguns: int = field(np.int32)
    shot_at_leader: int = field(np.int32)
    shot_late: int = field(np.int32)
    shot_at_nobody: int = field(np.int32)
    roulette: int = field(np.int32)
    roulette_kills: int = field(np.int32)
    roulette_risky: int = field(np.int32)
    dodge: int = field(np.int32)
    dodge_threatened: int = field(np.int32)
    dodge_frail: int = field(np.int32)
    dodge_marked: int = field(np.int32)
    bandage_wasted: int = field(np.int32)
    bandage: int = field(np.int32)
    bandage_frail: int = field(np.int32)
    bandage_draws_fury: int = field(np.int32)
    extraction: int = field(np.int32)
    extraction_relieves: int = field(np.int32)
    ritual_hidden: int = field(np.int32)
    ritual_found: int = field(np.int32)
    ritual_frail: int = field(np.int32)
    ritual_late: int = field(np.int32)
    resupply_per_card_ahead: int = field(np.int32)
    resupply_per_rival_pv: int = field(np.int32)
    resupply_runs: int = field(np.int32)
    resupply_dry: int = field(np.int32)
    resupply_per_card: int = field(np.int32)
    resupply_draws_fury: int = field(np.int32)
    resupply_on_lair: int = field(np.int32)
    step_to_candidates: int = field(np.int32)
    step_to_lair_armed: int = field(np.int32)
    step_to_lair_unarmed: int = field(np.int32)
    step_to_station_leading: int = field(np.int32)
    step_to_holder: int = field(np.int32)
    place_exposed: int = field(np.int32)
    place_exposed_frail: int = field(np.int32)
    place_sees_rival: int = field(np.int32)
    place_sees_prey: int = field(np.int32)
    place_sees_outgunned: int = field(np.int32)
    place_sees_rival_late: int = field(np.int32)
    place_sees_holder: int = field(np.int32)
    target_dies: int = field(np.int32)
    target_per_pv: int = field(np.int32)
    target_per_point: int = field(np.int32)
    target_per_card: int = field(np.int32)
    keeps_weapons: int = field(np.int32)


_DECISIVE = 1 << 20
_LONG_GAME = 25  # turns


@inlined
def _clamped(value: int, bound: int) -> int:
    return max(-bound, min(value, bound))


@inlined
def _is_late(table: Table) -> bool:
    return (table.turn > _LONG_GAME) | (count(table.alive) == 2)


@inlined
def _points_ahead(table: Table, seat: int) -> int:
    return table.points[seat] - max(most(table.points, rivals(table, seat)), 0)


@inlined
def _exorcism(table: Table, seat: int, w: Weights) -> int:
    if not can_hit_spirit(table, seat):
        return w.exorcism_misses
    ahead = _points_ahead(table, seat)
    score = w.exorcism_hits + w.exorcism_per_point_ahead * _clamped(ahead, 4)
    score += w.exorcism_out_of_reach * (2 * ahead + table.spirit_hp < 0)
    if table.spirit_hp <= 2:
        score += w.exorcism_wins_prime if ahead + table.spirit_hp >= -1 else w.exorcism_helps_rival
    return score


@inlined
def _shot(table: Table, me: Seat, targets: int, w: Weights) -> int:
    if targets == 0:
        return w.shot_at_nobody
    doomed = with_hp_at_most(table, targets, damage(table, me.seat, Action.SHOT))
    if doomed & only(table.holder):
        return _DECISIVE
    score = w.shot + w.shot_kills * (doomed != 0) + w.shot_in_duel * (count(table.alive) == 2)
    score += w.shot_outguns * (with_hp_at_most(table, targets, me.hand[Action.SHOT]) != 0)
    score += w.shot_late * (table.turn > _LONG_GAME)
    if 0 < table.spirit_hp <= 5:
        score += w.shot_at_leader * (leaders(table, table.alive) & targets != 0)
    return (
        score
        + w.shot_at_holder * (targets & only(table.holder) != 0)
        + w.shot_spare * (me.hand[Action.SHOT] > 1)
    )


@inlined
def _offer(me: Seat, action: int, score: int) -> int:
    return ranked(score, 0, action) if has(me.options, action) else WORST


@inlined
def best_card(table: Table, me: Seat, w: Weights) -> int:
    """Scores the cards that it does not hold too, which costs less than branching on the hand."""
    seat, hp = me.seat, table.hp[me.seat]
    others, targets = rivals(table, seat), rivals_in_range(table, seat, Action.SHOT)
    most_hp, most_cards = max(most(table.hp, others), 0), most(table.hand_size, others)
    goal, frail = prime_goal(table, seat), hp <= 1
    best = _offer(me, Action.EXORCISM, _exorcism(table, seat, w))
    best = max(best, _offer(me, Action.SHOT, _shot(table, me, targets, w)))

    if has(me.options, Action.ROULETTE):
        kills = with_hp_at_most(table, targets, 2) != 0
        score = w.roulette + w.roulette_kills * kills + w.roulette_risky * (hp <= 2)
        best = max(best, _offer(me, Action.ROULETTE, score if targets else w.shot_at_nobody))

    marked = (table.holder == seat) | (with_hp_at_most(table, others, hp - 1) == 0)
    danger = w.dodge_threatened + w.dodge_frail * frail + w.dodge_marked * marked
    best = max(best, _offer(me, Action.DODGE, w.dodge + danger * (maybe_armed(table, targets) != 0)))

    score = w.bandage + w.bandage_frail * frail + w.bandage_draws_fury * (hp >= most_hp)
    score = score if missing_hp(table, seat) > 0 else w.bandage_wasted
    best = max(best, _offer(me, Action.BANDAGE, score - _DECISIVE * (goal != 0)))

    score = w.ritual_hidden + w.ritual_late * _is_late(table) if table.lair == NOWHERE else w.ritual_found
    best = max(best, _offer(me, Action.RITUAL, score + w.ritual_frail * frail))

    score = w.resupply_per_card_ahead * _clamped(table.hand_size[seat] - most_cards, 3)
    score += w.resupply_per_rival_pv * min(most_hp, 4) + w.resupply_dry * (table.pile_size == 0)
    score += w.resupply_per_card * min(table.hand_size[seat], 10) + w.resupply_draws_fury * (hp >= most_hp)
    score += w.resupply_on_lair * (table.position[seat] == table.lair)
    score += w.resupply_runs * (steps_to(table.position[seat], goal) > 1)
    best = max(best, _offer(me, Action.RESUPPLY, score))

    # Judging the Effets is slow, so it is done only if the Extraction could come out on top.
    if _offer(me, Action.EXTRACTION, w.extraction + max(w.extraction_relieves, 0)) > best:
        score = w.extraction + w.extraction_relieves * worth_burning(table, seat)
        best = max(best, _offer(me, Action.EXTRACTION, score))
    return unranked(best)


@inlined
def best_place(table: Table, me: Seat, w: Weights) -> int:
    seat, others = me.seat, rivals(table, me.seat)
    if table.lair == NOWHERE:
        ground, pull = table.candidates, w.step_to_candidates
    else:
        ground = hunting_ground(table, seat)
        pull = w.step_to_lair_armed if me.hand[Action.EXORCISM] else w.step_to_lair_unarmed
    leading = 0 < table.spirit_hp <= 4 and _points_ahead(table, seat) > 0
    goal, feared = prime_goal(table, seat), places_of(table, maybe_armed(table, others))
    fear = w.place_exposed + w.place_exposed_frail * (table.hp[seat] <= 1)
    seen = prey = outgunned = holder = 0
    if me.hand[Action.SHOT]:
        seen, prey = places_of(table, others), places_of(table, with_hp_at_most(table, others, 1))
        outgunned = places_of(table, with_hp_at_most(table, others, me.hand[Action.SHOT]))
        holder = places_of(table, only(table.holder) & others)
    sees_far = places_in_range(table, seat, Action.SHOT, 0) > SIGHT[1, 0]
    sees_rival = w.place_sees_rival + w.place_sees_rival_late * _is_late(table)
    slack = int(me.decision == Decision.STEP)  # the turn's move is still to come
    luck, best = next_word(me.stream), WORST
    for place in members(closest(me.options, goal)):
        sight = SIGHT[1 + sees_far, place]
        score = fear * count(SIGHT[1, place] & feared) - pull * max(steps_to(place, ground) - slack, 0)
        score -= w.step_to_station_leading * leading * steps_to(place, table.stations)
        score += w.place_sees_holder * (sight & holder != 0) - w.step_to_holder * steps_to(place, holder)
        score += sees_rival * (sight & seen != 0) + w.place_sees_prey * (sight & prey != 0)
        best = max(best, ranked(score + w.place_sees_outgunned * (sight & outgunned != 0), luck, place))
    return unranked(best)


@inlined
def best_target(table: Table, me: Seat, w: Weights) -> int:
    blow = damage(table, me.seat, Action.SHOT)
    luck, best = next_word(me.stream), WORST
    for seat in members(me.options):
        score = w.target_dies * (table.hp[seat] <= blow) + w.target_per_pv * min(table.hp[seat], 20)
        score += w.target_per_point * min(table.points[seat], 20) + w.target_per_card * min(
            table.hand_size[seat], 20
        )
        score += _DECISIVE * ((seat == table.holder) - 2 * has(table.dodging, seat))
        best = max(best, ranked(score, luck, seat))
    return unranked(best)
