"""Sizes that the compiled core can hold. It has no bounds checks, so all are checked before it runs."""

MIN_PLAYERS = 3
SEATS = 8
BOARD = 9
ANATHEMAS = 6

MAX_ACTIONS = 1000
MAX_EFFECTS = 300
MAX_CHARACTERS = 300
MAX_PLACES = 300
MAX_SPIRITS = 12
MAX_HOUSE_RULES = 30
MAX_CARDS = 1024  # different cards of all types, the Actions aside
MAX_CLAUSES_PER_CARD = 8
MAX_CLAUSES = 4096
MAX_CONDITIONS = 4
MAX_VALUE = 99  # of a clause's value, duration and limit
MAX_COMPARED = 1000  # the number in a condition
MAX_TURNS = 1000

# Clauses that trigger each other are cut at these bounds, and the game is counted as cut.
MAX_DEPTH = 8
MAX_FIRINGS_PER_TURN = 2000
MAX_TASKS = 2048
MAX_IN_PLAY = 6144

MAX_BOTS = 16  # different bots in one run
BOT_PARAMETERS = 16
BOT_MEMORY = 32
HISTORY = 16  # turns of played cards that the table remembers
