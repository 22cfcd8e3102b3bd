"""`smooth`: a search of the machine's real colours for the best-looking path. docs/smooth.md tells how it works."""

from collections.abc import Sequence

import numpy as np

from ...model.arrays import Ints
from ...model.coverage import Coverage
from ...model.timeline import Timeline
from .. import linear
from ..base import LegPlan, LegRequest, Method
from .fixed import FixedPalette
from .lattice import Lattice
from .levels import among_levels
from .links import evenly
from .pacing import moments, spread
from .search import search
from .weights import FADE, FIXED, Style


def _lattice(leg: LegRequest, entries: Ints, frames: Ints) -> Lattice:
    machine = leg.machine
    progress = leg.interpolation.progress(frames, leg.frames)
    ideal = leg.interpolation.ideal(leg.start.rgb[entries, None], leg.target.rgb[entries, None], progress)
    rounded = linear.values(leg, entries[:, None], frames)
    if not machine.master:
        return among_levels(machine, ideal, rounded)
    passable = np.isin(np.arange(len(machine.master)), machine.passable)
    return FixedPalette(np.array(machine.master), passable, machine.ladders).lattice(ideal, rounded[..., 0])


def _twins(leg: LegRequest) -> tuple[Ints, Ints]:
    """Entries with the same ends are planned as one: the first of each kind, and each entry's place among those."""
    ends = np.column_stack([leg.start.values, leg.target.values])
    _, first, kind = np.unique(ends, axis=0, return_index=True, return_inverse=True)
    return np.unique(first[kind], return_inverse=True)


def _homes(pictures: Sequence[Coverage], count: int) -> Ints:
    """For each entry, the picture of which it fills most, or -1 if none shows it."""
    shares = [np.zeros(count), *(picture.areas / max(picture.areas.sum(), 1) for picture in pictures)]
    homes: Ints = np.argmax(shares, axis=0) - 1
    return homes


def plan_leg(leg: LegRequest, pictures: Sequence[Coverage], style: Style) -> Timeline:
    """First the entries that pictures show. Then the others, which sprites may use, as a bare palette.

    A dimmer has many pictures. An entry is planned for its home's areas, and for its edges in all of them.
    """
    entries, twins = _twins(leg)
    moving = (leg.start.values != leg.target.values).any(axis=1)[entries]
    pictures = [picture.renumbered(twins, len(entries)) for picture in pictures]
    together = sum(pictures, Coverage.apart(np.zeros(len(entries), np.int64)))
    homes = _homes(pictures, len(entries))

    frames = moments(leg, len(entries))
    lattice = _lattice(leg, entries, frames)
    paths = lattice.baseline.copy()
    seen, unseen = FIXED if leg.machine.master else style
    for _ in range(min(len(pictures), 2)):  # the second time, each knows the others' paths
        for number, picture in enumerate(pictures):
            at_home = moving & (homes == number)
            touches = at_home[together.pairs[:, 0]] | at_home[together.pairs[:, 1]]
            coverage = Coverage(picture.areas, together.pairs[touches], together.edges[touches])
            search(lattice, paths, np.flatnonzero(at_home), coverage, seen)
    copies = np.bincount(twins)
    if len(spare := np.flatnonzero(moving & (homes < 0))):
        search(lattice, paths, spare, evenly(lattice.ideal, copies), unseen)

    shares = together.areas / max(together.areas.sum(), 1) + copies / len(twins) / 100
    return spread(leg, frames, lattice.values[paths[twins].T], twins, (shares / copies)[twins])


def run(leg: LegRequest) -> LegPlan:
    return LegPlan(plan_leg(leg, [leg.coverage] if leg.coverage else [], FADE))


SMOOTH = Method(
    "smooth",
    "the best path through the machine's real colours",
    run,
    objection=lambda leg: None,
    per_channel=False,
    shaped=True,
)
