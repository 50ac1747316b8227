"""French as it is typed means what the English means, and a word that only looks alike is never offered."""

import shlex

import pytest
import typer

from experiments.cli.arguments import tidied
from experiments.judging import Goal
from experiments.language import typed
from experiments.running.effort import Effort
from experiments.scenario import Scenario, split_pairs
from experiments.scenario.axes import parse_axes
from sim.counting import MEASURES
from sim.problems import Option, nearest
from sim.settings import SETTINGS, spell
from tests.commands import answer, balloon, refusal


@pytest.fixture(scope="module")
def group():
    from experiments.cli.commands import app

    return typer.main.get_command(app)


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("simuler --joueurs 4 --parties 10 000", "simulate --players 4 --games '10 000'"),
        ("--langue français Vérifier jeu.xlsx", "check jeu.xlsx --lang fr"),
        ("balayer —varier tir = 9 à 12 -graine=3", "sweep --vary 'tir = 9 à 12' --seed 3"),
        ("simulate --regler tir=12, pv_esprit=12", "simulate --set tir=12 --set pv_esprit=12"),
        (
            "simulate --robots hunter, casual --heures 1 h 30",
            "simulate --bots 'hunter, casual' --hours '1 h 30'",
        ),
        (
            "equilibrer --objectif 'fuite au moins 60 %' 'tours 10-15'",
            "tune --target 'fuite au moins 60 %' --target 'tours 10-15'",
        ),
        ("rejouer --partie 3 dossier", "replay --game 3 dossier"),
        ("aide comparer", "compare --help"),
    ],
)
def test_commands_and_options(group, french, english):
    assert tidied(group, shlex.split(french)) == shlex.split(english)


def test_every_command_and_option_has_its_own_french_name(group):
    for name, command in group.commands.items():
        assert typed.COMMANDS.find(typed.COMMANDS.french[name][0], group.commands) == name
        options = [p.opts[0][2:] for p in command.params if p.opts[0].startswith("--")]
        for option in set(options) - {"json", "port"}:
            assert {typed.OPTIONS.find(word, options) for word in typed.OPTIONS.french[option]} == {option}


def test_every_setting_and_choice_has_its_own_french_name():
    base = Scenario.build()
    for key, setting in SETTINGS.items():
        group, _, rest = key.partition(".")
        names = typed.READINGS.french[rest] if group == "rules" else [rest] * bool(rest) or [""]
        for name in names:
            assert base.key_of(f"{typed.KEYS.french[group][0]}.{name}".rstrip(".")) == key
        for value in (value for value in setting.values if not spell(value).isdigit()):
            assert {base.parse(key, word) for word in typed.VALUES.french[spell(value)]} == {value}
    assert {name.rstrip("._") for name in MEASURES} - typed.MEASURES.french.keys() == {
        "fair_share",
        "decisions",
        "cut",
    }


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ("tir=12", {"actions.tir": 12}),
        ("Tirs=+1", {"actions.tir": 12}),
        ("tir=12, pv_esprit=9", {"actions.tir": 12, "spirit_hp": 9}),
        ("PV de l'Esprit = 12", {"spirit_hp": 12}),
        ("pv-esprit-4=12", {"spirit_hp.4": 12}),
        ("pv_esprit.Tranchemoelle.4=12", {"spirit_hp.tranchemoelle.4": 12}),
        ("Morsure du mocassin=0", {"effects.morsure_du_mocassin": 0}),
        ("effets.morsure-du-mocassin=0", {"effects.morsure_du_mocassin": 0}),
        ("effets=aucun", {"effects": "none"}),
        ("main.bandage=1", {"hand.bandage": 1}),
        ("carte.tranchemoelle.1.valeur=-2", {"card.tranchemoelle.1.value": -2}),
        ("furie=tour de table", {"rules.fury_every": "round"}),
        ("fury_every=round", {"rules.fury_every": "round"}),
        ("esquive=12", {"actions.esquive": 12}),
        ("esquive=réactive", {"rules.dodge": "reactive"}),
        ("règles.plafond_de_soin=non", {"rules.heal_cap": False}),
        ("personnage=choisi", {"rules.character": "chosen"}),
        ("robot.chasseur.erreurs=5 %", {"bot.hunter.mistakes": 0.05}),
        ("bot.mixte.vautour=0", {"bot.mixed.vulture": 0}),
        ("nombre de Tirs=12 cartes", {"actions.tir": 12}),
        ("PV de Tranchemoelle à 4 joueurs=12 PV", {"spirit_hp.tranchemoelle.4": 12}),
        ("Qui prend la Prime=tueur", {"rules.prime": "killer"}),
        ("bot.chasseur.jamais=tir et esquive", {"bot.hunter.never": "tir+esquive"}),
        ("esprit=au hasard", {"spirit": "random"}),
    ],
)
def test_settings(pairs, expected):
    assert Scenario.build(settings=split_pairs([pairs], Option("settings"))).settings == expected


@pytest.mark.parametrize(
    ("key", "given", "expected"),
    [
        *[
            ("joueurs", given, (3, 4, 5))
            for given in ("3-5", "3–5", "3 à 5", "de 3 à 5", "3…5", "3;4;5", "3, 4 et 5")
        ],
        ("pv_esprit", "9 à 17 par 4", (9, 13, 17)),
        ("esprit", "tous", ("languenoire", "tranchemoelle", "voracharnel")),
        *[
            ("bot.casual.erreurs", given, (0.1, 0.2))
            for given in ("0,1;0,2", "0,1, 0,2", "0,1..0,2:0,1", "10%,20%")
        ],
        ("bot.casual.mistakes", "0,5", (0.5,)),
        ("bot.casual.mistakes", "0,1", (0, 1)),
    ],
)
def test_lists_and_ranges(key, given, expected):
    assert parse_axes(Scenario.build(), {key: given})[0].values == expected


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        *[
            ("games", given, 10_000)
            for given in ("10 000", "10\u202f000", "10.000", "10,000", "10k", "1e4", "10 mille")
        ],
        ("games", "1,5 million", 1_500_000),
        *[("hours", given, 1.5) for given in ("1,5", "1h30", "1 h 30", "90 min", "1,5 heure")],
        *[("precision", given, 0.01) for given in ("0,01", "1 %", "1 pt", "±1 point")],
    ],
)
def test_numbers(name, given, expected):
    assert getattr(Effort(**{name: given}), name) == expected


@pytest.mark.parametrize(
    ("french", "english"),
    [
        *[
            (given, "escape>=60%")
            for given in ("évasion>=60 %", "Fuite ≥ 0,6", "fuites au moins 60 pour cent")
        ],
        *[(given, "no_winner<=5%") for given in ("sans gagnant <= 5 %", "pas de vainqueur au plus 5%")],
        *[
            (given, "turns=10..15")
            for given in ("tours=10-15", "durée entre 10 et 15 tours", "10 <= tours <= 15")
        ],
        ("esprit tué = 40 à 60 %", "spirit_killed=40..60%"),
    ],
)
def test_targets(french, english):
    (one,), (other,) = Goal.parse([french]), Goal.parse([english])
    assert (one.measure, one.low, one.high) == (other.measure, other.low, other.high)
    assert Goal.parse([one.text]).targets == (one,)


def test_several_targets_may_be_typed_as_one():
    assert [target.measure for target in Goal.parse(["fuite>=0,6, tours entre 10 et 15"])] == [
        "escape",
        "turns",
    ]


@pytest.mark.parametrize(
    ("word", "known"),
    [
        ("chasseur", "casual"),
        ("joueurs", "hours"),
        ("jours", "hours"),
        ("perdre", "interdire"),
        ("Boîtes", "Rituel"),
        ("Citation", "station"),
        ("pm", "pv"),
        ("actions.feu", "actions.tir"),
        ("spirit_hp.9", "spirit_hp.8"),
    ],
)
def test_a_word_that_looks_alike_is_no_slip(word, known):
    assert nearest(word, [known]) is None


@pytest.mark.parametrize("slip", ["piocer", "piocherr", "piohcer", "Piochet"])
def test_a_slip_is_recognised(slip):
    assert nearest(slip, ["pv", "piocher", "voler"]) == "piocher"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("simulate --joeurs 4", "Did you mean “--joueurs”?"),
        ("simulate --jours 4", "“--jours” is unknown. Choose from: --"),
        ("simulate --set pv_esprti=4", "Did you mean “pv_esprit”?"),
        ("simulate --bots chaseur", "Did you mean “chasseur”?"),
        ("simulate --set furie=souvent --lang fr", "Choisissez parmi : tour, tour_de_table."),
        ("simulate --set pv_esprit.tranchemoelle=9", "Choose from: spirit_hp.tranchemoelle.3, "),
        ("simulate --set pv=4", "Choose from: players, spirit"),
        ("simulate --joueurs 3-8", "use sweep with --vary players=3..8"),
        ("simulate --graine 1 --set graine=2", "given twice"),
        ("simulate --set joueurs=4.000", "not a whole number"),
    ],
)
def test_refusals(words, expected):
    assert expected in refusal(*words.split())


def test_a_french_command_plays_the_english_ones_games(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.reports.write.write_report", lambda *_: None)
    french = "balayer --joueurs 3-4 --varier tir=0..+1 --parties 20 --cœurs 1 --plan grille --sortie"
    english = "sweep --vary players=3..4 actions.tir=11,12 --games 20 --workers 1 --out"
    cells = answer(*french.split(), tmp_path / "fr")["cells"]
    assert len(cells) == 4
    assert cells == answer(*english.split(), tmp_path / "en")["cells"]


@pytest.mark.parametrize("given", ["chasseur,Vautour", "chasseurs et vautours", "chasseur + vautour"])
def test_bots(given):
    assert Scenario.build(bots=given).roster.typed == "hunter,vulture"


def test_french_help_has_french_headings_and_names():
    shown = balloon("vérifier", "--aide", "--langue", "fr").out
    assert shown.startswith("Usage : balloon check [FICHIER]")
    assert "--deck, --jeu FICHIER" in shown
    assert "Show" not in shown
