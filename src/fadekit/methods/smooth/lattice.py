"""For each entry, the colours that it might show at each moment. Arrays run over (entry, moment)."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats, Ints, Mask
from ...model.color import bytes_to_oklab, to_oklab
from ...model.machine import Machine
from ...model.timeline import blocks
from .sweep import NONE, UNIT

_FINE = 5  # bits in a channel, from which the two levels around the ideal are choice enough
_FLAT = 1e-6  # a smaller change in an ideal channel is rounding noise
_ANY = 255  # a step in rank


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


def _whole(lab: Floats) -> Ints:
    return np.asarray(np.rint(lab * UNIT), np.int16)


def _ideal_lab(ideal: Floats) -> Ints:
    return np.concatenate([_whole(to_oklab(block)) for block in blocks(ideal, 64 * ideal.shape[1])])


def among_levels(machine: Machine, ideal: Floats, linear: Ints) -> Lattice:
    """Colours within a level of `linear`'s. A channel only ever moves the way that the ideal's does."""
    leaders = _leaders(machine, ideal)[:, None]
    center = np.take_along_axis(linear, leaders, axis=2).astype(np.int16)
    toward = np.where(np.take_along_axis(ideal, leaders, axis=2) * machine.maximum < center, -1, 1)
    levels = np.stack([center, center + toward] + [center - toward] * (min(machine.bits) < _FINE))

    places = _places(machine, levels, leaders[:, 0])
    found, candidates = _numbered(places, np.prod(machine.maximum + 1))
    values = np.column_stack(np.unravel_index(found, machine.maximum + 1)).astype(np.int16)
    lab = [_whole(bytes_to_oklab(rgb)) for rgb in blocks(machine.widen(values), 32)]

    drift = np.diff(ideal, axis=1, prepend=ideal[:, :1])
    steps = np.diff(center, axis=1, prepend=center[:, :1])
    directions = np.sign(steps + np.where(np.abs(drift) > _FLAT, drift, 0) / 2)
    return Lattice(
        colors=np.column_stack([np.concatenate(lab), values]),
        values=values,
        ideal=_ideal_lab(ideal),
        candidates=candidates,
        sure=1,
        ways=_ANY * directions.astype(np.int16),
        baseline=candidates[0],
        on_ladder=np.zeros(len(ideal), bool),
    )


def _leaders(machine: Machine, ideal: Floats) -> Ints:
    """For each (entry, channel), the first channel that the ideal keeps equal to it, and which it therefore follows.

    So a gray stays gray, and a pure red on its way to white is never a little orange or a little pink.
    """
    leaders = np.tile(np.arange(3), (len(ideal), 1))
    for channel, earlier in (2, 1), (2, 0), (1, 0):
        if machine.bits[channel] == machine.bits[earlier]:
            leaders[np.abs(ideal[..., channel] - ideal[..., earlier]).max(axis=1) < _FLAT, channel] = earlier
    return leaders


def _places(machine: Machine, levels: Ints, leaders: Ints) -> Ints:
    """Each mix of `levels[choice, entry, moment, channel]` as its place among the machine's colours, or NONE."""
    _, greens, blues = machine.maximum + 1
    channels = np.moveaxis(levels, -1, 0).astype(np.int32, order="C")
    lowest, highest = channels[:, :1].min(axis=-1, keepdims=True), channels[:, :1].max(axis=-1, keepdims=True)
    strides = np.array([greens * blues, blues, 1], np.int32)[:, None, None, None]
    red, green, blue = np.where((lowest <= channels) & (channels <= highest), channels * strides, -(2**26))
    places: Ints = (red[:, None, None] + green[:, None] + blue).reshape(-1, *red.shape[1:])

    choices = np.indices([len(levels)] * 3).reshape(3, -1).T
    places[(choices[:, leaders] != choices[:, None]).any(axis=2)] = NONE
    places[1:, :, [0, -1]] = NONE
    return np.asarray(np.maximum(places, NONE), np.intp)


def _numbered(places: Ints, count: int) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but without sorting, and NONE stays NONE."""
    occurs = np.zeros(count + 1, bool)
    occurs[places] = True
    found = np.flatnonzero(occurs[:count])
    numbers = np.empty(count + 1, np.int32)
    numbers[found] = np.arange(len(found))
    numbers[NONE] = NONE
    return found, numbers.take(places)


def among_colors(
    rgb: Ints, passable: Mask, ladders: tuple[tuple[int, ...], ...], ideal: Floats, linear: Ints
) -> Lattice:
    """The colours of a fixed palette `rgb`, between the ends of `linear`, which holds indices into it.

    Each entry has its own rows of colours, ranked along its route.
    """
    entries, moments = linear.shape
    lab = bytes_to_oklab(rgb)
    lightness = np.unique(lab[:, 0], return_inverse=True)[1]
    looks = np.unique(rgb, axis=0, return_inverse=True)[1].ravel()
    gray = np.ptp(rgb, axis=1) <= 1  # the NES's white is a unit off

    colors = np.zeros((entries, len(rgb), 6), np.int16)
    colors[..., :3] = _whole(lab)
    ways = np.zeros((entries, moments, 3), np.int16)
    routes = np.full((entries, len(rgb) + 2), NONE, np.int32)
    on_ladder = np.zeros(entries, bool)
    for entry, (start, target) in enumerate(linear[:, [0, -1]]):
        gone = (lightness - lightness[start]) * (1 if lightness[target] > lightness[start] else -1)
        if rungs := _rungs(ladders, looks, gone, start, target):
            colors[entry, :, 3] = np.searchsorted(gone[rungs], gone)
            ways[entry, :, 0] = -(-(len(rungs) - 1) // (moments - 1))  # no rung is skipped if there is time for all
            on_ladder[entry] = True
            between = np.array(rungs[1:-1], int)
        else:
            colors[entry, :, 3] = gone
            ways[entry, :, 0] = _ANY
            fits = (gone > 0) & (gone < gone[target]) & (gray | ~(gray[start] & gray[target]))
            between = np.flatnonzero(passable & fits)
        route = [_stand_in(start, passable, looks), _stand_in(target, passable, looks), *between]
        routes[entry, : len(route)] = entry * len(rgb) + np.array(route)

    baseline = (np.arange(entries)[:, None] * len(rgb) + linear).astype(np.int32)
    candidates = routes.T[..., None].repeat(moments, axis=2)
    candidates[..., [0, -1]] = NONE
    candidates[0][:, [0, -1]] = baseline[:, [0, -1]]
    return Lattice(
        colors=colors.reshape(-1, 6),
        values=np.tile(np.arange(len(rgb)), entries)[:, None],
        ideal=_ideal_lab(ideal),
        candidates=candidates,
        sure=2,
        ways=ways,
        baseline=baseline,
        on_ladder=on_ladder,
    )


def _rungs(ladders: tuple[tuple[int, ...], ...], looks: Ints, gone: Ints, start: int, target: int) -> list[int]:
    """From `start` to `target` on the first ladder that has both, and on which lightness never turns back."""
    for ladder in ladders:
        shown = looks[list(ladder)].tolist()
        if looks[start] in shown and looks[target] in shown:
            first, last = shown.index(looks[start]), shown.index(looks[target])
            rungs = list(ladder[first : last + 1] if first <= last else reversed(ladder[last : first + 1]))
            if (np.diff(gone[rungs]) > 0).all():
                return rungs
    return []


def _stand_in(end: int, passable: Mask, looks: Ints) -> int:
    """An end that may not be passed through yields to a colour that looks the same, if there is one."""
    twins = np.flatnonzero(passable & (looks == looks[end]))
    return end if passable[end] or not len(twins) else int(twins[0])
