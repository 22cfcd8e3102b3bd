"""`smooth`: a search of the machine's real colours for the best-looking path. docs/smooth.md tells how it works."""

import numpy as np

from ...model.arrays import Ints
from ...model.timeline import Timeline
from .. import linear
from ..base import LegPlan, LegRequest, Method
from .lattice import Lattice, among_colors, among_levels
from .links import evenly
from .pacing import moments, spread
from .search import search
from .weights import FIXED_PALETTE, FIXED_PICTURE, PALETTE, PICTURE, Weights


def _lattice(leg: LegRequest, entries: Ints, frames: Ints) -> Lattice:
    machine = leg.machine
    progress = leg.interpolation.progress(frames, leg.frames)
    ideal = leg.interpolation.ideal(leg.start.rgb[entries, None], leg.target.rgb[entries, None], progress)
    rounded = linear.values(leg, entries[:, None], frames)
    if not machine.master:
        return among_levels(machine, ideal, rounded)
    passable = np.isin(np.arange(len(machine.master)), machine.passable)
    return among_colors(np.array(machine.master), passable, machine.ladders, ideal, rounded[..., 0])


def plan_leg(leg: LegRequest, seen: Weights, unseen: Weights) -> Timeline:
    """First the entries that a picture shows. Then the others, which sprites may use, as a bare palette."""
    ends = np.column_stack([leg.start.values, leg.target.values])
    _, entries, twins = np.unique(ends, axis=0, return_index=True, return_inverse=True)  # twins are planned as one
    frames = moments(leg, len(entries))
    lattice = _lattice(leg, entries, frames)
    paths = lattice.baseline.copy()

    waiting = (leg.start.values != leg.target.values).any(axis=1)[entries]
    areas = palette_areas = np.bincount(twins)
    if leg.coverage is not None and leg.coverage.areas.any():
        picture = leg.coverage.renumbered(twins, len(entries))
        areas = picture.areas
        search(lattice, paths, np.flatnonzero(waiting & (areas > 0)), picture, seen)
        waiting &= areas == 0
    if waiting.any():
        search(lattice, paths, np.flatnonzero(waiting), evenly(lattice.ideal, palette_areas), unseen)

    shares = areas / areas.sum() + palette_areas / len(twins) / 100
    return spread(leg, frames, lattice.values[paths[twins].T], twins, (shares / palette_areas)[twins])


def run(leg: LegRequest) -> LegPlan:
    if leg.machine.master:
        return LegPlan(plan_leg(leg, FIXED_PICTURE, FIXED_PALETTE))
    return LegPlan(plan_leg(leg, PICTURE, PALETTE))


SMOOTH = Method(
    "smooth",
    "the best path through the machine's real colours",
    run,
    objection=lambda leg: None,
    per_channel=False,
    shaped=True,
)
