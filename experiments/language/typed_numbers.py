"""Signs, ranges and times, as they are typed. Each function gives back unchanged what it does not know."""

import re

NUMBER = r"[+-]?[0-9]{1,19}(?:[.,][0-9]{1,9})?"
_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"＋": "+"})
_END = rf"({NUMBER}(?: ?%)?)"
_SPAN = re.compile(
    rf"(?:(?:de|from|entre|between) )?{_END}(?: ?(?:\.\.\.?|…|-|à) ?| (?:a|au|et|to|and) ){_END}"
    rf"(?:(?: ?: ?| (?:par pas de|par|pas|by|step) )({NUMBER}))?",
    re.IGNORECASE,
)
_HOURS = re.compile(
    r"(?:([0-9.,]{1,9})(?:h|hr|heures?|hours?))?(?:([0-9]{1,6})(?:m|mn|min|minutes?)?)?", re.IGNORECASE
)
_COMPARISONS = {
    ">=": r"≥|⩾|=>|\b(?:au moins|at least|minimum|min)\b",
    "<=": r"≤|⩽|=<|\b(?:au plus|at most|maximum|max)\b",
    ">": r"\bplus de\b",
    "<": r"\bmoins de\b",
}


def plain_signs(text: str) -> str:
    """With an ordinary plus or minus, joined to its number."""
    return re.sub(r"^([+-]) (?=[0-9])", r"\1", " ".join(text.translate(_SIGNS).split()))


def plain_range(text: str) -> str:
    """`3-8`, `3 à 8` and `de 3 à 8` as `3..8`; `9 à 21 par 4` as `9..21:4`."""
    if not (span := _SPAN.fullmatch(plain_signs(text))):
        return text
    return (f"{span[1]}..{span[2]}" + (f":{span[3]}" if span[3] else "")).replace(",", ".")


def plain_target(text: str) -> str:
    """`fuite au moins 60 %` as `fuite>=60%`, and `tours entre 10 et 15` as `tours=10..15`."""
    text = re.sub(r" ?pour ?cent\b", "%", plain_signs(text[:200]))
    for sign, spellings in _COMPARISONS.items():
        text = re.sub(spellings, sign, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<=[0-9]) ?(?:tours|turns)$", "", text)
    named = re.fullmatch(r"([^<>=:0-9]+?)(?: ?[=:] ?| )((?:(?:de|entre|between|from) )?[0-9].*)", text)
    if between := re.fullmatch(rf"{_END} ?<=? ?([^<>=]+?) ?<=? ?{_END}", text):
        text = f"{between[2]}={between[1]}..{between[3]}"
    elif named and ".." in (span := plain_range(named[2])):
        text = f"{named[1]}={named[2] if '..' in named[2] else span}"
    return re.sub(r"(?<=[^\W\d]) (?=[^\W\d])", "_", text).replace(" ", "")


def plain_hours(given: object) -> object:
    """`1h30`, `2 heures` or `45 min`, as a number of hours."""
    text = "".join(str(given).split())
    if text.isdigit() or not text or not (time := _HOURS.fullmatch(text)):
        return given
    try:
        return float((time[1] or "0").replace(",", ".")) + int(time[2] or 0) / 60
    except ValueError:
        return given
