"""The ways in which a card prints several numbers, such as `dé = 5-6`, rewritten as plain comparisons."""

import re

_WORD = r"(?!(?:et|ou|non|and|or|not|de|from|entre|between)\b)[^\W\d]\w*\b"
_MEASURE = rf"(?P<measure>{_WORD}(?: {_WORD}){{0,3}}?(?: ?\([^()]*\))?)"
_LOW, _HIGH = r"(?P<low>[0-9]{1,4})", r"(?P<high>[0-9]{1,4})"


def _whole_test(pattern: str) -> re.Pattern[str]:
    """Matches only between the words and signs that separate two conditions."""
    return re.compile(
        rf"(?P<start>^|[(,] ?|\b(?:et|ou|non|and|or|not) ){pattern}(?= ?$| ?[),]| (?:et|ou|and|or)\b)",
        re.IGNORECASE,
    )


_SPANS = (
    _whole_test(rf"{_MEASURE} (?:entre|between) {_LOW} (?:et|and) {_HIGH}"),
    _whole_test(rf"{_MEASURE}(?: ?= ?| de | from | ){_LOW}(?: ?- ?| [àa] | to ){_HIGH}"),
    _whole_test(rf"{_LOW} ?<= ?{_MEASURE} ?<= ?{_HIGH}"),
)
_OR_MORE = _whole_test(rf"{_MEASURE}(?: ?= ?| ){_LOW}(?: ?\+| ou plus| or more)")
_OR_LESS = _whole_test(rf"{_MEASURE}(?: ?= ?| ){_HIGH}(?: ou moins| or less)")
_ONE_OF = _whole_test(rf"{_MEASURE} ?= ?(?P<numbers>[0-9]+(?:, [0-9]+)*(?: (?:ou|or) [0-9]+)+)")


def without_ranges(line: str) -> str:
    for span in _SPANS:
        line = span.sub(_bounded, line)
    line = _OR_MORE.sub(r"\g<start>\g<measure> >= \g<low>", line)
    line = _OR_LESS.sub(r"\g<start>\g<measure> <= \g<high>", line)
    return _ONE_OF.sub(_one_of, line)


def _bounded(found: re.Match[str]) -> str:
    """`6-1` is a subtraction."""
    if int(found["low"]) >= int(found["high"]):
        return found[0]
    return found.expand(r"\g<start>(\g<measure> >= \g<low> et \g<measure> <= \g<high>)")


def _one_of(found: re.Match[str]) -> str:
    tests = (f"{found['measure']} = {n}" for n in re.findall("[0-9]+", found["numbers"]))
    return f"{found['start']}({' ou '.join(tests)})"
