"""The parts of a workbook that is a zip archive, and the XML in them."""

import io
import posixpath
import re
import zipfile
from xml.etree.ElementTree import Element, fromstring

from experiments.decks.reading import limits
from experiments.decks.reading.sheets import NUMBERS
from experiments.files import check_size
from sim.problems import InputError, at

_NEEDED = re.compile(
    r"mimetype|content\.xml|meta-inf/manifest\.xml|\[content_types\]\.xml|_rels/\.rels"
    r"|xl/(?:[^/]+\.xml|(?:workbook|styles|sharedstrings)\.bin|_rels/[^/]+|[a-z]+sheets/[^/]+\.(?:xml|bin))",
    re.IGNORECASE,
)


class Parts:
    """Only the parts that hold cells, so that nothing is unpacked unmeasured."""

    def __init__(self, content: bytes, file: str) -> None:
        self.named: dict[str, tuple[str, bytes]] = {}
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # Some programs for Windows name the parts with backslashes.
            found = {info.filename.replace("\\", "/").lstrip("/"): info for info in archive.infolist()}
            if any(name.endswith((".iwa", "Index.zip")) for name in found):
                raise InputError(at(file, NUMBERS))
            needed = {name: info for name, info in found.items() if _NEEDED.fullmatch(name)}
            check_size(file, sum(info.file_size for info in needed.values()), limits.MAX_TEXT_BYTES)
            for name, info in needed.items():
                with archive.open(info) as part:
                    self.named[name.lower()] = name, part.read(info.file_size)

    def __contains__(self, name: str) -> bool:
        return name in self.named

    def __getitem__(self, name: str) -> bytes:
        return self.named[name][1]

    def __setitem__(self, name: str, content: bytes) -> None:
        self.named[name] = self.named[name][0], content

    def xml(self, name: str) -> Element:
        if b"<!ENTITY" in self[name]:
            raise ValueError("no spreadsheet declares XML entities")
        return fromstring(self[name])

    def worksheets(self, links: str) -> dict[str, str]:
        """The part of each sheet of cells, by the id under which the workbook links to it."""
        return {
            link.attrib["Id"]: posixpath.join("xl", link.attrib["Target"].replace("\\", "/"))
            .lstrip("/")
            .lower()
            for link in self.xml(links)
            if link.get("Type", "").endswith("/worksheet")
        }

    def packed(self) -> io.BytesIO:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, data in self.named.values():
                archive.writestr(name, data)
        content.seek(0)
        return content


def attributes(element: Element) -> dict[str, str]:
    """Without their namespaces. Of two with one name, the later wins."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
