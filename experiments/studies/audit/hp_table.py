"""Which Esprit PV give the intended length."""

import numpy as np

from experiments.studies.audit.evidence import FIRST, CaseResults
from experiments.studies.audit.versions import BASE, WIDE

_MARGIN = 0.2  # of the intended range: a new value aims this far inside it


def today_version(case: CaseResults) -> str:
    return WIDE if case.stage == FIRST else BASE


def by_hp(case: CaseResults) -> dict[int, str]:
    """The versions that were played, fewest PV first."""
    versions = (today_version(case), *case.versions("spirit_hp="))
    return dict(sorted({case[version].scenario.variant.spirit_hp: version for version in versions}.items()))


def suggested_hp(case: CaseResults) -> int:
    """Today's value if it will do; else the nearest that would, between those played; else the best miss."""
    intent, printed = case.evidence.intent, case[today_version(case)].scenario.variant.spirit_hp
    played = {hp: case[version].estimate("turns").value for hp, version in by_hp(case).items()}
    if not intent.gap(played[printed]):
        return printed
    values = np.arange(min(played), max(played) + 1)
    margin = _MARGIN * (intent.longest - intent.shortest)
    turns = np.interp(values, list(played), list(played.values()))
    gaps = np.maximum(np.maximum(intent.shortest + margin - turns, turns - intent.longest + margin), 0)
    # Misses within half a turn are as good as each other, so that noise alone changes no value.
    good = values[gaps <= (gaps.min() and gaps.min() + 0.5)]
    return int(good[np.abs(good - printed).argmin()])
