"""Reading a SOURCE."""

from dataclasses import dataclass, replace
from typing import BinaryIO

from ..model.errors import FadekitError, UsageError, warn
from ..model.machine import Machine
from ..model.machines import MACHINES, RGB24
from ..model.palette import Palette
from . import detect, raw, rom
from .format import Content
from .indexed import palette_of
from .location import Location, parse
from .registry import FORMATS


@dataclass(frozen=True)
class Part:
    path: str
    format: str  # a name in FORMATS, "zamn", or the machine whose raw words it holds
    why: str


@dataclass(frozen=True)
class Source:
    content: Content
    parts: tuple[Part, ...]


def read(source: str, machine: Machine | None = None) -> Source:
    """Read `[FORMAT:]PATH[@OFFSET[+COUNT]]`, or several joined by commas.

    The content is on the machine that its file implies, or else rgb24. `machine` settles what a file leaves open.
    """
    locations = parse(source)
    if len(locations) == 1:
        content, part = _read(locations[0], machine)
        return Source(content, (part,))
    contents, parts = zip(
        *(_read(replace(location, palette_only=True), machine) for location in locations), strict=True
    )
    return Source(_join([palette_of(content) for content in contents], machine), parts)


def _join(palettes: list[Palette], machine: Machine | None) -> Palette:
    implied = {palette.machine.name: palette.machine for palette in palettes}
    if len(implied) == 1:
        return Palette.join(palettes)
    implied.pop(RGB24.name, None)
    if machine is None and len(implied) > 1:
        raise FadekitError(f"the joined palettes are for {' and '.join(implied)}; choose one machine with -m")
    return Palette.join([palette.to(machine or next(iter(implied.values()))) for palette in palettes])


def _read(location: Location, machine: Machine | None) -> tuple[Content, Part]:
    with location.open() as (file, size):
        name, why = location.format, f"the prefix {location.format}: says so"
        if name is None and location.offset is None:
            name, why = detect.detect(location.path, rom.fetch(file, [(0, detect.HEAD)]), size, machine)
            if name in MACHINES:
                return _words(replace(location, format=name), file, size, machine)[0], Part(location.path, name, why)
        if name is None or name == "raw" or name not in FORMATS:
            return _words(location, file, size, machine)
        if location.count is not None:
            raise UsageError(f"+COUNT is for raw words; take part of a {name} palette with --entries")
        start = location.start(size)
        data = rom.fetch(file, [rom.span(start, size - start, size)])
        known = FORMATS[name]
        content = (
            known.read_palette(data) if location.palette_only and known.read_palette else known.read(data, machine)
        )
        return palette_of(content) if location.palette_only else content, Part(location.path, name, why)


def _words(location: Location, file: BinaryIO, size: int, chosen: Machine | None) -> tuple[Palette, Part]:
    machine, why = location.machine(chosen)
    data = rom.fetch(file, location.spans(file, size, machine))
    palette = raw.read(data, machine)
    if location.offset is None and machine.name == "vga" and max(data) > 63:
        raise FadekitError(
            f"the byte at offset {data.index(max(data))} is {max(data)}, and VGA levels end at 63; read 8-bit colours"
            f" as rgb24:{location.path}, or add @0 to ignore the top bits"
        )
    if location.offset is None and len(data) < size:
        warn(
            f"{location.path}: read the first {len(palette)} of {size // machine.word_bytes:,} words, which is all that"
            f" {machine.name} holds; choose others with @OFFSET+COUNT"
        )
    return palette, Part(location.path, "zamn" if location.format == "zamn" else machine.name, why)
