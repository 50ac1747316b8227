"""Standard output and error that cope with a narrow encoding, a closed pipe and a full disk."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from typing import Any

_PLAIN = {
    **dict.fromkeys("−–—‑─━", "-"),
    **dict.fromkeys("“”«»", '"'),
    **dict(zip("▁▂▃▄▅▆▇█", "_.:-=+*#", strict=True)),
    **{"’": "'", "≥": ">=", "≤": "<=", "→": "->", "×": "x", "±": "+/-", "≈": "~", "œ": "oe", "Œ": "OE"},
}


class OutputError(Exception):
    """Standard output cannot be written. It is no OSError, so that no library takes it for its own."""

    def __init__(self, error: OSError) -> None:
        self.error = error
        # As after `| head`. Windows reports it as EINVAL.
        self.reader_left = isinstance(error, ConnectionError) or error.errno == errno.EINVAL


class _Stream(io.TextIOWrapper):
    """After a failure, what is left goes nowhere. Only a loss of results stops the command."""

    holds_results = False

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        if self.holds_results:
            raise OutputError(error) from None


def _nearest_plain(error: Any) -> tuple[str, int]:
    """For a letter that the encoding lacks. A redirected output is in Windows-1252 on Windows."""
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or bare or ("" if unicodedata.combining(letter) else "?"), error.start + 1


def guard_streams() -> None:
    codecs.register_error("nearest_plain", _nearest_plain)
    for name in ("stdout", "stderr"):
        usual = getattr(sys, name) or io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8")  # None if closed
        stream = _Stream(usual.buffer, usual.encoding, "nearest_plain", line_buffering=True)
        stream.holds_results = name == "stdout"
        setattr(sys, f"__{name}__", usual)  # or collecting it would close the buffer that both use
        setattr(sys, name, stream)
