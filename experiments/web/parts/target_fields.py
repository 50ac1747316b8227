"""The targets as the page shows them: for each measure, two boxes that may be empty."""

import math

from experiments.language.wording import metric_name, unit_of
from experiments.studies.targets import METRICS, Target, parse_targets
from experiments.web.workshop.versions import Versions
from sim.problems import InputError, Message, at


def targets_of(versions: Versions) -> dict[str, Target]:
    """By measure. The designer may have emptied every box."""
    own = versions.draft.targets
    return {} if own == [] else {target.metric: target for target in parse_targets(own or ())}


def target_fields(versions: Versions) -> dict[str, list[str]]:
    targets, fields = targets_of(versions), {}
    for metric in METRICS:
        low, high = (targets[metric].low, targets[metric].high) if metric in targets else (0, math.inf)
        scale = 100 if unit_of(metric) == "%" else 1
        fields[metric] = [f"{low * scale:g}" if low else "", f"{high * scale:g}" if high < math.inf else ""]
    return fields


def with_target(versions: Versions, metric: str, low: str, high: str) -> list[str]:
    """All the targets, once one measure's boxes hold these."""
    unit, targets = "%" * (unit_of(metric) == "%"), {m: t.text for m, t in targets_of(versions).items()}
    try:
        ends = [float(end) for end in (low, high) if end]
    except ValueError:
        raise InputError(at(metric_name(metric), Message("type a number."))) from None
    if unit and any(end > 100 for end in ends):
        raise InputError(at(metric_name(metric), Message("a rate is at most 100%.")))
    if ends != sorted(ends):
        crossed = Message(
            "“At least” ({low}) is over “At most” ({high}). Until you change one, the target is as it was.",
            low=low,
            high=high,
        )
        raise InputError(at(metric_name(metric), crossed))
    targets.pop(metric, None)
    if ends:
        sign = "=" if low and high else ">=" if low else "<="
        targets[metric] = parse_targets(
            [metric + sign + "..".join(f"{end:f}".rstrip("0").rstrip(".") + unit for end in ends)]
        )[0].text
    return sorted(targets.values())
