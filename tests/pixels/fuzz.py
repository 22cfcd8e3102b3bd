"""Random calls, sound and broken, straight into the extension. Usage: fuzz.py EXTENSION ROUNDS

A sound call must be accepted, and equal the reference in every byte of every buffer. A broken one may be accepted or
declined, but if declined it must write nothing. Buffers end at a page that faults, since the sanitizers don't see
masked vector loads, or else come from malloc, with no byte to spare.
"""

import ctypes
import importlib.util
import mmap
import random
import sys

import numpy as np
import pygame

from fadekit.pixels import reference
from fadekit.pixels.layouts import LAYOUTS
from fadekit.pixels.light import curve

choice, randrange = random.choice, random.randrange
NOISE = np.random.default_rng(0).integers(0, 256, 1 << 25, np.uint8)
JUNK = [None, -1, 256, 2**80, float("nan"), float("inf"), "", "rgb", "bgr555", "\udc80", b"abc", object(), (), (1, 2)]
JUNK += [(1, 2, 3), (0, 0, -1), (None,) * 3, (2**70,) * 2, np.uint8(3), np.zeros(()), np.zeros((2, 2), "M8[s]")]


def memory(size):
    if randrange(2):
        data = np.empty(size, np.uint8)
    else:
        page, room = mmap.PAGESIZE, -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
        pages = np.frombuffer(mmap.mmap(-1, room + 2 * page), np.uint8)
        for guard in (0, page + room):
            assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(pages.ctypes.data + guard), ctypes.c_size_t(page), 0) == 0
        data = pages[choice([page, page + room - size]) :][:size]
    data[:] = NOISE[randrange(1000) :][:size]
    return data


def frame(height, width, size, buffers):
    pitch, lead = width * size + choice([0, 0, randrange(70)]), choice([0, randrange(64)])
    buffers.append(memory(lead + (height - 1) * pitch + width * size))
    return np.ndarray((height, width, size), np.uint8, buffers[-1], lead, (pitch, size, 1))[:: choice([1, 1, -1])]


def sound_call(buffers, large):
    name, layout = choice(["fade", "crossfade", "apply_tables", "expand"]), choice(list(LAYOUTS.values()))
    shape = (
        (2031, 8_100 // layout.size) if large else (randrange(1, 5), choice([randrange(1, 140), randrange(1, 1300)]))
    )
    out = frame(*shape, layout.size, buffers)
    a, b = (out if randrange(3) == 0 else frame(*shape, layout.size, buffers) for _ in range(2))
    origin = (randrange(8), randrange(8)) if layout.size == 2 and randrange(2) else None
    linear = randrange(4) == 0 and (layout.size == 2 or name == "crossfade")
    curves = (curve(layout.depths[0]), curve(layout.depths[0 if origin else 1])) if linear else None
    if name == "fade":
        return name, [out, a, layout.name, random.random(), tuple(random.randbytes(3)), curves, origin]
    if name == "crossfade":
        return name, [out, a, b, layout.name, random.random(), curves, origin]
    if name == "apply_tables":
        tables = [memory(1 << depth) for depth in layout.depths]
        return name, [out, a, layout.name, tuple(np.bitwise_and(t, len(t) - 1, out=t) for t in tables)]
    size, channels = choice([1, 1, 2]), choice([3, 4])
    palette = memory(choice([1, 17, 255, 256, 257, 4096]) * channels).reshape(-1, channels)
    return name, [out, frame(*shape, size, buffers).view(f"u{size}")[..., 0], layout.name, palette]


def spoil(value, others):
    if isinstance(value, tuple) and value and randrange(2):
        return (*value[1:], spoil(value[0], others))
    if not isinstance(value, np.ndarray) or not value.ndim or not value.size or randrange(5) == 0:
        return choice([*JUNK, *others, pygame.Surface((randrange(9), randrange(3)), 0, choice([8, 16, 24, 32]))])
    ways = [
        lambda: value[1:],
        lambda: value[..., :-1],
        lambda: value[..., ::-1],
        lambda: value.swapaxes(0, 1 % value.ndim),
        lambda: value[:, ::2] if value.ndim > 1 else value[::2],
        lambda: value[None],
        lambda: value[..., 0],
        lambda: value.astype(choice(["i1", "u2", ">u2", "u4", "f4", "O"])),
        lambda: np.broadcast_to(value[:1], value.shape),
        lambda: np.lib.stride_tricks.as_strided(value, strides=(0, *value.strides[1:])),
        lambda: np.concatenate([value, value]),
        lambda: np.full_like(value, 127),
        lambda: value.tobytes(),
    ]
    return choice(ways)()


def same(buffers, saved):
    return all(map(np.array_equal, buffers, saved))


def main(path, rounds):
    kernels = importlib.util.module_from_spec(importlib.util.spec_from_file_location("_pixels", path))
    random.seed(1)
    declined = 0
    for turn in range(int(rounds)):
        buffers = []
        name, arguments = sound_call(buffers, large=turn % 500 == 0)
        before = [buffer.copy() for buffer in buffers]
        getattr(reference, name)(*arguments)
        expected = [buffer.copy() for buffer in buffers]
        for tier in kernels.tiers():
            list(map(np.copyto, buffers, before))
            kernels.configure(tier, randrange(1, 4))
            assert getattr(kernels, name)(*arguments) and same(buffers, expected), (turn, tier, name)
        for _ in range(4):
            broken = arguments.copy()
            for place in random.sample(range(len(broken)), choice([1, 1, 2])):
                broken[place] = spoil(broken[place], arguments)
            before = [buffer.copy() for buffer in buffers]
            kernels.configure(choice(kernels.tiers()), 2)
            if not getattr(kernels, name)(*broken[: choice([7] * 20 + [0, 3])]):
                assert same(buffers, before), (turn, name)
                declined += 1
    print(declined)


if __name__ == "__main__":
    main(*sys.argv[1:])
