import html
import os
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from experiments.running.store import stored_run
from experiments.web.app import new_app
from experiments.web.desk import Desk
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.state import Workshop

ROOT = Path(__file__).parents[3]
KEY = "0123456789abcdef" * 2
DECK = "nom;type;exemplaires;cible;opération;valeur\nBrume;Effet;2;;pv;-1\nRosée;Effet;3;;pv;1\n"
CURSE = {"type": "effect", "name": "Malédiction", "copies": "2"}
CURSE |= {"0.target": "tous", "0.operation": "pv", "0.value": "-2"}


def until(found):
    deadline = time.monotonic() + 240
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def words(page):
    """What a reader sees of it."""
    text = re.sub("<.*?>", " ", re.sub("</?a\\b.*?>", "", page), flags=re.DOTALL)
    return " ".join(html.unescape(text).split())


def chips(site):
    """The changes that are listed as played."""
    return [html.unescape(text) for text in re.findall('class="chip[^>]*title="(.*?)"', site.get("/"))]


def set_aside(site):
    return words(site.get("/").partition('id="set-aside">')[2].partition("</section>")[0])


class Site:
    """The application in this process, with no socket."""

    def __init__(self, folder, deck=None):
        self.workshop = Workshop(Folder(folder), deck)
        self.desk = Desk(self.workshop, "en", workers=1)
        app = new_app(self.desk, 80, KEY)
        app.testing = True  # a fault is raised, not shown
        self.client = app.test_client()
        until(lambda: self.desk.engine.ready)

    @property
    def versions(self):
        return self.workshop.state.versions

    @property
    def played(self):
        return self.versions.changed

    def catch_up(self):
        """With the files, as an open tab would within a moment."""
        for _round in range(2):
            self.workshop.refresh()
            self.workshop._reading.wait_for(int)
            self.workshop._keeping.wait_for(int)

    def open(self, address, **options):
        """An address that starts with no key is given the workshop's."""
        return self.client.open(
            address if re.match("/[0-9a-f]{32}/", address) else f"/{KEY}{address}", **options
        )

    def get(self, address, **query):
        """Once nothing of it is pending."""
        self.catch_up()
        response = self.open(address, query_string=query or None, follow_redirects=True)
        while seen := re.search('data-seen="([^"]*)" data-pending', response.text):
            again = partial(self.client.get, response.request.url, headers={"X-Seen": seen[1]})
            response = until(lambda again=again: (news := again()).status_code != 204 and news)
        assert response.status_code == 200, response.text
        return response.text

    def post(self, address, **form):
        self.catch_up()
        response = self.open(address, method="POST", data=form, headers={"X-Action": "1"})
        assert response.status_code == 303, response.text
        self.catch_up()

    def refusal(self, address, **form):
        response = self.open(address, method="POST", data=form, headers={"X-Action": "1"})
        assert response.status_code == 400
        return response.text

    def opened(self, name):
        return stored_run(self.workshop.folder.inside(name))

    def finish_study(self):
        job = self.desk.jobs.latest
        assert job.over.wait(600)
        assert job.problems == []
        return job.name


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "jeu d'été").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("experiments.web.workshop.state._SAVING_SECONDS", 0)
    monkeypatch.setattr("experiments.web.workshop.state._GESTURE_SECONDS", 0)
    for errands in ("moment._SEARCHING", "reading._ADVISING", "word_lists._FINDING"):
        monkeypatch.setattr(f"experiments.web.parts.{errands}._pause", 0)
    return folder


@pytest.fixture
def open_site(folder):
    sites = []
    yield lambda deck=None: sites.append(Site(folder, deck)) or sites[-1]
    for site in sites:
        site.desk.close()


@pytest.fixture
def site(open_site):
    return open_site()


class Server:
    """`balloon open`, as a user starts it."""

    def __init__(self, folder, *words, **environment):
        command = [sys.executable, "-m", "experiments", "open", "--workers", "1", "--lang", "fr"]
        command += [] if "BROWSER" in environment else ["--no-browser"]
        self.folder = folder
        self.process = subprocess.Popen(
            [*command, *map(str, words)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.address = self.process.stdout.readline().strip()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/([0-9a-f]{32})/", self.address)
        assert found, self.process.stderr.read()
        self.port, self.key = int(found[1]), found[2]

    def stop(self):
        self.process.terminate()
        errors = self.process.communicate(timeout=120)[1]
        assert "Traceback" not in errors, errors
        return self.process.returncode


@pytest.fixture(scope="module")
def start_server(tmp_path_factory):
    servers, home = [], {"XDG_STATE_HOME": str(tmp_path_factory.mktemp("state"))}
    yield lambda *words, **environment: servers.append(Server(*words, **home | environment)) or servers[-1]
    for server in servers:
        if server.process.returncode is None:
            server.stop()
