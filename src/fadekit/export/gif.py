"""GIF, streamed. For a palette fade the indices are compressed once, and each frame brings only a colour table."""

import struct
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from ..model import limits
from ..model.arrays import Bytes, Ints
from ..model.errors import warn
from ..model.fade import Fade
from .options import Options
from .preview import Preview

Frame = tuple[Bytes, bytes, int | None]  # the colour table, the compressed indices and the transparent index

_LOOP = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_DESCRIPTOR_BYTES = 10


def _compress(indices: Ints) -> bytes:
    return b"".join(GifImagePlugin.getdata(Image.fromarray(indices.astype(np.uint8))))[_DESCRIPTOR_BYTES:]


def _exact(preview: Preview) -> Callable[[int], Frame] | None:
    """Where the picture's entries fit a colour table."""
    if preview.indexed is None or len(entries := preview.entries) > 256:
        return None
    alpha = preview.colors(0)[:, 3]
    used = np.isin(np.arange(len(alpha)), preview.indexed.used)
    if (used & (alpha > 0) & (alpha < 255)).any():
        warn("GIF has no partial transparency, so pixels are made clear or opaque; .apng and .webp keep it")
    numbers = entries.searchsorted(np.arange(len(alpha)))
    clear = used & (alpha < 128)
    transparent = int(numbers[clear][0]) if clear.any() else None
    data = _compress(np.where(clear, transparent or 0, numbers).astype(np.uint8)[preview.indices(0)])
    return lambda frame: (preview.colors(frame)[entries, :3], data, transparent)


def _quantized(preview: Preview) -> Callable[[int], Frame]:
    def encode(frame: int) -> Frame:
        image = preview.image(frame)
        reduced = image.convert("RGB").quantize(256 - preview.transparent, dither=Image.Dither.NONE)
        table, indices = np.array(reduced.getpalette(), np.uint8).reshape(-1, 3), np.array(reduced)
        if not preview.transparent:
            return table, _compress(indices), None
        indices[np.asarray(image)[..., 3] < 128] = len(table)
        return np.pad(table, ((0, 1), (0, 0))), _compress(indices), len(table)

    palette = preview.fade.scene.backdrop.palette
    if palette is None or len(palette) > 254:  # else they fit, with a border and its label
        warn("a GIF frame holds 256 colours, so this one is quantised; .apng and .webp are exact")
    return encode


def write_gif(fade: Fade, path: Path, options: Options) -> None:
    preview = Preview(fade, options.zoom)
    encode = _exact(preview) or _quantized(preview)
    schedule = preview.schedule(100, shortest=2, longest=0xFFFF)  # browsers stretch a delay under 2 to 10
    table, data, _ = max(map(encode, preview.samples), key=lambda frame: len(frame[1]))
    limits.check_output(len(schedule) * (table.size + len(data)))
    size = struct.pack("<HH", preview.width, preview.height)
    with path.open("wb") as file:
        file.write(b"GIF89a" + size + b"\x70\0\0" + (_LOOP if options.loop else b""))
        for frame, delay in options.track(schedule):
            table, data, transparent = encode(frame)
            bits = max(1, (len(table) - 1).bit_length())
            flags = 1 << 2 if transparent is None else 2 << 2 | 1  # leave the frame in place, or clear it
            file.write(struct.pack("<3sBHBx", b"\x21\xf9\x04", flags, delay, transparent or 0))
            file.write(b"\x2c\0\0\0\0" + size + bytes([0x80 | bits - 1]) + table.tobytes().ljust(3 << bits, b"\0"))
            file.write(data)
        file.write(b"\x3b")
