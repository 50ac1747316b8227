"""Turns the bytes of a user's file into text."""

import io

from sim.problems import InputError, Message, at

# Unicode, then what French Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS), then Latin-9.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp850 iso8859-15"


def as_text(content: bytes, place: object) -> str:
    """With \\n for every end of line."""
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS.split())
    if not found["encoding"]:
        raise InputError(at(place, Message("this is neither text nor a workbook that can be read.")))
    return io.TextIOWrapper(io.BytesIO(content), found["encoding"], "replace").read()
