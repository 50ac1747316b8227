"""Which Esprit PV give the intended length."""

import numpy as np

from experiments.stats.result import Result
from experiments.studies.audit.evidence import FIRST, CaseResults
from experiments.studies.audit.versions import BASE, WIDE

_MARGIN = 0.2  # of the intended range: a new value aims this far inside it


def today_version(case: CaseResults) -> str:
    return WIDE if case.stage == FIRST else BASE


def by_hp(case: CaseResults) -> dict[int, Result]:
    results = (case[today_version(case)], *(case[version] for version in case.versions("spirit_hp=")))
    return dict(
        sorted(((result.scenario.variant.spirit_hp, result) for result in results), key=lambda pair: pair[0])
    )


def suggested_hp(case: CaseResults) -> int:
    """Today's value if it will do; else the nearest that would, between those played; else the best miss."""
    intent, printed = case.evidence.intent, case[today_version(case)].scenario.variant.spirit_hp
    played = {hp: result.estimate("turns").value for hp, result in by_hp(case).items()}
    if not intent.gap(played[printed]):
        return printed
    values = np.arange(min(played), max(played) + 1)
    margin = _MARGIN * (intent.longest - intent.shortest)
    turns = np.interp(values, list(played), list(played.values()))
    gaps = np.maximum(np.maximum(intent.shortest + margin - turns, turns - intent.longest + margin), 0)
    # Misses within half a turn are as good as each other, so that noise alone changes no value.
    good = values[gaps <= (gaps.min() and gaps.min() + 0.5)]
    return int(good[np.abs(good - printed).argmin()])
