"""For each entry, the colours that it might show at each moment. Arrays run over (entry, moment)."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats, Ints, Mask
from ...model.color import bytes_to_oklab, to_oklab
from ...model.timeline import blocks
from .sweep import UNIT

ANY_STEP = 255  # in rank


@dataclass(frozen=True)
class Lattice:
    """`colors`, `ideal` and `ways` are as in a sweep's `Problem`. A colour is a row number of `colors`."""

    colors: Ints
    values: Ints  # the native value of each colour
    ideal: Ints
    candidates: Ints  # (candidate, entry, moment): a colour, or NONE
    sure: int  # the first so many candidates always have a path through them
    ways: Ints
    baseline: Ints  # the colour that `linear` shows
    on_ladder: Mask  # by entry: its colours are given, and only their timing is left to choose


def whole_oklab(colors: Ints | Floats) -> Ints:
    """Of displayed bytes or of ideal sRGB, in the sweep's units. It works in blocks that stay in the cache."""
    convert = to_oklab if colors.dtype.kind == "f" else bytes_to_oklab
    lab = np.concatenate([convert(block) for block in blocks(colors.reshape(-1, 3), 48)])
    return np.asarray(np.rint(lab * UNIT), np.int16).reshape(colors.shape)
