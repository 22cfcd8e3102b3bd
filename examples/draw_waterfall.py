"""Draw the cycling example: a waterfall, its pool and a campfire, in 32 Amiga colours.

Run it to write waterfall.iff beside this file.
"""

import struct
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

RAMPS = {
    "sky": "59D 7BE ADF DEE",
    "hills": "69A",
    "rock": "212 434 756 A87 DB9",
    "leaves": "132 253 483 8B4",
    "fall": "48C 59D 7BE ADF FFF DEF 8CE 5AD",
    "pool": "257 268 38A 7BC",
    "fire": "C31 F71 FB3 FE8",
    "tent": "A43 E85",
}
COLORS = " ".join(RAMPS.values()).split()
SKY, HILLS, ROCK, LEAVES, FALL, POOL, FIRE, TENT = np.cumsum([0, *(len(ramp.split()) for ramp in RAMPS.values())])[:-1]
CYCLES = [(FALL, 8, 15), (POOL, 4, 7.5), (FIRE, 4, 7.5)]  # the first entry, how many, and steps a second

WIDTH, HEIGHT, SHORE = 320, 200, 150
Y, X = np.mgrid[:HEIGHT, :WIDTH]
BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])[Y % 4, X % 4] + 0.5) / 16
random = np.random.default_rng(7)
picture = np.zeros((HEIGHT, WIDTH), np.uint8)


def noise(across, down):
    """Smooth, from 0 to 1, with features of about this many pixels."""
    coarse = random.random((HEIGHT // down + 2, WIDTH // across + 2), np.float32)
    return np.asarray(Image.fromarray(coarse).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)).clip(0, 1)


def polygon(*points):
    mask = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).polygon(points, 1)
    return np.asarray(mask)


def paint(where, indices):
    picture[where] = np.broadcast_to(indices, picture.shape)[where]


def shade(where, first, count, light):
    """Dithered along a ramp, by `light` from 0 to 1."""
    paint(where, first + (light * (count - 1) + 0.25 + BAYER / 2).astype(int).clip(0, count - 1))


def pine(x, foot, height, light):
    rise = (Y - foot + height) / height
    reach = height * 0.3 * rise * (0.6 + 0.4 * (rise * 5 % 1))
    shade(
        (rise > 0) & (rise < 1) & (abs(X - x) <= reach),
        LEAVES,
        4,
        light - (X - x) / height * 1.6 - 0.3 * (rise * 5 % 1),
    )


def distance():
    shade(Y >= 0, SKY, 4, Y / 62 + (noise(50, 5) > 0.78) * 0.5)
    paint(42 + 18 * noise(34, 200)[0] < Y, HILLS)


def cliffs():
    """Blocks of stone, each lit from its upper left."""
    top = 56 - np.minimum(abs(X - 176), 120) * 0.2 + 8 * noise(18, 200)[0]
    stones = random.random((230, 2)) * [WIDTH, HEIGHT]
    offsets = np.stack([X[..., None] - stones[:, 0], (Y[..., None] - stones[:, 1]) * 0.62])
    near = np.hypot(*offsets)
    own = near.argmin(axis=2)
    across, down = np.take_along_axis(offsets, own[None, ..., None], axis=3)[..., 0]
    crack = np.diff(np.sort(near, axis=2)[..., :2], axis=2)[..., 0] < 1.1
    gloom = 0.35 * np.exp(-(((X - 176) / 46) ** 2)) + (Y - top) / 330
    light = 0.72 + 0.25 * random.random(len(stones))[own] - (across + down) / 45 - gloom - 0.35 * crack
    shade(top < Y, ROCK, 5, light)
    moss = (top < Y) & (top + 2 + 16 * noise(5, 40) * noise(22, 40) > Y)
    shade(moss, LEAVES, 4, 1 - (Y - top) / 12)
    for x in (8, 26, 47, 70, 103, 124, 228, 252, 279, 297, 313):
        pine(x, top[0, x] + 3, random.integers(20, 34), 0.6)
    return top


def water(top):
    ripple = np.hypot((X - 176) / 5.5, Y - SHORE + 4) / 2.2 + 2.5 * noise(26, 3)
    paint(Y >= SHORE, POOL + np.where(noise(14, 2) > 0.42, ripple.astype(int) % 4, 0))
    paint((Y >= SHORE) & (noise(20, 2) < 0.5) & (np.hypot((X - 176) / 3, Y - SHORE) > 20), ROCK + 1)
    fallen = (Y - top).clip(0)
    streak = 8 * noise(2, 200)[0] + 4.2 * np.sqrt(fallen)  # it stretches as it gains speed
    paint(
        (top < Y) & (Y < SHORE + 3) & (abs(X - 176) < 15 + fallen / 13 + 3 * noise(9, 9)), FALL + streak.astype(int) % 8
    )
    spray = np.hypot((X - 176) / 2.6, Y - SHORE)
    foam = spray < 9 + 8 * noise(4, 4)
    paint(foam, np.where(noise(3, 3) > 0.5, SKY + 3, FALL + (spray + 6 * noise(3, 3)).astype(int) % 8))


def camp():
    bank = 158 + (X / 24) ** 2 + 4 * noise(12, 200)[0]
    shade(bank < Y, LEAVES, 4, 0.95 - (Y - bank) / 55 - 0.35 * noise(3, 2))
    paint(polygon((14, 184), (36, 153), (58, 184)), TENT + 1)
    paint(polygon((36, 153), (52, 155), (74, 180), (58, 184)), TENT)
    paint(polygon((29, 184), (36, 164), (43, 184)), ROCK)
    paint(polygon((84, 193), (86, 189), (104, 189), (106, 193)), ROCK + 1)
    flames = polygon(
        (88, 189), (87, 182), (91, 177), (92, 180), (95, 169), (98, 179), (101, 175), (103, 183), (101, 189)
    )
    paint(flames, FIRE + (-Y / 3 - abs(X - 95) / 2.5 + 2 * noise(3, 3)).astype(int) % 4)
    pine(300, 215, 95, 0.3)
    pine(268, 212, 52, 0.3)


def chunk(kind, data):
    return kind + struct.pack(">I", len(data)) + data + bytes(len(data) % 2)


def ilbm():
    planes = np.packbits(picture[:, None] >> np.arange(5)[:, None] & 1, axis=2)
    chunks = [
        chunk(b"BMHD", struct.pack(">2H4xB3x2x2B2H", WIDTH, HEIGHT, 5, 1, 1, WIDTH, HEIGHT)),
        chunk(b"CMAP", bytes(int(digit, 16) * 17 for color in COLORS for digit in color)),
        *(
            chunk(b"CRNG", struct.pack(">2x2H2B", int(rate * 16384 / 60), 1, first, first + count - 1))
            for first, count, rate in CYCLES
        ),
        chunk(b"BODY", planes.tobytes()),
    ]
    return chunk(b"FORM", b"ILBM" + b"".join(chunks))


if __name__ == "__main__":
    distance()
    water(cliffs())
    camp()
    (Path(__file__).parent / "waterfall.iff").write_bytes(ilbm())
