"""The Game Boy Advance's brightness effect, by GBATEK's rule."""

from ..model.arrays import Ints
from ..screens import brightness
from . import by_register
from .base import BLACK, WHITE, LegPlan, LegRequest, Method

PLAIN = brightness.BLDY.most


def _darkened(value: Ints, level: Ints) -> Ints:
    darkened: Ints = value - value * level // 16
    return darkened


def _brightened(value: Ints, level: Ints) -> Ints:
    brightened: Ints = value + (31 - value) * level // 16
    return brightened


def run(leg: LegRequest) -> LegPlan:
    if by_register.plain_color(leg, [BLACK, WHITE]) == BLACK:
        return by_register.dim(leg, BLACK, 0, PLAIN, _darkened)
    return by_register.dim(leg, WHITE, 0, PLAIN, _brightened)


BLDY = Method(
    "bldy",
    "Game Boy Advance brightness: one register, to black or white",
    run,
    frames=PLAIN,
    objection=lambda leg: by_register.refusal(leg, [BLACK, WHITE], "either black or white"),
    machines=("gba",),
    home=("gba",),
    register=brightness.BLDY,
)
