"""What the report of each command says."""

import importlib

from experiments.reports.model import Page
from experiments.running.run import Run


def page_of(run: Run) -> Page:
    """Each command has its page in the module of its name."""
    return importlib.import_module(f"{__name__}.{run.kind}").page(run)
