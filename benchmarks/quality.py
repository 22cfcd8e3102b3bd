"""`smooth` against `linear`, and `shades` against Doom's rule. Name palette files to measure those as well.

Those of 256 entries go into the shades, and the first 32 entries of the others into the fades.
"""

import colorsys
import sys
from itertools import product
from pathlib import Path

import numpy as np

from fadekit import Fade, Palette, load, measure, plan, shades
from fadekit.model.fade import Leg
from fadekit.model.scene import Scene
from fadekit.model.timeline import Timeline
from fadekit.screens.palette import PaletteScreen

EXAMPLES = Path(__file__).parent.parent / "examples"


def ramps(hues, steps):
    """Ramps as pixel artists make them: cooler in shadow, warmer and paler in light."""
    levels = np.linspace(0.12, 0.95, steps)
    colors = [
        colorsys.hsv_to_rgb(hue / hues + 0.1 * (0.5 - v), 0.9 - 0.7 * v**3, v) for hue in range(hues) for v in levels
    ]
    return Palette("rgb24", (np.array(colors) * 255).astype(int))


def night(palette):
    gray = palette.rgb @ [0.3, 0.59, 0.11]
    return Palette("rgb24", (palette.rgb * 0.25 + gray[:, None] * [0.05, 0.12, 0.3] + [0, 2, 24]).astype(int))


def figures(fade):
    return np.array(list(vars(measure(fade)).values()))


def fades(palettes):
    ours, theirs = [], []
    for palette, machine, frames in product(palettes, ["st", "md", "amiga", "snes"], [16, 32, 60]):
        for end in ["black", "white", night(palette)]:
            ours.append(figures(plan(palette, end, machine=machine, frames=frames)))
            theirs.append(figures(plan(palette, end, machine=machine, frames=frames, method="linear")))
    ours, theirs = np.array(ours), np.array(theirs)
    ratios = (ours + 1e-4) / (theirs + 1e-4)
    mean, worst = np.exp(np.log(ratios).mean(axis=0)), ratios.max(axis=0)
    inversions = ours[:, 4].sum() / theirs[:, 4].sum()
    error, jolt = (f"{mean[column]:.2f} ({worst[column]:.2f})" for column in (0, 3))
    return f"{error} | {mean[1]:.2f} | {mean[2]:.2f} | {jolt} | {inversions:.2f}"


def shading(palette, method):
    """The measures of a shade table, read as a fade whose ideal goes 31/32 of the way to black."""
    rows = palette.rgb[shades(palette, method=method)]
    darkest = Palette("rgb24", np.round(palette.rgb / 32).astype(int))
    scene = Scene((palette, darkest), PaletteScreen())
    return figures(Fade(scene, method, Timeline.from_steps(31, np.arange(32), rows), (Leg(0, 31),)))


def main():
    given = {Path(source).name: load(f"palette:{source}", "rgb24") for source in sys.argv[1:]}
    own = [
        load(f"{EXAMPLES}/day.gpl,{EXAMPLES}/night.gpl"),
        ramps(8, 4),
        ramps(4, 8),
        Palette("rgb24", np.random.default_rng(0).integers(256, size=(32, 3))),
    ]
    print(
        "| `smooth` / `linear` | error (worst) | hue | wobble | jolt (worst) | inversions |\n|---|---|---|---|---|---|"
    )
    print(f"| the benchmark's four palettes | {fades(own)} |")
    for name, palette in given.items():
        if len(palette) < 256:
            print(f"| {name} | {fades([palette.take(np.arange(32))])} |")
    print("\n| `smooth` / `doom` | error | hue | wobble |\n|---|---|---|---|")
    for name, palette in {"16 ramps of 16": ramps(16, 16), **given}.items():
        if len(palette) == 256:
            ratios = shading(palette, "smooth") / shading(palette, "doom")
            print(f"| {name} |", *(f"{ratio:.2f} |" for ratio in ratios[:3]))


main()
