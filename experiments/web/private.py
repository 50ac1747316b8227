"""What only this account may know of the workshop of a folder. The folder itself may be shared."""

import hashlib
import html
import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from experiments.files import FileError, read_file, replace_file
from sim.problems import Message, system_reason


class PrivateFiles:
    def __init__(self, working_folder: Path) -> None:
        name = hashlib.sha256(os.fsencode(working_folder)).hexdigest()[:16]
        self._folder = Path(platformdirs.user_state_dir("balloon-rouge", False), "workshops", name)
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
        except OSError as error:
            problem = Message("this cannot be written ({reason}).", reason=system_reason(error))
            raise FileError(self._folder, problem) from error
        self.lock = self._folder / "lock"  # held while the workshop runs
        self.asked = self._folder / "asked"  # where a second start leaves the name of its spreadsheet
        self._address = self._folder / "address"

    @property
    def address(self) -> str:
        """Of the workshop that is running, or that ran last."""
        return read_file(self._address).decode() if self._address.exists() else ""

    @property
    def port(self) -> int:
        return urlsplit(self.address).port or 0

    def key_at(self, host: str, port: int) -> str:
        """It lasts as long as the port, so that tabs outlive a restart. Whoever takes a port may learn it."""
        if port != self.port:
            replace_file(self._address, f"http://{host}:{port}/{secrets.token_hex(16)}/".encode())
        return urlsplit(self.address).path.strip("/")

    def opener(self) -> str:
        """A file that leads the browser to the page, since any account can list a browser's command line."""
        address, path = html.escape(self.address), self._folder / "open.html"
        page = f'<meta http-equiv="refresh" content="0; url={address}"><a href="{address}">Balloon Rouge</a>'
        replace_file(path, page.encode())
        return path.as_uri()
