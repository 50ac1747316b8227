"""Plays decks of random cards, at and near each limit, with every bot. Deck n depends on n alone.

`python -m tests.fuzz FIRST COUNT` plays many, with bounds checks, and stops at the first that fails or hangs.
"""

import faulthandler
import os
import sys
import time
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from unittest.mock import patch

os.environ["BALLOON_CHECK_BOUNDS"] = "1"

import numpy as np

from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck
from experiments.play.replay import replay
from experiments.scenario import DeckFile, Scenario
from sim import limits
from sim.cards.model import HORDE_ID, Deck
from sim.cards.vocabulary import Action, CardType
from sim.jit.vectors import WIDTH
from sim.keys import STARTING_HAND
from sim.settings import SETTINGS
from strategies.catalogue import built_in_names
from strategies.learning.bot_file import Origin, bot_text
from strategies.learning.features import ROWS
from strategies.match import Seated
from strategies.roster import Entrant, Roster
from tests.sim.games import check_cards
from tests.sim.random_variants import Typist

GAMES = 6
_DECKS_A_BATCH, _CARDS_A_BATCH = 20, 12  # typing a card costs more than playing a deck, so decks share them
_TYPES = [CardType.EFFECT] * 3 + [CardType.CHARACTER] * 2 + list(CardType)
_MOST_COPIES = {
    CardType.EFFECT: limits.MAX_EFFECTS,
    CardType.CHARACTER: limits.MAX_CHARACTERS,
    CardType.PLACE: limits.MAX_PLACES,
    CardType.ACTION: 30,
}
_HOUSE_RULES = builtin_deck().house_rules
_LEVERS = {
    "spirit_hp": [1, 3, 8, 8, 999],
    "player_hp": [4, 4, 4, 1, 2, 99],
    "stations": [None, None, 1, 20],
    "max_turns": [12, 12, 12, 1, 40],
    "rules.hand_limit": [0, 0, 0, 1, 5, 999],
    "pact": [0, 0, 0, 2],
}


@cache
def _learnt():
    weights = np.random.default_rng(0).normal(0, 0.3, (ROWS, WIDTH))
    return Entrant("learnt", "learnt", "learnt.bot", bot_text(Origin("", {}, "", "", 0, 0), weights))


@lru_cache(maxsize=_CARDS_A_BATCH)
def _typed(batch, number):
    dice = Random(f"{batch} {number}")
    card_type, most = dice.choice(_TYPES), dice.choice([3, 3, limits.MAX_VALUE])
    rows = dice.choice([1, 1, 1, 2, 2, 3, 5, limits.MAX_CLAUSES_PER_CARD])
    return Typist(card_type, most, dice).card(f"Carte {number}", rows)


def _cards(dice, batch):
    """A few cards, each in so many copies that it is met, and one of them up to the limit of its type."""
    usual = [card for card in builtin_deck().cards if card.type in (CardType.PLACE, CardType.RULE)]
    cards = [_typed(batch, n) for n in dice.sample(range(_CARDS_A_BATCH), dice.choice([1, 1, 2, 3, 5]))]
    cards = [replace(c, copies=min(dice.choice([1, 8]), _MOST_COPIES.get(c.type, 1))) for c in cards]
    cards += [replace(card, anathemas=()) for card in dice.sample(gallery(), dice.choice([0, 0, 2]))]
    if dice.random() < 0.15 and (first := cards[0]).type in _MOST_COPIES:
        others = sum(card.copies for card in [*usual, *cards[1:]] if card.type is first.type)
        cards[0] = replace(first, copies=_MOST_COPIES[first.type] - others - dice.randint(0, 1))
    if dice.random() < 0.1 and (own := [c for c in cards if c.type is CardType.ACTION]):
        room = limits.KINDS - len(Action) - len(own)
        cards += [replace(own[0], name=f"Geste {number}", copies=1) for number in range(room)]
    if not any(card.type is CardType.SPIRIT for card in cards):
        cards.append(dice.choice(builtin_deck().of_type(CardType.SPIRIT)))
    return [*cards, *(card for card in usual if card.id != HORDE_ID or HORDE_ID not in [c.id for c in cards])]


def scenario_of(number):
    dice = Random(number)
    players, cards = dice.randint(limits.MIN_PLAYERS, limits.SEATS), _cards(dice, number // _DECKS_A_BATCH)
    own = [c.copies for c in Deck((), tuple(cards)).of_type(CardType.ACTION) if not c.is_printed_action]
    actions = [players * (a in STARTING_HAND) + dice.choice([0, 0, 1, 5, 5]) for a in Action]
    if dice.random() < 0.05:
        actions[dice.randrange(len(Action))] += limits.MAX_ACTIONS - sum(actions) - sum(own)
    readings = {key: s.values for key, s in SETTINGS.items() if key.startswith("rules.") and s.choices}
    settings = {key: dice.choice(values) for key, values in readings.items() if dice.random() < 0.2}
    settings |= {key: dice.choice(values) for key, values in _LEVERS.items()}
    settings |= {"players": players, "bot.search.rollouts": 4, "bot.search.horizon": 3}
    settings |= {f"house.{dice.choice(_HOUSE_RULES).id}": dice.random() < 0.1}
    bots = [*(Entrant(name, name) for name in built_in_names()), _learnt()]
    file = DeckFile(Deck((*actions, *own), tuple(cards), house_rules=_HOUSE_RULES), {}, "")
    return Scenario(file, Roster(tuple(dice.sample(bots, len(bots)))), settings, number)


@patch("strategies.match._REPUTATION_GAMES", GAMES)
def play_deck(number):
    """The bots move round by one seat a game, so that each of them plays."""
    scenario = scenario_of(number)
    seated = Seated(scenario.match)
    for game in range(GAMES):
        seated.play(game, 1)
        check_cards(seated.batch.game)
    if number % 50 == 0 and not seated.batch.game.result.cut:
        assert replay(scenario, GAMES - 1)[1]["turns"] == seated.batch.game.result.turns


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for number in range(first, first + count):
        faulthandler.dump_traceback_later(600 if number == first else 60, exit=True)
        print(number, end=" ", flush=True)
        start = time.process_time()
        play_deck(number)
        print(f"{time.process_time() - start:.2f} s")
