"""The suite that every bot must pass, built-in or plug-in. It always plays the same games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sim.cards.model import Deck
from sim.limits import MIN_PLAYERS, SEATS
from sim.problems import InputError, Message
from sim.settings import ACTION_IDS, READINGS, Value, spell
from sim.variant import Variant
from strategies.match import Match, Seated
from strategies.peeking import play_examined
from strategies.proving_deck import proving_deck
from strategies.roster import NEVER, BotValue, Entrant, Roster

_GAMES = 24  # at each table
_TABLES = 12  # for each deck
_MAX_TURNS = 40


@dataclass(frozen=True)
class Check:
    key: str
    name: Message
    problem: Message | None  # None if the bot passed


def variants_of(deck: Deck) -> list[Variant]:
    """Every number of players and every choice of every reading, as far as the deck can be dealt."""
    variants = []
    for number in range(_TABLES):
        players = MIN_PLAYERS + number % (SEATS - MIN_PLAYERS + 1)
        changes: dict[str, Value] = {"players": players, "max_turns": _MAX_TURNS}
        for index, reading in enumerate(READINGS):
            if choice := number // (1 + index % 4) % len(reading.values):
                changes[reading.key] = reading.values[choice]
        if number % 4 == 3:
            changes |= {"rules.hand_limit": 4, "spirit_hp": 3}
        variants.append(Variant(deck, changes))
    return [variant for variant in variants if not variant.problems()]


class _Examination:
    """One bot, and the tables at which it is tried. A check raises an InputError if the bot fails it."""

    def __init__(self, entrant: Entrant, decks: Sequence[Deck]) -> None:
        self.entrant = entrant
        self.proving = variants_of(proving_deck())
        self.by_deck = [*map(variants_of, dict.fromkeys(decks)), self.proving]
        self.where: Message | None = None

    def _seat(self, variant: Variant, values: Mapping[str, BotValue] | None = None) -> Seated:
        label, values = self.entrant.label, values or {}
        hunter, random = (Entrant(f"{label}_{name}", name) for name in ("hunter", "random"))
        settings = {f"bot.{label}.{k}": value for k, value in {**self.entrant.bot.quick, **values}.items()}
        shown = [f"{key}={spell(value)}" for key, value in {**variant.changes, **settings}.items()]
        self.where = (
            Message("Played on the suite's own deck, with {settings}.", settings=shown)
            if variant.deck is proving_deck()
            else Message("Played with {settings}.", settings=shown)
        )
        return Seated(Match(variant, Roster((self.entrant, hunter, random)), 0, settings))

    def _some_variants(self) -> Iterator[Variant]:
        return (variant for variants in self.by_deck for variant in variants[1::5])

    def legal(self) -> None:
        for variants in self.by_deck:
            for variant in variants:
                self._seat(variant).play(0, _GAMES)

    def repeatable(self) -> None:
        for variant in self._some_variants():
            together, apart = self._seat(variant), self._seat(variant)
            together.play(0, _GAMES)
            for game in reversed(range(_GAMES)):
                apart.play(game, 1)
                if not np.array_equal(apart.batch.results.data[0], together.batch.results.data[game]):
                    raise InputError(
                        Message("game {game} depends on the games played before it.", game=str(game))
                    )

    def no_peeking(self) -> None:
        for variant in self._some_variants():
            play_examined(self._seat(variant), 4)

    def parameters(self) -> None:
        bot = self.entrant.bot
        for name, parameter in bot.parameters.items():
            for value in (parameter.low, parameter.high):
                if name in bot.quick and value > bot.quick[name]:  # a budget: one turn shows enough
                    one_turn = Variant(proving_deck(), {"players": 3, "max_turns": 1})
                    self._seat(one_turn, {name: value}).play(0, 1)
                    continue
                for variant in self.proving[1::5]:
                    self._seat(variant, {name: value}).play(0, _GAMES // 2)

    def restricted(self) -> None:
        for variant, never in zip(self.proving, [*ACTION_IDS, "+".join(ACTION_IDS[:-1])], strict=False):
            self._seat(variant, {NEVER: never}).play(0, _GAMES // 2)


_CHECKS: tuple[tuple[Callable[[_Examination], None], Message], ...] = (
    (_Examination.legal, Message("Gives legal answers under all readings, with 3 to 8 players")),
    (_Examination.repeatable, Message("Plays the same games from the same seed, in any order")),
    (_Examination.no_peeking, Message("Chooses from what its seat can see")),
    (_Examination.parameters, Message("Plays with each parameter at its limits")),
    (_Examination.restricted, Message("Plays without any one Action")),
)


def _first_problem(check: Callable[[_Examination], None], trials: list[_Examination]) -> Message | None:
    for trial in trials:
        try:
            check(trial)
        except InputError as error:
            return Message("{problem} {where}", problem=error.messages[0], where=trial.where)
    return None


def check_bot(roster: Roster, decks: Sequence[Deck]) -> list[Check]:
    """Tries the first listed bot (for `mixed`, each of its styles) on these decks and on the suite's own."""
    trials = [_Examination(entrant, decks) for entrant in Roster(roster.listed[:1]).entrants]
    return [Check(check.__name__, name, _first_problem(check, trials)) for check, name in _CHECKS]
