"""Starts the workshop on this machine's loopback address, and stops it."""

import logging
import os
import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import filelock
import joblib
import waitress

from experiments.decks.reading.limits import MAX_WORKBOOK_BYTES
from experiments.files import read_file, replace_file
from experiments.language import _, current, say
from experiments.web.app import new_app
from experiments.web.desk import Desk
from experiments.web.private import PrivateFiles
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.state import Workshop
from sim.problems import InputError, Message, at
from strategies.plugins import plugin

USUAL_PORT = 8642
_MOST_BYTES = MAX_WORKBOOK_BYTES + 2**20  # of a request
_HOST = "127.0.0.1"
_PAUSE_SECONDS = 0.2
_ANSWER_SECONDS = 10


def serve(
    file: Path | None,
    port: int,
    workers: int | None,
    language: str | None,
    browser: bool,
    show_address: Callable[[str], None],
    inform: Callable[[str], None],
) -> None:
    """Until Ctrl-C. The working folder is the file's, or else the current one."""
    if file and not file.exists():
        raise InputError(at(file, Message("there is no such file or folder.")))
    file = file and file.resolve()
    folder = Folder(file.parent if file else Path.cwd())
    private = PrivateFiles(folder.root)

    def arrive() -> None:
        show_address(private.address)
        if browser:
            webbrowser.open(private.opener())

    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(private.lock, timeout=0))
        except filelock.Timeout:
            _ask_the_other(private, file.name if file else "")
            inform(_("The workshop is already open on this folder."))
            return arrive()
        private.asked.unlink(missing_ok=True)
        plugin.REFUSED.set()
        os.chdir(folder.root)  # names in stored runs and printed commands are relative to it
        listener = _listening(port or private.port, private.port)
        taken = listener.getsockname()[1]
        workshop = Workshop(folder, file.name if file else None)
        if port not in (0, taken):
            moved = Message(
                "Port {port} is taken, so the workshop has port {taken}.", port=str(port), taken=str(taken)
            )
            workshop.tell(*workshop.state.notices, moved)
            inform(say(moved))
        desk = Desk(
            workshop, language or workshop.state.memory.language or current(), workers or joblib.cpu_count()
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = waitress.create_server(
            new_app(desk, taken, private.key_at(_HOST, taken)),
            sockets=[listener],
            threads=8,
            max_request_body_size=_MOST_BYTES,
            inbuf_overflow=2 * _MOST_BYTES,  # or a large body would pass through a temporary file
            outbuf_overflow=2 * _MOST_BYTES,
        )
        threading.Thread(target=server.run, daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            arrive()
            inform(_("The workshop is open. Leave this window open while you work; Ctrl-C stops it."))
            _follow_what_is_asked(private, workshop)
        server.task_dispatcher.shutdown()
        if unsaved := workshop.close():
            inform(say(unsaved))
        desk.close()
    os._exit(0)  # compiled code cannot be stopped, and would delay or crash an orderly exit


def _ask_the_other(private: PrivateFiles, spreadsheet: str) -> None:
    """The workshop that has this folder may still be starting. Once it answers, its address is known."""
    replace_file(private.asked, os.fsencode(spreadsheet))
    deadline = time.monotonic() + _ANSWER_SECONDS
    while private.asked.exists() and time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)


def _follow_what_is_asked(private: PrivateFiles, workshop: Workshop) -> None:
    while True:
        time.sleep(_PAUSE_SECONDS)
        with suppress(InputError, OSError):
            if private.asked.exists():
                if spreadsheet := os.fsdecode(read_file(private.asked)):
                    workshop.follow(spreadsheet)
                private.asked.unlink()


def _listening(*ports: int) -> socket.socket:
    """At the first of these that is free, or else at any."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((_HOST, port))
    return socket.create_server((_HOST, 0))
