"""What holds in every game, whatever the settings and the deck."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sim.batch import deal, play_games
from sim.cards.vocabulary import Operation, Permission
from sim.jit.compiler import address_of
from sim.limits import MAX_TURNS, MAX_VALUE
from sim.rules.turn import play_on
from sim.state.codes import NOBODY, Event, Hook, Outcome, Phase
from sim.worlds import imagine
from strategies.bots.random import random
from tests.sim.games import check_cards, check_players, random_batch
from tests.sim.random_variants import variants
from tests.sim.scene import Callback, python_bot

seeds = st.integers(0, 2**63 - 1)
WATCHED_DECISIONS = 250
DEEDS = {
    Event.RESOLVES,
    Event.AIMS,
    Event.DODGES,
    Event.HP,
    Event.POINTS,
    Event.DRAWS,
    Event.DISCARDS,
    Event.RECOVERS,
    Event.STEALS,
    Event.SWAPS,
    Event.TURNS_UP,
    Event.MOVES,
    Event.EFFECT,
    Event.BURNS,
    Event.PRIME,
}


def unwatch(game):
    game.observer = 0
    game.seats.data["player"]["choose"] = address_of(random)
    return game


def play_out(game):
    assert play_on(game, MAX_TURNS)
    assert (game.table.phase, game.illegal.happened) == (Phase.OVER, False)
    return game


def watch(variant, seed, at_decision, at_event=None):
    """Plays one game, calling `at_decision(game, me)` before each of its first decisions."""
    batch = random_batch(variant, seed)
    game = batch.game
    assert deal(batch, 0)

    def choose(me):
        if game.result.decisions >= WATCHED_DECISIONS:
            unwatch(game)
        at_decision(game, me)
        return random(game.table, me)

    bot = python_bot(game, choose)
    observer = Callback(lambda event, seat, *_: at_event(game, event, seat), 4)
    game.observer = observer.address if at_event else 0
    played = play_on(game, MAX_TURNS)
    bot.check()
    observer.check()
    assert played
    return game


@settings(max_examples=100)
@given(variants(), seeds)
def test_cards_are_conserved_there_is_one_prime_at_most_and_the_dead_do_nothing(variant, seed):
    def at_decision(game, me):
        table = game.table
        check_cards(game)
        check_players(game, variant)
        rows = table.rules.clauses
        last_words = table.cause != NOBODY and rows[rows[table.cause].head].trigger == Hook.DEATH
        assert table.alive >> me.seat & 1 or last_words

    def at_event(game, event, seat):
        assert event not in DEEDS or game.table.alive >> seat & 1, Event(event)

    watch(variant, seed, at_decision, at_event)


@settings(max_examples=100)
@given(variants(most=MAX_VALUE, turns=30), seeds)
def test_every_game_ends_as_its_outcome_says(variant, seed):
    batch = random_batch(variant, seed)
    table, result = batch.game.table, batch.game.result
    for number in range(8):
        assert play_games(batch, number, 1) == 1
        check_cards(batch.game)
        check_players(batch.game, variant)
        assert table.phase == Phase.OVER
        assert result.turns <= variant["max_turns"]
        if result.outcome == Outcome.ESCAPE:
            assert result.winner == table.holder != NOBODY
            anywhere = any(c.thing is Permission.ESCAPE for card in variant.deck.cards for c in card.clauses)
            assert anywhere or table.stations >> int(table.position[result.winner]) & 1
        elif result.outcome == Outcome.LAST_SURVIVOR:
            assert table.alive == 1 << result.winner
        elif result.outcome == Outcome.CARD_WIN:
            assert table.alive >> result.winner & 1
            assert any(c.operation is Operation.WIN for card in variant.deck.cards for c in card.clauses)
        elif result.outcome == Outcome.WIPE:
            assert (table.alive, result.winner) == (0, NOBODY)
        else:
            assert (result.turns, result.winner) == (variant["max_turns"], NOBODY)
            assert table.alive.bit_count() > 1


@settings(max_examples=60)
@given(variants(), seeds)
def test_a_game_owes_nothing_to_the_one_played_before_it(variant, seed):
    used, fresh = random_batch(variant, seed), random_batch(variant, seed)
    assert (play_games(used, 0, 6), play_games(fresh, 5, 1)) == (6, 1)
    assert used.results.data[5] == fresh.results.data[0]


def ending(game):
    table = game.table
    parts = (
        game.result.data,
        game.secrets.data,
        game.seats.data["hand"],
        table.hp,
        table.points,
        table.position,
    )
    return b"".join(part.tobytes() for part in parts)


@settings(max_examples=100)
@given(variants(), seeds)
def test_a_copy_taken_at_any_decision_plays_on_to_the_same_end(variant, seed):
    endings = set()
    game = watch(variant, seed, lambda game, _: endings.add(ending(play_out(unwatch(game.clone())))))
    assert endings <= {ending(game)}


@settings(max_examples=40)
@given(variants(), seeds)
def test_an_imagined_game_has_every_card_fits_what_the_seat_sees_and_plays_on(variant, seed):
    world = unwatch(random_batch(variant).game)

    def at_decision(game, me):
        assert imagine(world, game.table, me, game.result.decisions)
        check_cards(world)
        assert world.seats[me.seat].hand.tolist() == me.hand.tolist()
        for seen in ("hand_size", "discards", "pile_size", "played", "known"):
            assert (world.table.data[seen] == game.table.data[seen]).all()
        check_cards(play_out(world))

    watch(variant, seed, at_decision)
