"""The grammar of a SOURCE: `[palette:][FORMAT:]PATH[@OFFSET[+COUNT]]`, joined by commas."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from ..model import limits
from ..model.errors import FadekitError, UsageError, lookup
from ..model.machine import Machine
from ..model.machines import MACHINES
from . import files, rom
from .registry import FORMATS

_PREFIXES = {**FORMATS, **MACHINES, "zamn": None, "palette": None}
_NUMBER = r"(?:0x|\$)[0-9a-f]{1,16}|[0-9]{1,20}"
_PLACE = re.compile(
    rf"(?:\$?(?P<bank>[0-9a-f]{{1,2}}):\$?(?P<address>[0-9a-f]{{4}})|(?P<offset>{_NUMBER}))(?:\+(?P<count>{_NUMBER}))?",
    re.IGNORECASE,
)
_exists = os.path.lexists  # which, unlike Path.exists, is simply false for names that no file could have


@dataclass(frozen=True)
class Location:
    """One part of a SOURCE."""

    path: str
    format: str | None = None
    palette_only: bool = False
    offset: int | None = None  # with a bank, the address within it
    bank: int | None = None
    count: int | None = None

    @contextmanager
    def open(self) -> Iterator[tuple[BinaryIO, int]]:
        """The file and its size. Errors meanwhile are given its name."""
        with files.about(self.path), Path(self.path).open("rb") as opened:
            file: BinaryIO = opened if opened.seekable() else io.BytesIO(opened.read(limits.FILE_BYTES + 1))
            size = file.seek(0, os.SEEK_END)
            limits.check_file(size)
            if not size:
                raise FadekitError("the file is empty")
            yield file, size

    def start(self, size: int) -> int:
        return (self.offset or 0) if self.bank is None else rom.lorom(self.bank, self.offset or 0, size)

    def machine(self, chosen: Machine | None) -> tuple[Machine, str]:
        """Whose raw words these are, and why."""
        extension = Path(self.path).suffix.lower()
        if self.format in MACHINES:
            name, why = self.format, f"the prefix {self.format}: says so"
        elif self.format == "zamn":
            name, why = "snes", "the prefix zamn: says so"
        elif self.bank is not None:
            name, why = "snes", "it is read at a LoROM address"
        elif self.offset is not None and extension in rom.EXTENSIONS:
            name, why = rom.EXTENSIONS[extension], f"its extension is {extension}"
        elif chosen:
            name, why = chosen.name, "that machine was named"
        else:
            raise UsageError(f"say whose words it holds, with -m or a prefix such as snes:{self.path}")
        if self.bank is not None and name != "snes":
            raise UsageError(f"BANK:ADDRESS is for snes; for {name} give a file offset, as in @0x1F000")
        return chosen if chosen and chosen.name == name else MACHINES[name], why

    def spans(self, file: BinaryIO, size: int, machine: Machine) -> list[rom.Span]:
        """Where its raw words lie."""
        if self.format != "zamn":
            return [rom.words(self.start(size), self.count, size, machine)]
        if self.offset is None or self.count is not None:
            raise UsageError(f"zamn: takes the address of a fade record and no count, as in zamn:{self.path}@9F:8000")
        return rom.zamn(file, self.start(size), size)


def parse(source: str) -> list[Location]:
    """A comma separates parts, unless it is in the name of a file that exists."""
    pieces, locations = source.split(","), []
    while pieces:
        end = next((end for end in range(len(pieces), 1, -1) if _exists(_part(",".join(pieces[:end])).path)), 1)
        text, pieces = ",".join(pieces[:end]), pieces[end:]
        location = _part(text)
        if not _exists(location.path):
            location = _part(text.strip())
            _explain(location.path, source)
        if location.count == 0:
            raise UsageError(f"{text}: COUNT must be at least 1")
        locations.append(location)
    return locations


def _part(text: str) -> Location:
    if _exists(text):
        return Location(text)
    prefix, rest = files.split_prefix(text, _PREFIXES)
    if prefix == "palette":
        return replace(_part(rest), palette_only=True)
    path, _, tail = rest.rpartition("@")
    if _exists(rest) or not path or not (place := _PLACE.fullmatch(tail)):
        return Location(rest, prefix)
    count = _number(place["count"]) if place["count"] else None
    if place["bank"]:
        return Location(path, prefix, offset=int(place["address"], 16), bank=int(place["bank"], 16), count=count)
    return Location(path, prefix, offset=_number(place["offset"]), count=count)


def _number(text: str) -> int:
    return int(text) if text.isdigit() else int(text.removeprefix("$"), 16)


def _explain(path: str, source: str) -> None:
    """Refuse a path that is missing because of a slip in what surrounds it."""
    if not path or "\0" in path:
        raise UsageError(f"{source!r} lacks the name of a file")
    if _exists(path):
        return
    before, _, place = path.rpartition("@")
    if _exists(before):
        raise UsageError(
            f"{before}: {'@' + place!r} is not @OFFSET[+COUNT]; write @0x1F000+128, @4096 or, for SNES LoROM, @83:F000"
            " (a shell takes $ away unless it is in single quotes)"
        )
    prefix, _, rest = path.partition(":")
    if len(prefix) > 1 and _exists(_part(rest).path):
        lookup("format", prefix, _PREFIXES)
