"""A fit as plain data: what is stored, and all that its report needs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from experiments.stats.intervals import Estimate
from experiments.stats.result import Result
from experiments.studies.calibrate.checks import MEASURES, RATES, noted_rows, spirits_of
from experiments.studies.calibrate.fit import Fit
from experiments.studies.calibrate.forecasts import tables
from experiments.studies.calibrate.pace import guessed_pace
from experiments.studies.calibrate.stories import BANDS, LONGEST, SHORTEST
from strategies.tables import MISTAKES, STYLES


def described(fit: Fit, played: Sequence[Result]) -> dict[str, Any]:
    """`played` is the fitted table's own games, in each case."""
    predicted = {
        measure: _with_own_games(fit, measure, [result.estimate(measure) for result in played])
        for measure in ("escape", "turns")
    }
    timed = [row for row, game in enumerate(fit.games) if game.minutes]
    if fit.pace:
        pace: Estimate | None = fit.pace.estimate
    else:
        pace = guessed_pace(fit.games, _predicted(fit, "turns", timed)) if timed else None
    by_band = fit.chances(fit.table).reshape(len(fit.games), -1, BANDS).sum(axis=1).cumsum(axis=1)
    first, last = ((by_band < share).sum(axis=1) for share in (0.1, 0.9))
    return {
        "predicted": {measure: estimate.as_data() for measure, estimate in predicted.items()},
        "shares": {style: fit.range_of(tables()[:, n]).as_data() for n, style in enumerate(STYLES)},
        MISTAKES: fit.range_of(tables()[:, -1]).as_data(),
        "minutes_per_turn": pace and pace.as_data(),
        "timed_games": fit.pace.games if fit.pace else 0,
        "default_table": {
            measure: fit.prediction(fit.by_table(RATES.get(measure)), measure in RATES, 0).as_data()
            for measure in predicted
        }
        | {"kept": bool(0 in fit.kept)},
        "measures": [
            {
                "measure": measure,
                "spirit": spirit,
                "rows": rows,
                "predicted": _predicted(fit, measure, rows).as_data(),
            }
            for spirit in spirits_of(fit)
            for measure in MEASURES
            if (rows := noted_rows(fit, measure, spirit))
        ],
        "usual_turns": np.column_stack([SHORTEST[first], np.minimum(LONGEST[last], fit.max_turns)]).tolist(),
    }


def _with_own_games(fit: Fit, measure: str, by_case: Sequence[Estimate]) -> Estimate:
    """The value is that of the fitted table's own games, so that playing its settings gives it again."""
    shares = fit.cases.mean(axis=0)
    tables_range = fit.prediction(fit.by_table(RATES.get(measure)), measure in RATES)
    value = float(shares @ [estimate.value for estimate in by_case])
    margin = float(np.linalg.norm(shares * [estimate.half_width for estimate in by_case]))
    low, high = max(min(tables_range.low, value - margin), 0), max(tables_range.high, value + margin)
    return Estimate(value, low, high if measure == "turns" else min(high, 1))


def _predicted(fit: Fit, measure: str, rows: Sequence[int]) -> Estimate:
    """A rate is over the games that finish, as the log's is."""
    if measure == "turns":
        return fit.prediction(fit.by_table(None, rows), False)
    finishes = RATES["escape"] + RATES["last_survivor"] + RATES["wipe"] + RATES["card_win"]
    return fit.prediction(
        fit.by_table(RATES[measure] * finishes, rows) / np.maximum(fit.by_table(finishes, rows), 1e-9), True
    )
