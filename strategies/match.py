"""A match: a variant, the bots at its table and a seed. Each game has a number and can be played alone."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial, singledispatch
from typing import TYPE_CHECKING

import numpy as np

from sim.batch import BATCH_SIZE, DRAW_SCALE, Batch, new_batch, play_games
from sim.cards.model import Deck
from sim.counting import Per
from sim.jit.compiler import address_of
from sim.jit.second_core import compile_meanwhile
from sim.keys import hand_keys
from sim.measures import count_games
from sim.problems import InputError, Message, at
from sim.rules.turn import play_on
from sim.settings import SETTINGS, Value
from sim.state.codes import Decision
from sim.state.game import Game
from sim.tally import Tally, Tallying
from sim.variant import Variant
from strategies.appraisal.equipping import APPRAISAL_ENTRY_POINTS, equip
from strategies.lookahead.planning import Planner
from strategies.roster import NEVER, BotValue, Roster, never_mask, parse_roster, settings_of
from strategies.tables import MISTAKES, MIXED, weights_of
from strategies.tactics.pact import keep_pact
from strategies.tactics.reputation import Reputations

if TYPE_CHECKING:  # a run in which nothing is learnt does not load them
    from strategies.training.chances import Chances
    from strategies.training.following import Following
    from strategies.training.school import School

FOLLOWED = "followed "  # how the key of such a match begins
_REPUTATION_GAMES = 16_384
_REPUTATION_SEED = -1  # no run has it, so players have never seen the games that they are about to play
_CHANCES_SEED, _EXPERTS_SEED = -2, -3  # likewise; each further training of the experts takes the next


@dataclass(frozen=True, eq=False)
class Match:
    variant: Variant
    roster: Roster
    seed: int = 0
    bot_settings: Mapping[str, BotValue] = field(default_factory=dict)
    followed: bool = False  # with each seat's chance of winning, for the measures that need it

    @cached_property
    def key(self) -> str:
        """The same for two matches that play the same games, however their settings were written."""
        variant = self.variant
        changed = sorted(
            (key, value)
            for key, value in variant.changes.items()
            if key in SETTINGS and value != SETTINGS[key].default and not key.startswith("spirit_hp")
        )
        hps = [variant.hp_of(spirit.id) for spirit in variant.spirits]
        if variant.hand != tuple(hand_keys(variant.deck).values()):
            changed.append(("hand", str(variant.hand)))
        if len(set(hps)) > 1:
            changed.append(("spirit_hp", str(hps)))
        described = (
            (variant.deck.fingerprint, self.roster.fingerprint, self.seed),
            (changed, variant.spirit_hp, variant.actions, variant.copies, sorted(self.bot_settings.items())),
        )
        return FOLLOWED * self.followed + hashlib.sha256(ascii(described).encode()).hexdigest()[:24]

    def chances(self) -> "Chances | None":
        """At this table, if they can be learnt well enough. The first time, it takes a second or more."""
        from strategies.training.chances import forecaster

        own = replace(self, seed=_CHANCES_SEED, followed=False)
        return forecaster(own.key).chances(partial(Seated, own))

    @property
    def schools(self) -> dict[str, "School"]:
        """By label, for the experts who sit here."""
        if not (labels := [entrant.label for entrant in self.roster.entrants if entrant.is_expert]):
            return {}
        from strategies.training.school import school_of

        return {
            label: school_of(self._lesson(0).key, settings_of(label, self.bot_settings)) for label in labels
        }

    def _lesson(self, training: int) -> "Match":
        return Match(self.variant, parse_roster("random"), _EXPERTS_SEED - training)

    def seat_lesson(self, training: int) -> "Seated":
        """The table at which experts learn this variant, whoever else they then sit with."""
        return Seated(self._lesson(training))


class Seated:
    """A match made ready to play in this thread: its memory, with every bot in its seat."""

    def __init__(self, match: Match) -> None:
        self.match = match
        needed = [function for entrant in match.roster.entrants for function in entrant.bot.entry_points()]
        compile_meanwhile(play_on, [*APPRAISAL_ENTRY_POINTS, *needed, play_games, count_games])
        self.batch: Batch = new_batch(match.variant, match.seed)
        lineup, roster = self.batch.lineup, match.roster
        if problems := roster.problems(match.bot_settings):
            raise InputError(*problems)
        self._reputations = reputations(match.variant)
        self._sketch = equip(self.batch.game.table.rules, match.variant)
        self._workspaces, planner = [], Planner()
        for index, entrant in enumerate(roster.entrants):
            values, player = settings_of(entrant.label, match.bot_settings), lineup.players[index]
            self._workspaces.append(entrant.bot.seat(player, match.variant, values, planner))
            player.never = never_mask(values.get(NEVER, ""), match.variant.deck)
            player.reputations = self._reputations.address if self._reputations else 0
        for label, school in match.schools.items():
            school.teach(self._workspaces[roster.labels.index(label)], match.variant, match.seat_lesson)
        labels, tables = roster.labels, roster.tables
        ring = [~tables.index(e.name) if e.is_table else labels.index(e.label) for e in roster.listed]
        lineup.ring_size = size = max(len(ring), match.variant.players)
        lineup.ring[:size] = [ring[slot % len(ring)] for slot in range(size)]
        for table in tables:
            self.set_table(table, settings_of(table, match.bot_settings))
        if pact := match.variant.number("pact"):
            lineup.pact_size, lineup.keep_pact = pact, address_of(keep_pact)

    def set_table(self, table: str, values: Mapping[str, float]) -> None:
        """Gives one of the roster's named tables these weights and mistakes, for the games to come."""
        roster, weights = self.match.roster, weights_of(table, values)
        population = self.batch.lineup.populations[roster.tables.index(table)]
        sums = np.cumsum([weights.get(label, 0) for label in roster.labels])
        population.bounds = DRAW_SCALE
        population.bounds[: len(sums)] = sums / sums[-1] * DRAW_SCALE
        population.mistakes = values.get(MISTAKES, 0)

    def imagined_turns(self) -> int:
        """By all the bots since they were seated: a measure of their slowness that a seed repeats."""
        pairs = zip(self.match.roster.entrants, self._workspaces, strict=True)
        found = {i.address: i for entrant, workspace in pairs for i in entrant.bot.imaginations(workspace)}
        return sum(imagination.turns_played for imagination in found.values())

    def appraised_steps(self) -> int:
        """Likewise, the steps of cards that they have worked through."""
        return int(self._sketch.steps_taken)

    def play(self, first: int, games: int, following: "Following | None" = None) -> None:
        """Leaves up to BATCH_SIZE results in `batch.results`, or says which bot is at fault."""
        played = (following.play if following else play_games)(self.batch, first, games)
        self.check(self.batch.game, first + played if played < games else None)

    def batches(self, first: int, games: int) -> Iterator[tuple[int, int]]:
        """Plays any number of games. Gives the first and the size of each batch, while it holds them."""
        chances = self.match.chances() if self.match.followed else None
        following = chances.following(self.match.variant) if chances else None
        for start in range(first, first + games, BATCH_SIZE):
            self.play(start, size := min(BATCH_SIZE, first + games - start), following)
            yield start, size

    def tally(self, first: int, games: int) -> Tally:
        tallying = Tallying(self.match.variant, self.match.roster.labels)
        for start, size in self.batches(first, games):
            count_games(tallying.counters, self.batch, start, size)
        return tallying.read()

    def check(self, game: Game, stopped: int | None) -> None:
        """Says what a bot did wrong, if anything. `stopped` is the number of `game` if it was cut off."""
        where = None if stopped is None else Message("in game {game}", game=str(stopped))
        for entrant, workspace in zip(self.match.roster.entrants, self._workspaces, strict=True):
            if trouble := entrant.bot.trouble(workspace, self.match.variant):
                raise InputError(_blame(entrant.typed, where, trouble))
        if where:
            raise InputError(self._illegal_answer(game, where))

    def _illegal_answer(self, game: Game, where: Message) -> Message:
        illegal = game.illegal
        legal = [n for n in range(64) if illegal.options >> n & 1] or list(range(illegal.option_count))
        problem = Message(
            "on turn {turn} it answered {answer} to the decision {decision}, whose options were {options}.",
            turn=illegal.turn,
            answer=str(illegal.answer),
            decision=Decision(illegal.decision).name,
            options=legal,
        )
        return _blame(self.match.roster.entrants[game.result.bot[illegal.seat]].typed, where, problem)


def reputations(variant: Variant) -> Reputations | None:
    """If players choose their Personnage: how often each wins at the default table, dealt at random."""
    if variant["rules.character"] != "chosen":
        return None
    changes = {key: value for key, value in variant.changes.items() if key not in ("rules.character", "pact")}
    return _reputations(variant.deck, tuple(sorted(changes.items())))


@lru_cache(maxsize=256)
def _reputations(deck: Deck, changes: tuple[tuple[str, Value], ...]) -> Reputations:
    match = Match(Variant(deck, dict(changes)), parse_roster(MIXED), _REPUTATION_SEED)
    tally, (wins, seats) = play(match, 0, _REPUTATION_GAMES), np.zeros((2, len(deck.cards)), np.int64)
    for subject, card in Per.CHARACTER.subjects(match.variant, ()).items():
        wins[card], seats[card] = tally.sums(f"character_{subject}")[:2]
    fair = (wins.sum() + 1) / (seats.sum() + 1)
    edge = np.where(seats > 0, wins / seats.clip(1) - fair, 0)
    doubt = 2 * np.sqrt(fair * (1 - fair) / seats.clip(1))  # an edge that may be luck earns no reputation
    found = Reputations()
    found.wins[: len(wins)] = (fair + np.sign(edge) * (abs(edge) - doubt).clip(0)).clip(fair / 10)
    return found


def _blame(bot: str, where: Message | None, problem: Message) -> Message:
    name = Message("Bot {bot}", bot=bot)
    return at([name, where] if where else name, problem)


@singledispatch
def play(match: Match, first: int, games: int) -> Tally:
    """The totals of games `first` to `first + games - 1`, in constant memory.

    A study may register its own kind of Match, which is then stored, resumed and shared out like any other.
    """
    return Seated(match).tally(first, games)
