"""From a card's trials, and those of a blank in its place, to the card's entries in the stakes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from sim.cards.vocabulary import Action
from sim.limits import KINDS
from strategies.foresight.deciding import FEW_CARDS, HEAVY_BLOW, RUIN
from strategies.foresight.position import CARD, PV, WIN
from strategies.foresight.probe import Option, Probe
from strategies.foresight.stakes import LINGERS, OFF_SITE, ON_SITE, SITUATIONS, TOP_HP, Entry
from strategies.foresight.trials import LONG_TURNS

Values = np.ndarray[Any, Any]

_OPTIONS = np.arange(KINDS + len(Option))
_ON, _OFF = [Option.ENTER, Option.STAY_ON], [Option.LEAVE, Option.STAY_OFF]
_BITS = 1 << np.arange(OFF_SITE + 1)
_LEVELS = np.arange(1, TOP_HP + 1)[:, None]

_CLEAR_BLOW = 4  # PV that a condition must decide, to be watched for when no option is known to bear on it
_LUCK = 2 * (_OPTIONS == Action.ROULETTE)  # PV that may be lost in one trial and not in its twin
_OFTEN = 0.4  # of the positions: more than a Furie that strikes the strongest, or a Lieu at random
_REPEATS = np.where(np.isin(_OPTIONS, [Action.RESUPPLY, Option.STAY_ON]), LONG_TURNS, 1)  # they spend no card
_LARGE_GAIN, _WORTH_A_DETOUR = 2 * PV, 0.8 * PV  # the second is for a Lieu, when low on PV
_BEATS_A_HIT = 1.2 * PV  # for a deck's own Action, whose whole effect is the gain


@dataclass(frozen=True)
class Trials:
    """Each array of trials is by position and option."""

    real: Values
    met: Values  # with the card's conditions taken as met
    blank: Values
    tried: Values  # by option
    situations: Values  # by position
    usual: Values  # not at the final blow, by which any card but the Esprit might seem to win
    calm: Values  # nobody shot at the seat
    is_place: bool

    @classmethod
    def of(cls, probe: Probe, unconditional: Probe, blank: Values) -> Self:
        real, met = (
            np.where(p.trials.data["was_refused"], blank, p.trials.data) for p in (probe, unconditional)
        )
        calm = (probe.situations >= 0) & (probe.is_shot_at == 0)
        usual = (probe.situations >= 0) & ((probe.is_final == 0) | probe.is_spirit)
        tried = probe.options >> _OPTIONS & 1 == 1
        return cls(real, met, blank, tried, probe.situations, usual, calm, probe.is_place)

    def at_stake(self, name: str) -> tuple[Values, Values]:
        """The PV that hang on taking each option in each position, and those that hang on a condition."""
        real, met = ((t[name] - self.blank[name].clip(0)).clip(0)[self.calm] for t in (self.real, self.met))
        # Options are measured against keeping still: off the site, and where the Actions are tried, unless
        # that ends the game by an escape.
        start = np.where(self.situations[self.calm] % 4 == 3, Option.STAY_OFF, Option.PASS)
        still = np.arange(len(start))[:, None], np.column_stack([start, np.full_like(start, Option.STAY_OFF)])
        by_option = np.zeros_like(real)
        for amounts, trials in ((real, self.real), (met, self.met)):
            more = amounts - amounts[still].min(axis=1, keepdims=True)
            if name.startswith("blow"):  # the dead deal none, so living longer would pass for a blow
                more *= (trials["score"][self.calm][still] > -WIN // 2).all(axis=1, keepdims=True)
            by_option = np.maximum(by_option, more)
        by_condition = (met - real) * (met - real >= _CLEAR_BLOW)
        return by_option * (by_option > _LUCK) * self.tried, by_condition * self.tried

    def heavy_losses(self) -> Values:
        """Those that befall a player who keeps still, wherever that is. Only moving may then avoid them."""
        losses = (self.real["loss"] - self.blank["loss"].clip(0))[self.calm]
        still = losses[:, [Option.STAY_ON, Option.STAY_OFF]].min(axis=1, keepdims=True)
        moving = losses[:, [Option.ENTER, Option.LEAVE]].min(axis=1, keepdims=True)
        return (still * (still - moving >= _CLEAR_BLOW)) * (_OPTIONS > Option.PASS) * self.tried


def _by_level(*amounts: Values) -> Values:
    """For each level of PV, the mask of the options for which some position puts that many at stake."""
    most = np.max([amount.max(axis=0, initial=0) for amount in amounts], axis=0)
    is_light = (most[:KINDS] > 0) & (most[:KINDS] < HEAVY_BLOW)
    if is_light.sum() > FEW_CARDS:  # a small loss that follows many different cards follows luck
        most[:KINDS] *= ~is_light
    return (np.append(most[:KINDS], [most[_ON].max(), most[_OFF].max()]) >= _LEVELS) @ _BITS


def card_entries(trials: Trials) -> Values:
    entries = np.zeros(Entry.size(), np.int32)
    _add_tastes(entries, trials)
    by_option, by_condition = trials.at_stake("loss")
    later = trials.at_stake("late_loss")[0]
    soon, late = _by_level(by_option, by_condition, trials.heavy_losses()), _by_level(later)
    lingers = (late & ~soon) | _by_level(later * (trials.real["loss"] <= 0)[trials.calm])
    entries[Entry.FATAL : Entry.KILLS_ONE] = soon | late | (lingers != 0) << LINGERS
    by_option, by_condition = trials.at_stake("blow_to_all")
    entries[Entry.KILLS_ALL :] = kills_all = _by_level(by_option * _REPEATS, by_condition)
    entries[Entry.KILLS_ONE : Entry.KILLS_ALL] = kills_all | _by_level(*trials.at_stake("blow_to_one"))
    return entries


def fury_entries(trials: Trials) -> Values:
    """Whom a Furie strikes is mostly out of one's hands, so only harm that often follows an option counts."""
    entries = np.zeros(Entry.size(), np.int32)
    often = (amount * ((amount > 0).sum(axis=0) > _OFTEN * len(amount)) for amount in trials.at_stake("loss"))
    entries[Entry.FATAL : Entry.KILLS_ONE] = _by_level(*often)
    return entries


def _add_tastes(entries: Values, trials: Trials) -> None:
    scores, blank = trials.real["score"], trials.blank["score"]
    situations = trials.situations
    members = ((situations == np.arange(SITUATIONS)[:, None]) & trials.usual).astype(float)
    members[~members.any(axis=1)] = trials.usual
    means = members / members.sum(axis=1, keepdims=True).clip(1)

    def by_site(values: Values) -> Values:
        return (values[:, _ON].mean(axis=1) - values[:, _OFF].mean(axis=1)) * trials.calm

    def mostly(holds: Values) -> Values:
        return means @ holds > 0.49

    # Wins and deaths are left to the other entries, so that one of them does not colour a whole situation.
    # In the chase, so is the Prime changing hands, unless the card is what brings it to the seat.
    is_chase = situations[:, None] % 4 == 3
    deadly_site = mostly(by_site((scores - blank < -WIN // 2) & ~is_chase) > 0.5)
    is_dramatic = abs(scores - blank) > np.where(is_chase, 5 * PV, WIN // 2)
    change = np.where(is_dramatic, 0, scores - blank)
    change[trials.real["takes_prime"] & ~trials.blank["takes_prime"]] = 5 * PV
    gain, site = (change[:, :KINDS] - change[:, [Option.PASS]]) * trials.tried[:KINDS], by_site(change)
    slight, slight_site = means @ gain * (np.arange(KINDS) != Action.ROULETTE), means @ site
    beats_a_draw = means @ (scores[:, :KINDS] - scores[:, [Option.PASS]]).clip(-PV, 2 * PV) >= 1.5 * CARD
    card_bar = np.where(np.arange(KINDS) < len(Action), _LARGE_GAIN, _BEATS_A_HIT)
    site_bar = np.where(trials.is_place & (situations >= SITUATIONS // 2), _WORTH_A_DETOUR, _LARGE_GAIN)
    for first, cards, on_site, off_site in (
        (Entry.GOOD, (slight >= CARD) & beats_a_draw, slight_site >= CARD / 2, False),
        (Entry.BAD, slight <= -CARD, (slight_site <= -CARD / 2) | deadly_site, False),
        (Entry.PROMISING, mostly(gain >= card_bar), mostly(site >= site_bar), mostly(site <= -RUIN)),
        (Entry.RUINOUS, mostly(gain <= -RUIN), mostly(site <= -RUIN), mostly(site >= RUIN)),
    ):
        entries[first : first + SITUATIONS] = (
            cards @ _BITS[:KINDS] | on_site << ON_SITE | off_site << OFF_SITE
        )
