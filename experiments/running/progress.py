"""How a study and whoever asked it hear from each other while it is played. This one only warns."""

import warnings


class Cancelled(Exception):
    """The study was cancelled. The games played so far stay stored."""


class Progress:
    cancelled = False

    def cancel(self) -> None:
        """From any thread. The study raises Cancelled as soon as the chunks in hand are played."""
        self.cancelled = True

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled

    def inform(self, text: str) -> None:
        """A line that can be missed without harm."""

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)

    def begin(self, total: float) -> None:
        """A stage of this many units of work starts."""

    def advance(self, units: float) -> None:
        """So many more are done."""

    def end(self) -> None:
        """The stage is over."""
