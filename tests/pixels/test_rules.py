"""Results against the rules, written out here or worked by hand."""

from functools import partial

import numpy as np
import pytest

import fadekit
from fadekit import pixels
from fadekit.model.palette import Palette

LEVELS = np.arange(256, dtype=np.uint8)
WORDS = np.arange(65536, dtype=np.uint16).reshape(256, 256)
FIELDS = {  # the shift and mask of red, green and blue
    "rgb565": ((11, 31), (5, 63), (0, 31)),
    "rgb555": ((10, 31), (5, 31), (0, 31)),
    "bgr555": ((0, 31), (5, 31), (10, 31)),
}
ORANGE = {  # (255, 136, 16), opaque, as it lies in memory
    "rgb565": "42fc",
    "rgb565be": "fc42",
    "rgb555": "227e",
    "bgr555": "3f0a",
    "rgb": "ff8810",
    "bgr": "1088ff",
    "rgba": "ff8810ff",
    "bgra": "1088ffff",
    "argb": "ffff8810",
    "abgr": "ff1088ff",
}


def rule(a, b, weight):
    return (np.asarray(a, np.int32) * (255 - weight) + np.asarray(b, np.int32) * weight + 127) // 255


def split(words, format="rgb565"):
    return np.stack([words >> shift & mask for shift, mask in FIELDS[format]], axis=-1).astype(int)


def light(level):
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def test_every_pair_of_bytes_at_every_weight(tier):
    a, b = (np.ascontiguousarray(grid).reshape(256, 64, 4) for grid in np.meshgrid(LEVELS, LEVELS))
    for weight in range(256):
        assert np.array_equal(pixels.crossfade(a, b, weight / 255), rule(a, b, weight))


@pytest.mark.parametrize("size", [3, 4])
def test_every_byte_to_every_color_level_at_every_weight(tier, size):
    frame = LEVELS.repeat(size).reshape(1, 256, size)
    out = np.empty((86, 256, size), np.uint8)
    colors = np.arange(258).reshape(86, 1, 3) % 256
    calls = [(tuple(color[0].tolist()), out[row : row + 1]) for row, color in enumerate(colors)]
    for weight in range(0, 256, 51 if pixels.kernels() == "numpy" else 1):
        for color, row in calls:
            pixels.fade(frame, weight / 255, color, out=row)
        assert np.array_equal(out[..., :3], rule(frame[..., :3], colors, weight))
        assert (out[..., 3:] == frame[..., 3:]).all()


@pytest.mark.parametrize("format", FIELDS)
def test_every_pair_of_levels_in_a_word_at_every_weight(tier, format):
    grids = np.meshgrid(np.arange(64), np.arange(64))
    a, b = (sum((grid & mask) << shift for shift, mask in FIELDS[format]).astype(np.uint16) for grid in grids)
    for weight in range(256):
        mixed = pixels.crossfade(a, b, weight / 255, format=format)
        assert np.array_equal(split(mixed, format), rule(split(a, format), split(b, format), weight))


@pytest.mark.parametrize("format", FIELDS)
def test_every_word(tier, format):
    levels, color = split(WORDS, format), (31, 34 if format == "rgb565" else 17, 2)
    for weight in (0, 1, 127, 128, 254, 255):
        faded = pixels.fade(WORDS, weight / 255, (255, 136, 16), format=format)
        assert np.array_equal(split(faded, format), rule(levels, color, weight))
        assert format == "rgb565" or np.array_equal(faded >> 15, WORDS >> 15)
    tables = [
        np.arange(mask + 1) * step % (mask + 1) for (_, mask), step in zip(FIELDS[format], (3, 5, 7), strict=True)
    ]
    looked_up = split(pixels.apply_tables(WORDS, tables, format=format), format)
    assert all(np.array_equal(looked_up[..., c], tables[c][levels[..., c]]) for c in range(3))


@pytest.mark.parametrize(("format", "pixel"), ORANGE.items())
def test_each_format_keeps_its_channels_where_it_says(tier, format, pixel):
    expected, plain = bytes.fromhex(pixel) * 70, {"format": format, "width": 70}
    white = b"\xff\x7f" * 70 if "555" in format else b"\xff" * len(expected)
    assert pixels.fade(white, 1, "#ff8810", **plain) == expected
    assert pixels.crossfade(white, expected, 1, **plain) == expected
    assert pixels.expand(b"\1" * 70, [[1, 2, 3], [255, 136, 16]], **plain) == expected
    bits = (5, 6, 5) if "565" in format else (5, 5, 5) if "555" in format else (8, 8, 8)
    tables = [[level >> 8 - depth] * 2**depth for level, depth in zip((255, 136, 16), bits, strict=True)]
    assert pixels.apply_tables(white, tables, **plain) == expected


@pytest.mark.parametrize(
    ("amount", "level"), [(-3, 255), (0.0019, 255), (0.002, 254), (0.5, 127), (1, 0), (np.inf, 0), (10**400, 0)]
)
def test_amount_is_clamped_and_rounded(with_and_without_c, amount, level):
    frame = np.full((1, 1, 3), 255, np.uint8)
    assert pixels.fade(frame, amount, out=frame).tolist() == [[[level] * 3]]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_expand_gives_black_past_the_palette(tier, dtype):
    indices = np.array([[1, 2, np.iinfo(dtype).max]], dtype)
    palette = np.array([[1, 2, 3, 4], [5, 6, 7, 8]], np.uint8)
    assert pixels.expand(indices, palette).tolist() == [[[5, 6, 7, 8], [0] * 4, [0] * 4]]
    assert pixels.expand(indices, palette[:, :3], format="argb").tolist() == [[[255, 5, 6, 7], *[[255, 0, 0, 0]] * 2]]


def test_expand_takes_the_largest_palette_and_a_palette_object(tier):
    palette = np.random.default_rng(0).integers(0, 256, (4096, 3), np.uint8)
    assert np.array_equal(pixels.expand(WORDS[:16], palette), palette[WORDS[:16]])
    assert pixels.expand(WORDS[:1, :1], Palette("amiga", [[15, 8, 0]])).tolist() == [[[255, 136, 0]]]
    assert pixels.expand(WORDS[:1, :1], Palette("amiga", [[15, 8, 0]], alpha=9)).tolist() == [[[255, 136, 0, 9]]]


@pytest.mark.parametrize("linear", [False, True])
@pytest.mark.parametrize("format", FIELDS)
def test_quality_options_leave_both_ends_exact(tier, format, linear):
    other = WORDS[::-1].copy()
    for dither in (False, True):
        options = {"format": format, "dither": dither, "linear": linear}
        assert np.array_equal(pixels.crossfade(WORDS, other, 0, **options), WORDS)
        assert np.array_equal(pixels.crossfade(WORDS, other, 1, **options), other)
        assert np.array_equal(pixels.fade(WORDS, 0, "red", **options), WORDS)
        assert (split(pixels.fade(WORDS, 1, "red", **options), format) == (31, 0, 0)).all()


def gray_tiles():
    """An 8x8 tile for each gray of RGB565."""
    green = np.arange(64, dtype=np.uint16)
    return np.tile((green >> 1 << 11 | green << 5 | green >> 1).repeat(8), (8, 1))


def off_gray(words):
    red, green, blue = split(words).T
    return ((green >> 1 != red) | (red != blue)).mean()


def test_dither_keeps_grays_gray_and_the_average_exact(tier):
    grays = gray_tiles()
    assert off_gray(pixels.fade(grays, 0.4)) > 0.1
    for weight in range(0, 256, 3):
        faded = pixels.fade(grays, weight / 255, dither=True)
        assert off_gray(faded) == off_gray(pixels.fade(grays, weight / 255, dither=True, linear=True)) == 0
        average = split(faded).reshape(8, 64, 8, 3).mean(axis=(0, 2))
        assert abs(average - split(grays)[0, ::8] * (1 - weight / 255)).max() < 1 / 32


def test_the_dither_pattern_is_fixed_to_the_frame(tier):
    whole = pixels.fade(WORDS, 0.3, dither=True)
    assert np.array_equal(
        pixels.fade(WORDS, 0.3, dither=True, rect=(3, 5, 200, 200))[5:205, 3:203], whole[5:205, 3:203]
    )
    assert np.array_equal(pixels.fade(np.asfortranarray(WORDS), 0.3, dither=True), whole)


def test_linear_light_follows_the_srgb_curve(tier):
    a, b = (grid.astype(np.uint8)[..., None].repeat(4, 2) for grid in np.mgrid[:256, :256])
    for weight in (0, 1, 77, 128, 254, 255):
        mixed = light(a[..., :3] / 255) * (1 - weight / 255) + light(b[..., :3] / 255) * weight / 255
        exact = 255 * np.where(mixed <= 0.0031308, 12.92 * mixed, 1.055 * mixed ** (1 / 2.4) - 0.055)
        result = pixels.crossfade(a, b, weight / 255, linear=True)
        assert abs(result[..., :3] - exact).max() < 0.56
        assert np.array_equal(result[..., 3], rule(a[..., 3], b[..., 3], weight))
        faded = pixels.fade(a[:, 90:91], weight / 255, (90, 90, 90), linear=True)
        assert np.array_equal(faded[..., :3], result[:, 90:91, :3])
    assert pixels.fade(a[255:, :1], 0.5, linear=True).tolist() == [[[187, 187, 187, 255]]]


def test_fade_table_by_hand(with_and_without_c):
    table = pixels.FadeTable()
    white = np.full((1, 1), 0xFFFF, np.uint16)
    found = {percent: split(table.apply(white, percent))[0, 0].tolist() for percent in (120, 100, 99, 54.9, 4, -1)}
    assert found == {
        120: [31, 63, 31],
        100: [31, 63, 31],
        99: [29, 59, 29],
        54.9: [15, 31, 15],
        4: [0] * 3,
        -1: [0] * 3,
    }
    assert table.words(50)[0x07E0] == 31 << 5
    assert np.array_equal(table.words(100), WORDS.ravel())
    # Toward white the quotient is negative, and is cut toward zero: 255 - 63.75 gives 192.
    to_white = pixels.FadeTable("white", levels=4, format="bgr")
    assert to_white.apply(bytes([0, 255, 155]), 30, width=1) == bytes([192, 255, 230])


def test_a_planned_method_reaches_pixels_through_tables(with_and_without_c):
    fade = fadekit.plan(fadekit.Palette.ramp("rgb565"), to="black", method="step")
    for k in (0, 5, 40):
        assert np.array_equal(split(pixels.apply_tables(WORDS, fade[k].tables())), np.maximum(split(WORDS) - k, 0))


@pytest.mark.parametrize("format", ["rgb", "bgr", "rgba", "bgra", "argb", "abgr"])
def test_multiply_every_byte_by_every_factor(tier, format):
    frame = LEVELS.repeat(len(format)).reshape(1, 256, -1)
    for first in range(256):
        color = [(first + 71 * channel) % 256 for channel in range(len(format))]
        factors = np.array([color["rgba".index(letter)] for letter in format])
        assert np.array_equal(pixels.multiply(frame, color, format=format), (frame * factors + 127) // 255)


@pytest.mark.parametrize("format", FIELDS)
def test_multiply_every_level_of_a_word_by_every_factor(tier, format):
    words = sum((np.arange(64)[None] & mask) << shift for shift, mask in FIELDS[format]).astype(np.uint16)
    for first in range(256):
        color = (first, 255 - first, first ^ 85)
        expected = (split(words, format) * color + 127) // 255
        assert np.array_equal(split(pixels.multiply(words, color, format=format), format), expected)


def test_multiply_scales_alpha_only_by_a_fourth_value(tier):
    pixel, word = np.array([[[200, 100, 50, 80]]], np.uint8), np.array([[0xFFFF]], np.uint16)
    assert pixels.multiply(pixel, "#ff8000").tolist() == [[[200, 50, 0, 80]]]
    assert pixels.multiply(pixel, (255, 255, 255, 51)).tolist() == [[[200, 100, 50, 16]]]
    assert pixels.multiply(word, (255, 255, 255, 128), format="rgb555") == 0xFFFF
    assert pixels.multiply(word, (255, 255, 255, 127), format="rgb555") == 0x7FFF
    with pytest.warns(fadekit.FadekitWarning, match="no alpha"):
        assert pixels.multiply(word, (255, 255, 0, 9)) == 0xFFE0


@pytest.mark.parametrize("entries", [1, 15, 16, 17, 32, 33, 64, 65])
@pytest.mark.parametrize("channels", [3, 4])
def test_expand_every_index_through_a_short_palette(tier, entries, channels):
    palette = np.random.default_rng(entries).integers(0, 256, (entries, channels), np.uint8)
    colors = np.zeros((256, 4), np.uint8)
    colors[:, 3] = 255 if channels == 3 else 0
    colors[:entries, :channels] = palette
    for format in ("rgba", "argb", "bgr"):
        expected = colors[None, :, ["rgba".index(letter) for letter in format]]
        assert np.array_equal(pixels.expand(LEVELS[None], palette, format=format), expected)


@pytest.mark.parametrize("dither", [False, True])
@pytest.mark.parametrize("format", ORANGE)
@pytest.mark.slow
def test_linear_light_is_the_same_on_a_large_frame_as_on_its_rows(tier, format, dither):
    a, b = np.random.default_rng(0).integers(0, 256, (2, 130, 201, len(ORANGE[format]) // 2), np.uint8)
    options = {"format": format, "dither": dither, "linear": True}
    for mix in (partial(pixels.crossfade, a, b, 0.3, **options), partial(pixels.fade, a, 0.3, "teal", **options)):
        by_rows = np.empty_like(a)
        for y in range(130):
            mix(out=by_rows, rect=(0, y, 201, 1))
        assert np.array_equal(mix(), by_rows)
