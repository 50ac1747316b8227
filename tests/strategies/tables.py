"""Ways to put a bot to the test: a question in a scene, or a run of whole games."""

import ctypes
import re
from collections import Counter
from pathlib import Path

import numpy as np

from experiments.scenario import Scenario
from sim.batch import BATCH_SIZE
from sim.state.codes import Decision
from strategies.appraisal.equipping import equip
from strategies.catalogue import built_in
from strategies.match import Match, Seated
from strategies.roster import parse_roster
from tests.sim.scene import Scene, deck_of, rule, variant_of

BOTS_MANUAL, MANUAL = (
    (Path(__file__).parents[2] / "docs" / name).read_text("utf-8") for name in ("bots.md", "plug-ins.md")
)
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]

TRUCE = rule(
    "permanent;;tous;interdire;Tir;;partie", "permanent;;tous;interdire;Roulette;;partie", name="Trêve"
)
GAMES = 120

BotFunction = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


def answers(name, scene, me, times=20, **values):
    """How often a built-in bot gives each answer to the question in `me`, over several of its streams."""
    me = me.clone()
    values = {"mistakes": 0} | values
    _sketch = equip(scene.table.rules, scene.variant)
    _workspace = built_in(name).seat(me.player, scene.variant, values)
    found = Counter()
    for state in range(times):
        me.stream.state, me.notes = state, 0
        found[BotFunction(me.player.choose)(scene.table.address, me.address)] += 1
    return found


def ask(name, scene, decision, options, times=20, **values):
    """Puts a made-up question to seat 0."""
    me = scene.game.seats[0]
    me.decision, me.options = decision, sum(1 << option for option in set(options))
    scene.table.turn = max(scene.table.turn, 1)
    return answers(name, scene, me, times, **values)


def plays(name, scene, *hand, **values):
    return set(ask(name, scene.holding(0, *hand), Decision.PLAY, hand, **values))


def moves(name, scene, **values):
    row, column = divmod(scene.at[0], 3)
    near = [place for place in range(9) if abs(place // 3 - row) + abs(place % 3 - column) <= 1]
    return set(ask(name, scene, Decision.MOVE, near, **values))


class Overheard(Scene):
    """A scripted scene that notes what a bot would answer to the core's own questions of one kind."""

    def listen(self, name, decision, meaning=lambda scene, answer: answer):
        self._listener, self.heard = (name, decision, meaning), set()
        return self

    def _answer(self, me, script):
        name, decision, meaning = self._listener
        if me.decision == decision:
            self.heard |= {meaning(self, answer) for answer in answers(name, self, me)}
        return super()._answer(me, script)


def match_of(bots, seed=0, **settings):
    """In a key, `__` stands for a dot."""
    return Scenario.build(None, bots, {k.replace("__", "."): v for k, v in settings.items()}, seed).match


def results(bots, games=BATCH_SIZE, **settings):
    return results_of(match_of(bots, **settings), games)


def results_of(match, games):
    seated, parts = Seated(match), []
    for first in range(0, games, BATCH_SIZE):
        size = min(BATCH_SIZE, games - first)
        seated.play(first, size)
        parts.append(seated.batch.results.data[:size].copy())
    return np.concatenate(parts)


def games_with(cards, bots="mixed", games=GAMES, bot_settings=None, **settings):
    text = "".join(cards)
    usual = {
        "players": 4,
        "spirit": "calme",
        "max_turns": 7,
        "effects": "all" if ";Effet;" in text else "none",
        "characters": "all" if ";Personnage;" in text else "none",
    }
    variant = variant_of(deck_of(*cards), usual | settings)
    return results_of(Match(variant, parse_roster(bots), 0, bot_settings or {}), games)


def wins(games, bot=0):
    return int(((games["winner"] >= 0) & (games["bot"][np.arange(len(games)), games["winner"]] == bot)).sum())


def wins_of_character(games):
    return ((games["winner"] >= 0) & (games["character"][np.arange(len(games)), games["winner"]] >= 0)).mean()


def deaths(games):
    return (games["first_death_on"] > 0).mean()
