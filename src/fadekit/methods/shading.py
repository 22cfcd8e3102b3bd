"""Shade tables: for a palette that can't change, the index to draw for each entry at each light level."""

import numpy as np

from ..model.arrays import Bytes, Ints, Mask
from ..model.interpolation import Interpolation
from ..model.machines import RGB24
from ..model.palette import Palette
from .smooth.lattice import along, among_colors, cheapest
from .smooth.taste import SHADES


def _nearest(rgb: Ints, palette: Palette, usable: Mask | bool = True) -> Bytes:
    """In squared RGB; the lowest index on a tie."""
    distance = ((rgb[:, None].astype(np.int64) - palette.rgb) ** 2).sum(axis=2)
    return np.asarray(np.where(usable, distance, np.inf).argmin(axis=1), np.uint8)


def doom(palette: Palette, fog: Palette, levels: int) -> Bytes:
    a, b = palette.rgb.astype(np.int64), fog.rgb.astype(np.int64)
    rows = [(a * (levels - level) + b * level + levels // 2) // levels for level in range(levels)]
    return np.array([_nearest(row, palette) for row in rows])


def smooth(palette: Palette, fog: Palette, levels: int) -> Bytes:
    """Transparent entries stay as they are, and no other entry becomes one."""
    entries, opaque = np.arange(len(palette)), palette.alpha > 0
    ideal = Interpolation().ideal(palette.rgb, fog.rgb, np.arange(levels + 1)[:, None] / levels)
    lattice = among_colors(
        palette.rgb, opaque & ~np.isin(palette.values[:, 0], palette.machine.forbidden), entries, None, ideal, SHADES
    )
    table = along(lattice.values[..., 0], cheapest(lattice.cost, lattice.moves(SHADES)[0]))[:-1]
    return np.where(opaque, table, entries).astype(np.uint8)


def inverted_grays(palette: Palette) -> Bytes:
    """Row 32 of a COLORMAP, which Doom shows during invulnerability."""
    return _nearest(255 - RGB24.grayscale(palette.rgb), palette)


SHADERS = {"smooth": smooth, "doom": doom}
