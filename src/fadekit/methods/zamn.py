"""The day-to-night fade of Zombies Ate My Neighbors (SNES), simulated."""

from itertools import count

import numpy as np

from ..model.arrays import Mask
from ..model.palette import Palette
from ..model.timeline import Timeline
from .base import LegPlan, LegRequest, Method


def hanging(start: Palette, target: Palette) -> Mask:
    """The entries that never arrive: the game compares whole words, but never sets bit 15."""
    mask: Mask = (target.unused != 0) & (start.words != target.words)
    return mask


def run(leg: LegRequest, upload: str = "row") -> LegPlan:
    rows = (leg.first + np.arange(len(leg.start))) // 16 % 8  # a background row and its sprite row move together
    values = leg.start.values.astype(np.int64)
    frame, moved, steps = 0, False, {0: values}
    for iteration in count():
        frame += max(64 - iteration, 1)
        move = np.sign(leg.target.values - values) * (rows == iteration % 8)[:, None]
        values, moved = values + move, moved or bool(move.any())
        if upload == "row" or iteration % 8 == 7:
            steps[frame] = values
        if iteration % 8 == 7:
            if not moved:
                break
            moved = False
    timeline = Timeline.from_steps(frame, np.array(list(steps)), np.array(list(steps.values())))
    return LegPlan(timeline, completes=not hanging(leg.start, leg.target).any())


def objection(leg: LegRequest) -> str | None:
    if leg.machine.name not in ("snes", "gba", "gbc"):
        return "it needs the words of -m snes, gba or gbc"
    return "it has 256 entries: choose some with --entries" if leg.first + len(leg.start) > 256 else None


ZAMN = Method(
    "zamn",
    "Zombies Ate My Neighbors: a row at a time, ever faster",
    run,
    frames=None,
    options={"upload": ("row", "sweep")},
    objection=objection,
    per_channel=False,
)
