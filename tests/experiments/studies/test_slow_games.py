from experiments.running.progress import Progress
from experiments.running.session import opened
from experiments.studies import slow_games
from tests.experiments.running.sweeps import request, scenario


def test_a_case_is_slow_only_if_foresight_makes_it_so_and_stays_so_on_resuming(monkeypatch):
    def timed(played, most):
        sees = played.settings.get("bot.hunter.foresight", 1)
        return most, {3: 0.01, 4: 1 if sees else 0.01, 5: 1}[played.variant.players]

    cases = [scenario("hunter", players=players) for players in (3, 4, 5)]
    with opened("tune", cases[0], {}, [], request().effort(), Progress()) as session:
        for clock in (timed, None):
            monkeypatch.setattr(slow_games, "_timed", clock)
            assert [slow_games.is_slow(session, case) for case in cases] == [False, True, False]
