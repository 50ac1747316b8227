"""How large a deck file may be. The limits of the deck itself are in sim.limits."""

from experiments.files import MEGABYTE

MAX_WORKBOOK_BYTES = 50 * MEGABYTE  # pictures included
MAX_TEXT_BYTES = 20 * MEGABYTE  # a CSV file, or a workbook's cells once unpacked
MAX_SHEETS = 50  # sheets and files, in all
MAX_ROWS = 10_000  # of a sheet
MAX_COLUMNS = 200
MAX_CELLS = 1_000_000  # in the rectangles around the filled cells of all the sheets
MAX_CELL_LENGTH = 5_000
MAX_NAME_LENGTH = 100
MAX_TITLE_ROWS = 50  # filled rows above the header
MAX_ERRORS = 100
