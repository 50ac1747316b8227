"""Sizes that the compiled core can hold. It has no bounds checks, so all are checked before it runs.

Masks, tables and spacings are derived from these. What cannot follow a limit is required at the end, so that
a limit raised too far fails at import.
"""

MIN_PLAYERS = 3
SEATS = 8
SIDE = 3
BOARD = SIDE * SIDE
ANATHEMAS = 6
KINDS = 24  # of Action, the eight printed ones included

MAX_ACTIONS = 1000
MAX_EFFECTS = 300
MAX_CHARACTERS = 300
MAX_PLACES = 300
MAX_SPIRITS = 12
MAX_HOUSE_RULES = 30
MAX_CARDS = 1024  # different cards of all types, the Actions aside
MAX_CLAUSES_PER_CARD = 14
MAX_CLAUSES = 4096
MAX_CONDITIONS = 4
MAX_TERMS = 60  # words and numbers in one cell
MAX_CODE = 16384  # and in all the different cells of a deck
MAX_PICKS = 4  # players, Lieux and numbers picked in one row
MAX_MARKER_NAMES = 8
MAX_SLOTS = MAX_ACTIONS + MAX_EFFECTS + ANATHEMAS  # any card may be set aside, or lie on something
MAX_AMOUNT = 999  # of a value that is worked out
MAX_VALUE = 99  # of a clause's value, duration and limit
MAX_COMPARED = 1000  # the number in a condition
MAX_TURNS = 1000

# A game that reaches one of these goes on without some of its cards' rows, and is counted as cut.
MAX_WORK = 20_000  # steps that cards take in one turn; past it they no longer set each other off
LESS_WORK = 1000  # the same in the later turns of that game, and in a game that a bot imagines
MAX_TASKS = 2048
MAX_IN_PLAY = 6144

MAX_BOTS = 16  # different bots in one run
MAX_TABLES = 4  # named tables, whose seats each draw a bot
BOT_PARAMETERS = 16
BOT_MEMORY = 32
BOT_NOTES = 22
HISTORY = 16  # turns of played cards that the table remembers

# Game k counts in group k % GROUPS. A prime, so that every group sees every rotation of the bots.
GROUPS = 61

LAST_SEAT = SEATS - 1  # also the mask that wraps a seat's number round the table
ALL_SEATS = (1 << SEATS) - 1
ALL_KINDS = (1 << KINDS) - 1

_INDEXED = (
    MAX_ACTIONS,
    MAX_EFFECTS,
    MAX_CHARACTERS,
    MAX_PLACES,
    MAX_CARDS,
    MAX_CLAUSES,
    MAX_TASKS,
    MAX_IN_PLAY,
)
for _holds, _why in (
    (SEATS == 8, "a set of seats is one byte, and their numbers one vector"),
    (SIDE == 3 and ANATHEMAS < 8, "the board's rings share one word, and a set of Anathèmes has 7 bits"),
    (KINDS <= 24 and MAX_BOTS <= 16, "a set of Actions has 24 bits, and a game's bots take 4 bits each"),
    (HISTORY.bit_count() == 1 and MAX_CARDS % 64 == 0, "turns and cards are indexed by their low bits"),
    (MAX_CLAUSES_PER_CARD <= 15, "a set of a card's rows has 15 bits"),
    (max(MAX_VALUE, MAX_SPIRITS) < 2**7, "small counts have one byte"),
    (
        max(*_INDEXED, 2 * MAX_TURNS, MAX_SLOTS, MAX_CODE) < 2**15,
        "counts and indexes have two bytes",
    ),
):
    if not _holds:
        raise ImportError(f"sim/limits.py has a limit that the core cannot hold: {_why}.")
