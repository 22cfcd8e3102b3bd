"""What `smooth` dislikes, and how much. benchmarks/quality.py shows what these weights achieve."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple


@dataclass(frozen=True)
class Weights:
    """Against the distance from the ideal, which weighs 1."""

    # Of one entry's colours.
    hue: float = 0  # a difference in hue, on top of the distance that it is part of
    hue_ratio: float = 0  # and again, for having as much of it as `linear` has
    drain: float = 0  # missing chroma, in full where none is left. Gray never has a wrong hue, so it needs this
    stray: float = 0  # a hue at a wide angle to the ideal's, however dim the ideal is
    lag: float = 0  # the square of a difference in lightness
    wobble: float = 0  # the length of the path in the a-b plane
    prominence: float = 0  # stray, lag and wobble weigh this much more for an entry that fills the screen

    # Of entries together.
    detail: float = 0  # for losing as much detail as `linear` does
    order: float = 0  # for being out of order in lightness with all the entries near it, in `linear`'s errors
    jolt: tuple[float, float] = (0, 0)  # for each of `linear`'s jolts by which a frame passes each `free_jolt`
    free_jolt: tuple[float, float] = (0.75, 0.87)  # in `linear`'s jolts
    jolt_limit: float = 1  # likewise. To pass it is all but forbidden

    error_limit: float = math.inf  # in `linear`'s errors. Past it, distance gains weight with each sweep
    pressures: tuple[float, ...] = (1,)  # on detail, order and jolt, in each sweep


class Style(NamedTuple):
    seen: Weights  # for the entries that a picture shows
    unseen: Weights  # for the others, and for a bare palette


_PICTURE = Weights(
    hue_ratio=0.38,
    drain=6.5,
    stray=7.5,
    lag=0.15,
    wobble=0.14,
    prominence=6.5,
    detail=1.8,
    jolt=(2.4, 0.8),
    free_jolt=(0.58, 0.8),
    jolt_limit=1.04,
    error_limit=1.032,
    pressures=(0.15, 0.5, 1, 1, 1),
)
_PALETTE = Weights(
    hue=0.4,
    hue_ratio=0.565,
    wobble=0.077,
    order=11.5,
    jolt=(0.25, 2.5),
    free_jolt=(0.78, 0.88),
    error_limit=1.012,
    pressures=(0.3, 0.6, 1, 1, 1),
)
FADE = Style(_PICTURE, _PALETTE)

# A dimmer has few levels, so it keeps closer to the ideal. A colour that the art lacks may yet fill a screen.
DIMMER = Style(
    replace(
        _PICTURE,
        hue=1.2,
        drain=5.5,
        stray=3,
        lag=0.05,
        wobble=0.18,
        detail=1.3,
        jolt=(0.15, 0.6),
        free_jolt=(0.85, 0.93),
        jolt_limit=1,
        error_limit=0.94,
        pressures=(0.25, 1, 1, 1, 1, 1),
    ),
    replace(_PALETTE, hue=2.3, drain=4, wobble=0.17, order=8, error_limit=1.08),
)

# On 4 bits or more, `linear` is closer to the ideal, so the little error to spare goes on hue, wobble and detail.
# Pressure comes and goes, to shake neighbours out of paths that neither would leave alone.
DEEP_DIMMER = Style(
    replace(
        _PICTURE,
        hue_ratio=1.5,
        drain=0.91,
        stray=1.1,
        lag=0.042,
        wobble=0.23,
        prominence=0.17,
        detail=1.3,
        jolt=(0.23, 1),
        free_jolt=(0.87, 0.98),
        jolt_limit=1,
        error_limit=1.001,
        pressures=(1.4, 3.6, 0.87, 3.6, 1, 1, 1, 1, 1, 1),
    ),
    DIMMER.unseen,
)

# A fixed palette has few colours of each hue, and keeping to them looks better than keeping close to the ideal.
FIXED = Style(
    replace(_PICTURE, hue=2, hue_ratio=0, stray=3, drain=1.5, detail=0.25, jolt=(0.8, 0.8), error_limit=math.inf),
    replace(_PALETTE, hue=2, hue_ratio=0, drain=1, wobble=0.12, order=0.5, jolt=(0.2, 0.6), error_limit=math.inf),
)
SHADES = Weights(hue=1.4, drain=1, wobble=0.055)
