"""The page prints what the command does."""

import html
import io
import re
import zipfile

from pypdf import PdfReader

from tests.commands import answer
from tests.experiments.web.conftest import DECK, words


def downloaded(site, page, button):
    with site.open(html.unescape(re.search(f'id="{button}" href="(.*?)"', page)[1])) as response:
        assert "attachment" in response.headers["Content-Disposition"]
        return io.BytesIO(response.data)


def pages(pdf):
    return [page.extract_text() for page in PdfReader(pdf).pages]


def test_a_change_is_printed_alone_and_a_version_whole_or_since_another(open_site, folder):
    (folder / "jeu.csv").write_text(DECK, "utf-8")
    site = open_site("jeu.csv")
    site.post("/set", key="effects.brume", value="5")
    site.post("/set", key="player_hp", value="5")
    page = site.get("/print")
    assert "3 cards to cut out" in words(page)
    given = ["--set", "effects.brume=5", "--set", "player_hp=5", "--since", "jeu.csv"]
    answer("print", "jeu.csv", *given, "--out", "typed.pdf")
    assert pages(downloaded(site, page, "pdf")) == pages(folder / "typed.pdf")
    names = zipfile.ZipFile(downloaded(site, page, "images")).namelist()
    assert len(names) == 2 and names[1].endswith("-3-cards.png")

    site.post("/save")
    (saved,) = folder.glob("*.xlsx")
    assert re.search(f"{saved.stem} · \\w+: 3 cards to cut out", words(site.get("/print")))
    assert f"/print?version={saved.name}" in site.get("/deck")
    whole = sum(card["copies"] for card in answer("print", saved.name, "--out", "typed.pdf")["printed"])
    assert f"{whole} cards to cut out" in words(site.get("/print", version=saved.name))
    assert "3 cards to cut out" in words(site.get("/print", version=saved.name, since="jeu.csv"))
    assert "Brume ×3" in words(site.get("/print", version="jeu.csv", since=saved.name))


def test_a_version_that_cannot_be_read_is_named_and_another_can_be_chosen(site, folder):
    (folder / "faux.csv").write_text("nom;exemplaires\nTir;beaucoup\n")
    for since in ("faux.csv", "../ailleurs.csv"):
        page = site.get("/print", since=since)
        assert since in page.partition('class="problems"')[2] and 'id="pdf"' not in page
        assert "Every card" in page
