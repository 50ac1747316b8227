"""A match: a variant, the bots at its table and a seed. Each game has a number and can be played alone."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sim.batch import BATCH_SIZE, MIXED, Batch, new_batch, play_games
from sim.counting import count_games
from sim.problems import InputError, Message, at
from sim.settings import SETTINGS
from sim.state.codes import Decision
from sim.tally import Tally, new_counters, read_counters
from sim.variant import Variant
from strategies.catalogue import POPULATION
from strategies.roster import NEVER, BotValue, Roster, never_mask, settings_of


@dataclass(frozen=True, eq=False)
class Match:
    variant: Variant
    roster: Roster
    seed: int = 0
    bot_settings: Mapping[str, BotValue] = field(default_factory=dict)

    @cached_property
    def key(self) -> str:
        """The same for two matches that play the same games, however their settings were written."""
        variant = self.variant
        changed = sorted(
            (key, value)
            for key, value in variant.changes.items()
            if key in SETTINGS and value != SETTINGS[key].default and not key.startswith("spirit_hp")
        )
        described = (
            (variant.deck.fingerprint, self.roster.fingerprint, self.seed),
            (changed, variant.spirit_hp, variant.actions, variant.copies, sorted(self.bot_settings.items())),
        )
        return hashlib.sha256(ascii(described).encode()).hexdigest()[:24]


class Seated:
    """A match made ready to play in this thread: its memory, with every bot in its seat."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.batch: Batch = new_batch(match.variant, match.seed)
        lineup, roster = self.batch.lineup, match.roster
        self._workspaces = []
        for index, entrant in enumerate(roster.entrants):
            values, player = settings_of(entrant.label, match.bot_settings), lineup.players[index]
            self._workspaces.append(entrant.bot.seat(player, match.variant, values))
            player.never = never_mask(values.get(NEVER, ""))
        labels = roster.labels
        ring = [labels.index(e.label) if e in roster.entrants else MIXED for e in roster.listed]
        lineup.ring_size = size = max(len(ring), match.variant.players)
        lineup.ring[:size] = [ring[slot % len(ring)] for slot in range(size)]
        if MIXED in ring:
            lineup.population_size = len(POPULATION)
            lineup.population[: len(POPULATION)] = [labels.index(name) for name in POPULATION]

    def play(self, first: int, games: int) -> None:
        """Leaves up to BATCH_SIZE results in `batch.results`, or says which bot is at fault."""
        played = play_games(self.batch, first, games)
        where = Message("in game {game}", game=str(first + played)) if played < games else None
        for entrant, workspace in zip(self.match.roster.entrants, self._workspaces, strict=True):
            if trouble := entrant.bot.trouble(workspace, self.match.variant):
                raise InputError(_blame(entrant.typed, where, trouble))
        if where:
            raise InputError(self._illegal_answer(where))

    def _illegal_answer(self, where: Message) -> Message:
        game = self.batch.game
        fault = game.fault
        if not fault.happened:
            raise RuntimeError(f"the core failed {where}")
        legal = [n for n in range(64) if fault.options >> n & 1] or list(range(fault.option_count))
        problem = Message(
            "on turn {turn} it answered {answer} to the decision {decision}, whose options were {options}.",
            turn=fault.turn,
            answer=str(fault.answer),
            decision=Decision(fault.decision).name,
            options=legal,
        )
        return _blame(self.match.roster.entrants[game.result.bot[fault.seat]].typed, where, problem)


def _blame(bot: str, where: Message | None, problem: Message) -> Message:
    name = Message("Bot {bot}", bot=bot)
    return at([name, where] if where else name, problem)


def play(match: Match, first: int, games: int) -> Tally:
    """The totals of games `first` to `first + games - 1`, in constant memory."""
    seated = Seated(match)
    counters = new_counters(match.variant, len(match.roster.entrants))
    for start in range(first, first + games, BATCH_SIZE):
        size = min(BATCH_SIZE, first + games - start)
        seated.play(start, size)
        if count_games(counters, seated.batch, start, size) != size:
            raise RuntimeError(f"counting failed from game {start}")
    return read_counters(counters, match.variant)
