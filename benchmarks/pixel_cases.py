"""Each operation as fadekit and its peers do it, on the same memory."""

import ctypes.util
import os
from dataclasses import dataclass
from functools import partial

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import cv2
import numpy as np
import pygame
from PIL import Image

from fadekit import pixels

cv2.setNumThreads(1)
YUV = ctypes.CDLL(name) if (name := ctypes.util.find_library("yuv")) else None
AMOUNT, WEIGHT = 0.4, 102
SOFTNESS = 0.1
KEEP = 255 - WEIGHT
RANDOM = np.random.default_rng(1)
TABLES = tuple(RANDOM.integers(0, 256, 256, np.uint8) for _ in range(3))


@dataclass
class Case:
    """A call writes to `out`, or returns a Pillow image. `before` is what an in-place call expects in `out`."""

    out: np.ndarray
    before: np.ndarray
    ours: object
    peers: dict


def noise(*shape):
    return RANDOM.integers(0, 256, shape, np.uint8)


def random_screen(height, width, depth):
    """A Surface without alpha, and its pixels. The array doesn't lock it, so it can still be blitted."""
    surface = pygame.Surface((width, height), 0, depth)
    memory = (ctypes.c_uint8 * (surface.get_pitch() * height)).from_address(surface._pixels_address)
    data = np.ctypeslib.as_array(memory).reshape(height, width, -1)
    data[:] = noise(*data.shape)
    return surface, data.view(np.uint16)[..., 0] if depth == 16 else data


def surface_of(data, alpha=None):
    layout = {(): "P", (3,): "RGB", (4,): "BGRA"}[data.shape[2:]]
    surface = pygame.image.frombuffer(data, data.shape[1::-1], layout)
    surface.set_alpha(alpha)
    return surface


def opaque(data, alpha=None):
    """A copy in a Surface without an alpha channel, which is what pygame blits fastest."""
    surface = pygame.Surface(data.shape[1::-1], 0, 32)
    surface.blit(surface_of(data), (0, 0))
    surface.set_alpha(alpha)
    return surface


def yuv(function, *arguments):
    """A libyuv call with its arguments converted beforehand. A frame stands for its address and pitch."""
    if YUV is None:
        return {}
    flat = []
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            flat += [ctypes.c_void_p(argument.ctypes.data), *map(ctypes.c_int, argument.strides[: argument.ndim > 1])]
        else:
            flat.append(ctypes.c_uint32(argument))
    return {"libyuv": partial(lambda call, keep_alive: call(*flat), getattr(YUV, function), arguments)}


def fade32(h, w):
    frame = noise(h, w, 4)
    image, black = Image.fromarray(frame.copy()), Image.new("RGBA", (w, h))
    peers = {
        "pygame-ce": partial(surface_of(frame).fill, (KEEP, KEEP, KEEP), None, pygame.BLEND_RGB_MULT),
        "OpenCV": partial(cv2.convertScaleAbs, frame, frame, KEEP / 255),
        "Pillow": partial(Image.blend, image, black, AMOUNT),
        **yuv("ARGBShade", frame, frame, w, h, 0xFF000000 | KEEP * 0x010101),
    }
    return Case(frame, frame.copy(), lambda: pixels.fade(frame, AMOUNT, out=frame), peers)


def fade24(h, w):
    frame, out = noise(h, w, 3), noise(h, w, 3)
    peers = {
        "OpenCV": partial(cv2.convertScaleAbs, frame, out, KEEP / 255),
        "Pillow": partial(Image.blend, Image.fromarray(frame), Image.new("RGB", (w, h)), AMOUNT),
        **yuv("ARGBShade", frame, out, w * 3 // 4, h, KEEP * 0x01010101),
    }
    return Case(out, frame, lambda: pixels.fade(frame, AMOUNT, out=out), peers)


def crossfade32(h, w):
    """pygame can only blend into its first picture, which saves it a frame of memory traffic."""
    a, b, out = noise(h, w, 4), noise(h, w, 4), noise(h, w, 4)
    peers = {
        "pygame-ce": partial(surface_of(out).blit, opaque(b, WEIGHT), (0, 0)),
        "OpenCV": partial(cv2.addWeighted, a, 1 - AMOUNT, b, AMOUNT, 0, out),
        "Pillow": partial(Image.blend, Image.fromarray(a), Image.fromarray(b), AMOUNT),
        **yuv("ARGBInterpolate", a, b, out, w, h, round(256 * AMOUNT)),
    }
    a[..., 3] = b[..., 3] = 255
    return Case(out, a, lambda: pixels.crossfade(a, b, AMOUNT, out=out), peers)


def mix565(h, w, to_black):
    (screen, frame), (veil, other) = random_screen(h, w, 16), random_screen(h, w, 16)
    veil.set_alpha(WEIGHT)
    peers = {"pygame-ce": partial(screen.blit, veil, (0, 0))}
    if to_black:
        other[:] = 0
        return Case(frame, frame.copy(), lambda: pixels.fade(frame, AMOUNT, out=frame), peers)
    return Case(frame, frame.copy(), lambda: pixels.crossfade(frame, other, AMOUNT, out=frame), peers)


def tables(h, w, size):
    """In place, which is all that libyuv offers."""
    frame = noise(h, w, size)
    table = np.stack([*TABLES, np.arange(256, dtype=np.uint8)][:size], axis=1)
    peers = {
        "OpenCV": partial(cv2.LUT, frame, table[None], frame),
        "Pillow": partial(Image.fromarray(frame.copy()).point, table.T.ravel().tolist()),
        **(yuv("RGBColorTable", frame, table.ravel(), 0, 0, w, h) if size == 4 else {}),
    }
    return Case(frame, frame.copy(), lambda: pixels.apply_tables(frame, TABLES, out=frame), peers)


def expand(h, w, entries):
    indices, out = noise(h, w) & (entries - 1), noise(h, w, 4)
    palette = np.stack(TABLES, axis=1)
    surface, image = surface_of(indices), Image.fromarray(indices)
    surface.set_palette(palette[:, ::-1].tolist())
    image.putpalette(palette.tobytes())
    packed = np.column_stack([palette, np.full(256, 255, np.uint8)]).view(np.int32).ravel()
    peers = {
        "pygame-ce": partial(surface_of(out).blit, surface, (0, 0)),
        "OpenCV": partial(cv2.LUT, indices, packed, out.view(np.int32)[..., 0]),
        "Pillow": partial(image.convert, "RGBA"),
    }
    used = palette[:entries]
    return Case(out, out.copy(), lambda: pixels.expand(indices, used, out=out), peers)


def multiply32(h, w):
    frame = noise(h, w, 4)
    tint = (200, 120, 90, 160)
    blue, green, red, alpha = tint  # as the peers name a pixel's bytes
    peers = {
        "pygame-ce": partial(surface_of(frame).fill, (red, green, blue, alpha), None, pygame.BLEND_RGBA_MULT),
        **yuv("ARGBShade", frame, frame, w, h, int.from_bytes(bytes(tint), "little")),
    }
    return Case(frame, frame.copy(), lambda: pixels.multiply(frame, tint, out=frame), peers)


def masked32(h, w, shape):
    """NumPy writes the second picture's alpha, and pygame blits it. These are the two quickest ways of four tried."""
    (screen, frame), other = random_screen(h, w, 32), noise(h, w, 4)
    veil, mask = surface_of(other, 255), shape((w, h))
    values, levels = mask.astype(np.intp), mask.astype(np.int16)

    def by_table():
        amounts = np.clip((AMOUNT * (1 + SOFTNESS) - np.arange(256) / 255) / SOFTNESS, 0, 1)
        other[..., 3] = (255 * amounts + 0.5).astype(np.uint8).take(values)
        screen.blit(veil, (0, 0))

    def by_arithmetic():
        front = round(255 * AMOUNT * (1 + SOFTNESS) / SOFTNESS)
        other[..., 3] = np.clip(front - levels * round(1 / SOFTNESS), 0, 255)
        screen.blit(veil, (0, 0))

    ours = partial(pixels.crossfade, frame, other.copy(), AMOUNT, out=frame, mask=mask, softness=SOFTNESS)
    return Case(frame, frame.copy(), ours, {"pygame-ce": by_arithmetic, "pygame-ce, by table": by_table})


# Each with the multiples of the fastest peer's speed that it aims for at the three sizes, on the kernels named.
CASES = {
    "fade, 32 bits, in place": (fade32, {"avx512vbmi": (1.4, 1.2, 1.3)}),
    "fade, 24 bits": (fade24, {}),
    "crossfade, 32 bits": (crossfade32, {"avx512vbmi": (1.1, 1.1, 1.3)}),
    "fade, RGB565, in place": (partial(mix565, to_black=True), {"avx512vbmi": (5, 4, 2.5)}),
    "crossfade, RGB565, in place": (partial(mix565, to_black=False), {"avx512vbmi": (5, 4, 2.5)}),
    "iris, 32 bits, in place": (partial(masked32, shape=pixels.masks.iris), {"avx2": (4, 0, 0)}),
    "dissolve, 32 bits, in place": (partial(masked32, shape=pixels.masks.dissolve), {"avx2": (4, 0, 0)}),
    "multiply, 32 bits, in place": (multiply32, {"avx2": (1, 1, 1)}),
    "tables, 24 bits, in place": (partial(tables, size=3), {"avx512vbmi": (7, 5, 3)}),
    "tables, 32 bits, in place": (partial(tables, size=4), {"avx512vbmi": (7, 5, 3)}),
    "expand 16 entries to 32 bits": (partial(expand, entries=16), {"avx2": (3, 2, 0)}),
    "expand 32 entries to 32 bits": (partial(expand, entries=32), {"avx2": (2.5, 2, 0)}),
    "expand 256 entries to 32 bits": (partial(expand, entries=256), {"avx512vbmi": (4, 3, 2)}),
}
