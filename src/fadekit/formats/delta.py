"""The delta layout: only the registers that change, and waits. It is a stored format; docs/tables.md defines it."""

import struct
from itertools import pairwise

import numpy as np

from ..model import limits
from ..model.arrays import Ints, Mask
from ..model.errors import FadekitError
from ..model.fade import Fade, Leg
from ..model.machine import Machine
from ..model.palette import Palette
from ..model.registers import Registers
from ..model.scene import Scene
from ..model.spelling import option
from ..model.timeline import Timeline
from ..screens.palette import PaletteScreen

MAGIC = b"FD"
VERSION = 1
HEADER = struct.Struct(">2sBBHH")  # magic, version, bytes in a word, first register, entries
_RECORD = struct.Struct(">H")
_WAIT = 0x8000  # plus a number of frames; with none, it is the end mark
_MOST_FRAMES = 0x7FFF
_MOST_WORDS = 0x7F
_MOST_SKIP = 0xFF


def encode(registers: Registers) -> bytes:
    machine = registers.machine
    frames, entries, words = _writes(registers)
    data = machine.to_bytes(words)
    table = bytearray(HEADER.pack(MAGIC, VERSION, machine.word_bytes, registers.first, registers.count))

    heads = np.flatnonzero(_run_starts(frames, entries))
    ends = [*heads[1:].tolist(), len(frames)]
    runs = zip(heads.tolist(), ends, frames[heads].tolist(), entries[heads].tolist(), strict=False)
    now = next_register = 0
    for head, end, frame, entry in runs:
        if frame > now:
            table += _wait(frame - now)
            now, next_register = frame, 0
        skip = registers.first + entry - next_register
        table += _run(skip, data[head * machine.word_bytes : end * machine.word_bytes], machine.word_bytes)
        next_register += skip + end - head
    return bytes(table + _wait(registers.duration - now) + _RECORD.pack(_WAIT))


def _wait(frames: int) -> bytes:
    longest, rest = divmod(frames, _MOST_FRAMES)
    return _RECORD.pack(_WAIT | _MOST_FRAMES) * longest + (_RECORD.pack(_WAIT | rest) if rest else b"")


def _run(skip: int, words: bytes, word_bytes: int) -> bytes:
    """As many records as it takes to pass over `skip` registers and write `words`."""
    records = b""
    while skip > _MOST_SKIP:
        records += bytes([0, _MOST_SKIP])
        skip -= _MOST_SKIP
    for start in range(0, len(words), _MOST_WORDS * word_bytes):
        part = words[start : start + _MOST_WORDS * word_bytes]
        records += bytes([len(part) // word_bytes, skip]) + part
        skip = 0
    return records


def runs_on_each_frame(registers: Registers) -> Ints:
    """From frame 0 to the last that writes."""
    frames, entries, _ = _writes(registers)
    return np.bincount(frames[_run_starts(frames, entries)], minlength=1)


def _run_starts(frames: Ints, entries: Ints) -> Mask:
    """The writes that don't follow on from the one before."""
    new_frame = np.diff(frames, prepend=-1) != 0
    gap = np.diff(entries, prepend=0) != 1
    starts: Mask = new_frame | gap
    return starts


def _writes(registers: Registers) -> tuple[Ints, Ints, Ints]:
    """The changes and, on a frame with more runs than suit the machine, the words that join some of them."""
    frames, entries, words = registers.writes()
    most = registers.machine.most_runs
    if most is None:
        return frames, entries, words
    parts = [(frames, entries, words)]
    runs = np.bincount(frames[_run_starts(frames, entries)])
    for crowded in np.flatnonzero(runs > most):
        start, end = frames.searchsorted([crowded, crowded + 1])
        filled = _narrowest_gaps(entries[start:end], registers.kept, runs[crowded] - most)
        parts.append((np.full_like(filled, crowded), filled, registers.words(crowded)[filled]))
    frames, entries, words = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort([entries, frames])
    return frames[order], entries[order], words[order]


def _narrowest_gaps(written: Ints, kept: tuple[int, ...], count: int) -> Ints:
    """The entries in up to `count` gaps between those `written`. A gap with a kept entry is never taken."""
    gaps = [range(before + 1, after) for before, after in pairwise(written.tolist()) if after > before + 1]
    narrow = sorted(filter(set(kept).isdisjoint, gaps), key=len)
    return np.array([entry for gap in narrow[:count] for entry in gap], int)


def read(data: bytes, machine: Machine) -> Fade:
    """A table holds no value for a kept entry, so each comes back as black."""
    machine, first, count = _header(data, machine)
    duration, entries, frames, words = _records(data, machine, first, count)
    at_start = frames == 0
    kept = np.setdiff1d(np.arange(count), entries[at_start])
    if len(late := np.intersect1d(kept, entries)):
        raise FadekitError(f"the delta table changes register {first + late[0]}, which its frame 0 does not set")
    opening = Palette.from_rgb(np.zeros((count, 3), int), machine).words
    opening[entries[at_start]] = words[at_start]

    values = machine.unpack(np.append(words, opening[kept]))
    timeline = Timeline(duration, np.append(entries, kept), np.append(frames, np.zeros_like(kept)), values)
    keyframes = Palette.from_words(opening, machine), Palette(machine, timeline.at(duration))
    scene = Scene(keyframes, PaletteScreen(), kept=tuple(kept.tolist()), first=first)
    return Fade(scene, "table", timeline, (Leg(0, duration),))


def _header(data: bytes, machine: Machine) -> tuple[Machine, int, int]:
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        raise FadekitError(
            f"not a delta table, which begins with {MAGIC.decode()!r} in a header of {HEADER.size} bytes"
        )
    _, version, size, first, count = HEADER.unpack_from(data)
    if version != VERSION:
        raise FadekitError(f"the delta table is version {version}; this fadekit reads version {VERSION}")
    if machine.pixel_word and size != machine.word_bytes:
        machine = machine.true_color
    if size != machine.word_bytes:
        raise FadekitError(
            f"the delta table has words of {size} bytes, which {machine.name} has not: check {option('machine')}"
        )
    if not count:
        raise FadekitError("the delta table has no entries")
    limits.check_entries(count)
    return machine, first, count


def _records(data: bytes, machine: Machine, first: int, count: int) -> tuple[int, Ints, Ints, Ints]:
    """The duration; then the entry, frame and word of every write."""
    entries: list[int] = []
    frames: list[int] = []
    words = bytearray()
    at = HEADER.size
    now = register = 0
    while (record := int.from_bytes(data[at : at + 2])) != _WAIT:
        if at + 2 > len(data):
            raise FadekitError(f"the delta table is cut off: its {len(data):,} bytes hold no end mark")
        at += 2
        if record & _WAIT:
            now += record & _MOST_FRAMES
            register = 0
            limits.check_duration(now)
            continue
        length, skip = divmod(record, 256)
        start = register + skip
        register = start + length
        misplaced = start < first if length else skip != _MOST_SKIP
        if misplaced or register > first + count:
            raise FadekitError(f"the run at offset {at - 2} does not fit registers {first}-{first + count - 1}")
        entries += range(start - first, register - first)
        frames += [now] * length
        words += data[at : at + length * machine.word_bytes]
        at += length * machine.word_bytes
    if at + 2 < len(data):
        raise FadekitError(f"the delta table ends at offset {at + 2}, but the file has {len(data):,} bytes")
    if not now:
        raise FadekitError("the delta table ends on frame 0")
    return now, np.array(entries, int), np.array(frames, int), machine.from_bytes(bytes(words))
