"""fadekit.pixels against pygame-ce, OpenCV, Pillow, libyuv and memcpy. Prints the tables of docs/pixels.md.

With FADEKIT_THREADS=1 the clock is the thread's CPU time, which other work on the machine disturbs far less.
"""

import platform
import re
import statistics
import sys
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from fadekit import pixels
from fadekit.pixels import engine
from pixel_cases import AMOUNT, CASES, TABLES, YUV, noise

SIZES = {"320x240": (240, 320), "1080p": (1080, 1920), "4K": (2160, 3840)}
BEST, THREADS = pixels.kernels(), engine.thread_count
CLOCK = time.thread_time if THREADS == 1 else time.perf_counter
SETTINGS = {"ours": (BEST, THREADS)}
if THREADS > 1:
    SETTINGS["one thread"] = (BEST, 1)
if "avx2" in pixels.available_kernels()[1:]:
    SETTINGS["AVX2, one thread"] = ("avx2", 1)
# The setting on which the targets for some kernels are judged.
JUDGED = {kernels: name for name, (kernels, _) in SETTINGS.items() if name == "ours" or kernels == "avx2"}
FORMATS = {"rgb565": 2, "rgb": 3, "rgba": 4}


def race(rivals, rounds=15):
    """Median seconds a call. The rivals take turns; a turn is a call to warm the cache, then about 2 ms of calls."""
    times = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, call in rivals.items():
            kernels, threads = SETTINGS.get(name, SETTINGS["ours"])
            pixels.configure(kernels=kernels, threads=threads)
            count = int(0.002 / max(timeit.timeit(call, timer=CLOCK, number=1), 1e-6)) + 1
            times[name].append(timeit.timeit(call, timer=CLOCK, number=count) / count)
    pixels.configure(kernels=BEST, threads=THREADS)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def table(title, columns, rows):
    print(f"\n{title}\n")
    for row in [["", *columns], ["---"] * (len(columns) + 1), *([name, *cells] for name, cells in rows.items())]:
        print("|", " | ".join(row), "|", flush=True)


def channels(case, call):
    """The red, green and blue that a call gives, in the format's own units."""
    case.out[...] = case.before
    result = call()
    data = np.asarray(result) if hasattr(result, "getbands") else case.out
    return data[..., None] >> (11, 5, 0) & (31, 63, 31) if data.ndim == 2 else data[..., :3].astype(int)


def errors(case):
    pixels.configure(kernels="numpy")
    exact = channels(case, case.ours)
    pixels.configure(kernels=BEST)
    wrong = {name: abs(channels(case, call) - exact) for name, call in {"fadekit": case.ours, **case.peers}.items()}
    return {name: f"{np.mean(off > 0):.0%}, by {off.max()}" if off.any() else "exact" for name, off in wrong.items()}


def against_peers(names):
    speed, others, accuracy, misses = {}, {}, {}, []
    for name in names:
        build, targets = CASES[name]
        speed[name], others[name] = [], []
        for column, (label, size) in enumerate(SIZES.items()):
            case = build(*size)
            if column == 0:
                accuracy[name] = errors(case)
            memcpy = partial(np.copyto, case.out, case.before)
            times = race({**dict.fromkeys(SETTINGS, case.ours), **case.peers, "memcpy": memcpy})
            peer = min(case.peers, key=times.get)
            ratios = {setting: times[peer] / times[setting] for setting in SETTINGS}
            speed[name].append(f"{times['ours'] * 1e6:,.1f} µs, **{ratios['ours']:.1f}** ({peer})")
            others[name].append(" / ".join(f"{ratios[setting]:.1f}" for setting in list(SETTINGS)[1:]))
            for kernels, multiples in targets.items():
                if (setting := JUDGED.get(kernels)) and ratios[setting] < multiples[column]:
                    misses.append(f"{name} at {label}: {ratios[setting]:.2f} times {peer}, not {multiples[column]}")
        copies = times["ours"] / times["memcpy"]
        speed[name].append(f"{copies:.2f}")
        if BEST in targets and BEST == "avx512vbmi" and copies > (limit := 1.35 if "crossfade" in name else 1.1):
            misses.append(f"{name} at 4K: {copies:.2f} times memcpy, not {limit}")
    table("Time a frame, and speed as a multiple of the fastest peer's:", [*SIZES, "4K time over memcpy"], speed)
    if len(SETTINGS) > 1:
        table(f"The same multiple for: {' / '.join(list(SETTINGS)[1:])}", SIZES, others)
    libraries = ["fadekit", "pygame-ce", "OpenCV", "Pillow", "libyuv"]
    rows = {name: [found.get(library, "") for library in libraries] for name, found in accuracy.items()}
    table("Colour values that differ from the rule, and the largest difference:", libraries, rows)
    return misses


def cost_of_masks():
    rows, misses = {}, []
    for format, size in FORMATS.items():
        rows[format] = []
        for label, (height, width) in SIZES.items():
            a, b, out = (noise(height, width, size) for _ in range(3))
            plain = partial(pixels.crossfade, a, b, AMOUNT, out=out, format=format)
            iris = partial(plain, mask=pixels.masks.iris((width, height)))
            dissolve = partial(plain, mask=pixels.masks.dissolve((width, height)))
            rivals = {"iris": iris, "dissolve": dissolve, "softest dissolve": partial(dissolve, softness=1)}
            times = race({"plain": plain, **rivals})
            ratios = {name: times[name] / times["plain"] for name in rivals}
            rows[format].append(" / ".join(f"{ratio:.1f}" for ratio in ratios.values()))
            misses += over(2, ratios, f"times a plain crossfade, in {format} at {label}")
    table("A masked crossfade's time over a plain one's, for: iris / dissolve / dissolve of softness 1", SIZES, rows)
    return misses


def small_calls():
    a, b, out, indices, palette = noise(4, 4, 4), noise(4, 4, 4), noise(4, 4, 4), noise(4, 4), noise(16, 3)
    surface, rect, panel = pygame.Surface((4, 4), 0, 32), pygame.Rect(1, 1, 2, 2), bytearray(32)
    calls = {
        "fade": lambda: pixels.fade(a, AMOUNT, out=out),
        "crossfade": lambda: pixels.crossfade(a, b, AMOUNT, out=out),
        "multiply": lambda: pixels.multiply(a, (9, 9, 9), out=out),
        "apply_tables": lambda: pixels.apply_tables(a, TABLES, out=out),
        "expand": lambda: pixels.expand(indices, palette, out=out),
        "fade with `rect`": lambda: pixels.fade(a, AMOUNT, out=out, rect=(1, 1, 2, 2)),
        "fade with `linear`": lambda: pixels.fade(a, AMOUNT, out=out, linear=True),
        "fade with `mask`": lambda: pixels.fade(a, AMOUNT, out=out, mask=indices),
        "fade without `out`": lambda: pixels.fade(a, AMOUNT),
        "fade a buffer, dithered": lambda: pixels.fade(panel, AMOUNT, out=panel, format="rgb565", width=4, dither=True),
        "fade a Surface": lambda: pixels.fade(surface, AMOUNT, out=surface),
        "fade a Surface, with `rect`": lambda: pixels.fade(surface, AMOUNT, out=surface, rect=rect),
    }
    microseconds = {name: seconds * 1e6 for name, seconds in race(calls).items()}
    table("A call on 4x4 pixels:", ["µs"], {name: [f"{taken:.2f}"] for name, taken in microseconds.items()})
    return over(3, microseconds, "µs on 4x4 pixels")


def quality_options():
    options = {"plain": {}, "`dither`": {"dither": True}, "`linear`": {"linear": True}}
    options["both"] = options["`dither`"] | options["`linear`"]
    rows, misses = {}, []
    for format, size in FORMATS.items():
        a, b, out = (noise(*SIZES["1080p"], size) for _ in range(3))
        for call in (partial(pixels.fade, a), partial(pixels.crossfade, a, b)):
            rivals = {name: partial(call, AMOUNT, out=out, format=format, **given) for name, given in options.items()}
            times, row = race(rivals, 9), f"{call.func.__name__}, {format}"
            rows[row] = [f"{seconds * 1e3:.2f}" for seconds in times.values()]
            if call.func is pixels.crossfade:
                misses += over(5, {"`linear`": times["`linear`"] / times["plain"]}, f"times a plain {row}")
    table("Milliseconds at 1080p with the quality options:", options, rows)
    return misses


def over(limit, figures, unit):
    return [f"{name}: {figure:.2f} {unit}, not {limit}" for name, figure in figures.items() if figure > limit]


def main(word=""):
    """A word on the command line selects the operations whose names hold it."""
    cpus = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    print(f"{model[1] if model else platform.machine()}, {BEST} kernels, {THREADS} threads; peers on one thread.")
    if not YUV:
        print("libyuv is not installed, so it is left out.")
    misses = against_peers([name for name in CASES if word in name])
    misses += cost_of_masks() + small_calls() + quality_options()
    print("\nTargets missed:", *(misses or ["none"]), sep="\n- ")


if __name__ == "__main__":
    main(*sys.argv[1:])
