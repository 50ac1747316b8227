"""The strongest and weakest Personnage, on wins drawn by lot and on real games."""

import numpy as np
import pytest

from experiments import api
from experiments.stats.fairness import extreme, in_fair_shares
from sim.limits import GROUPS
from sim.tally import Tally

pytestmark = pytest.mark.filterwarnings("ignore:.*in the box")
CARDS = [f"character_{n}" for n in range(20)]
TABLE = {"bots": "random", "workers": 1}


def drawn(random, shares, seats=10):
    """At 4 players, with so many seats for each card in each group."""
    groups = np.zeros((1, 1 + len(CARDS), 2, GROUPS), np.int64)
    groups[0, 0] = [[5 * seats], [20 * seats]]
    groups[0, 1:, 0], groups[0, 1:, 1] = random.binomial(seats, np.c_[shares] / 4, (20, GROUPS)), seats
    none, lengths = np.zeros((1, 1), np.int64), np.array([[5 * seats * GROUPS]])
    return in_fair_shares([Tally(("fair_share", *CARDS), groups, none, none, lengths, none)], CARDS)


@pytest.mark.parametrize("shares", [[1] * 20, [1.5, 0.6, *[1] * 18], [1.2] * 10 + [0.8] * 10])
def test_the_interval_holds_the_true_extreme_and_luck_is_not_taken_for_strength(shares):
    random = np.random.default_rng(0)
    for sign, truth in ((1, max(shares)), (-1, min(shares))):
        found = [extreme(drawn(random, shares), sign) for _run in range(100)]
        assert sum(not estimate.side(truth) for estimate in found) >= 91
        if shares.count(truth) != 10:  # the bare extreme of equal cards would be 0.13 off
            assert np.mean([estimate.value for estimate in found]) == pytest.approx(truth, abs=0.04)


@pytest.fixture
def deck(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.studies.opinions.NAMED_TABLES", ("a=random",))
    rows = [f"{name};Personnage;permanent;moi;modifier;pv_max;1" for name in ("Roc", *"ABCDEFG")]
    header = "nom;type;quand;cible;opération;quoi;valeur"
    (tmp_path / "equal.csv").write_text("\n".join([header, *rows]), "utf-8")
    return tmp_path / "equal.csv"


def test_fairness_is_asked_of_the_designers_own_personnages_alone(deck):
    def asked(**options):
        return api.compare({"player_hp": 5}, players=4, games=20, **TABLE, **options).attrs["targets"]

    assert {"strongest<=1.3", "weakest>=0.7"} <= set(asked(deck=deck))
    assert len(asked()) == len(asked(deck=deck, settings={"characters": "none"})) == 3


def test_a_sweep_shows_a_cards_wins_at_each_value_over_the_esprits_together(deck):
    vary = {"card.roc.1.value": "1,5", "spirit": "*"}
    cells = api.sweep(vary, deck=deck, players=4, games=800, targets="strongest<=1.3", **TABLE)
    fair, strong = (cells[cells["card.roc.1.value"] == value] for value in (1, 5))
    assert strong["strongest"].to_list() == pytest.approx([strong["strongest"].iloc[0]] * 3)
    assert fair["strongest_high"].max() < 1.3 < strong["strongest_low"].min()
    assert fair["character_roc"].mean() < strong["character_roc"].mean()
    assert cells.attrs["answer"][0].startswith("With 4 players, in fair shares, Roc wins ")


def test_a_comparison_names_the_card_that_it_spoils_and_the_card_that_it_mends(deck):
    table = {"deck": deck, "players": 4, "games": 3000, **TABLE}
    spoilt = api.compare({"card.roc.1.value": 5}, targets="turns<=99", **table).attrs
    assert "clearly worsens Roc (" in spoilt["answer"][0] and spoilt["side_effects"][0]["name"] == "Roc"
    mended = api.compare({"card.roc.1.value": 1}, settings={"card.roc.1.value": 5}, **table).attrs
    assert "brings Roc (" in mended["answer"][0]
    assert mended["judgement"]["by_target"]["strongest<=1.3"] == "better"
    assert "Roc" not in [effect["name"] for effect in mended["side_effects"]]
