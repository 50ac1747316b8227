"""Who sits where, parameters and restricted play."""

import numpy as np
import pytest

from experiments.decks.gallery import gallery_deck
from sim.cards.vocabulary import Action
from sim.problems import InputError
from sim.variant import Variant
from strategies.match import Match, play
from strategies.roster import parse_roster
from strategies.tables import STYLES, TABLES
from tests.strategies.tables import BOTS_MANUAL, match_of, results, results_of


def test_a_list_repeats_and_turns_by_one_seat_with_each_game():
    seats = results("hunter,vulture,casual", 5, players=4)["bot"][:, :4]
    assert seats.tolist() == [[0, 1, 2, 0], [1, 2, 0, 0], [2, 0, 0, 1], [0, 0, 1, 2], [0, 1, 2, 0]]


def test_a_list_longer_than_the_table_takes_turns():
    seats = results("hunter,vulture,casual,random", 4, players=3)["bot"][:, :3]
    assert seats.tolist() == [[0, 1, 2], [1, 2, 3], [2, 3, 0], [3, 0, 1]]


def test_mixed_is_drawn_for_each_seat_and_game():
    assert parse_roster("mixed").labels == list(STYLES)
    weights = np.array(list(TABLES["mixed"].values()))
    seats = results("mixed", 3072, players=4, max_turns=1)["bot"]
    for one, other in [
        (seats[:, 0], seats[:, 3]),
        (seats[1:, 1], seats[:-1, 2]),
        (seats[1:, 2], seats[:-1, 2]),
    ]:
        pairs = np.bincount(6 * one + other, minlength=36)
        expected = np.outer(weights, weights).ravel() / weights.sum() ** 2 * len(one)
        assert ((pairs - expected) ** 2 / expected).sum() < 75  # χ² with 35 degrees of freedom


def test_opportunists_are_a_minority_except_among_sharks():
    for table, weights in TABLES.items():
        opportunists = weights["vulture"] + weights["gunslinger"] + weights["survivor"]
        assert (2 * opportunists > sum(weights.values())) == (table == "sharks")


def test_weights_are_settings_and_each_table_has_its_own():
    only = {f"bot__sharks__{style}": 0 for style in STYLES} | {"bot__sharks__vulture": "1,5"}
    seats = results("sharks,novices", 2000, players=4, max_turns=1, bot__novices__vulture=0, **only)["bot"]
    assert (seats[::2, [0, 2]] == STYLES.index("vulture")).all()
    assert set(seats[::2, [1, 3]].ravel()) == set(range(6)) - {STYLES.index("vulture")}


def test_a_table_s_mistakes_are_made_by_its_seats_alone():
    def rituals(bots, **settings):
        only_hunters = {f"bot__mixed__{style}": 0 for style in STYLES if style != "hunter"}
        games = results(
            bots, 2048, players=4, max_turns=1, characters="none", effects="none", **only_hunters, **settings
        )
        return games["played"][:, Action.RITUAL].mean() / 4

    assert rituals("mixed", spirit="languenoire") == 1
    assert rituals("mixed", bot__mixed__mistakes=0.6) == pytest.approx(0.4 + 0.6 / 6, abs=0.02)
    assert rituals("mixed,hunter", bot__mixed__mistakes=0.6) == pytest.approx(0.75, abs=0.02)
    assert rituals("mixed", bot__mixed__mistakes=0.2, bot__hunter__mistakes=0.5) == pytest.approx(
        0.5, abs=0.02
    )


def test_french_names_give_the_same_games():
    french = match_of("Habitués,chasseur,STRATEGE", bot__habitues__vautour=3, bot__chasseur__heal_at=1)
    assert (
        french.key
        == match_of("regulars,hunter,adaptive", bot__regulars__vulture=3, bot__hunter__heal_at=1).key
    )


def test_a_named_bot_keeps_its_seat_beside_mixed():
    seats = results("random,mixed,mixed,mixed", 100, players=4)["bot"][:, :4]
    assert [row.tolist().index(0) for row in seats] == [-game % 4 for game in range(100)]
    assert (seats == 0).sum() == 100


def test_totals_do_not_depend_on_chunks_but_do_on_the_seed():
    match = match_of("mixed")
    whole = play(match, 0, 700).to_bytes()
    assert (play(match, 513, 187) + play(match, 0, 1) + play(match, 1, 512)).to_bytes() == whole
    assert play(match_of("mixed", seed=1), 0, 700).to_bytes() != whole


def test_a_bots_stream_is_its_own():
    """A `casual` without mistakes draws numbers that a `hunter` does not, and the game draws none of them."""
    drawing, plain = (
        results(f"{first},random,random", players=3, max_turns=1) for first in ("casual", "hunter")
    )
    for field in ("start", "start_place", "character", "spirit"):
        assert np.array_equal(drawing[field], plain[field])
    always = {"bot__first__never": "exorcisme+tir+esquive+extraction+ravitaillement", "characters": "none"}
    drawing, plain = (
        results(f"first={first},random,random", players=3, max_turns=1, **always)
        for first in ("casual", "hunter")
    )
    assert np.array_equal(drawing["played"], plain["played"])
    assert np.array_equal(drawing["anathemas"], plain["anathemas"])


def test_a_label_has_its_own_settings():
    def bandages(**settings):
        return results("other=hunter,hunter", players=4, **settings)["played"][:, Action.BANDAGE].sum()

    assert (
        bandages() > bandages(bot__other__heal_at=0) > bandages(bot__other__heal_at=0, bot__hunter__heal_at=0)
    )


def test_a_parameter_reaches_a_style_drawn_by_mixed():
    usual, changed = results("mixed", players=4), results("mixed", players=4, bot__casual__mistakes="0,9")
    seated = (usual["bot"][:, :4] == STYLES.index("casual")).any(axis=1)
    assert np.array_equal(usual[~seated], changed[~seated])
    assert (usual[seated] != changed[seated]).mean() > 0.9


@pytest.mark.parametrize("name", [*STYLES, "random", "search"])
def test_never_takes_an_action_away(name):
    """Without Effets a Ravitaillement can always be played, so nobody is forced."""
    settings = {"effects": "none", "rules__dodge": "reactive", "spirit": "voracharnel", "max_turns": 30}
    settings |= {"bot__search__rollouts": 20} if name == "search" else {}
    banned = [Action.SHOT, Action.BANDAGE]
    assert results(name, 40, **settings)["played"][:, banned].any(axis=0).all()
    restricted = results(name, 40, **settings, **{f"bot__{name}__never": "Tir+bandage"})
    assert not restricted["played"][:, banned].any()
    assert not results(name, 40, **settings, **{f"bot__{name}__never": "esquive"})["played"][
        :, Action.DODGE
    ].any()


def test_never_binds_only_its_bot_and_yields_when_no_other_card_is_left():
    assert results("other=hunter,hunter", 10, bot__other__never="rituel")["played"][:, Action.RITUAL].all()
    games = results("random", 40, spirit="languenoire", effects="none", bot__random__never="ravitaillement")
    assert games["played"][:, Action.RESUPPLY].all()
    first_turns = results("random", 40, max_turns=2, effects="none", bot__random__never="ravitaillement")
    assert not first_turns["played"][:, Action.RESUPPLY].any()


def test_matches_that_play_the_same_games_share_a_key():
    assert (
        match_of("Hunter", bot__hunter__never="tir+esquive").key
        == match_of("hunter", BOT__hunter__NEVER="Esquive,Tir").key
    )
    assert match_of("hunter").key != match_of("hunter", bot__hunter__heal_at=1).key


@pytest.mark.parametrize(
    ("bots", "settings", "said"),
    [
        ("huntr", {}, "Did you mean “hunter”?"),
        ("hunter,", {}, "is unknown"),
        ("sharks=hunter,sharks", {}, "Two different bots are called “sharks”"),
        ("regulars", {"bot.mixed.hunter": 1}, "mixed is not at this table"),
        ("mixed", {"bot.mixed.hunter": -1}, "not a number from 0 to"),
        ("mixed", {f"bot.mixed.{style}": 0 for style in STYLES}, "Every style of mixed has a weight of 0"),
        ("mixed", {"pact": 5}, "a pact binds 2 to 4"),
        ("a=mixed", {}, "takes no label"),
        ("hunter=random,mixed", {}, "Two different bots are called “hunter”"),
        (",".join(["hunter"] * 17), {}, "name 1 to 16 bots"),
        ("hunter", {"bot.hunter.heal": 1}, "Did you mean “bot.hunter.heal_at”?"),
        ("hunter", {"bot.vulture.pounce_at": 1}, "vulture is not at this table"),
        ("hunter", {"bot.hunter.heal_at": 1.5}, "not a whole number from 0 to 99"),
        ("hunter", {"bot.hunter.heal_at": 100}, "not a whole number from 0 to 99"),
        ("casual", {"bot.casual.mistakes": "nan"}, "not a number from 0 to 1"),
        ("casual", {"bot.casual.mistakes": 1.01}, "not a number from 0 to 1"),
        ("hunter", {"bot.hunter.never": "esquiv"}, "Did you mean “esquive”?"),
    ],
)
def test_mistakes_are_explained(bots, settings, said):
    with pytest.raises(InputError) as caught:
        results(bots, 1, **settings)
    assert said in str(caught.value)


def test_the_manual_gives_each_table_s_weights():
    rows = [line.split("|")[1:-1] for line in BOTS_MANUAL.splitlines() if line.count("|") == 10]
    styles = [cell.strip(" `") for cell in rows[0][3:]]
    printed = {row[0].strip(" `"): dict(zip(styles, map(int, row[3:]), strict=True)) for row in rows[2:]}
    assert printed == TABLES


def test_never_takes_a_deck_s_own_action_away():
    deck, roster = gallery_deck(), parse_roster("random")
    never = roster.parse_value("bot.random.never", "Coup de longueur", deck)
    usual, restricted = (
        results_of(Match(Variant(deck, {"max_turns": 4}), roster, 0, settings), 100)["played"]
        for settings in ({}, {"bot.random.never": never})
    )
    kind = deck.action_names.index("Coup de longueur")
    assert usual[:, kind].any() and not restricted[:, kind].any()
