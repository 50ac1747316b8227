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
from experiments.language import _, current, say
from experiments.web.app import new_app
from experiments.web.desk import Desk
from experiments.web.workshop.folder import Folder, write
from experiments.web.workshop.state import ASKED, Workshop
from sim.problems import InputError, Message, at
from strategies.plugins import plugin

USUAL_PORT = 8642
_MOST_BYTES = MAX_WORKBOOK_BYTES + 2**20  # of a request
_HOST = "127.0.0.1"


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

    def arrive(address: str) -> None:
        show_address(address)
        if browser:
            webbrowser.open(address)

    with ExitStack() as stack:
        if address := _claim(folder, stack):
            if file:
                write(folder.own(ASKED), file.name.encode())
            inform(_("The workshop is already open on this folder."))
            return arrive(address)
        plugin.REFUSED.set()
        os.chdir(folder.root)  # names in stored runs and printed commands are relative to it
        listener = _listening(port)
        taken = listener.getsockname()[1]
        address = f"http://{_HOST}:{taken}/"
        write(folder.own(".address"), address.encode())
        workshop = Workshop(folder, file.name if file else None, workers or joblib.cpu_count())
        if port not in (0, taken):
            moved = Message(
                "Port {port} is taken, so the workshop is at {address}", port=str(port), address=address
            )
            workshop.notices.append(moved)
            inform(say(moved))
        desk = Desk(workshop, language or workshop.memory.language or current())
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = waitress.create_server(
            new_app(desk, taken),
            sockets=[listener],
            threads=16,  # each visible tab holds one, waiting for news
            channel_request_lookahead=1,  # so that it is given back when the tab goes
            max_request_body_size=_MOST_BYTES,
            inbuf_overflow=2 * _MOST_BYTES,  # or a large body would pass through a temporary file
            outbuf_overflow=2 * _MOST_BYTES,
        )
        threading.Thread(target=server.run, daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            arrive(address)
            inform(_("The workshop is open. Leave this window open while you work; Ctrl-C stops it."))
            while True:
                time.sleep(1)
        desk.close()
        server.task_dispatcher.shutdown()
        if not desk.engine.ready:  # compiling cannot be stopped, and would crash an orderly exit
            os._exit(0)
    return None


def _claim(folder: Folder, stack: ExitStack) -> str | None:
    """None once the folder is ours; else the address of the workshop that has it."""
    try:
        folder.own().mkdir(exist_ok=True)
        stack.enter_context(filelock.FileLock(folder.own(".lock"), timeout=0))
    except filelock.Timeout:
        port = (
            folder.own(".address").read_text().rpartition(":")[2] if folder.own(".address").exists() else ""
        )
        return f"http://{_HOST}:{port}"
    except OSError as error:
        problem = Message("the workshop cannot write here. Move your spreadsheet to a folder of your own.")
        raise InputError(at(folder.root, problem)) from error
    return None


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError:
        return socket.create_server((_HOST, 0))
