"""Sweeps for tests, without their reports, which take seconds to draw."""

from typing import NamedTuple

from experiments.running.progress import Progress
from experiments.running.store import stored_run
from experiments.scenario import Scenario
from experiments.studies.answer import cell_row
from experiments.studies.request import Request
from experiments.studies.sweep.sweep import sweeping
from experiments.studies.train.learning import Training, entrant_of

TABLE = {"players": 4, "spirit": "tranchemoelle"}
PLUG_IN = """
from strategies.api import random_option


def mine(table, me):
    return random_option(me)
"""


class Listener(Progress):
    """Keeps what is said. `on_advance` is called as work is done."""

    def __init__(self, on_advance=lambda: None):
        self.lines, self.warnings, self.units, self.on_advance = [], [], 0, on_advance

    def inform(self, text):
        self.lines.append(text)

    def warn(self, text):
        self.warnings.append(text)

    def advance(self, units):
        self.units += units
        self.on_advance()


class Swept(NamedTuple):
    rows: list
    tallies: list
    said: Listener

    @property
    def games(self):
        return [row["games"] for row in self.rows]


def scenario(bots="random", deck=None, seed=0, keep_size=False, **settings):
    return Scenario.build(deck, bots, TABLE | settings, seed, keep_size)


def request(base=None, **effort):
    base = base or scenario()
    played = {"deck": base.file, "bots": base.roster, "seed": base.seed, "keep_size": base.keep_size}
    return Request(settings=base.options, **played, **{"workers": 1} | effort)


def contents(run, said=None):
    results = list(run.results())
    return Swept([cell_row(*pair) for pair in results], [r.tally.to_bytes() for _, r in results], said)


def swept(vary, base=None, design=None, samples=None, said=None, **effort):
    said = said or Listener()
    with sweeping(request(base, **effort), said, vary, design, samples) as run:
        return contents(run, said)


def stored(folder):
    """Whether the folder's run is finished, and its results."""
    with stored_run(folder) as run:
        return run.finished, contents(run)


def write_deck(path, shots):
    path.write_text(f"nom,type,exemplaires\nTir,Action,{shots}\n", "utf-8")
    return str(path)


def interrupt_after(calls):
    left = iter(range(calls - 1, -1, -1))

    def count():
        if not next(left):
            raise KeyboardInterrupt

    return Listener(count)


def trapped(path):
    """A deck on which bots that look ahead do so at every turn: ten Effets of 26 kill at a blow."""
    rows = ["nom;type;exemplaires;cible;opération;valeur", "Piège;Effet;10;moi;pv;-5", "Rien;Effet;16;;;"]
    path.write_text("\n".join(rows), "utf-8")
    return path


def learnt_from(base, games):
    """A bot that is trained at this table."""
    training = Training(base, games)
    training.run(1, Progress(), lambda _games: None)
    return entrant_of(training.text(), "learnt.bot", base)
