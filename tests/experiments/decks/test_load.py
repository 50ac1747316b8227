"""What a file replaces, how rows make cards, and what is refused."""

import pytest

from experiments.decks.load import STAND_INS, builtin_deck, load_deck
from experiments.decks.reading.limits import MAX_ERRORS
from experiments.language import say, speaking
from sim.cards.vocabulary import Action, CardType, Operation
from sim.problems import InputError


def names(loaded, card_type):
    return [card.name for card in loaded.deck.of_type(card_type)]


def warnings(loaded):
    return "\n".join(map(str, loaded.warnings))


def test_the_builtin_deck_fills_the_box():
    deck = builtin_deck()
    assert [deck.total(card_type) for card_type in CardType] == [68, 26, 20, 20, 3, 1]
    assert deck.stand_in_actions
    assert {card.type for card in deck.cards if not card.stand_in} == {CardType.SPIRIT}
    assert (load_deck(None).deck, load_deck(None).name) == (deck, "")


def test_the_builtin_deck_is_an_ordinary_file():
    loaded = load_deck(STAND_INS)
    assert (loaded.deck, loaded.warnings, loaded.name) == (builtin_deck(), (), "stand_ins.csv")


def test_a_listed_action_takes_its_count_and_the_others_keep_theirs(load_rows):
    loaded = load_rows("Tir;;10", "shot;Action;3")
    assert loaded.deck.actions == (18, 13, 1, 9, 5, 8, 8, 8)
    assert not loaded.deck.stand_in_actions
    assert warnings(loaded) == "Actions: 70 in the deck, 68 in the box."


def test_one_effect_replaces_them_all_and_leaves_the_other_types(load_rows):
    loaded = load_rows("Miasmes;Effet;2;;;;tous;pv;;-1")
    assert names(loaded, CardType.EFFECT) == ["Miasmes"]
    assert loaded.deck.of_type(CardType.CHARACTER) == builtin_deck().of_type(CardType.CHARACTER)


def test_a_spirit_replaces_its_namesake_in_either_language_or_is_added(load_rows):
    loaded = load_rows(
        *(f"{name};Esprit;;;furie;;tous;pv;;-2" for name in ("Bladeclaw", "LANGUENOIRE", "Ombre"))
    )
    assert names(loaded, CardType.SPIRIT) == ["Bladeclaw", "LANGUENOIRE", "Ombre", "Voracharnel"]


def test_a_rule_is_added_unless_it_describes_the_horde(load_rows):
    assert names(load_rows("Faim;Règle;;;fin_tour;;tous;pv;;-1"), CardType.RULE) == ["Faim", "Horde"]
    assert names(load_rows("Zombies;Règle;;;horde;;tous;pv;;-1"), CardType.RULE) == ["Zombies"]


@pytest.mark.parametrize(("value", "stand_in"), [(-1, True), (-2, False)])
def test_a_stand_in_is_known_by_its_id_and_clauses(load_rows, value, stand_in):
    (card,) = load_rows(f"MORSURE du mocassin;Effet;9;Aïe;;;;pv;;{value}").deck.of_type(CardType.EFFECT)
    assert card.stand_in is stand_in


def test_a_place_is_a_stand_in_whatever_the_order_of_its_symbols(load_text):
    loaded = load_text(
        "nom;anathèmes;gare\nScierie;chandelle / OEIL / corbeau;\nPonton;oeil, serpent, lune;x", "lieux.csv"
    )
    ponton, scierie = loaded.deck.of_type(CardType.PLACE)
    assert (ponton.stand_in, scierie.stand_in) == (False, True)
    assert set(ponton.anathemas) & set(scierie.anathemas) == {"OEIL"}


def test_symbols_may_have_a_column_each(load_text):
    loaded = load_text("Lieu;Anathème 1;Anathème 2;Anathème 3\nPuits;Os;Sel;Feu")
    assert loaded.deck.of_type(CardType.PLACE)[0].anathemas == ("Feu", "Os", "Sel")


def test_a_seventh_symbol_is_named_with_its_row(load_text, errors_of):
    rows = "nom;anathèmes\nA;a, b, c\nB;a, b, c\nC;d, e, f\nD;d, e, f\nE;a, b, Crane"
    (error,) = errors_of(load_text, rows, "Lieux.csv")
    assert error.endswith("“Crane” (Lieux.csv, row 6).")


def test_text_without_a_clause_is_named_but_a_blank_card_and_an_action_are_not(load_rows):
    loaded = load_rows("Muette;Effet;25", "Bavarde;Effet;1;Tout change.", "Tir;;11;Tirez.")
    assert warnings(loaded).endswith("does nothing): Bavarde.")
    assert len(loaded.warnings) == 1


def test_cards_of_two_types_may_share_a_name(load_rows):
    loaded = load_rows("Brume;Effet", "Brume;Personnage")
    assert names(loaded, CardType.EFFECT) == names(loaded, CardType.CHARACTER) == ["Brume"]


def test_repeated_rows_add_up_with_their_continuations(load_rows):
    pact = ("Pacte;Effet;;;;;;pv;;-1", ";;;;;;;piocher;;3")
    (card,) = load_rows(*pact, *pact).deck.of_type(CardType.EFFECT)
    assert (card.copies, [c.operation for c in card.clauses]) == (2, [Operation.HP, Operation.DRAW])


def test_numbered_clauses_survive_sorting(load_text):
    header, rows = (
        "nom;type;qté;clause;opération;valeur",
        ["Pacte;Effet;2;1;pv;-1", "Aube;Effet;;;pv;1", "pacte;;;2;piocher;3"],
    )
    forward, backward = (load_text("\n".join([header, *order])).deck for order in (rows, rows[::-1]))
    assert forward == backward
    assert [c.operation for c in forward.of_type(CardType.EFFECT)[1].clauses] == [
        Operation.HP,
        Operation.DRAW,
    ]


def test_settings_keep_only_what_differs_from_the_default(load_text):
    rows = "réglage;valeur\nplayers;5\nspirit_hp;12,0\nrules.heal_cap;FAUX\n"
    rows += "actions.shot;4\nstations;\nspirit;Cavetooth"
    assert load_text(rows).settings == {
        "spirit_hp": 12,
        "rules.heal_cap": False,
        "actions.tir": 4,
        "spirit": "voracharnel",
    }


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["A;Effet;;;;;;pv;;-1", "a;Effet;;;;;;pv;;-2"],
            "row 3: “a” differs from the card of the same name at jeu.csv, row 2",
        ),
        ([";;;;;;;pv;;-1"], "row 2, column nom: this clause has no name"),
        (["A;Effet", ";;2;;;;;pv;;-1"], "row 3, column exemplaires: this row continues “A”"),
        (["A;Effet", ";Lieu;;;;;;pv;;-1"], "row 3, column type: this row has no name"),
        ([";Effet;2;Un texte"], "row 2, column nom: this row has no name"),
        (["Tir;;;;;;;pv;;-1"], "To add to it, write “plays(Tir)” here"),
        (["Tirr;Action;3"], "Did you mean “Tir”?"),
        (["Brume;;3"], "column type: “Brume” has no type"),
        (["A;Efet"], "Did you mean “Effet”?"),
        (["A;Effet;301"], "“301” is not a whole number from 0 to 300"),
        (["A;Effet;200", "B;Effet;200"], "The deck has 400 Effets; the limit is 300."),
        ([f"E{n};Esprit;0" for n in range(10)], "The deck has 13 Esprits; the limit is 12."),
        (["A;Effet", *[";;;;;;;pv;;1"] * 15], "a card has at most 14 clauses"),
        (["A;Effet;;;;;;pv;;100"], "column valeur: a value lies between -99 and 99"),
        (["A;Effet;;;;;tous"], "column opération: a clause needs one of: hp, points, marker"),
        (["A;Effet;;;subit;;;pv;;1"], "column quand: “subit” needs one of: Tir, Roulette, Bandage, Furie"),
        (["A;Effet;;;;;;annuler;Prime"], "column quoi: “Prime” does not go with “cancel”"),
        (["A;Effet;;;;;;pv;Tir;1"], "column quoi: “hp” takes nothing more"),
        (["A;Personnage;;;;;;interdire;Tir;;extraction"], "column durée: only an Effet can be burnt"),
        (
            ["A;Effet;;;;;;interdire;Tir;;partie", ";;;;;;;interdire;Rituel;;extraction"],
            "column durée: one Effet cannot",
        ),
        (["A" * 101 + ";Effet"], "a name has 1 to 100 characters"),
        (["A;Effet;;" + "x" * 5001], "column texte: a cell holds at most 5000"),
        (["#REF!;Effet"], "column nom: this cell shows an error"),
        (["player;Réglage;;;;;;;;4"], "Did you mean “players”?"),
        (["players;Réglage;;;;;;;;9"], "column valeur: players: “9” is not a whole number from 3 to 8"),
        (["players;Réglage;4"], "a setting is given in the column “value”"),
        (
            ["players;Réglage;;;;;;;;4", "players;Réglage;;;;;;;;6"],
            "“players” has another value at jeu.csv, row 2",
        ),
    ],
)
def test_one_fault_gives_one_message(load_rows, errors_of, rows, expected):
    (error,) = errors_of(load_rows, *rows)
    assert expected in error


def test_too_many_clauses_in_all(load_rows, errors_of):
    cards = [f"C{n};{kind};0" for n in range(260) for kind in ("Effet", "Personnage")]
    (error,) = errors_of(load_rows, *(row for card in cards for row in (card, *[";;;;;;;pv;;1"] * 8)))
    assert error.endswith("clauses; the limit is 4096.")


def test_all_errors_come_at_once_and_in_french(load_text):
    with speaking("fr"):
        with pytest.raises(InputError) as refusal:
            load_text("nom;cible;opération;valeur\nA;tout;pv;2,5\n\nB;moi;piocer;1", "Effets.csv")
        assert [say(message) for message in refusal.value.messages] == [
            "Effets.csv, ligne 2, colonne cible : « tout » est inconnu. Vouliez-vous « tous » ?",
            "Effets.csv, ligne 2, colonne valeur : « 2,5 » n'est pas un nombre entier.",
            "Effets.csv, ligne 4, colonne opération : « piocer » est inconnu. Vouliez-vous « piocher » ?",
        ]


def test_errors_stop_at_a_stated_number(load_rows, errors_of):
    errors = errors_of(load_rows, *["A;Effet;beaucoup"] * 500)
    assert len(errors) == MAX_ERRORS + 1
    assert errors[-1] == "There are more errors: only the first 100 are shown."


def test_a_folder_is_read_as_one_deck(tmp_path):
    (tmp_path / "Jeu - Actions.csv").write_text("nom,copies\nTir,12\nExorcisme,17")
    (tmp_path / "personnages.tsv").write_text("name\tcopies\nNemo\t20")
    (tmp_path / "~$ouvert.xlsx").write_text("a lock")
    (tmp_path / "dessin.png").write_text("a picture")
    loaded = load_deck(tmp_path)
    assert (loaded.deck.actions[Action.SHOT], names(loaded, CardType.CHARACTER)) == (12, ["Nemo"])
    assert warnings(loaded) == f"{tmp_path.name}: files ignored: dessin.png."


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path, errors_of):
    assert "no such file" in errors_of(load_deck, tmp_path / "absent.xlsx")[0]
    assert "holds no xlsx" in errors_of(load_deck, tmp_path)[0]


def test_an_error_carries_its_sheet_row_and_column_as_data(tmp_path):
    path = tmp_path / "jeu.csv"
    path.write_text("nom;type;opération;valeur\nBrume;Effet;pv;1\nVase;Effet;pv;2,5\n", "utf-8")
    with pytest.raises(InputError) as refused:
        load_deck(path)
    (where,) = (message.location for message in refused.value.messages)
    assert (where.sheet, where.row, where.column) == ("jeu.csv", 3, "valeur")


@pytest.mark.parametrize(
    ("rows", "played"),
    [
        ("Zombi;furie;victimes;défausser;1\n;bénédiction;moi;pv;4", "Tranchemoelle Voracharnel Zombi"),
        ("Zombi;bénédiction;moi;pv;4\nTranchemoelle;;;;\nVoracharnel;;;;", "Tranchemoelle Voracharnel Zombi"),
        ("Zombi;bénédiction;moi;pv;4\nTranchemoelle;;;;", "Languenoire Tranchemoelle Voracharnel Zombi"),
    ],
)
def test_a_renamed_esprit_does_not_come_back_and_a_new_one_is_added(tmp_path, rows, played):
    (tmp_path / "Esprits.csv").write_text(f"nom;quand;cible;opération;valeur\n{rows}", "utf-8")
    deck = load_deck(tmp_path / "Esprits.csv").deck
    assert [card.name for card in deck.of_type(CardType.SPIRIT)] == played.split()
