"""The four operations. Each first offers its arguments to the extension, which takes arrays and Surfaces and
declines anything else; the rest of the function is the general way, and raises every error."""

from functools import partial
from typing import Any

from ..model.palette import Palette
from . import engine
from .arguments import Color, Rect, as_color, as_palette, number
from .dispatch import expand_frames, run_on_frames
from .region import run_crossfade, run_fade, run_tables


def fade(
    frame: Any,
    amount: float,
    color: Color = (0, 0, 0),
    *,
    out: Any = None,
    rect: Rect | None = None,
    format: str | None = None,
    width: int | None = None,
    pitch: int | None = None,
    dither: bool = False,
    linear: bool = False,
) -> Any:
    """Move every pixel `amount` (0 to 1) of the way to `color`. Alpha is kept."""
    native = engine.native
    usual = rect is None and width is pitch is None and not dither and not linear
    if usual and native and native.fade(out, frame, format, amount, color, None, None):
        return out
    kernel = partial(run_fade, number("amount", amount, 0, 1), as_color(color), dither, linear)
    return run_on_frames(kernel, [frame], out, rect, format, width, pitch)


def crossfade(
    a: Any,
    b: Any,
    amount: float,
    *,
    out: Any = None,
    rect: Rect | None = None,
    format: str | None = None,
    width: int | None = None,
    pitch: int | None = None,
    dither: bool = False,
    linear: bool = False,
) -> Any:
    """Move every pixel of `a`, alpha too, `amount` (0 to 1) of the way to its pixel of `b`."""
    native = engine.native
    usual = rect is None and width is pitch is None and not dither and not linear
    if usual and native and native.crossfade(out, a, b, format, amount, None, None):
        return out
    kernel = partial(run_crossfade, number("amount", amount, 0, 1), dither, linear)
    return run_on_frames(kernel, [a, b], out, rect, format, width, pitch)


def apply_tables(
    frame: Any,
    tables: Any,
    *,
    out: Any = None,
    rect: Rect | None = None,
    format: str | None = None,
    width: int | None = None,
    pitch: int | None = None,
) -> Any:
    """Look up each channel in its table: (red, green, blue), with an entry for each native level. Alpha is kept."""
    native = engine.native
    if rect is None and width is pitch is None and native and native.apply_tables(out, frame, format, tables):
        return out
    return run_on_frames(partial(run_tables, tables), [frame], out, rect, format, width, pitch)


def expand(
    indices: Any,
    palette: Any,
    *,
    out: Any = None,
    rect: Rect | None = None,
    format: str | None = None,
    width: int | None = None,
    pitch: int | None = None,
) -> Any:
    """Turn indices into the colors of a Palette or an (n, 3 or 4) array. An index past its end gives black."""
    if isinstance(palette, Palette):
        palette = palette.rgba if palette.alpha.tobytes().strip(b"\xff") else palette.rgb
    native = engine.native
    if rect is None and width is pitch is None and native and native.expand(out, indices, format, palette):
        return out
    return expand_frames(indices, as_palette(palette), out, rect, format, width, pitch)
