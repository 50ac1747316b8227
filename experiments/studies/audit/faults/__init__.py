"""Every kind of fault that an audit looks for. docs/audit.md lists their thresholds."""

from experiments.studies.audit.faults import cards, game, players, shape, shifts, styles
from experiments.studies.audit.faults.fault import Fault

KINDS: tuple[type[Fault], ...] = tuple(
    kind
    for module in (game, shape, players, styles, cards, shifts)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Fault) and "kind" in vars(kind)
)
