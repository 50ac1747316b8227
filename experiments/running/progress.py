"""How a run speaks while it works. This one only warns; the command line has one that draws a bar."""

import warnings


class Progress:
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
