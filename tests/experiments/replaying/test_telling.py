"""The summary of a replay, its folding, and the words for every card of the gallery."""

import re
from random import Random

import pytest

from experiments.decks.gallery import gallery_deck
from experiments.decks.write import write_deck
from experiments.language import speaking
from experiments.play.game import MAX_EVENTS, SteppedGame
from experiments.play.questions import option_text, question_text
from experiments.play.replay import folded, replay
from experiments.scenario import Scenario
from sim.state.codes import Decision


def test_repeats_are_given_once_with_their_count():
    assert folded([*"abb", *"cd" * 40, "e"]) == [*"abbcd", "    (The 2 lines above: 40 times in all.)", "e"]


def test_a_replay_opens_with_ten_lines_at_most():
    for number in range(20):
        lines, _ending = replay(Scenario.build(bots="hunter"), number)
        assert 4 <= lines.index("") <= 10
        assert lines[1].strip() == lines[-1]


def test_the_list_of_places_names_the_stations_of_the_map():
    lines, _ending = replay(Scenario.build(bots="random", settings={"stations": 1}), 1)
    listed = {line[2:4] for line in lines if line.endswith("It is a Gare.")}
    mapped = {cell.split()[0] for line in lines if "|" in line for cell in line.split("|") if "Gare" in cell}
    assert listed == mapped


def test_a_game_of_loops_stops_at_the_ceiling(tmp_path):
    rows = "nom;type;quand;cible;opération;quoi;valeur\nBoucle;Esprit;furie;;déclencher;Furie;9"
    (tmp_path / "jeu.csv").write_text(rows, "utf-8")
    lines, ending = replay(Scenario.build(tmp_path / "jeu.csv", "random", {"spirit": "boucle"}), 0)
    assert len(lines) < MAX_EVENTS / 4
    assert (f"stops at {MAX_EVENTS:,} events" in lines[-2], ending["turns"] > 1) == (True, True)


def test_every_question_and_event_of_the_gallery_has_its_words(tmp_path):
    write_deck(tmp_path / "jeu.csv", gallery_deck())
    scenario, dice, asked = (
        Scenario.build(tmp_path / "jeu.csv", "random", {"max_turns": 12}),
        Random(0),
        set(),
    )
    with speaking("fr"):
        for number in range(12):
            game = SteppedGame(scenario, number)
            said = replay(scenario, number, seat=0)[0]
            while question := game.question:
                said += [question_text(game), *(option_text(game, option) for option in question.options)]
                asked.add(question.decision)
                game.answer(dice.choice(question.options))
            assert [line for line in said if "{" in line or "None" in line] == []
    assert {Decision.OPTION, Decision.NUMBER, Decision.PICK} <= asked


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (";gauche;donner", r"(J\d) donne \w+ à (?!\1)J\d\."),
        (";moi;regarder;;2", r"J\d regarde \w+, \w+ du dessus de la pioche\."),
        (";moi;retourner;;1\n;;puis;moi;placer;;1;retournées;dessous", r"J\d met \w+ sous la pioche\."),
        (";moi;mélanger;;2", r"J\d mélange \w+, \w+ dans la pioche\."),
    ],
)
def test_a_card_that_moves_is_told_with_its_verb(tmp_path, rows, told):
    header = "nom;type;lien;cible;opération;quoi;valeur;de;vers"
    (tmp_path / "jeu.csv").write_text(f"{header}\nSort;Effet;{rows}", "utf-8")
    with speaking("fr"):
        lines, _ending = replay(Scenario.build(tmp_path / "jeu.csv", "hunter", {"max_turns": 2}), 0)
    assert any(re.fullmatch(told, line.strip()) for line in lines)


CHOICES = """nom;type;exemplaires;lien;quand;cible;opération;quoi;valeur
Péage;Effet;9;cible;;autres;défausser;;1
;;;ou;;cible;pv;;-1
Foudre;Effet;9;;;sur(lieu_choisi);pv;;-1
Increvable;Personnage;20;;mort(moi);moi;piocher;;1
;;;puis;;;annuler;;1
"""


def test_a_story_says_what_is_cancelled_and_chosen_and_a_button_what_one_would_do(tmp_path):
    (tmp_path / "jeu.csv").write_text(CHOICES, "utf-8")
    scenario, buttons = (
        Scenario.build(tmp_path / "jeu.csv", "random", {"player_hp": 1, "max_turns": 15}),
        set(),
    )
    with speaking("fr"):
        story = "\n".join(line for number in range(3) for line in replay(scenario, number)[0])
        game, dice = SteppedGame(scenario, 0), Random(0)
        while question := game.question:
            if question.decision is Decision.OPTION:
                buttons |= {option_text(game, option) for option in question.options}
            game.answer(dice.choice(question.options))
    assert re.search(r"Increvable annule la mort de J\d\.", story)
    assert re.search(r"J\d choisit [ABC]\d \(.+\)\.", story)
    assert buttons == {"Défausser 1 carte", "Perdre 1 PV"}
