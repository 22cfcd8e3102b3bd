"""The operations. Each first offers its arguments to the extension, which takes the usual ones and declines
anything else. The rest of the function is the general way, and raises every error."""

from functools import partial
from typing import Any, Unpack

from ..model.palette import Palette
from . import engine
from .arguments import Color, as_color, as_palette, as_switch, number
from .dispatch import expand_frames, run_on_frames
from .options import Blending, Placement, check_keywords
from .region import run_crossfade, run_fade, run_tables


def fade(frame: Any, amount: float, color: Color = (0, 0, 0), *, out: Any = None, **options: Unpack[Blending]) -> Any:
    """Move every pixel `amount` (0 to 1) of the way to `color`. Alpha is kept."""
    if engine.native and not options and engine.native.fade(out, frame, None, amount, color, None, None):
        return out
    check_keywords(options, Blending)
    kernel = partial(run_fade, number("amount", amount, 0, 1), as_color(color), *quality(options))
    return run_on_frames(kernel, {"frame": frame}, out, options)


def crossfade(a: Any, b: Any, amount: float, *, out: Any = None, **options: Unpack[Blending]) -> Any:
    """Move every pixel of `a`, alpha too, `amount` (0 to 1) of the way to its pixel of `b`."""
    if engine.native and not options and engine.native.crossfade(out, a, b, None, amount, None, None):
        return out
    check_keywords(options, Blending)
    kernel = partial(run_crossfade, number("amount", amount, 0, 1), *quality(options))
    return run_on_frames(kernel, {"a": a, "b": b}, out, options)


def quality(options: Blending) -> tuple[bool, bool]:
    return as_switch("dither", options.get("dither")), as_switch("linear", options.get("linear"))


def apply_tables(frame: Any, tables: Any, *, out: Any = None, **options: Unpack[Placement]) -> Any:
    """Look up each channel in its table: (red, green, blue), with an entry for each native level. Alpha is kept."""
    if engine.native and not options and engine.native.apply_tables(out, frame, None, tables):
        return out
    check_keywords(options, Placement)
    return run_on_frames(partial(run_tables, tables), {"frame": frame}, out, options)


def expand(indices: Any, palette: Any, *, out: Any = None, **options: Unpack[Placement]) -> Any:
    """Turn indices into the colors of a Palette or an (n, 3 or 4) array. An index past its end gives black."""
    if isinstance(palette, Palette):
        has_transparency = palette.alpha.tobytes().strip(b"\xff")
        palette = palette.rgba if has_transparency else palette.rgb
    if engine.native and not options and engine.native.expand(out, indices, None, palette):
        return out
    check_keywords(options, Placement)
    return expand_frames(indices, as_palette(palette), out, options)
