"""A .prg that shows a picture, or swatches, and plays its fade."""

import struct
from dataclasses import replace

import numpy as np

from ....model.arrays import Ints
from ....model.errors import FadekitError, warn
from ....model.fade import Fade
from ....model.picture import enlarge
from ... import display
from ...tables import Table
from ...templates import resource
from .bitmap import CELL, HEIGHT, WIDTH, Bitmap, commonest_first, encode

# Addresses, which preview.s fixes.
_STUB, _SCREEN, _COLORS, _PALETTE, _BACKGROUND, _BITMAP, _TABLE = 0x801, 0x1400, 0x1800, 0x1C00, 0x1C10, 0x2000, 0x4000
_HIRES, _MULTICOLOR = 0x08, 0x18  # for $D016


def program(table: Table) -> bytes:
    shown, bitmap = _scene(table.fade)
    parts = {
        _STUB: resource(__package__, "preview.bin"),
        _SCREEN: bitmap.screen.tobytes(),
        _COLORS: bitmap.colors.tobytes(),
        _PALETTE: bytes(shown.palette),
        _BACKGROUND: bytes([bitmap.background, _MULTICOLOR if bitmap.multicolor else _HIRES]),
        _BITMAP: bitmap.bits.tobytes(),
        _TABLE: table.data,
    }
    memory = bytearray(_TABLE)
    for address, part in parts.items():
        memory[address : address + len(part)] = part
    return struct.pack("<H", _STUB) + memory[_STUB:]


def _scene(fade: Fade) -> tuple[display.Display, Bitmap]:
    if fade.picture is not None:
        try:
            shown = _picture(fade, fade.picture.width, fade.picture.height)
            return shown, encode(shown.pixels)
        except FadekitError as error:
            warn(f"the program shows swatches, since the picture fits neither bitmap mode: {error}")
    shown = display.swatches(fade, WIDTH // CELL, HEIGHT // CELL)
    return shown, encode(enlarge(shown.pixels, CELL))


def _picture(fade: Fade, width: int, height: int) -> display.Display:
    """The whole screen, with the picture as near its middle as whole cells allow."""
    if width > WIDTH or height > HEIGHT:
        raise FadekitError(f"it is {width}x{height}, and the screen is {WIDTH}x{HEIGHT}")
    shown = display.picture(fade, width, height)
    pixels = _first_alike(fade, shown)[shown.pixels]
    if (2 * width, height) == (WIDTH, HEIGHT):  # as multicolour pictures are often saved
        return replace(shown, pixels=pixels.repeat(2, axis=1))
    margins = [_margins(HEIGHT - height), _margins(WIDTH - width)]
    return replace(shown, pixels=np.pad(pixels, margins, constant_values=commonest_first(pixels)[0]))


def _margins(spare: int) -> tuple[int, int]:
    before = spare // (2 * CELL) * CELL
    return before, spare - before


def _first_alike(fade: Fade, shown: display.Display) -> Ints:
    """For each register, the first that has its colour on every frame. A cell need not tell those apart."""
    steps = fade.timeline.steps
    paths = np.tile(shown.palette.values, (len(steps), 1, 1))
    paths[:, fade.first : fade.first + len(fade.start)] = fade.timeline.at(steps)
    _, first, group = np.unique(paths, axis=1, return_index=True, return_inverse=True)
    alike: Ints = first[group.ravel()]
    return alike
