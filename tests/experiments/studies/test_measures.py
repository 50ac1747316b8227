"""To be declared is enough for a measure to be aimed at, compared, swept, tuned and stored."""

import re

import pytest

from experiments import api
from experiments.judging import Goal
from experiments.language import speaking
from experiments.stats.measures import OUTCOMES, measure_name, typed_measure
from experiments.stats.result import Result
from sim.counting import MEASURES
from sim.measures import OF_CHANCES, declared
from sim.tally import Tally
from strategies.match import play
from tests.experiments.running.sweeps import scenario

TABLE = {"players": 4, "spirit": "languenoire", "bots": "hunter", "workers": 1}


@pytest.fixture(scope="module")
def result():
    played = scenario("hunter,casual", spirit="languenoire", pact=2, **{"rules.character": "chosen"})
    return Result(played, play(played.match, 0, 400))


def test_every_measure_is_counted_named_and_can_be_aimed_at(result):
    first = {declared(name)[0].name: name for name in reversed(result.measures(""))}
    assert first.keys() == MEASURES.keys() - set(OF_CHANCES) >= set(OUTCOMES)  # those are in test_shape.py
    for name in first.values():
        seen = result.estimate(name).value
        assert result.paired(name).value == pytest.approx(seen)
        if name not in ("fair_share", "decisions", "cut"):
            assert Goal.parse([f"{name}<={seen:.4f}"], [result.scenario]).measures == [name]
    with speaking("fr"):
        assert len({measure_name(name) for name in first.values()}) > 0.9 * len(first)


def test_the_manual_lists_every_measure_with_french_names_that_can_be_typed(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "method.md").read_text("utf-8")
    listed = set()
    for row in re.findall(r"^\| (`.*?) \| (`.*?) \|", manual, re.MULTILINE):
        english, french = (re.findall(r"`([^`<]+)(?:<\w+>)?`", cell) for cell in row)
        for name, typed in zip(english, french, strict=True):
            subject = "x" * name.endswith(("_", "."))
            assert typed_measure("", typed + subject) == name + subject
            listed.add(declared(name + subject)[0].name)
    assert MEASURES.keys() - listed == {"fair_share", "decisions", "cut"}


def test_a_tally_is_stored_with_its_names(result):
    stored = Tally.from_bytes(result.tally.to_bytes())
    assert stored.names == result.tally.names
    assert [stored.sums(name) for name in stored.names] == [result.sums(name) for name in stored.names]


@pytest.mark.parametrize(
    ("typed", "measure"), [("utile.Tir >= 40 %", "useful.tir"), ("bot_chasseur<=30%", "bot_hunter")]
)
def test_a_measure_of_a_card_or_a_bot_may_be_typed_in_french(result, typed, measure):
    assert Goal.parse([typed], [result.scenario]).measures == [measure]


def test_a_card_that_is_not_in_the_deck_is_refused():
    with pytest.raises(api.InputError, match=r"Did you mean “useful\.esquive”"):
        api.simulate(targets="useful.esquiv>=30%", games=1)


def test_one_measure_goes_through_every_study():
    """An Esquive seldom stops a Tir, unless it may be played from the hand."""
    aim, cure = {"targets": "useful.esquive>=40%"} | TABLE, {"rules.dodge": "reactive"}
    aim["bots"] = "gunslinger"
    compared = api.compare(cure, games=300, **aim)
    assert compared.attrs["judgement"]["verdict"] == "better"
    assert compared.set_index("measure").loc["useful.esquive", "low"] > 0.2
    swept = api.sweep({"rules.dodge": "committed,reactive"}, games=300, **aim)
    assert swept["useful.esquive_high"][0] < 0.4 < swept["useful.esquive_low"][1]
    assert swept.attrs["choice"]["settings"] == cure
    assert api.tune(only="readings", games=50, **aim).attrs["changes"] == cure


def test_what_a_change_makes_worse_is_given_whatever_the_targets():
    found = api.compare(
        {"rules.dodge": "committed"},
        settings={"rules.dodge": "reactive"},
        games=300,
        **TABLE | {"bots": "gunslinger"},
    )
    assert "useful.esquive" in [shift["name"] for shift in found.attrs["side_effects"]]
