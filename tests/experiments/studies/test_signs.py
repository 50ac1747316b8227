"""A signed number is a change of a card count, wherever it is written, and never passes for a value."""

import numpy as np
import pytest

from experiments.running.progress import Progress
from experiments.scenario import Scenario
from experiments.scenario.axes import parse_axes
from experiments.studies.edits.ranges import Ranges
from experiments.studies.request import Request
from experiments.studies.sweep.study_file import read_study
from sim.problems import InputError

BANDAGE = "actions.bandage"  # the deck has 5


def values(given, key=BANDAGE):
    return list(parse_axes(Scenario.build(), {key: given})[0].values)


@pytest.fixture
def study(tmp_path):
    def read(text):
        (path := tmp_path / "étude.toml").write_text(text, "utf-8")
        return read_study(str(path))

    return read


@pytest.mark.parametrize(
    ("given", "copies"),
    [
        *[
            (given, [3, 5, 7])
            for given in (
                "-2,0,+2",
                "2 de moins,0,2 more",
                "−2; 0; +2",
                "-2 0 +2",
                "-2..+2:+2",
                "-2 .. 2 : 2",
            )
        ],
        *[
            (given, [3, 5, 7])
            for given in ([-2, 0, 2], range(-2, 3, 2), np.array([-2, 0, 2]), ["-2", 0, "+2"])
        ],
        *[(given, [5, 6, 7]) for given in ("0..+2", "+0..+2", "0 à +2", "0,+1..+2", "0, + 1, +2")],
        *[(given, [0, 1, 2]) for given in ("0..2", "0-2", "0,1,2", "0..2:+1", [0, 1, 2])],
        ("-2..0", [3, 4, 5]),
        ("-9..-4", [0, 1]),
        (-2, [3]),
    ],
    ids=repr,
)
def test_lists_and_ranges(given, copies):
    assert values(given) == copies


@pytest.mark.parametrize(
    "given",
    ["-2,0,3", "-1,1,2,3", "-2,0,2", "+1,8", "1..+3", "+1..3", "-2..0,4", "+1;4..6", ["+1", 8]],
    ids=repr,
)
def test_a_list_that_mixes_changes_and_counts_is_refused(given):
    with pytest.raises(InputError, match="Give every number a sign"):
        values(given)


@pytest.mark.parametrize("given", ["-2..+2:2", "-2,0,2", [-2, 0, 2]])
def test_an_offset_keeps_its_own_sign(given):
    assert values(given, "spirit_hp_offset") == [-2, 0, 2]


@pytest.mark.parametrize(
    ("vary", "expected"),
    [
        ({"spirit_hp": "+1..+3"}, "write the value itself"),
        ({"bot.casual.mistakes": "0.1..0.5"}, "needs a step"),
        ({"deck": [None], BANDAGE: "+1"}, "with several decks"),
    ],
)
def test_what_reads_two_ways_is_refused(vary, expected):
    with pytest.raises(InputError, match=expected):
        parse_axes(Scenario.build(), vary)


@pytest.mark.parametrize(
    ("written", "copies"),
    [
        ("[+1, +2]", [6, 7]),
        ("[\n  -2,  # fewer: -2\n  0,\n  +2\n]", [3, 5, 7]),
        ("[1, 2]", [1, 2]),
        ("+2.0", [7]),
        ("'+1,+2'", [6, 7]),
    ],
)
def test_a_study_varies_as_the_option_does(study, written, copies):
    assert values(study(f"[vary]\n{BANDAGE} = {written}").vary[BANDAGE]) == copies


@pytest.mark.parametrize(
    "text", ["[set]\nactions.bandage = +2", "set = {actions = {bandage=+2}}", "[réglages]\nbandage=+2 # !"]
)
def test_a_study_sets_as_the_option_does(study, text):
    assert Request().scenario(Progress(), study(text).settings).settings == {BANDAGE: 7}


def test_the_bounds_of_a_tuning_take_changes_too():
    def ranges(**within):
        base = Scenario.build()
        return Ranges(base, [base.having({"players": 4, "spirit": "tranchemoelle"})], [], [], within)

    assert [ranges(bandage=span).numbers[BANDAGE] for span in ("-2..+2", "0..+2", "0..2")] == [
        (3, 7),
        (5, 7),
        (0, 2),
    ]
    with pytest.raises(InputError, match="write the value itself"):
        ranges(pv_esprit="+1..+3")
    with pytest.raises(InputError, match="Give every number a sign"):
        ranges(bandage="1..+3")


def test_an_option_replaces_the_studys_change(study):
    usual = study("[set]\nactions.bandage = +2").settings
    assert Request(settings={"bandage": "+1"}).scenario(Progress(), usual).settings == {BANDAGE: 6}


def test_signs_inside_text_are_left_alone(study):
    assert study('deck = "a, +2, é.csv" # b = +1').options["deck"].endswith("a, +2, é.csv")


def test_a_study_may_be_in_french(study):
    found = study('joueurs = "3-4"\nparties = "10 000"\nprécision = "1 %"\n[varier]\npv_esprit = "9 à 11"')
    assert (found.options, found.vary) == (
        {"games": "10 000", "precision": "1 %"},
        {"players": "3-4", "spirit_hp": "9 à 11"},
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ngames = " + "9" * 5000, "line 2: a number or a word has at most 100"),
        ("[vary]\nspirit_hp = [0x" + "F" * 5000 + "]", "line 2: a number or a word has at most 100"),
        ("[set]\n" + "a." * 3000 + "a = 1", "line 2: a key has at most 20 parts"),
        ("[set." + '"a" . ' * 3000 + "a]", "line 1: a key has at most 20 parts"),
        ("set = " + "{a = " * 3000 + "1" + "}" * 3000, "not valid TOML"),
        ("games = 1\ngames = 2", "line 2: this is not valid TOML: a key or a .section. is given twice"),
    ],
    ids=lambda text: text[:12],
)
def test_an_absurd_study_is_refused(study, text, expected):
    with pytest.raises(InputError, match=expected):
        study(text)


@pytest.mark.parametrize(
    "vary", [{"a." * 3000: 1}, {"spirit_hp": 10**5000}, {"tir": "+" + "9" * 5000}], ids=["key", "int", "text"]
)
def test_an_absurd_setting_is_refused(vary):
    with pytest.raises(InputError) as refusal:
        parse_axes(Scenario.build(), vary)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(("key", "given", "value"), [("seed", "+1", 1), ("bot.casual.mistakes", "+0.1", 0.1)])
def test_a_seed_or_a_bots_parameter_may_have_a_plus_sign(key, given, value):
    assert values(given, key) == [value]
