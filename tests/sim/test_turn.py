"""A turn, the Furie, the Prime, deaths and endings, under every reading."""

import pytest

from sim.rules.turn import play_on
from sim.state.codes import NOBODY, NOWHERE, Decision, Event, Outcome
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    ROULETTE,
    SHOT,
    STATION,
    Scene,
    effect,
    options_of,
    python_bot,
    rule,
)


def test_a_player_picks_among_the_kinds_held():
    scene = Scene().holding(0, SHOT, SHOT, SHOT, DODGE).turn({0: DODGE})
    assert scene.asked(Decision.PLAY) == [(0, [SHOT, DODGE])]
    assert (scene.hand(0), scene.discards) == ([SHOT] * 3, [DODGE])


def test_the_table_shows_no_choice_until_all_are_made():
    def seen_by_the_last(first_choice):
        scene, tables = Scene(), []

        def choose(me):
            if me.decision == Decision.PLAY and me.seat == 2:
                tables.append(scene.table.data.tobytes())
            return first_choice if (me.decision, me.seat) == (Decision.PLAY, 0) else options_of(me)[0]

        bot = python_bot(scene.game, choose)
        assert play_on(scene.game, 1)
        bot.check()
        return tables, scene.table.history[1, 0]

    (before_shot, shot), (before_dodge, dodge) = seen_by_the_last(SHOT), seen_by_the_last(DODGE)
    assert (len(before_shot), shot, dodge) == (1, SHOT, DODGE)
    assert before_shot == before_dodge


def test_a_single_option_is_a_decision():
    scene = Scene(at=[0, 1, 8]).holding(0, SHOT).turn({0: SHOT})
    assert scene.game.result.decisions == len(scene.questions) == 1 + 1 + 3


def test_cards_resolve_by_velocity_then_priority():
    cards = [RESUPPLY, RITUAL, BANDAGE, EXTRACTION, DODGE, SHOT, ROULETTE, EXORCISM]

    def order(coin):
        scene = Scene(players=8).having(coin=coin).turn(dict(enumerate(cards)))
        return [seat for seat, _ in scene.told(Event.RESOLVES)]

    assert order(0) == [7, 5, 6, 4, 2, 3, 1, 0]
    assert order(3) == [7, 5, 6, 4, 3, 2, 1, 0]
    assert order(6) == [7, 6, 5, 4, 2, 3, 1, 0]


def test_moves_are_steps_made_in_priority():
    scene = Scene(at=[0, 4, 5]).having(coin=1).turn(move={0: 3})
    assert scene.asked(Decision.MOVE) == [(1, [1, 3, 4, 5, 7]), (2, [2, 4, 5, 8]), (0, [0, 1, 3])]
    assert scene.at == [3, 4, 5]


def test_the_coin_skips_the_dead():
    scene = Scene(players=4).having(alive=0b1101)
    assert scene.over(4, lambda s: s.table.coin) == [2, 3, 0, 2]
    assert scene.seats_asked(Decision.MOVE) == [0, 2, 3]


def test_the_fury_strikes_most_hp_then_most_cards():
    assert Scene(spirit="tranchemoelle", hp=[3, 4, 3]).holding(1).turn().hp == [3, 3, 3]
    scene = Scene(spirit="tranchemoelle", hp=[4, 4, 3]).holding(0, RESUPPLY, RESUPPLY).holding(1, SHOT, DODGE)
    assert scene.turn({1: DODGE}).hp == [3, 4, 3]


def test_the_fury_comes_before_any_card():
    scene = Scene(spirit="tranchemoelle", hp=[1, 1, 1], lair=0).holding(1).holding(2).turn({0: EXORCISM})
    assert (scene.living, scene.table.spirit_hp) == ([1, 2], 11)


def test_fury_ties():
    def struck(**settings):
        return Scene(spirit="tranchemoelle", players=4, **settings).having(coin=3).turn().hp

    assert struck(fury_ties="all") == [3, 3, 3, 3]
    assert struck(fury_ties="first_two") == [3, 4, 4, 3]


def test_languenoire_never_takes_a_resupply():
    scene = Scene(spirit="languenoire").having(coin=1)
    scene.holding(0, SHOT, RESUPPLY).holding(1, RESUPPLY, RESUPPLY).holding(2, SHOT, DODGE)
    scene.turn(discard={2: DODGE})
    assert scene.asked(Decision.DISCARD) == [(2, [SHOT, DODGE]), (0, [SHOT])]
    assert (scene.discards, scene.hand_sizes, scene.hp) == ([SHOT, DODGE], [1, 2, 1], [4, 4, 4])


def test_voracharnel_sends_a_horde_to_any_place():
    places = set()
    for number in range(60):
        scene = Scene(spirit="voracharnel", at=[0, 0, 5], number=number).turn()
        [(_, place)] = scene.told(Event.PLACE_DRAWN)
        assert scene.hp == [4 - (here == place) for here in scene.at]
        places.add(place)
    assert places == set(range(9))


def furies(scene, turns):
    return scene.over(turns, lambda s: len(s.told(Event.FURY)))


def test_fury_every():
    assert furies(Scene(fury_every="turn"), 4) == [1, 1, 1, 1]
    assert furies(Scene(fury_every="round"), 7) == [1, 0, 0, 1, 0, 0, 1]
    assert furies(Scene(fury_every="round", players=4).having(alive=0b1110, coin=1), 5) == [1, 0, 0, 1, 0]


def test_fury_hidden():
    assert furies(Scene(fury_hidden=True), 1) == [1]
    scene = Scene(fury_hidden=False, fury_every="round")
    assert furies(scene, 1) == [0]
    assert furies(scene.having(lair=4), 3) == [0, 0, 1]


def test_a_dead_spirit_has_no_fury():
    assert Scene(spirit="tranchemoelle").having(spirit_hp=0).turn().hp == [4, 4, 4]


def kill(points=(0, 5, 0), hp=None, finder=2, **settings):
    """Seat 0 is about to deal the final blow."""
    scene = Scene(lair=0, hp=hp, fury_every="round", **settings)
    return scene.having(spirit_hp=1, points=list(points), finder=finder, new_round=False)


def test_final_blow():
    assert kill(final_blow=2).turn({0: EXORCISM}).points == [2, 5, 0]
    assert kill(final_blow=3).turn({0: EXORCISM}).points == [3, 5, 0]


def test_who_takes_the_prime():
    assert kill(prime="most_points").turn({0: EXORCISM}).table.holder == 1
    assert kill(prime="killer").turn({0: EXORCISM}).table.holder == 0


def test_the_points_of_the_dead_are_ignored():
    assert kill(players=4).having(alive=0b1101).turn({0: EXORCISM}).table.holder == 0


def test_a_tie_for_the_prime_goes_to_the_latest_hitter():
    scene = Scene(at=[0, 0, 0], lair=0, spirit_hp=3).having(points=[5, 5, 0])
    scene.turn({0: EXORCISM, 1: EXORCISM, 2: EXORCISM})
    assert (scene.points, scene.table.holder) == ([6, 6, 2], 1)


def test_who_is_blessed():
    def hands(alive=0b1111, **settings):
        scene = kill(spirit="tranchemoelle", players=4, **settings).having(alive=alive)
        return scene.turn({0: EXORCISM}).hand_sizes[:3]

    assert hands(blessing="prime_winner") == [5, 11, 6]
    assert hands(blessing="killer") == [10, 6, 6]
    assert hands(blessing="finder") == [5, 6, 11]
    assert hands(blessing="finder", alive=0b1011) == [5, 6, 6]


def test_the_blessing_of_languenoire_is_capped():
    assert kill(spirit="languenoire", hp=[4, 1, 4]).turn({0: EXORCISM}).hp[1] == 4
    assert kill(spirit="languenoire", hp=[4, 1, 4], heal_cap=False).turn({0: EXORCISM}).hp[1] == 5


def test_the_blessing_of_voracharnel_comes_before_the_exorcism_is_discarded():
    scene = (
        kill(spirit="voracharnel").piles(discards=[SHOT, DODGE]).turn({0: EXORCISM}, recover=[DODGE, SHOT])
    )
    assert scene.asked(Decision.RECOVER) == [(1, [SHOT, DODGE]), (1, [SHOT])]
    assert scene.discards == [EXORCISM]
    assert kill(spirit="voracharnel").piles(discards=[SHOT] * 5).turn({0: EXORCISM}).hand_sizes[1] == 9


def test_death_at_once():
    scene = Scene(hp=[4, 1, 4], death="at_once").holding(1, BANDAGE, DODGE, RESUPPLY)
    scene.turn({0: SHOT, 1: BANDAGE})
    assert (scene.living, scene.hand(1), scene.discards) == ([0, 2], [], [SHOT, DODGE, BANDAGE])
    assert scene.asked(Decision.HEAL) == []
    assert scene.seats_asked(Decision.MOVE) == [0, 2]


def test_a_committed_resupply_leaves_the_game_with_its_player():
    scene = Scene(hp=[4, 1, 4]).holding(1, RESUPPLY, RESUPPLY).turn({0: SHOT, 1: RESUPPLY})
    assert (scene.discards, scene.hand(1), scene.table.gone) == ([SHOT], [], 2)


def test_death_at_the_end_of_the_turn():
    def dying():
        return Scene(hp=[4, 1, 4], death="end_of_turn")

    assert dying().turn({0: SHOT, 1: BANDAGE}, heal=1).living == [0, 1, 2]
    scene = dying().turn({0: SHOT, 1: BANDAGE, 2: SHOT}, heal=1)
    assert scene.told(Event.HP) == [(1, -1), (1, -1), (1, 1)]
    assert scene.seats_asked(Decision.MOVE) == scene.living == [0, 2]


def test_the_killer_is_whoever_last_took_them_from_above_zero():
    scene = Scene(hp=[4, 1, 4], death="end_of_turn").having(holder=1)
    assert scene.turn({0: SHOT, 2: SHOT}).table.holder == 0


def test_a_dead_killer_is_no_killer():
    scene = Scene(hp=[1, 1, 4, 4], death="end_of_turn").having(holder=1)
    scene.turn({0: SHOT, 1: SHOT}, shoot={0: 1, 1: 0})
    assert (scene.living, scene.table.holder, scene.table.prime_place) == ([2, 3], NOBODY, 1)


def test_deaths_are_judged_again_after_end_of_turn_clauses():
    scene = Scene(rule("fin_tour;;tous;pv;;-1"), hp=[4, 1, 4], death="end_of_turn").turn()
    assert (scene.living, scene.table.coin) == ([0, 2], 2)


@pytest.mark.parametrize("card", [SHOT, ROULETTE])
def test_the_prime_goes_to_the_killer(card):
    assert Scene(hp=[4, 1, 4]).having(holder=1).piles([SHOT]).turn({0: card}).table.holder == 0


def orphan(**settings):
    """Seat 0 holds the Prime and is about to die of their own Rituel."""
    return Scene(effect(";;moi;pv;;-1"), at=[4, 1, 3, 5], hp=[1, 4, 4, 4], **settings).having(holder=0)


def test_an_orphan_prime_drops_and_the_first_to_end_a_move_on_it_takes_it():
    scene = orphan(orphan_prime="drops").turn({0: RITUAL})
    assert (scene.table.holder, scene.table.prime_place) == (NOBODY, 4)
    scene.having(coin=2).turn(move={1: 4, 3: 4})
    assert (scene.table.holder, scene.table.prime_place) == (3, NOWHERE)


def test_an_orphan_prime_goes_to_the_runner_up():
    def holder(**fields):
        return orphan(orphan_prime="runner_up").having(**fields).turn({0: RITUAL}).table.holder

    assert holder(points=[9, 1, 2, 1]) == 2
    assert holder(points=[9, 1, 0, 1], last_hit=[3, 1, 0, 2]) == 3
    assert holder(coin=2) == 2


def test_an_orphan_prime_is_lost():
    table = orphan(orphan_prime="lost").turn({0: RITUAL}, move={1: 4}).table
    assert (table.holder, table.prime_place) == (NOBODY, NOWHERE)


def test_ones_own_roulette_is_no_killer():
    scene = Scene(hp=[2, 4, 4]).having(holder=0).piles([DODGE, DODGE, SHOT]).turn({0: ROULETTE})
    assert (scene.living, scene.table.prime_place) == ([1, 2], 0)


def test_staying_takes_a_dropped_prime_and_a_resupply_step_does_not():
    assert Scene().having(prime_place=1).turn({1: BANDAGE}).table.holder == 1
    assert Scene(resupply_move="instead").having(prime_place=3).turn({0: RESUPPLY}, step=3).table.holder == 0
    assert Scene().having(prime_place=3).turn({0: RESUPPLY}, step=3, move={0: 6}).table.holder == NOBODY


def test_escape():
    def reaching(**settings):
        return Scene(at=[STATION, 5, 2], **settings).having(holder=1).turn(move={1: STATION})

    assert reaching(escape="after_move").ending == (Outcome.ESCAPE, 1, 1)
    late = reaching(escape="before_move")
    assert late.ending is None
    assert late.turn().ending == (Outcome.ESCAPE, 1, 2)
    assert late.asked(Decision.MOVE) == []


def test_the_last_survivor_wins_at_that_instant():
    scene = Scene(hp=[1, 1, 1]).having(alive=0b011).turn({0: SHOT, 1: SHOT})
    assert scene.ending == (Outcome.LAST_SURVIVOR, 0, 1)
    assert scene.told(Event.RESOLVES) == [(0, SHOT)]


def test_wipe():
    assert Scene(spirit="tranchemoelle", player_hp=2).over(2, lambda s: s.ending) == [
        None,
        (Outcome.WIPE, NOBODY, 2),
    ]


def test_timeout():
    assert Scene(max_turns=2).over(2, lambda s: s.ending) == [None, (Outcome.TIMEOUT, NOBODY, 2)]
    assert Scene(max_turns=1, at=[STATION, 0, 1]).having(holder=0).turn().ending == (Outcome.ESCAPE, 0, 1)


def test_hand_limit():
    assert Scene(hand_limit=0).holding(0, *[SHOT] * 40).turn().hand_sizes == [40, 6, 6]
    scene = Scene(hand_limit=4).having(coin=2).holding(1, SHOT, *[RESUPPLY] * 5).turn()
    assert scene.seats_asked(Decision.DISCARD) == [2, 2, 0, 0, 1]
    assert scene.hand_sizes == [4, 5, 4]


def test_deaths_then_the_hand_limit_then_an_early_escape():
    scene = Scene(at=[7, 6, STATION], hp=[4, 1, 4], hand_limit=5, death="end_of_turn", escape="before_move")
    scene.having(holder=2).turn({0: SHOT})
    assert (scene.seats_asked(Decision.DISCARD), scene.ending) == ([2], (Outcome.ESCAPE, 2, 1))
