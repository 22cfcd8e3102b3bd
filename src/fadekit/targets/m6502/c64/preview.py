"""A .prg that shows a picture, or swatches, and plays its fade."""

import struct

import numpy as np

from ....model.arrays import Ints
from ....model.errors import FadekitError, warn
from ....model.fade import Fade
from ....model.picture import enlarge
from ...display import grid
from ...tables import Table
from ...templates import resource
from .bitmap import CELL, HEIGHT, WIDTH, Bitmap, commonest_first, encode

# Addresses, which preview.s fixes.
_STUB, _SCREEN, _COLORS, _PALETTE, _BACKGROUND, _BITMAP, _TABLE = 0x801, 0x1400, 0x1800, 0x1C00, 0x1C10, 0x2000, 0x4000
_HIRES, _MULTICOLOR = 0x08, 0x18  # for $D016


def program(table: Table) -> bytes:
    bitmap = _bitmap(table.fade)
    parts = {
        _STUB: resource(__package__, "preview.bin"),
        _SCREEN: bitmap.screen.tobytes(),
        _COLORS: bitmap.colors.tobytes(),
        _PALETTE: bytes(table.fade[0]),
        _BACKGROUND: bytes([bitmap.background, _MULTICOLOR if bitmap.multicolor else _HIRES]),
        _BITMAP: bitmap.bits.tobytes(),
        _TABLE: table.data,
    }
    memory = bytearray(_TABLE)
    for address, part in parts.items():
        memory[address : address + len(part)] = part
    return struct.pack("<H", _STUB) + memory[_STUB:]


def _bitmap(fade: Fade) -> Bitmap:
    if fade.picture is not None:
        try:
            return encode(_whole_screen(fade.picture.pixels))
        except FadekitError as error:
            warn(f"the program shows swatches, since the picture fits neither bitmap mode: {error}")
    return encode(enlarge(grid(len(fade.start), WIDTH // CELL, HEIGHT // CELL), CELL))


def _whole_screen(pixels: Ints) -> Ints:
    """With the picture as near its middle as whole cells allow."""
    height, width = pixels.shape
    if width > WIDTH or height > HEIGHT:
        raise FadekitError(f"it is {width}x{height}, and the screen is {WIDTH}x{HEIGHT}")
    if (2 * width, height) == (WIDTH, HEIGHT):  # as multicolour pictures are often saved
        return pixels.repeat(2, axis=1)
    margins = [_margins(HEIGHT - height), _margins(WIDTH - width)]
    return np.pad(pixels, margins, constant_values=commonest_first(pixels)[0])


def _margins(spare: int) -> tuple[int, int]:
    before = spare // (2 * CELL) * CELL
    return before, spare - before
