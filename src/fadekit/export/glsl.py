"""A fragment shader that plays the strip over a picture."""

from pathlib import Path

from ..model.errors import FadekitError
from ..model.fade import Fade
from ..model.machine import Machine
from ..model.palette import Palette
from ..model.spelling import option
from ..targets.syntaxes import comment
from ..targets.tables import heading
from ..targets.templates import fill
from .options import Options

_SAFE_SIDE = 2_048  # the texture size that OpenGL ES 3.0 and WebGL 2 promise
_USUAL_SIDE = 16_384  # and that OpenGL 4.1 does


def _halved(machine: Machine) -> str:
    """For each level, what a half-brite pixel shows."""
    return ", ".join(f"ivec3({r}, {g}, {b})" for r, g, b in machine.widen(Palette.ramp(machine).values >> 1).tolist())


def check_glsl(fade: Fade, path: Path, options: Options) -> None:
    if fade.scene.entries:
        advice = f"use {option('only')} in place of {option('entries')}"
        raise FadekitError(f"the shader takes every colour from the strip: {advice}")
    if len(fade) > _USUAL_SIDE:
        raise FadekitError(
            f"the strip would have {len(fade):,} rows, and textures stop at {_USUAL_SIDE:,}:"
            f" plan fewer {option('frames')}, and count them more slowly"
        )


def write_glsl(fade: Fade, path: Path, options: Options) -> None:
    if (side := max(len(fade), len(fade.start))) > _SAFE_SIDE:
        options.note(f"the strip needs textures of {side:,} pixels a side; phones and WebGL 2 promise {_SAFE_SIDE:,}")
    half_brite = fade.screen.half_brite
    indices = "each pixel's index in red" + ", and its high byte in green" * (len(fade.start) << half_brite > 256)
    text = fill(
        __package__,
        "strip.glsl",
        "",
        comment=comment(heading(fade, options.command), "c"),
        true_color=int(fade.screen.true_color),
        half_brite=int(half_brite),
        duration=fade.duration,
        entries=len(fade.start),
        shift=8 - max(fade.machine.bits),
        picture="the picture's own colours" if fade.screen.true_color else indices,
        hz=float(fade.hz),
        rect=", ".join(map(str, fade.screen.rect or (0, 0, _USUAL_SIDE, _USUAL_SIDE))),
        halved=_halved(fade.machine) if half_brite else "ivec3(0)",
    )
    path.write_text(text, "ascii", newline="\n")
