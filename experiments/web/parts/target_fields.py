"""The targets as the page shows them: for each measure, two boxes that may be empty."""

import math

from experiments.judging import Goal, Target
from experiments.judging.goal import default_targets
from experiments.scenario import Scenario
from experiments.stats.measures import KEY_MEASURES, measure_name, measures_of, typed_measure, unit_of
from experiments.web.workshop.versions import Versions
from sim.measures import declared
from sim.problems import InputError, Message, Option, at


def every_measure(scenario: Scenario) -> list[str]:
    """Those that may be shown or aimed at."""
    measures = measures_of(scenario)
    variant = scenario.variant
    absent = ("pact",) * (not variant["pact"]) + ("picked_",) * (variant["rules.character"] != "chosen")
    return [m for m in measures if (declared(m)[0].shown or declared(m)[1]) and not m.startswith(absent)]


def targets_of(versions: Versions) -> dict[str, Target]:
    """By measure. The designer may have emptied every box."""
    own = versions.draft.targets
    goal = Goal(()) if own == [] else Goal.parse(own or default_targets([versions.changed]))
    return {target.measure: target for target in goal}


def target_fields(versions: Versions, shown: str) -> dict[str, list[str]]:
    targets, fields = targets_of(versions), {}
    for measure in dict.fromkeys([*KEY_MEASURES, *targets, shown]):
        low, high = (targets[measure].low, targets[measure].high) if measure in targets else (0, math.inf)
        scale = 100 if unit_of(measure) == "%" else 1
        fields[measure] = [f"{low * scale:g}" if low else "", f"{high * scale:g}" if high < math.inf else ""]
    return fields


def with_target(versions: Versions, measure: str, low: str, high: str) -> list[str]:
    """All the targets, once one measure's boxes hold these."""
    measure = typed_measure(Option("targets"), measure)
    unit, targets = "%" * (unit_of(measure) == "%"), {m: t.text for m, t in targets_of(versions).items()}
    try:
        ends = [float(end) for end in (low, high) if end]
    except ValueError:
        raise InputError(at(measure_name(measure), Message("type a number."))) from None
    if unit and any(end > 100 for end in ends):
        raise InputError(at(measure_name(measure), Message("a rate is at most 100%.")))
    if ends != sorted(ends):
        crossed = Message(
            "“At least” ({low}) is over “At most” ({high}). Until you change one, the target is as it was.",
            low=low,
            high=high,
        )
        raise InputError(at(measure_name(measure), crossed))
    targets.pop(measure, None)
    if ends:
        sign = "=" if low and high else ">=" if low else "<="
        numbers = "..".join(f"{end:f}".rstrip("0").rstrip(".") + unit for end in ends)
        [targets[measure]] = Goal.parse([measure + sign + numbers]).texts
    return sorted(targets.values())
