"""Putting a palette into a copy of a ROM, or into a patch for it."""

import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..model.errors import FadekitError, UsageError, warn
from ..model.machines import MACHINES
from ..model.palette import Palette
from . import files, ips, rom
from .location import Location, parse


def find(into: str) -> Location:
    place, *others = parse(into)
    if others or place.offset is None or place.format not in (None, "raw", "zamn", *MACHINES):
        raise UsageError(f"--into takes one place in a ROM, as in snes:game.sfc@0x1F000, not {into!r}")
    return place


def write(palette: Palette, place: Location, path: Path, sources: Collection[str], *, as_ips: bool) -> None:
    with place.open() as (file, size):
        machine, _ = place.machine(palette.machine)
        if place.count is None and place.format != "zamn":
            place = replace(place, count=len(palette))
        spans = place.spans(file, size, machine)
        if (room := sum(length for _, length in spans) // machine.word_bytes) != len(palette) or not room:
            raise FadekitError(f"the place holds {room} entries, and the palette has {len(palette)}; see --entries")
        data, changes = bytes(palette.to(machine)), []
        for offset, length in spans:
            changes.append((offset, rom.fetch(file, [(max(offset - 1, 0), 1)]), data[:length]))
            data = data[length:]
    with files.staging([*sources, place.path]) as stage, files.about(path):
        draft = stage.draft(path)
        if as_ips:
            draft.write_bytes(ips.patch(changes))
            if machine.name == "snes" and rom.copier_header(size):
                warn(f"{place.path} has a copier header, so the patch fits only ROMs that have one")
        else:
            shutil.copyfile(place.path, draft)
            with draft.open("r+b") as copy:
                for offset, _, data in changes:
                    copy.seek(offset)
                    copy.write(data)
