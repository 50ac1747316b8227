"""The page in WebKit, which is Safari's engine: Debian's webkit2gtk-driver, spoken to as any WebDriver."""

import http.client
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, suppress

import pytest

from tests.experiments.web.conftest import DECK, until

ENTER = "\ue007"


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        self.session = "/" + until(self.start)["sessionId"]

    def start(self):
        with suppress(ConnectionError):
            return self.ask("", capabilities={})

    def ask(self, command, method="POST", **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=240)) as connection:
            connection.request(method, f"/session{self.session}{command}", json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def value_of(self, script):
        return self.ask(
            "/execute/async",
            script=f"(async () => {script})().then(arguments[0], () => arguments[0]())",
            args=[],
        )

    def text_of(self, selector):
        return self.value_of(f"document.querySelector('{selector}')?.textContent") or ""

    def use(self, selector, keys=None):
        until(lambda: self.value_of(f"Boolean(document.querySelector('{selector}'))"))
        (element,) = self.ask("/element", using="css selector", value=selector).values()
        self.ask(f"/element/{element}/{'value' if keys else 'click'}", text=keys)


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")) and not os.environ.get("CI"):
        pytest.skip("no WebKitWebDriver and Xvfb on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:

        def run(*words, **options):
            process = stack.enter_context(subprocess.Popen(words, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = run(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", stdout=subprocess.PIPE, text=True
        )
        own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
        run(
            "WebKitWebDriver",
            f"--port={port}",
            env=os.environ | own | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        )
        browser = WebKit(port)
        stack.callback(browser.ask, "", "DELETE")
        yield browser


def test_an_evening_in_webkit(webkit, start_server, tmp_path):
    (tmp_path / "jeu.csv").write_text(DECK)
    server = start_server(tmp_path, "jeu.csv", "--port", 0)
    webkit.ask("/url", url=server.address)
    webkit.use('[id="knob-actions.tir"] [data-step="1"]')
    until(lambda: "Tir ×12" in webkit.text_of(".chip") and "départ" in webkit.text_of("#tile-escape"))
    assert webkit.value_of("getComputedStyle(command).webkitUserSelect") == "all"
    webkit.use("#undo")
    until(lambda: not webkit.text_of(".chip"))

    webkit.ask("/url", url=f"http://127.0.0.1:{server.port}/game")  # without the key, which it has kept
    webkit.use("#next")
    # WebKit throws if the address is changed 100 times in 10 seconds.
    steps = """{
        const replace = history.replaceState.bind(history), start = Date.now();
        let changes = 0;
        history.replaceState = (...given) => replace(...given, changes++);
        for (let step = 1; step <= 30; step++) {
            scrub.step.value = step;
            scrub.step.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise((done) => document.addEventListener("acted", done, { once: true }));
        }
        return changes - (Date.now() - start) / 300;
    }"""
    assert webkit.value_of(steps) <= 2
    until(lambda: webkit.value_of("location.search.includes('step=30')"))

    webkit.ask("/url", url=f"{server.address}cards/edit?card=effect.brume")
    webkit.use("[name=name]", " épaisse")
    until(lambda: "épaisse" in webkit.text_of("#preview h3"))
    webkit.use("#keep")
    until(lambda: "devient" in webkit.text_of(".chip"))
    webkit.ask("/url", url=f"{server.address}playtests")
    webkit.use("[name=turns]", f"12{ENTER}")
    until(lambda: "1 partie notée" in webkit.text_of("#noted h2"))

    assert server.stop() == 0
    until(lambda: webkit.value_of("stopped.open"))
    start_server(tmp_path, "--port", server.port)
    until(lambda: webkit.value_of("!stopped.open"))
