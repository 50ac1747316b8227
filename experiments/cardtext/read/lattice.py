"""All that each place in a sentence may hold: a word, a synonym, a number, a name, or a word left unsaid."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from experiments.cardtext.grammar.meanings import Meaning
from experiments.cardtext.grammar.parse import Lattice
from experiments.cardtext.grammar.rules import Grammar
from experiments.cardtext.read.words import (
    FRENCH,
    Token,
    entries,
    keys_of,
    lexicon,
    pattern_keys,
    tokens_of,
    verbs_of,
)

GIVEN = (
    "Int",
    "Rank",
    "Form",
    "ActionName",
    "PlaceName",
    "MarkerName",
    "OwnName",
    "Skipped",
    "Participle",
    "NoMore",
)
Phrases = dict[
    str, list[tuple[tuple[str, ...], str, Meaning]]
]  # by first key: all keys, what it is, its value
_Edges = list[dict[str, list[tuple[int, Meaning]]]]
_SKIPPED, _AFTER_VERB = "skipped", "skipped_after_verb"
_BEFORE_VERB = {"ne", "se", "le", "les", "lui", "leur", "en", "y", "vous"}
_DENIALS = ("pas", "jamais", "rien", "aucun", "persone", "ni", "que")
_UNITS = ("pv", "carte", "point", "degat", "marqueur")
_KINDS = ("tir", "exorcisme", "esquive", "bandage", "extraction", "rituel")
_GAPPED = ("perdre", "regagner", "piocher", "defauser", "subir", "recuperer", "donner")


@cache
def french() -> Grammar:
    text = "\n".join(path.read_text("utf-8") for path in sorted(FRENCH.glob("*.grammar")))
    return Grammar(text, pattern_keys, GIVEN)


def _indexed(phrases: Iterable[tuple[str, str, Meaning]]) -> Phrases:
    found = defaultdict(list)
    for text, key, value in phrases:
        if keys := pattern_keys(text.strip('"')):
            found[keys[0]].append((keys, key, value))
    return found


@cache
def _lexicon_phrases() -> Phrases:
    words = lexicon()
    groups: list[tuple[str, Meaning, str]] = [
        (pattern_keys(head)[0], None, listed) for head, listed in words["synonyms"].items()
    ]
    groups += [("Int", int(n), listed) for n, listed in words["numbers"].items()]
    groups += [("Rank", int(n), listed) for n, listed in words["ranks"].items()]
    groups += [(name, None, words[name]) for name in (_SKIPPED, _AFTER_VERB)]
    return _indexed((text, key, value) for key, value, listed in groups for text in entries(listed))


@cache
def known_keys() -> frozenset[str]:
    listed = (key for phrases in _lexicon_phrases().values() for keys, _, _ in phrases for key in keys)
    return frozenset({*french().keys, *listed})


def is_known(token: Token) -> bool:
    return not known_keys().isdisjoint(keys_of(token.text, token.word))


@lru_cache(maxsize=64)
def deck_phrases(actions: tuple[str, ...], places: tuple[str, ...]) -> Phrases:
    named = [(name, "ActionName", name) for name in actions]
    named += [(text, "PlaceName", name) for name in places for text in {name, _without_article(name)}]
    return _indexed(named)


def own_phrases(name: str) -> Phrases:
    """A card may be called by its whole name, or by any word of it that means nothing else."""
    words = (t for t in tokens_of(name) if len(t.text) > 2 and not is_known(t))
    return _indexed(
        (text, "OwnName", None) for text in {name, _without_article(name), *(t.text for t in words)}
    )


def _without_article(name: str) -> str:
    return re.sub(r"(?i)^(l[ae]s? |l['’])", "", name)


def lattice_of(text: str, tokens: list[Token], names: list[Phrases], units: list[str]) -> Lattice:
    """`units` holds what was last counted in the text, and is kept up to date."""
    keys = [*(set(keys_of(token.text, token.word)) for token in tokens), set()]
    forms = [_form(token) for token in tokens] + [None]
    for n, token in enumerate(tokens):
        if (
            token.word == "vous"
            and forms[n + 1] == "vous"
            and not (n and tokens[n - 1].word in ("vous", "ne"))
        ):
            keys[n] -= {"te", "se"}  # it is the subject
        is_after_you = any(before.word == "vous" for before in tokens[max(n - 2, 0) : n])
        if (
            token.word == "vous"
            and forms[n + 1] == "il"
            and not (is_after_you or tokens[n + 1].word[-1] == "s")
        ):
            keys[n] -= {"se"}  # someone else does it to you
        verbs = {verb for before in tokens[max(n - 2, 0) : n] for verb in verbs_of(before.word)}
        if (
            token.word.endswith("er")
            and verbs & {"etre", "avoir"}
            and tokens[n - 1].word not in ("de", "à", "a")
        ):
            keys[n].add(token.word[:-2] + "é")  # "n'est pas brûler"
        if token.word.endswith("é") and verbs & {"pouvoir", "devoir"} and "etre" not in verbs:
            keys[n].add(token.word[:-1] + "er")  # "peut pioché"
    for n in range(len(tokens) - 1):  # "soignez-vous" may be read as "vous soignez"
        is_joined = text[tokens[n].end : tokens[n + 1].start] in ("-", "‑")
        if forms[n] and is_joined and tokens[n + 1].word in _BEFORE_VERB:
            keys[n], keys[n + 1] = keys[n] | keys[n + 1] - {"vous", "=lui"}, keys[n + 1] | keys[n]
    edges: _Edges = [defaultdict(list, {key: [(n + 1, None)] for key in own}) for n, own in enumerate(keys)]
    wider = [own | _nouns(keys, n) for n, own in enumerate(keys)]
    for n, token in enumerate(tokens):
        longer = (found for found in _phrases_at(wider, n, [_lexicon_phrases()]) if found[0] > n + 1)
        for end, key, value in (
            *_phrases_at(keys, n, [_lexicon_phrases(), *names]),
            *longer,
            *_spelt_out(text, tokens, n),
        ):
            if (end, value) not in edges[n][key]:
                edges[n][key].append((end, value))
        if token.text in ("c", "C") and text[token.end : token.end + 1] == " ":  # as typed on a phone
            edges[n + 1]["etre"].append((n + 1, None))
        is_sign = text[token.end : token.end + 1].isdigit()
        if token.word == "-" and (is_sign or token.text in "-−"):
            edges[n]["minu"].append((n + 1, None))
        if token.word == "+" and not is_sign:
            edges[n]["et"].append((n + 1, None))
        if token.word == "plus" and ("de" not in keys[n + 1] or any("ne" in own for own in keys[:n])):
            edges[n]["NoMore"].append((n + 1, None))  # "fait plus de dégâts" may mean more, or none
    _add_forms(edges, tokens, forms)
    _add_unsaid(edges, tokens, units)
    _add_dropped(edges, tokens, forms)
    _pass_over(edges, tokens, forms)
    return edges


def _nouns(keys: list[set[str]], n: int) -> set[str]:
    """For which one word may stand inside a longer synonym: "autre personnage" is "autre joueur"."""
    found = _phrases_at(keys, n, [_lexicon_phrases()])
    return {key for end, key, _ in found if end == n + 1 and key in ("joueur", "lieu", "esprit", "point")}


def _form(token: Token) -> str | None:
    return next((form for verb, form in verbs_of(token.word).items() if verb in known_keys()), None)


def _phrases_at(keys: list[set[str]], start: int, among: list[Phrases]) -> Iterator[tuple[int, str, Meaning]]:
    for wanted, key, value in (
        p for phrases in among for first in keys[start] for p in phrases.get(first, ())
    ):
        if start + len(wanted) < len(keys) and all(k in keys[n] for n, k in enumerate(wanted, start)):
            yield start + len(wanted), key, value


def _spelt_out(text: str, tokens: list[Token], n: int) -> Iterator[tuple[int, str, Meaning]]:
    """Numbers in digits, and the names of markers."""
    token, is_quoted = tokens[n], n and tokens[n - 1].word in '«"'
    if digits := re.match(r"[0-9]{1,6}(?![0-9])", token.word):
        yield n + 1, "Int" if digits[0] == token.word else "Rank", int(digits[0])
    elif token.word in '«"':
        last = next((m for m in range(n + 2, len(tokens)) if tokens[m].word in '»"'), None)
        if last:
            yield last + 1, "MarkerName", " ".join(text[token.end : tokens[last].start].split())
    elif token.text.isalpha() and not is_quoted and (token.text.istitle() or not is_known(token)):
        yield n + 1, "MarkerName", token.text.capitalize()


def _add_forms(edges: _Edges, tokens: list[Token], forms: list[str | None]) -> None:
    """`Form` takes no word. It is that of the verb that comes next."""
    form = "none"
    for n in range(len(tokens) - 1, -1, -1):
        form = forms[n] or (form if tokens[n].word in _BEFORE_VERB or edges[n].get(_SKIPPED) else "none")
        edges[n]["Form"].append((n, form))
        if form == "participle":
            edges[n]["Participle"].append((n, None))


def _add_unsaid(edges: _Edges, tokens: list[Token], units: list[str]) -> None:
    """The unit in "en perd 2" or "ou 2", and the verb in "perd 1 PV et 1 carte"."""
    verb: list[tuple[str, Meaning]] = []
    counted = 0  # where the last unit ends
    for n, here in enumerate(edges[:-1]):
        before = [token.word for token in tokens[max(n - 6, 0) : n]]
        last = before[-1] if before else ""
        if here.get("Int") and last in ("et", "ou"):
            for key, value in verb:
                here[key].append((n, value))
        elif gapped := [(key, None) for key in _GAPPED if here.get(key) and last != "le"]:
            verb = [*gapped, ("Form", here["Form"][0][1])]
        is_short = "en" in before or last in ("ou", "de", "plus", "que", "sinon", "à", "(")
        counts = [
            *here.get("Int", ()),
            *here.get("autant", ()),
            *(found for key in ("plus", "moins") if last == "le" for found in here.get(key, ())),
        ]
        for end, _ in counts if is_short and units else ():
            if not any(edges[end].get(unit) for unit in _UNITS):
                edges[end][units[0]].append((end, None))
        is_held = bool(here.get("en") and edges[n + 1].get("main")) and n
        if kinds := [kind for kind in _KINDS if is_held and edges[n - 1].get(kind)]:
            units[:] = kinds
        for unit in _UNITS if n >= counted else ():
            if (ends := [end for end, _ in here.get(unit, ()) if end > n]) and max(ends) > counted:
                units[:], counted = [unit], max(ends)


def _add_dropped(edges: _Edges, tokens: list[Token], forms: list[str | None]) -> None:
    """What speech leaves out: the "ne" of "tu bouges pas", and the "il" of "y a" and "faut"."""
    words = [token.word for token in tokens]
    for n in (n for n, form in enumerate(forms) if form):
        first = next((m for m in range(n, 0, -1) if words[m - 1] not in _BEFORE_VERB), 0)
        is_denied = words[n + 1 : n + 2] and (words[n + 1] in _DENIALS or edges[n + 1].get("NoMore"))
        for m in range(first, n + 1):
            if "ne" not in words[first:n] and (is_denied or (first and words[first - 1] == "persone")):
                edges[m]["ne"].append((m, None))
        if words[n] == "faut" or words[first : n + 1] == ["y", "a"]:
            edges[first]["il"].append((first, None))


def _pass_over(edges: _Edges, tokens: list[Token], forms: list[str | None]) -> None:
    """What stands after a word that may be skipped also stands before it."""
    for n in range(len(tokens) - 1, -1, -1):
        follows_verb = any(
            forms[m] for m in range(max(n - 2, 0), n) if m == n - 1 or tokens[n - 1].word in _BEFORE_VERB
        )
        follows_verb &= not (
            tokens[n].word == "tous" and any(key in edges[n + 1] for key in ("les", "son", "votre"))
        )
        follows_verb &= not (n and forms[n - 1] == "vous" and tokens[n].word in ("tous", "chacun"))
        ends = [end for key in (_SKIPPED, *[_AFTER_VERB] * follows_verb) for end, _ in edges[n].pop(key, ())]
        for end in ends + [n + 1] * (tokens[n].word in '«»"*'):
            for key, found in list(edges[end].items()):
                edges[n][key] = list(dict.fromkeys(edges[n][key] + found))
            edges[n]["Skipped"].append((end, None))
