"""Every measure of the games: its name, its unit, which way is worse, and how one game counts in it.

To be declared here is enough to be stored, aimed at, compared, swept, tuned and shown.
"""

from functools import lru_cache
from typing import Any

from sim.batch import Batch
from sim.counting import MEASURES, Counters, Measure, Per, Unit, Worse, add, measure, tick
from sim.jit.bits import count, has, members
from sim.jit.compiler import compiled, inlined
from sim.limits import GROUPS, SEATS
from sim.problems import Message
from sim.state.codes import NOBODY, Outcome
from sim.state.game import GameResult

SHARE, TURNS, TIMES = Unit.SHARE, Unit.TURNS, Unit.TIMES
LOWER, HIGHER, UNFAIR = Worse.LOWER, Worse.HIGHER, Worse.UNFAIR
_CORNERS, _EDGES, _CENTRE = 0b101_000_101, 0b010_101_010, 0b000_010_000


@inlined
def _add_wins(game: GameResult, counters: Counters, row: int, seats: int) -> None:
    """Wins over these seats."""
    add(counters, row, (game.winner != NOBODY) & has(seats, game.winner & SEATS - 1), count(seats))


@inlined
def _starting_on(game: GameResult, players: int, places: int) -> int:
    seats = 0
    for seat in range(players):
        seats |= has(places, game.start[seat]) << seat
    return seats


@inlined
def _add_holders(game: GameResult, counters: Counters, row: int, of_places: bool) -> None:
    """Wins over the seats that had each Personnage, or began on each Lieu. Several may have copies of one."""
    cards = game.start_place if of_places else game.character
    winning = cards[game.winner] if game.winner != NOBODY else NOBODY
    for seat in range(counters.players):
        if cards[seat] != NOBODY:
            counters.held[cards[seat]] += 1
    for seat in range(counters.players):
        card = cards[seat]
        if card != NOBODY and counters.held[card]:
            add(counters, row + card, card == winning, counters.held[card])
            counters.held[card] = 0


# How games end


@measure("turns", Message("Turns"), TURNS)
def turns(game: GameResult, counters: Counters, row: int) -> None:
    add(counters, row, game.turns, 1)


@measure("escape", Message("Escape"), SHARE, LOWER)
def escape(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.outcome == Outcome.ESCAPE)


@measure("last_survivor", Message("Last survivor"), SHARE)
def last_survivor(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.outcome == Outcome.LAST_SURVIVOR)


@measure("wipe", Message("All die"), SHARE, HIGHER)
def wipe(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.outcome == Outcome.WIPE)


@measure("timeout", Message("Out of turns"), SHARE, HIGHER)
def timeout(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.outcome == Outcome.TIMEOUT)


@measure("card_win", Message("Won by a card"), SHARE)
def card_win(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.outcome == Outcome.CARD_WIN)


@measure("no_winner", Message("No winner"), SHARE, HIGHER)
def no_winner(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.winner == NOBODY)


@measure("spirit_killed", Message("Esprit killed"), SHARE, LOWER)
def spirit_killed(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.killed_on > 0)


# The hunt and the chase


@measure("found_on", Message("Turn on which the Esprit is found"), TURNS)
def found_on(game: GameResult, counters: Counters, row: int) -> None:
    if game.found_on > 0:
        add(counters, row, game.found_on, 1)


@measure("found_at_once", Message("The Esprit is found on turn 1"), SHARE, HIGHER)
def found_at_once(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.found_on == 1)


@measure("sits_out", Message("Turns that the first victim sits out"), TURNS, HIGHER)
def sits_out(game: GameResult, counters: Counters, row: int) -> None:
    if game.first_death_on > 0:
        add(counters, row, max(game.turns - game.first_death_on, 0), 1)


@measure("prime_changes", Message("Times that the Prime changes hands"), TIMES)
def prime_changes(game: GameResult, counters: Counters, row: int) -> None:
    if game.first_holder != NOBODY:
        add(counters, row, game.prime_changes, 1)


@measure("prime_moved", Message("The Prime changes hands at all"), SHARE, LOWER)
def prime_moved(game: GameResult, counters: Counters, row: int) -> None:
    if game.first_holder != NOBODY:
        tick(counters, row, game.prime_changes > 0)


@measure("first_holder_wins", Message("The Prime's first holder wins"), SHARE)
def first_holder_wins(game: GameResult, counters: Counters, row: int) -> None:
    if game.first_holder != NOBODY:
        tick(counters, row, game.first_holder == game.winner)


@measure("leader_wins", Message("The leader at mid-hunt wins"), SHARE, HIGHER)
def leader_wins(game: GameResult, counters: Counters, row: int) -> None:
    if game.leader != NOBODY:
        tick(counters, row, game.leader == game.winner)


@measure("final_blow_denied", Message("The final blow does not earn the Prime"), SHARE)
def final_blow_denied(game: GameResult, counters: Counters, row: int) -> None:
    if game.final_blow != NOBODY:
        tick(counters, row, game.final_blow != game.first_holder)


@measure("final_blow_loses", Message("The final blow's player ends without the Prime"), SHARE, HIGHER)
def final_blow_loses(game: GameResult, counters: Counters, row: int) -> None:
    if game.final_blow != NOBODY:
        tick(counters, row, game.final_blow != game.last_holder)


# The shape of a game

OF_CHANCES = ("comeback", "lead_changes", "decided_at", "hopeless")  # only in games that are followed


@measure("choices", Message("Turns with a real choice"), SHARE, LOWER)
def choices(game: GameResult, counters: Counters, row: int) -> None:
    if game.hands:
        add(counters, row, game.real_choices, game.hands)


@measure("comeback", Message("The winner comes from far behind"), SHARE, LOWER)
def comeback(game: GameResult, counters: Counters, row: int) -> None:
    if game.lived and game.winner != NOBODY:
        tick(counters, row, game.comeback)


@measure("lead_changes", Message("Times that the favourite changes"), TIMES)
def lead_changes(game: GameResult, counters: Counters, row: int) -> None:
    if game.lived:
        add(counters, row, game.lead_changes, 1)


@measure("decided_at", Message("Share of the game played when it is decided"), SHARE, LOWER)
def decided_at(game: GameResult, counters: Counters, row: int) -> None:
    """In hundredths, so that every game weighs the same."""
    if game.lived and game.winner != NOBODY:
        add(counters, row, (100 * game.decided_on + game.turns // 2) // game.turns, 100)


@measure("hopeless", Message("Turns spent alive with no hope"), SHARE, HIGHER)
def hopeless(game: GameResult, counters: Counters, row: int) -> None:
    if game.lived:
        add(counters, row, game.hopeless, game.lived)


# Who wins


@measure("fair_share", Message("Fair share"), SHARE, shown=False)
def fair_share(game: GameResult, counters: Counters, row: int) -> None:
    add(counters, row, game.winner != NOBODY, counters.players)


@measure("seat_", Message("Wins of {subject}"), SHARE, UNFAIR, Per.SEAT)
def seat_wins(game: GameResult, counters: Counters, row: int) -> None:
    for seat in range(counters.players):
        tick(counters, row + seat, game.winner == seat)


@measure("bot_", Message("Wins of {subject}"), SHARE, None, Per.BOT)
def bot_wins(game: GameResult, counters: Counters, row: int) -> None:
    held, winning = 0, game.bot[game.winner] if game.winner != NOBODY else NOBODY
    for seat in range(counters.players):
        held += 1 << 4 * game.bot[seat]  # four bits for each bot
    for bot in range(counters.bots):
        add(counters, row + bot, bot == winning, held >> 4 * bot & 15)


@measure("pact", Message("A player in the pact"), SHARE, UNFAIR)
def pact(game: GameResult, counters: Counters, row: int) -> None:
    if game.pact:
        _add_wins(game, counters, row, game.pact)


@measure("start_corner", Message("Start in a corner"), SHARE, UNFAIR)
def start_corner(game: GameResult, counters: Counters, row: int) -> None:
    _add_wins(game, counters, row, _starting_on(game, counters.players, _CORNERS))


@measure("start_edge", Message("Start on an edge"), SHARE, UNFAIR)
def start_edge(game: GameResult, counters: Counters, row: int) -> None:
    _add_wins(game, counters, row, _starting_on(game, counters.players, _EDGES))


@measure("start_centre", Message("Start in the centre"), SHARE, UNFAIR)
def start_centre(game: GameResult, counters: Counters, row: int) -> None:
    _add_wins(game, counters, row, _starting_on(game, counters.players, _CENTRE))


@measure("start_station", Message("Start on a Gare"), SHARE, UNFAIR)
def start_station(game: GameResult, counters: Counters, row: int) -> None:
    _add_wins(game, counters, row, game.start_stations)


@measure("character_", Message("Wins of {subject}"), SHARE, UNFAIR, Per.CHARACTER)
def character_wins(game: GameResult, counters: Counters, row: int) -> None:
    _add_holders(game, counters, row, False)


@measure("place_", Message("Wins from a start on {subject}"), SHARE, UNFAIR, Per.PLACE, shown=False)
def place_wins(game: GameResult, counters: Counters, row: int) -> None:
    _add_holders(game, counters, row, True)


# These are not counted, but read from the wins of all the Personnages: see experiments/stats/fairness.py.
EXTREMES = {
    name: Measure(name, title, Unit.FAIR_SHARES, worse, Per.GAME, True, True, None)
    for name, title, worse in (
        ("strongest", Message("Strongest Personnage, in fair shares"), HIGHER),
        ("weakest", Message("Weakest Personnage, in fair shares"), LOWER),
    )
}


# How the cards are used


@measure("picked_", Message("“{subject}” is picked, when drawn"), SHARE, None, Per.CHARACTER)
def picked(game: GameResult, counters: Counters, row: int) -> None:
    """Each seat's choice counts as a game of its own."""
    for seat in range(counters.players * counters.chooses):
        if game.declined[seat] != NOBODY:
            tick(counters, row + game.character[seat], True)
            tick(counters, row + game.declined[seat], False)


@measure("played.", Message("“{subject}” played, per game"), TIMES, None, Per.ACTION)
def played(game: GameResult, counters: Counters, row: int) -> None:
    for kind in range(counters.kinds):
        add(counters, row + kind, game.played[kind], 1)


@measure("useful.", Message("“{subject}” does its job"), SHARE, LOWER, Per.ACTION)
def useful(game: GameResult, counters: Counters, row: int) -> None:
    for kind in range(counters.kinds):
        add(counters, row + kind, min(game.useful[kind], game.played[kind]), game.played[kind])


@measure("unplayed.", Message("“{subject}” never leaves the hand"), SHARE, HIGHER, Per.ACTION)
def unplayed(game: GameResult, counters: Counters, row: int) -> None:
    for kind in range(counters.kinds):
        add(counters, row + kind, game.unplayed[kind], game.played[kind] + game.unplayed[kind])


@measure(
    "acts.", Message("Games in which “{subject}” acts"), SHARE, LOWER, Per.CARD, shown=False, by_group=False
)
def acts(game: GameResult, counters: Counters, row: int) -> None:
    for word in range((counters.cards + 63) // 64):
        for bit in members(game.seen[word]):
            tick(counters, row + 64 * word + bit, has(game.fired[word], bit))


# The simulator's own


@measure("decisions", Message("Decisions in a game"), TIMES, shown=False)
def decisions(game: GameResult, counters: Counters, row: int) -> None:
    add(counters, row, game.decisions, 1)


@measure("cut", Message("Games cut short"), SHARE, HIGHER, shown=False)
def cut(game: GameResult, counters: Counters, row: int) -> None:
    tick(counters, row, game.cut)


@lru_cache(maxsize=8192)
def declared(name: str) -> tuple[Measure, str]:
    """The measure of this name, and its subject. KeyError if there is none."""
    for found in (*MEASURES.values(), *EXTREMES.values()):
        if (
            name == found.name
            if found.per is Per.GAME
            else name.startswith(found.name) and name != found.name
        ):
            return found, name.removeprefix(found.name)
    raise KeyError(name)


def _all_in_turn() -> Any:
    """Compiled code cannot go through a list of functions, so their calls are written out."""
    scope: dict[str, Any] = {f"count_{n}": found.count for n, found in enumerate(MEASURES.values())}
    calls = (f"count_{n}(game, counters, row + counters.first_rows[{n}])" for n in range(len(MEASURES)))
    exec(
        "\n ".join(["def count_game(game, counters, row):", *calls]), scope := scope | {"__name__": __name__}
    )
    scope["count_game"].__annotations__ = turns.function.__annotations__
    return inlined(scope["count_game"])


_count_game = _all_in_turn()


@compiled
def count_games(counters: Counters, batch: Batch, first: int, games: int) -> int:
    """Counts the batch's results, which are those of the games from `first` on. Batches come in order."""
    for index in range(games):
        game, slot = batch.results[index], counters.slots[batch.results[index].spirit]
        counters.number, counters.group = first + index, (first + index) % GROUPS
        counters.lengths[slot, game.turns] += 1
        if game.cut:
            counters.cuts[slot, game.cut_by, game.cut_at] += 1
        _count_game(game, counters, slot * counters.rows)
    return games
