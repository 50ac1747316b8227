"""A bot written for release 1.0, with every name and field that it offered. Never edit it to pass a test."""

import math

import numpy as np

from strategies import api
from strategies.api import NOBODY, NOWHERE, Action, Decision, Fury, Parameter, Seat, Table

heal_at = Parameter(2, 0, 9, "Plays a Bandage at this many PV or fewer.")
daring = Parameter(0.5, 0, 1, "Share of turns on which it would play a Roulette.")


def threat(table, me, rival):
    armed = table.known[rival, Action.SHOT] + (table.history[(table.turn - 1) % 16, rival] == Action.SHOT)
    near = 4 - api.steps_to(table.position[me.seat], api.places_of(table, 1 << rival))
    busy = table.played[rival] != NOBODY and not api.has(table.dodging, rival)
    return table.points[rival] + table.attacks[rival, me.seat] + armed + near + busy - table.hp[rival]


def card(table, me):
    rules = table.rules
    me.memory[0] += 1
    assert me.memory[0] <= table.turn <= rules.max_turns and 0 <= table.coin < rules.players
    assert table.hand_size[me.seat] == me.hand.sum() and table.pile_size <= rules.actions.sum()
    assert table.discards[Action.SHOT] <= rules.actions[Action.SHOT] and rules.hand_limit >= 0
    wishes = np.zeros(8)
    wishes[Action.BANDAGE] = 9 * (table.hp[me.seat] <= min(heal_at(me), rules.player_hp))
    wishes[Action.EXORCISM] = 8 * (api.can_hit_spirit(table, me.seat) and rules.spirit_hp > 0)
    wishes[Action.RITUAL] = 7 * (table.lair == NOWHERE and api.count(table.candidates) > 1)
    wishes[Action.EXTRACTION] = 6 * (table.holder != NOBODY or table.prime_place != NOWHERE)
    wishes[Action.SHOT] = math.sqrt(api.count(api.rivals_in_range(table, me.seat, Action.SHOT)))
    wishes[Action.ROULETTE] = api.chance(me, daring(me))
    wishes[Action.DODGE] = api.fury_kind(table) == Fury.WOUNDS and rules.dodge == 0
    wishes[Action.RESUPPLY] = api.random_below(me, 2)
    best = api.random_option(me)
    for option in api.options(me):
        if wishes[option] > wishes[best]:
            best = option
    return best


def veteran(table: Table, me: Seat) -> int:
    """It names each decision of the release, and fails on any other."""
    if me.decision == Decision.PLAY:
        return card(table, me)
    if me.decision in (Decision.MOVE, Decision.STEP):
        return api.walk(table, me, api.hunting_ground(table, me.seat) if table.spirit_hp else table.stations)
    if me.decision in (Decision.SHOOT, Decision.ROULETTE):
        target = api.random_option(me)
        for rival in api.members(table.alive):
            if api.can(me, rival) and threat(table, me, rival) > threat(table, me, target):
                target = rival
        return target
    if me.decision == Decision.BURN:
        for option in api.options(me):
            effect = table.burnable[option]
            if 0 <= effect < table.laid_count and api.burn_worth(table, me.seat, effect) > 0:
                return option
    elif me.decision == Decision.CHOOSE:
        if api.choice_worth(table) > 0 and api.can(me, me.seat):
            return me.seat
    else:
        assert me.decision in (Decision.DISCARD, Decision.RECOVER, Decision.HEAL, Decision.DODGE)
    return api.by_habit(table, me)
