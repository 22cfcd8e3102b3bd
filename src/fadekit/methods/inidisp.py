"""The Super NES's master brightness.

It dims the video signal, so the entries here are only the native values nearest to what `brightness.INIDISP` shows.
"""

import numpy as np

from ..model.arrays import Ints
from ..screens import brightness
from . import by_register
from .base import BLACK, LegPlan, LegRequest, Method

FULL = brightness.INIDISP.full


def _shown(value: Ints, level: Ints) -> Ints:
    return np.where(level == 0, 0, (value * (level + 1) + 8) // 16)


def run(leg: LegRequest) -> LegPlan:
    return by_register.dim(leg, BLACK, FULL, 0, _shown)


INIDISP = Method(
    "inidisp",
    "Super NES master brightness: one register (the preview is a model)",
    run,
    frames=FULL,
    objection=lambda leg: by_register.refusal(leg, [BLACK], "black"),
    machines=("snes",),
    home=("snes",),
    register=brightness.INIDISP,
)
