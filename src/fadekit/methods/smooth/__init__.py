"""`smooth`: a search of the machine's real colours for the best-looking path. docs/methods.md tells how it works."""

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.color import to_oklab
from .. import linear
from ..base import LegPlan, LegRequest, Method
from .ensemble import negotiate
from .lattice import Lattice, among_colors, among_levels
from .pacing import moments, spread
from .taste import CHANNELS, MASTER, PICTURE, Taste

_BATCH = 256  # entries planned together, which keeps time and memory in proportion to their number
_CELLS = 2**15  # the most entries times moments in a batch


def _lattice(leg: LegRequest, entries: Ints, ideal: Floats, taste: Taste) -> Lattice:
    machine = leg.machine
    if not machine.master:
        return among_levels(machine, ideal, taste)
    indices = np.arange(len(machine.master))
    start, target = leg.start.values[entries, 0], leg.target.values[entries, 0]
    lattice = among_colors(np.array(machine.master), np.isin(indices, machine.choices), start, target, ideal, taste)
    lattice.cost[1:-1][np.isin(lattice.values[1:-1, ..., 0], machine.forbidden)] = np.inf
    return lattice


def _plan(leg: LegRequest, frames: Ints, entries: Ints, weights: Floats, still: Floats) -> Ints:
    """The values of some entries on `frames`. `weights[view, entry]` says how much of the screen each is."""
    progress = leg.interpolation.progress(frames, leg.frames)[:, None]
    ideal = leg.interpolation.ideal(leg.start.rgb[entries], leg.target.rgb[entries], progress)
    baseline = to_oklab(leg.machine.widen(linear.values(leg, entries, frames[:, None])) / 255)
    taste = MASTER if leg.machine.master else CHANNELS if leg.coverage is None else PICTURE
    return negotiate(_lattice(leg, entries, ideal, taste), to_oklab(ideal), baseline, still, weights, taste)


def run(leg: LegRequest) -> LegPlan:
    ends = np.column_stack([leg.start.values, leg.target.values])
    _, entries, twins = np.unique(ends, axis=0, return_index=True, return_inverse=True)
    # The screen is judged both as a palette, all entries alike, and by what they cover of the picture.
    views = [np.full(len(ends), 1 / len(ends))]
    if leg.coverage is not None:
        views.append(leg.coverage + views[0] / 100)
    weights = np.array([np.bincount(twins, view) for view in views])
    moving = (leg.start.values != leg.target.values).any(axis=1)[entries]
    still = leg.start.oklab[entries[~moving], 0]

    frames = moments(leg)
    values = np.tile(leg.start.values[entries], (len(frames), 1, 1))
    batches = -(-np.count_nonzero(moving) // min(_BATCH, _CELLS // len(frames)))
    for first in range(batches):
        batch = np.flatnonzero(moving)[first::batches]
        values[:, batch] = _plan(leg, frames, entries[batch], weights[:, batch], still[first::batches])
    return LegPlan(spread(leg, frames, values[:, twins], twins, np.mean(views, axis=0)))


SMOOTH = Method(
    "smooth",
    "the best path through the machine's real colours",
    run,
    objection=lambda leg: None,
    per_channel=False,
    shaped=True,
)
