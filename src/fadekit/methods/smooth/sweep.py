"""One sweep of the search: each entry in turn takes its cheapest path, against the paths that the others then have.

It is a pure function of whole numbers. This file is the reference, and native/search/ gives the same result faster.
"""

import os
from typing import NamedTuple

import numpy as np

from ...model.arrays import Ints
from ...model.color import dot

try:
    from ...native import _search

    compiled = os.environ.get("FADEKIT_KERNELS", "").strip().lower() != "numpy"
except ImportError:
    compiled = False

UNIT = 2**14  # of Oklab
DISTINCT = 328  # 0.02 of lightness: entries that the ideal keeps further apart must keep their order
WIDTH = 8  # candidates of an entry at a moment
LINKS = 16  # other entries that an entry heeds
NONE = -1  # in place of a candidate
MOST_PRICE = 2**13  # for a unit of error, wobble or jolt. With the caps below, it keeps every sum within 32 bits
_FARTHEST, _DEAREST_LINK, _DEAREST, _IMPOSSIBLE = 2**15, 2**22, 2**29, 2**31 - 1


class Problem(NamedTuple):
    """A path holds a row number of `colors` for each moment. Entries that are not `planned` keep their paths."""

    colors: Ints  # int16 (color, 6): L, a, b, then three ranks, such as its channels
    ideal: Ints  # int16 (entry, moment, 3): L, a, b
    areas: Ints  # int32 (entry), at least 1
    planned: Ints  # int32 (turn): the entry whose turn it is
    candidates: Ints  # int32 (turn, moment, WIDTH): colours that it may show
    costs: Ints  # int32 (turn, moment, WIDTH): of showing them
    ways: Ints  # int16 (turn, moment, 3): on the way to this moment, each rank may change by 0 to this
    wobbles: Ints  # int32 (turn): the price of a unit of movement in the a-b plane
    links: Ints  # int32 (turn, LINKS, 2): another entry, and how much it matters, in 65,536ths


class Prices(NamedTuple):
    error: int  # for a unit of distance from the ideal
    detail: int  # for a unit of contrast lost with a linked entry
    order: int  # for passing a linked entry in lightness
    jolt: tuple[int, ...]  # three tiers: for a unit of movement that takes a moment's jolt past `free_jolt`
    free_jolt: tuple[int, ...]  # in movement times area


def length(vectors: Ints) -> Ints:
    """Rounded down."""
    return np.sqrt(dot(vectors, vectors)).astype(np.int64)


def movement(lab: Ints) -> Ints:
    """How far colours by (..., moment) have moved since the moment before."""
    return length(np.diff(lab, axis=-2, prepend=lab[..., :1, :]))


def sweep(problem: Problem, prices: Prices, paths: Ints) -> None:
    """Improve `paths`, which is int32 (entry, moment), in place."""
    if compiled:
        _search.sweep(*map(np.ascontiguousarray, problem), np.hstack(prices, dtype=np.int64), paths)
    else:
        reference_sweep(problem, prices, paths)


def reference_sweep(problem: Problem, prices: Prices, paths: Ints) -> None:
    lab = problem.colors[:, :3].astype(np.int64)
    jolts = problem.areas @ movement(lab[paths])
    for turn, entry in enumerate(problem.planned):
        area, candidates = problem.areas[entry], problem.candidates[turn]
        jolts -= area * movement(lab[paths[entry]])
        others = problem.links[turn, :, 0]
        showing = _costs_of_showing(problem, prices, turn, lab[candidates], lab[paths[others]])
        room = ((np.array(prices.free_jolt)[:, None] - jolts) // area).clip(0, _FARTHEST)
        moving = _costs_of_moving(problem, prices, turn, room)
        if lanes := _cheapest_path(np.where(candidates == NONE, _IMPOSSIBLE, showing), moving):
            paths[entry] = candidates[np.arange(len(lanes)), lanes]
        jolts += area * movement(lab[paths[entry]])


def _costs_of_showing(problem: Problem, prices: Prices, turn: int, lab: Ints, others_lab: Ints) -> Ints:
    """By (moment, candidate). The arrays about links run over (link, moment, candidate)."""
    others, weights = problem.links[turn].T.astype(np.int64)
    weights = weights[:, None, None]
    ideal = problem.ideal[problem.planned[turn], :, None].astype(np.int64)
    wanted = ideal - problem.ideal[others, :, None]
    shown = lab - others_lab[:, :, None]

    lost = 2 * dot(shown, wanted) < dot(wanted, wanted)
    detail = lost * np.minimum(weights * prices.detail * length(wanted) >> 16, _DEAREST_LINK)
    inverted = (np.abs(wanted[..., 0]) > DISTINCT) & (shown[..., 0] * wanted[..., 0] < 0)
    order = inverted * np.minimum(weights * prices.order >> 16, _DEAREST_LINK)
    costs: Ints = problem.costs[turn] + prices.error * length(lab - ideal) + (detail + order).sum(axis=0)
    return costs


def _costs_of_moving(problem: Problem, prices: Prices, turn: int, room: Ints) -> Ints:
    """By (moment after the first, to, from). `room[tier, moment]` is how far the entry can move for nothing."""
    colors = problem.colors[problem.candidates[turn]].astype(np.int64)
    change = colors[1:, :, None] - colors[:-1, None, :]
    step, climb = change[..., :3], change[..., 3:]
    costs = problem.wobbles[turn] * length(step * (0, 1, 1))
    for price, free in zip(prices.jolt, room[:, 1:, None, None], strict=True):
        costs += price * np.maximum(length(step) - free, 0)
    way = problem.ways[turn, 1:, None, None]
    allowed = ((np.minimum(way, 0) <= climb) & (climb <= np.maximum(way, 0))).all(axis=-1)
    return np.where(allowed, costs, _IMPOSSIBLE)


def _cheapest_path(showing: Ints, moving: Ints) -> list[int]:
    """Viterbi's search: the candidate for each moment, the first on a tie. Empty if there is no way through."""

    def capped(totals: Ints) -> Ints:
        return np.where(totals >= _IMPOSSIBLE, _IMPOSSIBLE, np.minimum(totals - totals.min(), _DEAREST))

    totals, sources = capped(showing[0]), []
    for show, move in zip(showing[1:], moving, strict=True):
        routes = totals + move
        sources.append(routes.argmin(axis=1))
        totals = capped(routes.min(axis=1) + show)
    if totals.min() == _IMPOSSIBLE:
        return []
    path = [int(totals.argmin())]
    for source in reversed(sources):
        path.append(source[path[-1]])
    return path[::-1]
