"""The frames of one call: opened, checked against each other, cut to `rect` and worked on."""

import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from ..model.arrays import Bytes
from ..model.errors import FadekitError, UsageError
from .arguments import as_layout, as_window
from .frames import (
    BufferFrame,
    Frame,
    PaletteFrame,
    holds_words,
    is_plain_buffer,
    open_frame,
    open_indices,
    padded_palette,
)
from .layouts import INDEX8, LAYOUTS, Layout
from .region import Region, run_expand

Kernel = Callable[[Region], None]


def releasing_frames(function: Callable[..., Any]) -> Callable[..., Any]:
    """A refusal's traceback would keep the frames open, and with them a Surface locked or an mmap unable to close."""

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except FadekitError as error:
            traceback.clear_frames(error.__traceback__)
            raise

    return call


def open_frames(sources: list[Any], out: Any, format: str | None, width: int | None, pitch: int | None) -> list[Frame]:
    """The sources, then `out` or a new frame to take its place. The first source sets the layout."""
    named = as_layout(format)
    first = open_frame(sources[0], named, width, pitch)

    def assumed(other: Any) -> Layout | None:
        if first.layout is INDEX8:
            return named
        if first.layout.big_endian and holds_words(other):
            return named or LAYOUTS["rgb565"]  # the first array's type says nothing of this one's byte order
        return first.layout

    columns = first.pixels.shape[1] if width is None else width
    frames, new = [first], [first.empty_like()] if out is None else []
    for other in sources[1:] if out is None else [*sources[1:], out]:
        frames.append(first if other is first.source else open_frame(other, assumed(other), columns, pitch))
    frames += new
    for frame in frames if named else ():
        if frame.has_alpha is not None and frame.layout not in (named, INDEX8):
            raise FadekitError(f"format is {format}, but a frame holds {frame.layout.name} pixels")
    check_frames(frames, width, pitch)
    return frames


def check_frames(frames: list[Frame], width: int | None, pitch: int | None) -> None:
    """What holds for the frames of every call. The last is written to."""
    *sources, out = frames
    if (width is not None or pitch is not None) and not any(isinstance(frame, BufferFrame) for frame in frames):
        raise UsageError("width= and pitch= are for plain buffers; to work on a part of a frame, give rect=")
    if not out.pixels.flags.writeable:
        raise FadekitError("out is read-only; give a writable one, or leave out= out for a new frame")
    for source in sources:
        if source is out:
            continue
        if source.pixels.shape[:2] != out.pixels.shape[:2]:
            sizes = " and ".join("{1}x{0}".format(*frame.pixels.shape) for frame in (source, out))
            raise FadekitError(f"the frames differ in size: {sizes}")
        if overlap(source.pixels, out.pixels):
            raise FadekitError("out partly overlaps an input; give the input itself, or separate memory")


def check_formats(frames: list[Frame]) -> None:
    *sources, out = frames
    for source in sources:
        if source.layout.masks != out.layout.masks or source.layout.size != out.layout.size:
            raise FadekitError(
                f"the frames differ in format: {source.layout.name} and {out.layout.name}; "
                "convert one of them, or name an array's format with format="
            )
        if out.has_alpha and source.has_alpha is False:
            raise FadekitError("a frame without alpha can't go into one with alpha; convert one of them")


def overlap(source: Bytes, out: Bytes) -> bool:
    if not np.may_share_memory(source, out):
        return False
    steps = zip(source.shape, source.strides, out.strides, strict=True)
    same_steps = all(one == other or length == 1 for length, one, other in steps)
    if same_steps and source.shape == out.shape and source.ctypes.data == out.ctypes.data:
        return False
    try:
        return bool(np.shares_memory(source, out, max_work=100_000))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


def crop(frames: list[Frame], rect: Any) -> tuple[list[Bytes], tuple[int, int]]:
    """Each frame's pixels within `rect`, and their position."""
    if rect is None:
        return [frame.pixels for frame in frames], (0, 0)
    rows, columns = as_window(rect, *frames[0].pixels.shape[:2])
    return [frame.pixels[rows, columns] for frame in frames], (columns.start, rows.start)


@releasing_frames
def run_on_frames(
    kernel: Kernel, inputs: list[Any], output: Any, rect: Any, format: str | None, width: int | None, pitch: int | None
) -> Any:
    frames = open_frames(inputs, output, format, width, pitch)
    first, out = frames[0], frames[-1]
    (*sources, result), position = crop(frames, rect)
    if first.layout is not INDEX8:
        check_formats(frames)
        if output is None and rect is not None:
            out.pixels[...] = first.pixels
        for place, frame in enumerate(frames[:-1]):
            if frame.layout.big_endian != out.layout.big_endian:
                sources[place] = sources[place][..., ::-1]
        kernel(Region(result, sources, out.layout, position))
    elif out.layout is not INDEX8 and len(sources) == 1:
        assert isinstance(first, PaletteFrame)
        kernel(Region(result[:0], [result[:0]], out.layout))  # any error comes before anything is written
        run_expand(first.palette(), Region(result, sources, out.layout))
        kernel(Region(result, [result], out.layout, position))
    else:
        check_formats(frames)
        if result.shape != out.pixels.shape:
            raise FadekitError("an indexed frame fades as a whole, through its palette; for rect=, convert it first")
        if len(sources) == 2 and not np.array_equal(sources[0], sources[1]):
            raise FadekitError("indexed frames crossfade only if their indices are equal; convert them first")
        through_palettes(kernel, [frame for frame in frames if isinstance(frame, PaletteFrame)])
        result[...] = sources[0]
    return out.result()


def through_palettes(kernel: Kernel, frames: list[PaletteFrame]) -> None:
    """Run the kernel on the palettes, each as a picture of one row."""
    palettes = [frame.palette() for frame in frames[:-1]]
    count, size = max(map(len, palettes)), max(palette.shape[1] for palette in palettes)
    rows = [padded_palette(palette, count, size)[None] for palette in palettes]
    kernel(Region(rows[0], rows, LAYOUTS["rgba"[:size]]))
    frames[-1].set_palette(rows[0][0])


@releasing_frames
def expand_frames(
    indices: Any, colors: Bytes, out: Any, rect: Any, format: str | None, width: int | None, pitch: int | None
) -> Any:
    named = as_layout(format)
    source = open_indices(indices, width, None if is_plain_buffer(out) else pitch)
    if out is None:
        target = source.blank(named or LAYOUTS["rgba"[: colors.shape[1]]])
    else:
        target = open_frame(out, named, source.pixels.shape[1] if width is None else width, pitch)
    if target.layout is INDEX8 or (named and target.has_alpha is not None and target.layout is not named):
        raise FadekitError(f"out holds {target.layout.name} pixels, not {named.name if named else 'true color'}")
    check_frames([source, target], width, pitch)
    (within, result), _ = crop([source, target], rect)
    if out is None and rect is not None:
        target.pixels[...] = 0
    run_expand(colors, Region(result, [within], target.layout))
    return target.result()
