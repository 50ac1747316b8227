"""Everything that a designer reads has its French, and numbers are written the local way."""

import ast
import string
from functools import cache
from pathlib import Path

import jinja2
import pytest
from babel.messages.pofile import read_po

from experiments.language import CATALOGUES, number, plural, speaking, system_language
from strategies.catalogue import built_in, built_in_names
from strategies.learning.experts import Experts
from strategies.tables import MIXED, table_parameters

ROOT = Path(__file__).parents[2]


@cache
def templates():
    found = []
    for package in ("sim", "strategies", "experiments"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
                if name in ("_", "Message", "plural") and isinstance(node.args[0], ast.Constant):
                    found.append(
                        tuple(a.value for a in node.args[:2]) if name == "plural" else node.args[0].value
                    )
                elif name in ("_", "Message", "plural"):
                    assert isinstance(node.args[0], ast.Attribute), (
                        f"{path}:{node.lineno} builds its template"
                    )
    for path in sorted((ROOT / "experiments/web/templates").iterdir()):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            if (name := getattr(call.node, "name", "")) in ("_", "plural"):
                found.append(
                    tuple(a.value for a in call.args[:2]) if name == "plural" else call.args[0].value
                )
    found += [parameter.help for bot in built_in_names() for parameter in built_in(bot).parameters.values()]
    found += [parameter.help for parameter in (table_parameters(MIXED) | Experts.parameters).values()]
    return list(dict.fromkeys(found))


@cache
def catalogue():
    entries = []
    for path in sorted(CATALOGUES.glob("fr*.po")):
        with path.open("rb") as file:
            entries += [(entry.id, entry.string) for entry in read_po(file) if entry.id]
    assert len(dict(entries)) == len(entries), "a template is translated in two catalogues"
    return dict(entries)


def fields(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name}


def test_no_french_is_missing():
    assert [template for template in templates() if not catalogue().get(template)] == []


def test_no_french_is_left_over():
    assert [template for template in catalogue() if template not in templates()] == []


def test_the_french_shows_the_same_values():
    for template, french in catalogue().items():
        pairs = zip(template, french, strict=True) if isinstance(template, tuple) else [(template, french)]
        for english, translated in pairs:
            assert translated
            assert fields(translated) == fields(english), english


@pytest.mark.parametrize(
    ("value", "spec", "english", "french"),
    [
        (1234567, "", "1,234,567", "1\u202f234\u202f567"),
        (0.1234, "%", "12.3%", "12,3\u202f%"),
        (0.00004, "%", "0.004%", "0,004\u202f%"),
        (0.99996, "%", "99.996%", "99,996\u202f%"),
        (-0.021, "+pt", "−2.1\u00a0pt", "−2,1\u00a0pt"),
        (2.5, "+2", "+2.50", "+2,50"),
    ],
)
def test_numbers(value, spec, english, french):
    for language, written in (("en", english), ("fr", french)):
        with speaking(language):
            assert number(value, spec) == written


def test_zero_is_singular_in_french_only():
    for language, written in (("en", "0 cells"), ("fr", "0 cellule")):
        with speaking(language):
            assert plural("{n} cell", "{n} cells", 0) == written


@pytest.mark.parametrize(("locale", "language"), [("fr_CA.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")])
def test_the_locale_picks_the_language(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
