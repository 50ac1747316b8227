"""`print`: the cards to cut out, what has changed, and the images for a virtual table."""

import pytest
from PIL import Image
from pypdf import PdfReader

from experiments import api
from tests.commands import answer, refusal

HEADER = "nom;type;exemplaires;texte;cible;opération;valeur"
GIFT = "Don;Effet;10;Piochez 2 cartes.;moi;piocher;2"
BITE = "Morsure;Effet;2;Perdez 1 PV.;moi;pv;-1"


@pytest.fixture
def deck(tmp_path):
    def write(name, *rows):
        (path := tmp_path / f"{name}.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
        return path

    return write


def pages(path):
    return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in PdfReader(path).pages]


def copies(found, key="printed"):
    return {card["name"]: card["copies"] for card in found[key]}


def test_every_card_is_printed_nine_to_an_a4_page_with_its_stamp(deck, tmp_path):
    found = answer(
        "print", deck("jeu", GIFT, BITE), "--out", pdf := tmp_path / "jeu.pdf", "--spirit", "languenoire"
    )
    total = sum(copies(found).values())
    assert (total, copies(found)["Don"], found["version"][:6]) == (68 + 12 + 20 + 20 + 3 + 1, 10, "jeu · ")
    *cards, rules, log = pages(pdf)
    assert [page.count(found["version"]) for page in cards] == [9] * (total // 9) + [total % 9]
    assert sum(page.count("Piochez 2 cartes.") for page in cards) == 10
    assert "Voracharnel 11 15 19 23 27 31" in rules
    assert "minutes" in log
    box = PdfReader(pdf).pages[0].mediabox
    assert (round(box.width / 72 * 25.4), round(box.height / 72 * 25.4)) == (210, 297)


def test_only_what_has_changed_is_printed_and_settings_never_apply_to_the_older_version(deck, tmp_path):
    old, new = deck("v1", GIFT, BITE), deck("v2", GIFT.replace("2", "3"))
    changes = ["actions.tir=13", "actions.bandage=4", "spirit_hp.languenoire.4=12", "rules.fury_every=round"]
    found = answer("print", new, "--since", old, "--set", *changes, "--out", pdf := tmp_path / "v2.pdf")
    assert copies(found) == {"Tir": 2, "Don": 10}
    assert copies(found, "removed") == {"Bandage": 1, "Don": 10, "Morsure": 2}
    assert (found["spirit_hp"]["Languenoire"]["4"], len(found["rules"])) == (12, 1)
    assert "Languenoire 11 12 19" in pages(pdf)[-2]


def test_the_stamp_differs_only_if_the_game_does(deck):
    def stamp(**options):
        return api.print(deck=deck("jeu", GIFT), **options).attrs["version"]

    assert stamp() == stamp(players=4, seed=3, bots="hunter", lang="fr")
    changes = ({}, {"player_hp": 5}, {"effects.don": 9}, {"spirit_hp.4": 9}, {"card.don.1.value": 1})
    assert len({stamp(settings=change) for change in changes}) == len(changes)


def test_a_text_is_never_markup_and_a_long_one_stays_on_its_card(deck, tmp_path):
    odd, long = r"#panic() *a* _b_ $c$ <d> @e \ [f]", "Un très long texte. " * 150 + "FIN" + "x" * 80
    new = deck("v2", f"{odd};Effet;1;{odd};;;", f"Long;Effet;1;{long};;;", BITE)
    answer("print", new, "--since", deck("v1", BITE), "--out", pdf := tmp_path / "v2.pdf")
    assert pages(pdf)[0].count(odd) == 2
    heights = []
    PdfReader(pdf).pages[0].extract_text(
        visitor_text=lambda text, matrix, inner, *_: (
            heights.append(matrix[5] + inner[5] * matrix[3]) if "FIN" in text else None
        )
    )
    assert 297 - 16.5 - 88 < heights[0] / 72 * 25.4 < 297 - 16.5


def test_a_card_that_plays_otherwise_under_the_same_text_is_named(deck):
    flavour = "Don;Effet;10;Le marais vous sourit de ses 32 dents.;moi;piocher;"
    found = api.print(deck=deck("v2", flavour + "3"), since=deck("v1", flavour + "2"))
    assert (len(found), found.attrs["stale"]) == (0, ["Don"])


def test_grids_hold_at_most_69_cards_and_end_with_the_hidden_face(deck, tmp_path):
    answer(
        "print",
        deck("v2", GIFT.replace("10", "72"), BITE),
        "--since",
        deck("v1", BITE),
        "--images",
        tmp_path / "t",
    )
    sizes = {path.name: Image.open(path).size for path in (tmp_path / "t").iterdir()}
    assert sizes == {
        "effets-back.png": (408, 570),
        "effets-1-10x7-69-cards.png": (4080, 3990),
        "effets-2-2x2-3-cards.png": (816, 1140),
    }
    grid, back = (
        Image.open(tmp_path / "t" / name) for name in ("effets-2-2x2-3-cards.png", "effets-back.png")
    )
    assert grid.getpixel((420, 580)) == back.getpixel((12, 10)) != grid.getpixel((4, 580))


def test_only_our_own_pdf_is_replaced_without_asking(deck, tmp_path):
    words = ("print", file := deck("jeu", BITE), "--since", file, "--out", pdf := tmp_path / "règles.pdf")
    pdf.write_bytes(b"%PDF-1.7 the rulebook")
    assert "--force" in refusal(*words)
    assert pdf.read_bytes() == b"%PDF-1.7 the rulebook"
    assert answer(*words, "--force")["printed"] == answer(*words)["printed"] == []
    assert ".pdf" in refusal("print", file, "--out", file)
