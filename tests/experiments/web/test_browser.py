"""The workshop from end to end: Chromium, and the server that `balloon open` starts."""

import http.client
import http.server
import re
import shlex
import socket
import threading
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.commands import answer

HOSTILE = "<img src=x onerror=alert(1)>"
DECK = (
    f"nom;type;exemplaires;texte;opération;valeur\nBrume;Effet;2;;pv;-1\n{HOSTILE};Effet;3;{HOSTILE};pv;1\n"
)
PATIENCE = 240_000  # milliseconds: the first test may wait for the compiler, on a busy machine

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def server(start_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("jeu d'été")
    (folder / "jeu.csv").write_text(DECK)
    return start_server(folder, "jeu.csv", "--port", 0)


@pytest.fixture
def context(browser):
    context, troubles = browser.new_context(viewport={"width": 1440, "height": 900}), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: troubles.append(error.error))
    context.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    context.on(
        "request", lambda r: r.url.startswith(("http://127.0.0.1:", "file:")) or troubles.append(r.url)
    )
    yield context
    context.close()
    assert troubles == []


@pytest.fixture
def page(context, server):
    context.request.post(f"{server.address}take-back", form={"field": "all", "key": ""}, max_redirects=0)
    return context.new_page()


@pytest.fixture
def balance(page, server):
    page.goto(server.address)
    page.wait_for_selector("#balance")


def knob(page, key, kind="number"):
    return page.locator(f'[id="knob-{key}"] [type={kind}]')


def settled(page):
    """All that the figures say, read at one instant."""
    read = """() => !document.documentElement.matches(".stale") && Number(games.dataset.games) && ({
        command: command.textContent,
        ...Object.fromEntries([...document.querySelectorAll("td[id], .ending, .tile")].map((part) => [part.id,
            {...part.querySelector(".estimate").dataset,
             before: part.querySelector("span.before")?.dataset.value}]))})"""
    return page.wait_for_function(read).json_value()


def bounds(shown):
    return [float(shown[key]) for key in ("value", "low", "high")]


def test_the_figures_follow_a_slider_and_are_those_of_the_command_line(page, balance, server, monkeypatch):
    monkeypatch.chdir(server.folder)
    knob(page, "spirit_hp_offset", "range").focus()
    for _press in range(4):
        page.keyboard.press("ArrowLeft")
    expect(knob(page, "spirit_hp_offset")).to_have_value("-4")
    shown = settled(page)
    page.goto("about:blank")
    words = shlex.split(shown["command"][shown["command"].index(" sweep ") :])
    assert "spirit_hp_offset=-4" in words
    cells = answer(*words)["cells"]
    assert len(cells) == 18
    for cell in cells:
        case = shown[f"case-{cell['spirit']}.{cell['players']}"]
        assert bounds(case) == [cell["escape"], cell["escape_low"], cell["escape_high"]]
    start = answer(
        "simulate", "--deck", "jeu.csv", "--players", 8, "--spirit", "languenoire", "--games", cell["games"]
    )
    assert float(shown["case-languenoire.8"]["before"]) == start["outcomes"]["escape"]["rate"]
    assert float(shown["tile-turns"]["value"]) == pytest.approx(sum(cell["turns"] for cell in cells) / 18)


def test_an_overtaken_figure_is_marked_until_the_new_one_comes_and_a_change_is_undone(page, balance):
    settled(page)
    held = []
    page.route("**/set", lambda route: held.append(route))
    with page.expect_request("**/set"):
        knob(page, "actions.tir", "range").fill("20")
    expect(page.locator("#games .outdated")).to_be_visible()
    expect(page.locator("#tile-escape .estimate b")).to_have_css("text-decoration-line", "line-through")
    held[0].continue_()
    assert "actions.tir=20" in settled(page)["command"]
    page.keyboard.press("Control+z")
    expect(knob(page, "actions.tir", "range")).to_have_value("11")
    assert "actions.tir" not in settled(page)["command"]


def test_the_page_follows_the_file_and_shows_its_errors_by_cell(page, balance, server):
    (server.folder / "jeu.csv").write_text(DECK.replace("Brume;Effet;2", "Brume;Effet;deux ou trois"))
    expect(page.locator("#broken-deck td").first).to_be_visible()
    assert page.locator("#broken-deck td").all_inner_texts()[:3] == ["jeu.csv", "2", "exemplaires"]
    expect(page.locator(".estimate")).to_have_count(0)
    (server.folder / "jeu.csv").write_text(DECK.replace("Brume;Effet;2", "Brume;Effet;4"))
    expect(knob(page, "effects.brume")).to_have_value("4")


def test_a_card_is_built_said_back_seen_to_act_and_valued(page, server):
    page.goto(f"{server.address}cards")
    page.click("#type-effect >> text=Nouvelle carte")
    page.wait_for_url("**/cards/edit?*")
    page.fill("[name=name]", "Miasmes")
    page.locator("[name=text]").press_sequentially("Chaque joueur pe")
    page.locator("#endings button", has_text="perd 1 PV").first.click()
    expect(page.locator("#reading")).to_contain_text("Compris ainsi")
    page.fill("[name=text]", "Chaque joueur perd 1 PV.")
    expect(page.locator("#preview .understood")).to_have_text("Chaque joueur perd 1 PV.")
    page.click("#rows summary")
    page.click("#add-line")
    page.select_option('[data-fills="0.operation"]', "pv")
    page.fill('[name="0.value"]', "beaucoup")
    expect(page.locator('[name="0.value"]')).to_have_attribute("aria-invalid", "true")
    page.fill('[name="0.value"]', "-2")
    expect(page.locator("#preview .understood")).to_have_text("Chaque joueur perd 2 PV.")
    expect(page.locator("#moment li").first).to_contain_text("Miasmes")
    page.click("#keep")
    shorter = page.locator(".card", has_text="Miasmes").locator("dt:text('Tours') + dd:not(.unclear) b")
    expect(shorter).to_contain_text("−")
    expect(page.locator(".card h3", has_text="onerror")).to_have_text(HOSTILE)


def test_an_ending_leads_to_a_game_that_steps_both_ways(page, balance):
    page.click("#ending-last_survivor a")
    page.wait_for_url("**/game?*")
    first = page.locator(".play-area").inner_text()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#scrub [name=step]")).to_have_value("1")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#scrub [name=step]")).to_have_value("0")
    assert page.locator(".play-area").inner_text() == first
    page.click("#ending a")
    expect(page.locator(".journal li").last).to_contain_text("dernier survivant")
    expect(page.locator(".board .pawn")).to_have_count(1)


def test_a_seat_is_played_by_keyboard_and_sees_one_hand(page, server):
    page.goto(f"{server.address}game?players=4")
    page.click("text=Jouer contre les bots")
    page.wait_for_url("**/seat")
    page.locator("#question button").first.focus()
    for _answer in range(4):
        expect(page.locator(".seat:has(.held:not(.played, .hidden)):not(.active)")).to_have_count(0)
        ticket = page.locator("[name=ticket]").input_value()
        page.keyboard.press("Enter")
        expect(page.locator(f'[name=ticket][value="{ticket}"]')).to_have_count(0)
        if not page.locator("#question").count():  # the deal is random, and may be short
            break
    assert "joue" in page.locator(".journal").inner_text()


def test_a_study_goes_on_when_its_tab_closes(page, context, server):
    page.goto(f"{server.address}studies")
    page.click("#start-train summary")
    page.fill("#start-train [name=games]", "300")
    page.click("#start-train >> text=Lancer")
    page.wait_for_selector("#running, #finished")
    page.close()
    page = context.new_page()
    page.goto(f"{server.address}studies")
    page.click("#finished a")
    page.click("[name=offer][value=bot]")
    expect(page.locator("#changes .chip")).to_contain_text(
        re.compile(r"Table\s: bot entraîné .* parmi\s: mixte")
    )


def test_a_report_leads_to_its_game_without_learning_the_key(page, context, server):
    answer("simulate", "--games", 20, "--out", server.folder / "essai")
    page.goto(f"{server.address}study?name=essai")
    with context.expect_page() as opened:
        page.click("#report")
    report = opened.value
    report.click("#unfold")
    assert server.key not in report.evaluate("location.href + document.referrer")
    report.click("a.game")
    expect(report.locator("#watch .heading")).to_contain_text("essai")


def test_every_screen_fits_a_phone_and_names_its_controls(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    nameless = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a")]
        .filter((e) => !(e.ariaHidden || e.ariaLabel || e.labels?.length))
        .filter((e) => !(e.matches("a, button") && e.textContent.trim()))
        .map((e) => e.outerHTML)"""
    for screen in (
        "",
        "cards",
        "cards/edit?card=effect.brume",
        "game?players=8",
        "studies",
        "playtests",
        "deck",
        "print",
        "texts",
    ):
        assert page.goto(server.address + screen).ok
        page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, screen
        assert page.evaluate(nameless) == [], screen


def test_other_tabs_follow_and_hold_no_request_open(page, balance, context, server):
    others = [context.new_page() for _tab in range(7)]  # a browser has six connections for a host
    for other in others:
        other.goto(f"{server.address}studies")
    others[0].goto(server.address)
    page.locator('[id="knob-actions.tir"] [data-step="1"]').click()
    expect(knob(others[0], "actions.tir")).to_have_value("12")
    expect(others[-1].locator("h1 + p")).to_contain_text("votre changement")
    seen = {"X-Seen": others[-1].get_attribute("#app", "data-seen")}
    assert context.request.get(others[-1].url, headers=seen, timeout=10_000).status == 204


def test_what_is_typed_is_never_dropped_nor_applied_by_ctrl_z(page, balance):
    page.click("#group-targets summary")
    page.fill("#target-turns [name=low]", "18")
    page.keyboard.press("Tab")
    expect(page.locator("#refusal")).to_contain_text("(18) dépasse")
    page.keyboard.type("25\n")
    expect(page.locator("#tile-turns .target")).to_contain_text(re.compile("18.*25"))
    knob(page, "actions.tir").fill("77")
    page.keyboard.press("Control+z")
    page.locator('[id="knob-actions.bandage"] [data-step="1"]').click()
    expect(page.locator(".chip a")).to_have_text(["Bandage ×6 au lieu de ×5"])
    expect(page.locator("#tile-turns .target")).to_contain_text(re.compile("18.*25"))


def test_a_double_click_does_one_thing_and_enter_deals_no_new_game(page, server):
    page.goto(f"{server.address}playtests")
    for noted in (1, 2, 3):
        page.fill("[name=turns]", "12")
        page.dblclick("#note .main", delay=60)
        expect(page.locator("#noted .rows li[id]")).to_have_count(noted)
    page.locator("#noted button").first.dblclick(delay=150)
    page.goto(f"{server.address}playtests")
    expect(page.locator("#noted .rows li[id]")).to_have_count(2)

    page.goto(f"{server.address}game")
    page.click("#sit-down button")
    answers = []
    page.on("request", lambda request: request.url.endswith("/answer") and answers.append(request))
    page.locator("#question button").first.dblclick(delay=150)
    page.goto(f"{server.address}seat")
    ticket = page.input_value("[name=ticket]")
    page.goto(f"{server.address}game")
    page.fill("[name=game]", "7")
    page.keyboard.press("Enter")
    page.wait_for_url("**game=7*")
    page.click("text=Reprendre ma partie")
    assert (page.input_value("[name=ticket]"), len(answers)) == (ticket, 1)


@pytest.mark.parametrize("stranger", [{"Host": "rebound.example"}, {"Origin": "http://elsewhere.example"}])
def test_a_foreign_websocket_gets_403(server, stranger):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    connection.request("GET", f"/{server.key}/", headers=upgrade | stranger)
    assert connection.getresponse().status == 403
    connection.close()


def test_it_listens_on_loopback_only_and_a_second_start_points_to_the_first(context, server, start_server):
    listening = [
        c.laddr for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == [("127.0.0.1", server.port)]
    (server.folder / "autre.csv").write_text(DECK)
    second = start_server(server.folder, "autre.csv", "--port", 0)
    assert (second.address, second.process.wait(60)) == (server.address, 0)
    assert "<span>autre.csv</span>" in context.request.get(f"{server.address}studies").text()
    context.request.post(f"{server.address}deck", form={"name": "jeu.csv"}, max_redirects=0)


@contextmanager
def listening_at(port):
    """As another account may. Gives all that it is sent."""
    heard = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()

    with http.server.ThreadingHTTPServer(("127.0.0.1", port), Handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        yield heard
        other.shutdown()


def test_only_the_browser_that_was_opened_comes_in_and_the_key_is_written_nowhere_that_others_read(
    page, server, start_server, tmp_path
):
    bare = f"http://127.0.0.1:{server.port}/studies"
    assert page.goto(bare).status == 403
    expect(page.locator("h1")).to_contain_text("ne s'ouvre que")
    (program := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/words\n')
    program.chmod(0o755)
    assert start_server(server.folder, BROWSER=str(program)).process.wait(60) == 0
    opener = (tmp_path / "words").read_text().strip()
    assert server.key not in opener
    assert Path(opener.removeprefix("file://")).parent.stat().st_mode & 0o077 == 0
    page.goto(opener)
    page.wait_for_selector("#top")
    page.goto(bare, wait_until="commit")
    page.wait_for_selector("#studies")
    assert page.context.cookies() == []
    files = [path for path in server.folder.rglob("*") if path.is_file()]
    assert files and not any(server.key.encode() in path.read_bytes() for path in files)


def test_a_taken_port_the_first_compile_and_a_stopped_server_each_get_a_screen(
    context, start_server, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        taken = ours.getsockname()[1]
        first = start_server(tmp_path, "--port", taken, BALLOON_CACHE_DIR=str(tmp_path / ".cache"))
    page = context.new_page()
    page.goto(first.address)
    expect(page.locator("#notices")).to_contain_text(re.compile(f"{taken} est déjà pris"))
    expect(page.locator("#preparing")).to_contain_text("la première fois seulement")
    context.request.post(f"{first.address}set", form={"key": "actions.tir", "value": "14"}, max_redirects=0)
    assert first.stop() == 0
    expect(page.locator("#stopped")).to_be_visible()
    with listening_at(first.port) as heard:
        while len(heard) < 2:
            page.wait_for_timeout(100)
    assert first.key not in str(heard)
    start_server(tmp_path, "--port", first.port)
    expect(page.locator("#stopped")).to_be_hidden()
    expect(knob(page, "actions.tir")).to_have_value("14")
