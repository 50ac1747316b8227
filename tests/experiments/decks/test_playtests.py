"""The Parties sheet, as people type it."""

import datetime

import openpyxl
import pytest

from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.playtests import (
    LoggedGame,
    holds_cards,
    parse_playtest,
    read_log,
    read_playtests,
)
from experiments.decks.write import write_deck
from experiments.language import speaking
from sim.problems import InputError
from tests.experiments.decks.workbooks import xlsx

HEADER = "date;joueurs;esprit;tours;minutes;fin;esprit tué;personnage gagnant;note"
ROWS = [
    "12/01/2027;4;Languenoire;13;35;fuite;oui;La Veuve;",
    "12/01/2027;5;Tranchemoelle;;20;dernier survivant;non;;trop dur",
]
GAMES = [
    LoggedGame("12/01/2027", 4, "languenoire", 13, 35, "escape", True, "La Veuve"),
    LoggedGame("12/01/2027", 5, "tranchemoelle", None, 20, "last_survivor", False, "", "trop dur"),
]


@pytest.fixture
def read(tmp_path):
    def read(*lines, encoding="utf-8"):
        (file := tmp_path / "soirées.csv").write_text("\n".join(lines), encoding)
        return read_playtests(file, builtin_deck())

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_the_sheet_of_the_manual(read, encoding):
    found = read(HEADER, *ROWS, encoding=encoding)
    assert (found.games, found.warnings) == (GAMES, [])


@pytest.mark.parametrize(
    "header",
    [
        "Date;Players;Spirit;Turns;Minutes;Ending;Spirit killed;Winning character;Notes",
        "Jour;Nb de joueurs;ESPRIT;Nombre de tours;Durée (min);Fin de partie;"
        "Esprit tué ? (o/n);Perso gagnant;Remarques",
        "date;Nb. joueurs;L'Esprit;Durée (tours);Durée;Résultat;esprit_tue;Gagnant;Commentaire",
    ],
)
def test_columns_under_their_usual_names(read, header):
    assert read(header, *ROWS).games == GAMES


@pytest.mark.parametrize(
    ("column", "typed", "value"),
    [
        *(
            ("players", typed, 4)
            for typed in (
                "4",
                "4,0",
                "4 joueurs",
                "4j",
                "quatre",
                "Ana, Bob, Cléo et Dan",
                "A;B; C;D;",
                "J1\nJ2\nJ3\nJ4",
                "4 (Ana et trois amis)",
            )
        ),
        *(("turns", typed, 13) for typed in ("13", "~13", "13 ?", "env. 13", "13 tours", "12-14", "12 à 14")),
        *(
            ("minutes", typed, 70)
            for typed in ("70", "70 min", "70'", "1h10", "1 h 10 min", "1:10", "01:10:00")
        ),
        *(("minutes", typed, 90) for typed in ("1,5 h", "environ 1h30", "80-100")),
        *(("ending", typed, "escape") for typed in ("Fuite !", "évasion", "escape")),
        *(("ending", typed, "wipe") for typed in ("tous morts", "Tout le monde est mort", "all dead")),
        *(("minutes", typed, None) for typed in (0, "0 min", "00:00:00")),
        ("ending", "Abandonnée", "abandoned"),
        *(
            ("spirit", typed, "languenoire")
            for typed in ("LANGUENOIRE", "Langue-noire", "Taintsnake", "Langue")
        ),
        *(("spirit_killed", typed, True) for typed in ("Oui", "x", "VRAI", "tué", True)),
        *(("spirit_killed", typed, False) for typed in ("non", "0", "vivant", False)),
        *(("turns", typed, None) for typed in ("", "?", "-", "n/a", "sais plus", None, float("nan"))),
    ],
)
def test_cells_as_they_are_typed(column, typed, value):
    assert getattr(parse_playtest({column: typed}, builtin_deck()), column) == value


@pytest.mark.parametrize(
    ("column", "typed"),
    [
        *(("minutes", typed) for typed in ("21:30", "1,5", "0,024", "longtemps", "-5", "20h30", "9" * 5000)),
        *(("tours", typed) for typed in ("20+", "5-40", "12,5", "1001")),
        *(("joueurs", typed) for typed in ("2", "9", "4-5", "4 ou 6", "Ana")),
        ("fin", "victoire"),
        ("esprit", "Casper"),
        ("esprit tué", "presque"),
    ],
)
def test_a_doubtful_cell_is_refused_by_row_and_column(read, column, typed):
    with pytest.raises(InputError) as refused:
        read(f"{column};note;issue" if column != "fin" else "fin;note;tours", f"{typed};;")
    (message,) = refused.value.messages
    assert (message.location.row, message.location.column) == (2, column)


def test_titles_banners_totals_and_other_columns_are_left_out_and_named(read):
    found = read(
        "Nos soirées;;;;;;;;;",
        "",
        f"{HEADER};pizza",
        "Soirée chez Léa;;;;;;;;;",
        f"{ROWS[0]};oui",
        f"{HEADER};pizza",
        f"{ROWS[1]};non",
        "Moyenne;4,5;;13;27,5;;;;;",
    )
    assert found.games == GAMES
    assert {str(warning).partition(": ")[2] for warning in found.warnings} == {
        "columns that are not read: pizza.",
        "rows that hold no game were left out: 4, 8.",
    }


def test_idem_repeats_the_cell_above(read):
    assert read("joueurs;esprit;fin", "6;Voracharnel;fuite", "idem;idem;abandon").games[1] == LoggedGame(
        players=6, spirit="voracharnel", ending="abandoned"
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["joueurs;fin;minuts", "4;fuite;30"], "Did you mean “minutes”"),
        (["tours;fin;Nb de tours", "4;fuite;30"], "say the same thing"),
        (["fin,tours,minutes", "fuite,12,32,5"], "more cells than there are columns"),
        (["nom;exemplaires", "Tir;11"], "no sheet of real games"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(read, lines, message):
    with pytest.raises(InputError, match=message):
        read(*lines)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_sheet_of_a_new_workbook_is_read_and_leaves_the_deck_alone(tmp_path, language):
    with speaking(language):
        write_deck(file := tmp_path / "jeu.xlsx", builtin_deck())
    assert read_playtests(file, builtin_deck()).games == []
    book = openpyxl.load_workbook(file)
    row = [datetime.date(2027, 1, 12), 4, "Languenoire", 13, datetime.time(1, 10), "fuite", True]
    for column, value in enumerate(row, start=1):
        book["Parties"].cell(2, column, value)
    book.save(file)
    assert read_playtests(file, builtin_deck()).games == [
        LoggedGame("2027-01-12", 4, "languenoire", 13, 70, "escape", True)
    ]
    assert holds_cards(file)
    assert (load_deck(file).deck, load_deck(file).warnings) == (builtin_deck(), ())


def test_a_workbook_of_games_and_notes_is_no_deck(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Penser aux pizzas"])
    sheet = book.create_sheet("Feuil2")
    for line in (HEADER, *ROWS):
        sheet.append(line.split(";"))
    book.save(file := tmp_path / "soirées.xlsx")
    assert read_playtests(file, builtin_deck()).games == GAMES
    assert not holds_cards(file)
    copy = book.copy_worksheet(sheet)
    book.save(file)
    found = read_playtests(file, builtin_deck())
    assert (found.games, said(found)) == (
        GAMES,
        "Feuil2 Copy: this sheet is a copy of Feuil2, and is not read.",
    )
    copy["D2"] = 14
    book.save(file)
    found = read_playtests(file, builtin_deck())
    assert len(found.games) == 4 and "several sheets" in said(found)
    copy.sheet_state = "hidden"
    book.save(file)
    assert read_playtests(file, builtin_deck()).games == GAMES


def grid(text):
    """Rows are separated by bars. ☐ and ☑ are boxes."""
    boxes = {"☐": False, "☑": True}
    return [[boxes.get(cell, cell) for cell in row.split(";")] for row in text.split("|")]


@pytest.fixture
def read_book(tmp_path):
    def read(table=None, merged=(), hidden=(), struck=(), **others):
        sheets = ({"Parties": table} if table else {}) | others
        content = xlsx({name: grid(text) for name, text in sheets.items()}, merged, hidden, struck)
        (file := tmp_path / "soirées.xlsx").write_bytes(content)
        return read_log(file, builtin_deck())

    return read


def told(found):
    return [(game.players, game.turns, game.ending) for game in found.games]


def said(found):
    return "\n".join(map(str, found.warnings))


TWO = [(3, 13, "escape"), (3, 9, "wipe")]


@pytest.mark.parametrize(
    "header",
    [
        "Horodateur;Combien de joueurs ?;Quel Esprit ?;Combien de tours ?;Durée de la partie;"
        "Comment la partie a-t-elle fini ?;L'Esprit a-t-il été tué ?;Qui a gagné ?;Des remarques ?",
        "Date;Combien étiez-vous ?;Contre quel Esprit avez-vous joué ?;Combien de tours a duré la partie ?;"
        "Combien de temps a duré la partie (en minutes) ?;Comment s'est terminée la partie ?;"
        "Avez-vous tué l'Esprit ?;Quel personnage a gagné ?;Vos commentaires",
        "Timestamp;How many players?;Which spirit did you face?;How many turns?;How long did the game last?;"
        "How did the game end?;Was the spirit killed?;Who won?;Comment",
    ],
)
def test_the_questions_of_a_form(read, header):
    found = read(header, *ROWS)
    assert (found.games, found.warnings) == (GAMES, [])


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Combien de joueurs sont morts ?", "3"),
        ("À quel tour l'Esprit a-t-il été découvert ?", "3"),
        ("Durée d'un tour", "3"),
        ("Combien de temps (en heures) ?", "3"),
        ("Était-ce long ?", "oui"),
        ("Partie terminée ?", "oui"),
        ("Fuite ?", "oui"),
        ("Tourbe", "noire"),
        ("Fins", "gourmets"),
    ],
)
def test_another_question_is_named_and_not_read(read, heading, cell):
    found = read(f"esprit tué;{heading}", f"oui;{cell}")
    assert found.games == [LoggedGame(spirit_killed=True)]
    assert f"columns that are not read: {heading}." in said(found)


def test_names_give_way_to_a_count_and_a_question_to_a_plain_heading(read):
    found = read("Joueurs;Nb de joueurs;Combien de tours ?;Tours", "Ana, Bob, Cléo;4;20;13")
    assert told(found) == [(4, 13, None)]


@pytest.mark.parametrize(
    "table",
    [
        "joueurs;tours;fin;esprit tué|3;13;fuite;☑|3;9;tous morts;☐|;;;☐|3;;;☐",
        "joueurs;tours;fuite;dernier survivant;tous morts ?|3;13;☑;☐;☐|3;9;☐;☐;☑|;;☐;☐;☐|3;;☐;☐;☐",
        "n°;joueurs;tours;fin|1;3;13;fuite|2;3;9;tous morts|3;0;0|4",
    ],
)
def test_rows_that_wait_for_their_game_are_left_out(read_book, table):
    found = read_book(table)
    assert told(found) == TWO
    assert "rows that hold no game were left out: 4–5." in said(found)


def test_an_unticked_box_is_a_no_where_nothing_else_is_noted(read_book):
    found = read_book("date;esprit tué|12/01;☑|13/01;☐|;☐")
    assert [game.spirit_killed for game in found.games] == [True, False]


def test_two_ticked_endings_are_refused(read_book):
    assert "“escape + all dead” is unknown" in str(read_book("fuite;survivant;tous morts|☑;☐;☑").problems[0])


@pytest.mark.parametrize(
    ("table", "merged"),
    [
        (
            "Joueurs;Tours;Fin;Chaise|3;13;fuite;a|;;;b|;;;c|3;9;tous morts;a|;;;b|;;;c",
            [(top, column, top + 2, column) for top in (1, 4) for column in range(3)],
        ),
        ("Joueur;Tours;Fin|Ana;13;fuite|Bob|Cléo|Ana;9;tous morts|Bob|Cléo", []),
        (
            "Pseudo;Tours;Fin|A;13;fuite|B;13;fuite|C;13;fuite|D;9;tous morts|B;9;tous morts|C;9;tous morts",
            [],
        ),
        ("ID;Partie;Nom;Tours;Fin|1;1;A;13|2;1;B;13;fuite|3;1;C|4;2;A;9|5;2;B|6;2;C;;tous morts", []),
        ("N°;Joueurs;Tours;Fin" + "|1;3;13;fuite" * 3 + "|2;3;9;tous morts" * 3, []),
    ],
)
def test_a_row_for_each_player(read_book, table, merged):
    found = read_book(table, merged)
    assert (told(found), [rows.numbers for rows in found.rows]) == (TWO, [[2, 3, 4], [5, 6, 7]])
    assert "count as one game: 2–7." in said(found)


def test_the_players_of_one_game_must_agree(read):
    with pytest.raises(InputError, match="column Tours: rows 2–4 are the players of one game, yet differ"):
        read("Partie;Joueur;Tours", "1;Ana;13", "1;Bob;8", "1;Cléo;13")


@pytest.mark.parametrize(
    ("table", "merged"),
    [
        ("Votre nom;Joueurs;Fin|Ana;4;fuite|Bob;4;fuite|Ana;4;abandon", []),
        ("Pseudo;Joueurs;Fin|Ana;5;fuite|Bob;5;fuite|Cléo;5;fuite", []),
        ("Joueurs;Tours;Fin|4;13;fuite|;11|;12", [(1, 0, 3, 0), (1, 2, 3, 2)]),
        ("Joueurs;Fin|4;fuite|4;fuite|4;fuite", []),
    ],
)
def test_games_that_are_only_alike_stay_apart(read_book, table, merged):
    assert len(read_book(table, merged).games) == 3


def test_rows_that_may_be_one_game_are_named(read_book):
    found = read_book("Tours;Fin;Chaise|13;fuite;a|13;fuite;b|13;fuite;c")
    assert len(found.games) == 3 and "rows that say the same each count as a game: 2–4." in said(found)


@pytest.mark.parametrize(
    ("heading", "ours"), [("Jeu", "Balloon Rouge"), ("Nom", "ballon rouge v2"), ("Game", "BR")]
)
def test_other_games_are_left_out_and_named(read, heading, ours):
    found = read(
        f"{heading};joueurs;tours;fin", f"{ours};3;13;fuite", ";3;9;tous morts", "Go;2;90;gagné", ";4;7"
    )
    assert told(found) == TWO
    assert "the rows of other games were left out: 4–5 (Go)." in said(found)


def test_titles_of_which_none_is_ours_are_named(read):
    assert "taken for one of its games: Proto, Go." in said(read("jeu;tours", "Proto;13", "Go;9"))


FORM = "Horodateur;Combien de joueurs ?;Tours;Fin|12/01 22:14;3;13;fuite|13/01 23:02;3;9;tous morts"


def test_another_sheet_of_games_is_read_if_parties_is_empty_and_otherwise_named(read_book):
    assert told(read_book("joueurs;tours", Réponses=FORM, Effets="nom;durée;qté|Brume;2;1")) == TWO
    found = read_book("joueurs;tours|4;20", Réponses=FORM)
    assert told(found) == [(4, 20, None)]
    assert said(found).startswith("Réponses: this sheet seems to hold real games, and is not read.")


def test_a_deck_with_a_column_of_durations_is_no_log(tmp_path):
    write_deck(file := tmp_path / "jeu.csv", builtin_deck())
    found = read_log(file, builtin_deck())
    assert (found.rows, found.columns, found.warnings, holds_cards(file)) == ([], {}, [], True)


def test_hidden_and_struck_games_are_read_and_named(read_book):
    found = read_book("joueurs;tours;fin|3;13;fuite|3;9;tous morts", hidden=[1], struck=[(2, 1)])
    assert told(found) == TWO
    assert "hidden rows are read like the others: 2." in said(found)
    assert "struck through are read like the others: 3." in said(found)


def test_a_row_that_cannot_be_read_keeps_its_cells_and_spares_the_others(read_book):
    bad, good = read_book("esprit;tours;note|Casper;13;long|Languenoire;idem;idem").rows
    assert (bad.game, bad.cells["spirit"], bad.problems[0].location.row) == (None, "Casper", 2)
    assert (good.game.turns, good.game.note) == (13, "idem")
