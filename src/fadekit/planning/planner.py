"""`plan`: check the options, run the method on each leg, and join the legs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral

import numpy as np

from ..analysis.checks import warn_of_hangs
from ..methods import METHODS, Choice, LegRequest, choose
from ..methods.linear import LINEAR
from ..model import limits
from ..model.errors import UsageError
from ..model.fade import Fade, Leg, Rect
from ..model.interpolation import Interpolation
from ..model.machine import Machine
from ..model.palette import Palette
from ..model.ranges import Ranges
from ..model.timeline import Timeline
from .keyframes import End, Keyframes, keyframes, list_ends
from .loading import Setting, Source, read, refuse_options
from .selection import Selection
from .timing import timing


class UnsuitedError(UsageError):
    """The method can't fade these ends on this machine."""


def plan(
    source: Source,
    to: End | list[End] | None = None,
    *,
    start: End | None = None,
    machine: str | Machine | None = None,
    video: str | None = None,
    master: Source | None = None,
    rounding: str | None = None,
    colors: int | None = None,
    method: str | None = None,
    frames: int | Sequence[int] | None = None,
    seconds: float | Sequence[float] | None = None,
    entries: Ranges | None = None,
    only: Ranges | None = None,
    keep: Ranges | None = None,
    first: int | None = None,
    rect: Rect | None = None,
    ease: str | None = None,
    space: str | None = None,
    hold: int | Sequence[int] | None = None,
    every: int | None = None,
) -> Fade:
    """The fade of a picture or palette. The keywords are the options of `fadekit fade`; `start` is --from."""
    choice = None if method is None else choose(method)
    shape = Interpolation(
        "linear" if ease is None else ease, "srgb" if space is None else space, limits.whole("--every", every, 1)
    )
    shaping = {"ease": ease, "space": space, "hold": hold, "every": every}
    picking = {"entries": entries, "only": only, "keep": keep, "first": first}
    content = read(source, machine)
    if isinstance(content, Fade):
        placing = {"video": video, "master": master, "round": rounding, "colors": colors, "rect": rect}
        course = {"to": to, "from": start, "method": method, "frames": frames, "seconds": seconds}
        return refuse_options(content, machine, **placing, **course, **shaping, **picking)

    ends = list_ends(start, to)
    setting = Setting.choose(content, machine, video, master, rounding, colors)
    usual = choice.method.frames if choice else LINEAR.frames
    if choice and usual is None:
        _refuse({"frames": frames, "seconds": seconds}, f"{choice.method.name} fixes its own length")
    if frames is not None and seconds is not None:
        raise UsageError("give --frames or --seconds, not both")
    lengths, holds = timing(usual if frames is None else frames, seconds, hold, len(ends) - 1, setting.machine.hz)
    scene = keyframes(content, ends, setting)
    choice = choice or choose("linear" if scene.true_color or scene.source.machine.bits == (8, 8, 8) else "smooth")
    if not choice.method.shaped:
        _refuse(shaping, f"only smooth and linear take it, not {choice.method.name}")
    if scene.true_color:
        _refuse(picking, "a true-colour picture has no entries, unless --colors N gives it some")
    if scene.crossfades:
        if choice.method.name != "linear":
            raise UnsuitedError(f"{choice} can't fade true colour to a picture or to grayscale; linear can")
        _refuse({"space": None if shape.space == "srgb" else space}, "true-colour pictures are mixed in srgb")

    selection = Selection.parse(scene.source, entries, only, keep, scene.origins)
    palettes = [selection.apply(palette) for palette in scene.palettes]
    first = limits.whole("--first", first, 0)
    if first + len(palettes[0]) > limits.ENTRIES:
        raise UsageError(f"--first {first} puts the last entry past the limit of {limits.ENTRIES:,} registers")
    coverage = selection.coverage(scene.picture)
    jobs = [
        LegRequest(a, b, length, shape, selection.free, coverage, first, scene.true_color)
        for a, b, length in zip(palettes, palettes[1:], lengths, strict=False)
    ]
    _check_suits(choice, jobs)
    viewport = _viewport(rect, scene, choice)
    fade = replace(
        _run(choice, jobs, holds),
        kept=selection.kept,
        entries=selection.entries,
        picture=scene.picture,
        crossfades=scene.crossfades,
        rect=viewport,
        sources=scene.sources,
    )
    warn_of_hangs(fade)
    return fade


def _refuse(options: Mapping[str, object], reason: str) -> None:
    for name, value in options.items():
        if value is not None:
            raise UnsuitedError(f"--{name} can't be honoured: {reason}")


def _check_suits(choice: Choice, jobs: Sequence[LegRequest]) -> None:
    for job in jobs:
        if reason := choice.method.refusal(job):
            others = [name for name, method in METHODS.items() if not any(map(method.refusal, jobs))]
            suited = f" Methods that suit it: {', '.join(others)}" if others else ""
            raise UnsuitedError(f"{choice.method.name} doesn't suit this fade: {reason}.{suited}")


def _viewport(rect: Rect | None, scene: Keyframes, choice: Choice) -> Rect | None:
    if rect is None:
        return None
    if scene.picture is None or not scene.true_color:
        raise UsageError("--rect is for true-colour pictures; a palette's entries are chosen with --only")
    if choice.method.name == "videl":
        raise UnsuitedError("--rect can't be honoured: videl dims the whole screen; linear and clut take it")
    if np.shape(rect) != (4,) or not all(isinstance(number, Integral) for number in rect):
        raise UsageError(f"--rect takes four whole numbers, X,Y,W,H, not {rect}")
    x, y, width, height = rect
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + width, scene.picture.width), min(y + height, scene.picture.height)
    if right <= left or bottom <= top:
        raise UsageError(
            f"--rect {x},{y},{width},{height} holds no pixel of a {scene.picture.width}x{scene.picture.height} picture"
        )
    return left, top, right - left, bottom - top


def _run(choice: Choice, jobs: Sequence[LegRequest], holds: Sequence[int]) -> Fade:
    legs, courses, now = [], [], 0
    reached = jobs[0].start
    for job, hold in zip(jobs, holds, strict=True):
        course = choice.method.run(replace(job, start=reached), **choice.options)
        legs.append(Leg(now, now + course.timeline.duration, job.target))
        courses.append((now, course))
        now = legs[-1].end + hold
        limits.check_duration(now)
        # A method that misses its target goes on from where it got to. videl never changes the picture itself.
        end = course.timeline.at(course.timeline.duration)
        missed = course.levels is None and not np.array_equal(end, job.target.values)
        reached = Palette(job.machine, end) if missed else job.target
    levels = [(frame, course.levels) for frame, course in courses if course.levels]
    return Fade(
        jobs[0].start,
        str(choice),
        Timeline.chain(now, [(frame, course.timeline) for frame, course in courses]),
        tuple(legs),
        completes=all(course.completes for _, course in courses),
        interpolation=jobs[0].interpolation,
        first=jobs[0].first,
        levels=Timeline.chain(now, levels) if levels else None,
    )
