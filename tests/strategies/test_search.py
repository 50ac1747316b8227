"""`search` understands cards by playing them, in worlds that hold every card and no secret."""

import numpy as np
import pytest

from sim.batch import deal
from sim.rules.turn import play_on
from sim.state.codes import Decision
from sim.worlds import imagine
from strategies.conformance import variants_of
from strategies.match import Match, Seated
from strategies.proving_deck import proving_deck
from strategies.roster import parse_roster
from tests.sim.scene import DODGE, EXTRACTION, RITUAL, options_of, python_bot, rule
from tests.strategies.tables import Overheard, results, wins


@pytest.mark.parametrize(
    ("word", "card"), [("Esquive", DODGE), ("Extraction", EXTRACTION), ("Rituel", RITUAL)]
)
def test_it_finds_a_winning_card_that_no_style_knows(word, card):
    scene = Overheard(rule(f"joue({word});tour <= 1;autres;pv;;-9")).listen("search", Decision.PLAY)
    assert scene.turn({0: card}).heard == {card}


def test_thinking_harder_wins_more():
    def won(rollouts):
        table = {"players": 4, "spirit": "tranchemoelle", "bot__search__rollouts": rollouts}
        return wins(results("search,adaptive,adaptive,adaptive", 400, **table))

    assert won(200) > 1.25 * won(0)


@pytest.mark.parametrize("variant", variants_of(proving_deck())[::3])
def test_an_imagined_world_has_the_real_games_cards(variant):
    seated = Seated(Match(variant, parse_roster("random")))
    game, seats = seated.batch.game, range(variant.players)
    world, random, redealt = game.clone(), np.random.default_rng(0), []

    def hands(game):
        return game.seats.data["hand"][: variant.players]

    def choose(me):
        assert imagine(world, game.table, me, len(redealt))
        assert np.array_equal(
            hands(world).sum(0) + world.secrets.pile, hands(game).sum(0) + game.secrets.pile
        )
        assert np.array_equal(hands(world).sum(1), hands(game).sum(1))
        assert np.array_equal(hands(world)[me.seat], me.hand)
        assert (hands(world) >= game.table.known[seats]).all() and (world.secrets.pile >= 0).all()
        redealt.append(not np.array_equal(hands(world), hands(game)))
        return int(random.choice(options_of(me)))

    for number in range(5):
        assert deal(seated.batch, number)
        bot = python_bot(game, choose)
        assert play_on(game, 100)
        bot.check()
    assert any(redealt)
