"""The Parties sheet, as people type it."""

import datetime

import openpyxl
import pytest

from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.playtests import LoggedGame, holds_cards, parse_playtest, playtests_csv, read_playtests
from experiments.decks.write import write_deck
from experiments.language import speaking
from sim.problems import InputError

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
            for typed in ("4", "4,0", "4 joueurs", "4j", "quatre", "Ana, Bob, Cléo et Dan")
        ),
        *(("turns", typed, 13) for typed in ("13", "~13", "13 ?", "env. 13", "13 tours", "12-14", "12 à 14")),
        *(
            ("minutes", typed, 70)
            for typed in ("70", "70 min", "70'", "1h10", "1 h 10 min", "1:10", "01:10:00")
        ),
        *(("minutes", typed, 90) for typed in ("1,5 h", "environ 1h30", "80-100")),
        *(("ending", typed, "escape") for typed in ("Fuite !", "évasion", "escape")),
        *(("ending", typed, "wipe") for typed in ("tous morts", "Tout le monde est mort", "all dead")),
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
        *(("tours", typed) for typed in ("0", "20+", "5-40", "12,5", "1001")),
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
    assert "several sheets" in str(read_playtests(file, builtin_deck()).warnings[0])
    copy.sheet_state = "hidden"
    book.save(file)
    assert read_playtests(file, builtin_deck()).games == GAMES


@pytest.mark.parametrize("language", ["fr", "en"])
def test_games_written_out_read_back_the_same(tmp_path, language):
    games = [*GAMES, LoggedGame(minutes=32.5, ending="wipe", note='=1+1; "oui", non')]
    with speaking(language):
        (file := tmp_path / "parties.csv").write_bytes(playtests_csv(games, builtin_deck()))
    assert b"'=1+1" in file.read_bytes()
    assert read_playtests(file, builtin_deck()).games == games
