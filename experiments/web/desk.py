"""All that one server holds, and the way from a request to it."""

from flask import current_app

from experiments.web.workshop.engine import Engine
from experiments.web.workshop.jobs import Jobs
from experiments.web.workshop.sitting import Sitting
from experiments.web.workshop.state import Workshop


class Desk:
    def __init__(self, workshop: Workshop, language: str) -> None:
        self.workshop, self.language = workshop, language
        self.engine = Engine(workshop.announce)
        self.jobs = Jobs(workshop.announce)
        self.sitting: Sitting | None = None  # the game in which the user has a seat
        self.closing = False

    def close(self) -> None:
        self.closing = True
        self.workshop.announce()
        self.workshop.cancel_live_runs()
        self.jobs.close()


def desk() -> Desk:
    return current_app.extensions["desk"]


def workshop() -> Workshop:
    return desk().workshop
