"""What a designer could change, what that costs, and the search for the least that reaches an aim."""

from experiments.studies.edits.cost import Changes, count_edits
from experiments.studies.edits.search import Trial, search
from experiments.studies.edits.sentences import sentences
from experiments.studies.edits.space import Edit, Space

__all__ = ["Changes", "Edit", "Space", "Trial", "count_edits", "search", "sentences"]
