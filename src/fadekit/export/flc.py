"""Autodesk FLC, streamed. The first frame holds the pixels, and the others only the colours that change."""

import re
import struct
from pathlib import Path

import numpy as np

from ..model.arrays import Bytes
from ..model.errors import FadekitError
from ..model.fade import Fade
from ..model.spelling import option
from .options import Options
from .preview import Preview

_FILE, _FRAME, _COLORS, _BYTE_RUNS = 0xAF12, 0xF1FA, 4, 15
# Size, type, frames, width, height, depth, flags, milliseconds a frame, pixel aspect, and where frames 0 and 1 are.
_HEADER = struct.Struct("<IHHHHHHI18xHH38xII40x")
_MOST_FRAMES = 0xFFFF
_SIDE = 4096  # past which FFmpeg doesn't recognise the file
_PACKET = re.compile(rb"(.)\1{2,126}|(?:(?!(.)\2\2).){1,127}", re.DOTALL)  # a run, or bytes that hold none


def _chunk(kind: int, data: bytes) -> bytes:
    data += bytes(len(data) % 2)
    return struct.pack("<IH", 6 + len(data), kind) + data


def _frame(*chunks: bytes) -> bytes:
    return _chunk(_FRAME, struct.pack("<H8x", len(chunks)) + b"".join(chunks))


def _row(row: bytes) -> bytes:
    packets = [
        bytes([len(found[0])]) + found[1] if found[1] else bytes([256 - len(found[0])]) + found[0]
        for found in _PACKET.finditer(row)
    ]
    return bytes([len(packets) % 256]) + b"".join(packets)  # readers go by the width, not by this count


def _colors(rgb: Bytes, first: int, last: int) -> bytes:
    return _chunk(_COLORS, struct.pack("<HBB", 1, first, (last + 1 - first) % 256) + rgb[first : last + 1].tobytes())


def _timing(fade: Fade) -> tuple[int, list[int]]:
    """FLC has one delay, in whole milliseconds. Rounding it down and repeating some frames keeps the true length."""
    delay = int(1000 / fade.hz)
    count = round(1000 * len(fade) / fade.hz / delay)
    if count > _MOST_FRAMES:
        raise FadekitError(
            f"FLC holds {_MOST_FRAMES:,} frames of {delay} ms and this needs {count:,}: use .gif or .mp4"
        )
    return delay, [(2 * tick + 1) * len(fade) // (2 * count) for tick in range(count)]


def check_flc(fade: Fade, path: Path, options: Options) -> None:
    preview = Preview(fade, options.zoom)
    if max(preview.width, preview.height) > _SIDE:
        raise FadekitError(
            f"{preview.width}x{preview.height} is past the {_SIDE:,} pixels a side that FLC readers take:"
            f" use a smaller {option('scale')}, or .gif"
        )
    if preview.indexed is None:
        advice = f"use .apng or .mp4, or give a true-colour picture {option('colors', 256)}"
        raise FadekitError(f"FLC holds a palette fade, and {fade.method} changes no palette here: {advice}")
    if len(preview.entries) > 256:
        raise FadekitError(f"FLC holds 256 colours and this shows {len(preview.entries):,} entries: use .apng or .mp4")
    _timing(fade)


def write_flc(fade: Fade, path: Path, options: Options) -> None:
    preview = Preview(fade, options.zoom)
    entries = preview.entries
    delay, frames = _timing(fade)

    def over_black(frame: int) -> Bytes:
        rgba = preview.colors(frame)[entries].astype(np.uint16)
        return ((rgba[:, :3] * rgba[:, 3:] + 127) // 255).astype(np.uint8)

    rows = b"".join(_row(entries.searchsorted(row).astype(np.uint8).tobytes()) for row in preview.indices(0))
    step, shown = 0, over_black(0)
    first = _frame(_colors(shown, 0, len(shown) - 1), _chunk(_BYTE_RUNS, rows))
    with path.open("wb") as file:
        file.write(bytes(_HEADER.size) + first)
        for frame in options.track(frames[1:]):
            before = shown
            if step != (step := preview.step_of(frame)):
                shown = over_black(step)
            changed = np.flatnonzero((shown != before).any(axis=1)).tolist()
            file.write(_frame(_colors(shown, changed[0], changed[-1])) if changed else _frame())
        # No ring frame follows, since FFmpeg would play it, and so end the fade on its first frame.
        facts = file.tell(), _FILE, len(frames), preview.width, preview.height, 8, 0, delay
        file.seek(0)
        file.write(_HEADER.pack(*facts, 1, 1, _HEADER.size, _HEADER.size + len(first)))
