"""Plug-ins: what they can do, and a plain message for all that can go wrong."""

import re
from pathlib import Path

import numpy as np
import pytest

from sim.batch import deal
from sim.problems import InputError
from sim.rules.turn import play_on
from sim.state.codes import Decision
from sim.state.table import Table
from strategies import api
from strategies.catalogue import built_in, built_in_names
from strategies.match import Seated, play
from strategies.plugins.source import read_source
from strategies.plugins.view import PRIVATE_FIELDS, RULES_FIELDS, SEAT_FIELDS, TABLE_FIELDS
from strategies.roster import Roster, parse_roster
from strategies.tables import STYLES
from tests.sim.scene import options_of, python_bot
from tests.strategies.tables import BOTS_MANUAL, EXAMPLE, MANUAL, match_of, results, wins

# One file, so that it is compiled once. It behaves until turn 3.
FAULTY = """\
import numpy as np
from strategies.api import *
fault = Parameter(0, 0, 99)
def helper(table, seat):
    return table.hp[seat]
def bot(table, me):
    kind = fault(me) if table.turn >= 3 else 0
    if kind == 1: raise ValueError("no idea")
    if kind == 2: return 1 // (kind - 2)
    while kind == 3: pass
    while kind == 4:
        try: kind += 0
        except Exception: pass
    if kind == 5: return len([n for n in range(10**15) if n < 0])
    if kind == 6: return helper(table, 100_000)
    if kind == 7: return steps_to(10**9, 1)
    if kind == 8: return None
    if kind == 9: return 40
    if kind == 10: return -1
    if kind == 11: return 2**32 + random_option(me)
    if kind == 12: table.hp[me.seat] = 50
    if kind == 13: me.hand[Action.SHOT] += 1
    if kind == 14: table.rules.players = 100
    if kind == 15: me.seat += 1
    if kind == 16: me.memory[32] = 1
    if kind == 17: assert table.turn < 3
    if kind == 18: return np.zeros(2**55 + table.turn).argmax()
    if kind == 19: table.rules.max_turns = 1
    return random_option(me)
"""


def refusal(action):
    with pytest.raises(InputError) as caught:
        action()
    return str(caught.value)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (1, "line 8: it raised ValueError: no idea"),
        (2, "line 9: it raised ZeroDivisionError"),
        (3, "line 10: it never returns"),
        (4, "it never returns"),
        (5, "line 14: it never returns"),
        (6, "line 5: it raised IndexError"),
        (7, "line 16: it raised IndexError"),
        (8, "line 17: it returned nothing"),
        (9, "on turn 3 it answered 40 to the decision PLAY"),
        (10, "it answered -1"),
        (11, "it answered 42949"),
        *[(fault, "it wrote to its view") for fault in (12, 13, 14, 15, 19)],
        (16, "line 25: it raised IndexError"),
        (17, "line 26: it raised AssertionError"),
        (18, "line 27: it raised MemoryError"),
    ],
)
def test_a_fault_in_play_stops_the_run_and_names_the_bot(save, fault, said):
    bot = save(FAULTY)
    message = refusal(lambda: play(match_of(f"hunter,{bot}", bot__bot__fault=fault), 0, 20))
    assert message.startswith(f"Bot {bot}")
    assert said in message
    assert play(match_of(f"hunter,{bot}"), 0, 20).games == 20


def test_the_faulty_copy_of_a_bot_is_the_one_named(save):
    bot = save(FAULTY)
    message = refusal(lambda: play(match_of(f"{bot},other={bot}", bot__other__fault=1), 7, 20))
    assert message.startswith(f"Bot other={bot}, in game 7")


HEAD = "def bot(table, me):\n"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def bot(table, me)\n    return 0", "line 1: this is not valid Python"),
        ("\0", "neither text"),
        ("", "defines no function"),
        ("def bots(table, me):\n    return 0", "Did you mean “bots”?"),
        ("def bot(table):\n    return 0", "takes two arguments"),
        (HEAD + "    x = 1\n    return table.health[0]", "line 3: it does not compile"),
        (HEAD + "    return undefined(me)", "line 2: it does not compile"),
        (HEAD + "    return me.position", "Did you mean “table.position”?"),
        (HEAD + "    return by_habit(table, me)", "import by_habit from strategies.api"),
        (HEAD + "    x = 1\n    return table.turn[0]", "line 3: it does not compile"),
        (HEAD + "    return 'Tir'", "must return a whole number"),
        (HEAD + "    return 0.5", "must return a whole number"),
        (HEAD + "    pass", "must return a whole number"),
        (HEAD + "    return bot(table, me)", "bot calls itself"),
        (
            "import random\n" + HEAD + "    return random.randrange(8)",
            "line 1: a bot must use its own random",
        ),
        ("import numpy as np\n" + HEAD + "    return np.random.randint(8)", "line 3: a bot must use its own"),
        ("from numpy.random import randint\n" + HEAD + "    return randint(8)", "its own random stream"),
        ("import numpy as np\n" + HEAD + "    return int(np.empty(1)[0])", "use zeros"),
        ("import time\n" + HEAD + "    return 0", "may import only"),
        ("from sim.jit.memory import record_reader\n" + HEAD + "    return 0", "may import only"),
        ("from strategies.api import nothing\n" + HEAD + "    return 0", "line 1: it raised ImportError"),
        ("x = 1 / 0\n" + HEAD + "    return 0", "line 1: it raised ZeroDivisionError"),
        ("raise SystemExit\n" + HEAD + "    return 0", "it raised SystemExit"),
        ("while True:\n    pass\n" + HEAD + "    return 0", "it never returns"),
        ("import numpy as np\nn = np.zeros(1)\n" + HEAD + "    n[0] = 1\n    return 0", "does not compile"),
        ("n = 0\n" + HEAD + "    global n\n    n += 1\n    return 0", "does not compile"),
        ("from strategies.api import *\nnever = Parameter(1)\n" + HEAD + "    return 0", "none called never"),
        ("from strategies.api import *\np = Parameter(5, 0, 1)\n" + HEAD + "    return 0", "line 2"),
        ("from strategies.api import *\na = b = Parameter(1)\n" + HEAD + "    return 0", "two names"),
        (HEAD + "    return me.stream.state", "line 2: stream is not a field that a bot may read"),
        (HEAD + "    return me.player.workspace", "player is not a field"),
    ],
)
def test_a_faulty_file_is_refused_before_any_game(save, source, said):
    message = refusal(lambda: parse_roster(save(source)))
    assert "my_bot.py" in message
    assert said in message
    assert len(message) < 600


def test_a_file_that_is_not_there_or_names_no_function(tmp_path):
    assert "absent.py: cannot be read" in refusal(lambda: parse_roster(f"{tmp_path}/absent.py:bot"))
    assert "cannot be read" in refusal(lambda: parse_roster(f"{tmp_path}:bot"))
    assert "name the function too" in refusal(lambda: parse_roster("my_bot.py"))


ACCENTED = """# Évite l'œil
from strategies.api import by_habit
def rusé(table, me):
    return by_habit(table, me)
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_reads_the_same_from_any_editor(tmp_path, encoding, ending):
    path = tmp_path / "bot.py"
    path.write_bytes(ACCENTED.replace("\n", ending).encode(encoding))
    assert read_source(path) == ACCENTED


def test_a_file_from_a_windows_editor_plays(save):
    source = ("# -*- coding: cp1252 -*-\n" + ACCENTED).replace("\n", "\r\n").encode("cp1252")
    assert play(match_of(save(source, "rusé")), 0, 20).games == 20


def test_the_example_is_short_beats_random_and_obeys_its_parameter(sniper):
    assert len(EXAMPLE.splitlines()) <= 20
    games = results(f"{sniper},random,random,random", players=4, spirit="languenoire")
    assert wins(games) > wins(games, 1)
    shots = [results(sniper, bot__sniper__finish_at=at)["played"][:, api.Action.SHOT].sum() for at in (0, 9)]
    assert shots[1] > 1.5 * shots[0]


def test_a_plug_in_travels_with_its_source(sniper):
    roster = parse_roster(sniper)
    moved = Roster.from_data([entry | {"file": "gone.py"} for entry in roster.as_data()])
    edited = Roster.from_data([entry | {"source": entry["source"] + "#"} for entry in roster.as_data()])
    assert roster.fingerprint == moved.fingerprint != edited.fingerprint
    assert not Path("gone.py").exists()
    assert list(moved.entrants[0].bot.parameters) == []  # its code is not loaded until its file is named
    assert list(moved.with_code_of(roster).entrants[0].bot.parameters) == ["finish_at"]


def test_every_public_name_and_field_works_and_memory_lasts_one_game(save):
    fields = [f"me.{n}" for n in SEAT_FIELDS] + [f"table.{n}" for n in TABLE_FIELDS]
    source = f"""
import strategies.api as api
from strategies.api import *
SPIRIT = card_name("Languenoire")
def bot(table: Table, me: Seat) -> int:
    view = ({", ".join(fields + [f"table.rules.{n}" for n in (*RULES_FIELDS, "dodge")])})
    if me.decision == Decision.PLAY:
        me.memory[31] += 1
        assert me.memory[31] == table.turn
    here = table.position[me.seat]
    assert has(places_of(table, table.alive), here) and steps_to(here, 1 << here) == 0
    assert can_hit_spirit(table, me.seat) == has(hunting_ground(table, me.seat), here)
    assert count(rivals_in_range(table, me.seat, Action.SHOT)) < len([s for s in members(table.alive)])
    assert chance(me, 1.0) and not chance(me, 0) and 0 <= random_below(me, 3) < 3
    assert fury_kind(table) == Fury.HAMPERS or table.spirit_hp == 0
    assert not can(me, NOBODY) and not can(me, 64) and burn_worth(table, me.seat, NOWHERE) == 0
    for row in rows_of(table, table.spirit):
        assert card_of_row(table, row) == table.spirit and is_named(table, table.spirit, SPIRIT)
        if row_when(table, row) == When.FURY:
            assert row_does(table, row) == Operation.DISCARD and row_target(table, row) == Target.VICTIMS
            assert row_value(table, row) == 1 and row_trigger(table, row) == 0
    for option in api.options(me):
        assert can(me, option)
    if me.decision == Decision.CHOOSE:
        assert choice_worth(table) != 0
    return walk(table, me, 1) if me.decision == Decision.MOVE else by_habit(table, me)
"""
    assert set(api.__all__) - set(re.findall(r"\w+", source)) == {"Parameter", "random_option"}
    assert play(match_of(f"{save(source)},hunter", spirit="languenoire"), 0, 100).games == 100


def test_the_manual_lists_exactly_the_public_surface():
    names = MANUAL.partition("## `strategies.api`")[2].partition("##")[0]
    first_cells = " ".join(re.findall(r"^\|([^|]*)\|", names, re.MULTILINE))
    assert set(re.findall(r"`(\w+)", first_cells)) == set(api.__all__)
    view = MANUAL.partition("## The view")[2].partition("##")[0]
    assert set(re.findall(r"`me\.(\w+)", view)) == set(SEAT_FIELDS)
    assert set(re.findall(r"`table\.(\w+)", view)) == set(TABLE_FIELDS)
    assert set(re.findall(r"`\.(\w+)", view)) == {*RULES_FIELDS, "dodge", "owner", "site"}  # of table.laid
    assert not PRIVATE_FIELDS & {*SEAT_FIELDS, *TABLE_FIELDS, *RULES_FIELDS}


@pytest.mark.parametrize("name", built_in_names())
def test_the_manual_gives_each_bots_parameters(name):
    row = re.findall(rf"^\| `{name}` \|.*\|(.*)\|$", BOTS_MANUAL, re.MULTILINE)[0]
    parameters = built_in(name).parameters
    usual = BOTS_MANUAL.partition("Every style also has")[2].partition("unless")[0]
    usual = usual if name in STYLES else ""
    given = dict(re.findall(r"`(\w+)=([\d.]+)`", usual + row))
    assert given == {key: f"{p.default:g}" for key, p in parameters.items()}
    assert all(f"| `{key}` | {p.low} to {p.high} |" in BOTS_MANUAL for key, p in parameters.items())


def test_a_plug_in_is_handed_no_address_and_not_the_seats_stream(save):
    """Running the seat's stream backwards would give the key of the whole game."""
    seated = Seated(match_of(f"{save(FAULTY)},hunter,hunter", players=3, max_turns=1))
    seated.play(0, 1)
    handed, real = seated._workspaces[0].me, seated.batch.game.seats[0]
    assert real.player.choose and real.player.workspace
    assert (handed.player.choose, handed.player.workspace) == (0, 0)
    steps_apart = (handed.stream.state - real.stream.state) * pow(0x9E3779B97F4A7C15, -1, 2**64) % 2**64
    assert 2**20 < steps_apart < 2**64 - 2**20


def test_no_field_of_the_table_shows_a_committed_card_or_a_card_drawn():
    seated = Seated(match_of("random", players=4, effects="none", characters="none", spirit="languenoire"))
    assert deal(seated.batch, 0)

    names = [name for name in Table.dtype.names if name != "rules"]

    def views(pile_seed, second_card):
        game, seen = seated.batch.game.clone(), []
        game.secrets.pile_stream.state = pile_seed

        def choose(me):
            if game.table.turn == 1 or me.decision == Decision.PLAY:
                seen.append([game.table.data[name].tobytes() for name in names])
            if me.decision == Decision.PLAY:
                return api.Action.RESUPPLY if game.table.turn == 1 else second_card
            return (
                api.Action.EXTRACTION
                if me.decision == Decision.DISCARD and game.table.turn == 1
                else options_of(me)[0]
            )

        bot = python_bot(game, choose)
        assert play_on(game, 2)
        bot.check()
        assert not game.illegal.happened
        return seen, game.secrets.pile.copy()

    (one, pile), (other, other_pile) = views(1, api.Action.DODGE), views(2, api.Action.SHOT)
    assert not np.array_equal(pile, other_pile)
    assert one == other
