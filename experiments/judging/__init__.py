"""From results to a verdict: the goal, where a version stands, whether another is better, and what to do.

It plays nothing and words nothing. docs/method.md gives the reasoning.
"""

from experiments.judging.cases import Case, case_of
from experiments.judging.comparison import Comparison, Judgement, Shift
from experiments.judging.goal import Goal, Status, Target
from experiments.judging.verdict import Advice, Offer, Opinions, Verdict
from experiments.judging.version import Version

__all__ = [
    "Advice",
    "Case",
    "Comparison",
    "Goal",
    "Judgement",
    "Offer",
    "Opinions",
    "Shift",
    "Status",
    "Target",
    "Verdict",
    "Version",
    "case_of",
]
