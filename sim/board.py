"""The 3 × 3 square. Lieux are numbered 0 to 8 in reading order."""

import numpy as np

from sim.limits import BOARD

WHOLE_BOARD = (1 << BOARD) - 1
MAX_RANGE = 2
MAX_STEPS = 4

_rows, _columns = np.divmod(np.arange(BOARD), 3)
_down, _across = abs(_rows[:, None] - _rows), abs(_columns[:, None] - _columns)
_bits = 1 << np.arange(BOARD)

# STEPS[a, b]: steps from a to b. WALK[n, a]: the Lieux at most n steps from a, itself included.
STEPS = (_down + _across).astype(np.int8)
WALK = np.array([(n >= STEPS) @ _bits for n in range(MAX_STEPS + 1)], np.int16)
# SIGHT[r, a]: the Lieux within range r of a, diagonals included.
SIGHT = np.array([(np.maximum(_down, _across) <= r) @ _bits for r in range(MAX_RANGE + 1)], np.int16)
