"""The 3 × 3 square. Lieux are numbered 0 to 8 in reading order."""

import numpy as np

from sim.limits import BOARD, SIDE

WHOLE_BOARD = (1 << BOARD) - 1
MAX_RANGE = SIDE - 1
MAX_STEPS = 2 * MAX_RANGE

_rows, _columns = np.divmod(np.arange(BOARD), SIDE)
_down, _across = abs(_rows[:, None] - _rows), abs(_columns[:, None] - _columns)
_bits = 1 << np.arange(BOARD)

CENTRE = BOARD // 2
CORNERS = 1 | 1 << SIDE - 1 | 1 << BOARD - SIDE | 1 << BOARD - 1
# STEPS[a, b]: steps from a to b. WALK[n, a]: the Lieux at most n steps from a, itself included.
STEPS = (_down + _across).astype(np.int8)
WALK = np.array([(n >= STEPS) @ _bits for n in range(MAX_STEPS + 1)], np.int16)
# SIGHT[r, a]: the Lieux within range r of a, diagonals included.
SIGHT = np.array([(np.maximum(_down, _across) <= r) @ _bits for r in range(MAX_RANGE + 1)], np.int16)
RANGE = np.maximum(_down, _across).astype(np.int8)
ROW, COLUMN, DIAGONAL = (
    np.array(alike @ _bits, np.int16) for alike in (_down == 0, _across == 0, (_down == 1) & (_across == 1))
)
