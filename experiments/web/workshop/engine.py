"""Has the rules and the bots compiled in the background, so that the page can open at once."""

import threading

from experiments.play.game import SteppedGame
from experiments.scenario import Scenario
from experiments.stats.intervals import CONFIDENCE, critical
from sim.jit.compiler import on_first_compile
from strategies.match import play


class Engine:
    def __init__(self) -> None:
        self.ready = False
        self.compiling = False  # and not only loading what was compiled before
        on_first_compile(self._note_compiling)
        threading.Thread(target=self._warm_up, daemon=True).start()

    def _note_compiling(self) -> None:
        self.compiling = True

    def _warm_up(self) -> None:
        try:
            play(Scenario.build().match, 0, 1)
            SteppedGame(Scenario.build())
            critical(CONFIDENCE, 2)  # imports SciPy, which the first estimate would otherwise wait for
        finally:  # a failure comes again, and is shown, as soon as a screen plays
            self.ready = True
