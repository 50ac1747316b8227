"""`calibrate`, on logs made by hidden tables. benchmarks/calibration.py is the long form."""

import numpy as np
import openpyxl
import pytest

from benchmarks.calibration import MINUTES_A_TURN, HiddenTable, random_table, trial
from experiments import api
from experiments.decks.playtests import LoggedGame
from experiments.reports.pages import page_of
from experiments.running.progress import Progress
from experiments.running.store import stored_run
from experiments.scenario import Scenario
from experiments.studies.calibrate.checks import RATES, misfits
from experiments.studies.calibrate.fit import Fit
from experiments.studies.calibrate.forecasts import forecasts, settings_of_table
from experiments.studies.calibrate.pace import Pace
from tests.commands import answer, balloon, refusal


@pytest.fixture(scope="module")
def cases():
    base = Scenario.build()
    return [base.changed({"players": 4, "spirit": spirit}) for spirit in ("tranchemoelle", "voracharnel")]


@pytest.fixture(scope="module")
def known(cases):
    return forecasts(cases, 30_000, 1, Progress())


def fit_of(games, known, case=1):
    return Fit(games, np.eye(len(known))[[case] * len(games)], known, 100)


def written(path, cases, table, games, case=0):
    log = HiddenTable.play(cases[case : case + 1], table, 1).log([0] * games, np.random.default_rng(0))
    rows = [vars(log[0]), *(vars(game).values() for game in log)]
    path.write_text("\n".join(";".join("" if cell is None else str(cell) for cell in row) for row in rows))
    return path


@pytest.mark.parametrize("table", [0, 43, 5005])
def test_a_forecast_is_what_its_table_plays(cases, known, table):
    games = HiddenTable.play(cases[1:], settings_of_table(table), 6).games
    assert known[1].chances[table] @ RATES["escape"] == pytest.approx(
        (games["outcome"] == 0).mean(), abs=0.05
    )
    assert known[1].turns[table] == pytest.approx(games["turns"].mean(), rel=0.07)


def test_thirty_games_cover_the_truth_about_95_times_in_100(cases, known):
    random = np.random.default_rng(0)
    tables = [{"bots": "hunter"}, {"bots": "hunter,casual"}, *(random_table(random) for _ in range(10))]
    hidden = [HiddenTable.play(cases, table, 3) for table in tables]
    trials = [trial(table, known, 30, 0.1, random) for table in hidden for _ in range(5)]
    *covered, escape_width, turns_width = np.mean(trials, axis=0)
    assert min(covered) > 0.86  # of 60 logs: three standard errors below 95%
    assert escape_width < 0.16 and turns_width < 0.22


def test_more_games_narrow_the_answer(cases, known):
    hidden, random = HiddenTable.play(cases, {"bots": "mixed"}, 1), np.random.default_rng(0)
    few, many = (  # a short log's width hangs on its luck, so there are more of those
        np.mean([trial(hidden, known, games, 0, random)[-2] for _ in range(logs)])
        for games, logs in ((10, 20), (100, 4))
    )
    assert few > 1.8 * many  # less than √10, since the range of the tables already narrows ten games


def test_games_given_up_count_as_long_and_not_as_short(known):
    def turns(last):
        fit = fit_of([LoggedGame(turns=13, ending="escape")] * 5 + [last] * 5, known)
        return fit.by_table(None)[fit.table]

    assert turns(LoggedGame(turns=30, ending="abandoned")) > 1.2 * turns(
        LoggedGame(turns=3, ending="abandoned")
    )


def test_minutes_stand_in_for_turns(known):
    def turns(minutes):
        fit = fit_of([LoggedGame(turns=15, minutes=45)] * 4 + [LoggedGame(minutes=minutes)] * 20, known)
        return fit.by_table(None)[fit.table]

    assert turns(75) > 1.4 * turns(36)


def test_the_pace_is_all_the_minutes_over_all_the_turns():
    pace = Pace.of(
        [LoggedGame(turns=10, minutes=20), LoggedGame(turns=20, minutes=70), LoggedGame(minutes=5)]
    )
    assert (pace.minutes, pace.games) == (3, 2)
    assert pace.estimate.low < 2 and pace.estimate.high > 3.5


def test_lengths_that_no_table_gives_are_a_misfit(known):
    (worst, *_others) = misfits(fit_of([LoggedGame(turns=4)] * 20, known))
    assert (worst.measure, worst.too_high) == ("turns", False)


def test_ten_games_say_how_little_is_known_and_give_settings_that_play(cases, tmp_path):
    file = written(tmp_path / "parties.csv", cases, {"bots": "novices"}, 10, case=1)
    found = answer("calibrate", file, "--games", 8000, "--out", tmp_path / "run")
    assert found["explained"] and "Little is known" in found["answer"][1]
    assert found["minutes_per_turn"]["low"] < MINUTES_A_TURN < found["minutes_per_turn"]["high"]
    settings = [f"{key}={value}" for key, value in found["settings"].items()]
    played = answer(
        "simulate", "--players", 4, "--spirit", "voracharnel", "--games", 1000, "--set", *settings
    )
    assert played["outcomes"]["escape"]["rate"] == found["predicted"]["escape"]["value"]
    assert played["turns"]["mean"] == found["predicted"]["turns"]["value"]
    with stored_run(tmp_path / "run") as run:
        assert page_of(run).answer == found["answer"]


def test_games_played_under_another_reading_are_not_explained_and_name_it(cases, tmp_path):
    file = written(
        tmp_path / "parties.csv", cases, {"bots": "hunter,casual", "rules.fury_every": "round"}, 30
    )
    found = answer("calibrate", file, "--games", 5000)
    assert not found["explained"] and found["answer"][0].startswith("No table")
    assert found["readings"][0]["change"] == "rules.fury_every=round"
    assert answer("calibrate", file, "--games", 5000, "--set", "rules.fury_every=round")["explained"]


def test_a_workbook_is_its_own_deck(tmp_path):
    balloon("new", file := tmp_path / "jeu.xlsx", "--lang", "fr")
    assert "no game is noted yet" in refusal("calibrate", file)
    book = openpyxl.load_workbook(file)
    for column, value in enumerate(["hier", 3, "Languenoire", None, 30], start=1):
        book["Parties"].cell(2, column, value)
    book.save(file)
    done = balloon("calibrate", file, "--games", 5000, "--lang", "fr")
    assert "jeu.xlsx" in done.out and "aucune ligne ne donne les deux" in done.out


def test_python_takes_rows_in_place_of_a_file():
    rows = [{"joueurs": 3, "esprit": "Languenoire", "fin": "fuite", "tours": turns} for turns in (10, 14)]
    frame = api.calibrate(rows, games=5000).set_index("measure")
    assert (frame.observed["escape"], frame.observed["turns"], frame.attrs["games"]) == (1, 12, 2)
    with pytest.raises(api.InputError, match="the table is what is fitted"):
        api.calibrate(rows, bots="hunter")
