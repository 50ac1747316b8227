"""The starting game and the changed one on the same deals, against each Esprit at each player count."""

from collections.abc import Sequence

from experiments.judging import Comparison, Goal, Version
from experiments.studies.live import Snapshot
from experiments.web.workshop.versions import Pair


def comparison_of(pairs: Sequence[Pair], snapshot: Snapshot) -> Comparison:
    """The earlier side is empty unless it has every case: an average of other cases would mislead."""
    starts = [snapshot.result(pair.start) for pair in pairs if pair.start]
    changed = Version([snapshot.result(pair.changed) for pair in pairs], Goal(()))
    return Comparison(Version(starts if len(starts) == len(pairs) else [], Goal(())), changed)


def example_of(version: Version, outcome: str) -> dict[str, object] | None:
    """A game that ended so, in the case where most do."""
    case = max(version.results, key=lambda result: result.count(outcome))
    game = case.tally.example(outcome)
    return None if game is None else {"spirit": case.spirits[0].id, "players": case.players, "game": game}
