"""WCAG 2's general flash threshold, roughly.

A flash is a pair of opposing changes in relative luminance, each of at least 0.1, whose darker side is below 0.8.
The limit is three in any second, over a quarter of any 10 degrees of the visual field. WCAG's estimate of that area,
341x256 / 4 pixels of a 1024x768 screen, is taken here as a share of the picture, wherever in it the pixels lie.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from ..model.arrays import Floats, Ints, Mask
from ..model.color import to_linear
from ..model.fade import Fade

_AREA = 341 * 256 / 4 / (1024 * 768)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_SAMPLES = 1024  # pixels that stand for a true-colour picture


def _spots(fade: Fade) -> tuple[Floats, Iterator[tuple[int, Ints]]]:
    """Each spot's share of the screen, and the spots' colours on every frame that may change them."""
    picture, steps = fade.picture, fade.timeline.steps
    if picture is None or picture.palette is not None:
        shares = np.ones(len(fade.start)) / len(fade.start)
        if picture is not None and picture.palette is not None:
            counts = picture.counts.sum(axis=0)
            shares = (counts * (picture.palette.alpha > 0))[fade.numbers] / counts.sum()
        return shares, ((frame, fade.machine.widen(fade.timeline.at(frame))) for frame in steps)

    x, y, width, height = fade.rect or (0, 0, picture.width, picture.height)
    rows, columns = np.divmod(np.random.default_rng(0).integers(width * height, size=_SAMPLES), width)
    shown = np.array([each.rgba[y + rows, x + columns, :3] for each in fade.crossfades or [picture]])
    shares = np.full(_SAMPLES, width * height / (picture.width * picture.height) / _SAMPLES)
    if fade.crossfades:
        steps = np.unique([np.linspace(leg.start, leg.end, 64, dtype=int) for leg in fade.legs])
        mixes = zip(steps, *fade.locate(steps), strict=True)
        return shares, ((frame, shown[leg] * (1 - amount) + shown[leg + 1] * amount) for frame, leg, amount in mixes)
    values = fade.machine.quantize(shown)
    return shares, ((frame, fade.machine.widen(_through(values[0], fade[frame].tables()))) for frame in steps)


def _through(values: Ints, tables: tuple[Ints, Ints, Ints]) -> Ints:
    return np.stack([table[column] for table, column in zip(tables, values.T, strict=True)], axis=1)


def worst_flashing(fade: Fade) -> tuple[Mask, int, int, float] | None:
    """In the worst second: the spots that flash too fast, the first and last frame, and the number of flashes."""
    shares, frames = _spots(fade)
    direction, low, high = np.zeros(len(shares)), np.full(len(shares), np.inf), np.full(len(shares), -np.inf)
    recent: deque[tuple[int, Mask]] = deque()
    changes, worst = np.zeros(len(shares), int), None
    for frame, rgb in frames:
        luminance = to_linear(rgb / 255) @ _LUMINANCE
        low, high = np.minimum(low, luminance), np.maximum(high, luminance)
        rose = (direction <= 0) & (luminance - low >= 0.1) & (low < 0.8)
        fell = (direction >= 0) & (high - luminance >= 0.1) & (luminance < 0.8)
        if not (turned := rose | fell).any():
            continue
        direction[turned] = np.where(rose, 1, -1)[turned]
        low[turned] = high[turned] = luminance[turned]
        recent.append((frame, turned))
        changes += turned
        while frame - recent[0][0] >= fade.hz:
            changes -= recent.popleft()[1]
        if shares[changes > 6].sum() >= _AREA and (worst is None or changes.max() / 2 > worst[3]):
            worst = changes > 6, recent[0][0], frame, changes.max() / 2
    return worst
