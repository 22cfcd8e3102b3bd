"""Sprites with a color key, judged by what pygame blits."""

import numpy as np
import pygame
import pytest
from PIL import Image

from fadekit import pixels

pytestmark = pytest.mark.usefixtures("with_and_without_c")
BACKDROP = (0, 255, 0)
TO_KEY = {
    "fade": lambda sprite, key, **options: pixels.fade(sprite, 1, key, **options),
    "masked": lambda sprite, key, **options: pixels.fade(sprite, 1, key, mask=np.zeros((3, 40), np.uint8), **options),
    "linear": lambda sprite, key, **options: pixels.fade(sprite, 1, key, linear=True, dither=True, **options),
    "multiply": lambda sprite, key, **options: pixels.multiply(sprite, key, **options),
    "crossfade": lambda sprite, key, **options: pixels.crossfade(sprite, plain(sprite, key), 1, **options),
}


def sprite_of(depth, key, color="white", part=(0, 0, 20, 3)):
    sprite = pygame.Surface((40, 3), 0, depth)
    sprite.fill(key)
    sprite.fill(color, part)
    sprite.set_colorkey(key)
    return sprite


def plain(like, color):
    surface = pygame.Surface(like.get_size(), 0, like)
    surface.fill(color)
    return surface


def blitted(sprite):
    """The colors of the middle row."""
    screen = pygame.Surface((40, 3), 0, 32)
    screen.fill(BACKDROP)
    screen.blit(sprite, (0, 0))
    return [screen.get_at((x, 1))[:3] for x in range(40)]


@pytest.mark.parametrize("depth", [15, 16, 24, 32])
def test_a_faded_sprite_gets_no_box(depth):
    assert blitted(pixels.fade(sprite_of(depth, "magenta"), 1, "red")) == [(255, 0, 0)] * 20 + [BACKDROP] * 20


@pytest.mark.parametrize("operation", TO_KEY.values(), ids=TO_KEY)
@pytest.mark.parametrize("key", [(0, 0, 0), (255, 0, 255)])
@pytest.mark.parametrize("depth", [16, 24, 32])
def test_a_sprite_that_reaches_its_key_stays_visible(depth, key, operation):
    sprite = sprite_of(depth, key)
    for result in (operation(sprite, key), operation(sprite, key, out=sprite, rect=((0, 1), (40, 1)))):
        row = blitted(result)
        assert row[20:] == [BACKDROP] * 20
        assert row[:20] == [(*key[:2], row[0][2])] * 20
        assert 0 < abs(row[0][2] - key[2]) <= (9 if depth == 16 else 1)


def test_tables_respect_the_key():
    inverted = pixels.apply_tables(sprite_of(32, "black"), (np.arange(255, -1, -1, dtype=np.uint8),) * 3)
    assert blitted(inverted) == [(0, 0, 1)] * 20 + [BACKDROP] * 20


def test_a_crossfade_leaves_a_pixel_that_either_sprite_has_keyed():
    a, b = sprite_of(32, "magenta"), sprite_of(32, "cyan", "red", (10, 0, 20, 3))
    assert blitted(pixels.crossfade(a, b, 1)) == [(255, 255, 255)] * 10 + [(255, 0, 0)] * 10 + [BACKDROP] * 20


def test_out_with_another_key_or_none():
    sprite = sprite_of(32, "magenta")
    assert blitted(pixels.fade(sprite, 1, "cyan", out=sprite_of(32, "cyan"))) == [(0, 255, 254)] * 20 + [BACKDROP] * 20
    assert blitted(pixels.fade(sprite, 1, out=plain(sprite, "red"))) == [(0, 0, 0)] * 20 + [(255, 0, 255)] * 20


@pytest.mark.parametrize("key_entry", [0, 2])
def test_an_8_bit_sprite_keeps_its_key_entry_even_if_another_has_its_color(key_entry):
    sprite = pygame.Surface((40, 3), 0, 8)
    sprite.set_palette([(0, 0, 0), (255, 255, 255), (0, 0, 0)])
    sprite.fill(key_entry)
    sprite.fill(1, (0, 0, 20, 3))
    sprite.set_colorkey(key_entry)
    pixels.fade(sprite, 1, "red", out=sprite)
    assert [sprite.get_palette_at(entry)[:3] for entry in (key_entry, 2 - key_entry)] == [(0, 0, 0), (255, 0, 0)]
    pixels.fade(sprite, 1, out=sprite)
    assert blitted(sprite) == [(0, 0, 1)] * 20 + [BACKDROP] * 20


def test_a_png_with_a_key():
    image = Image.frombytes("RGB", (2, 1), bytes([0, 0, 0, 9, 9, 9]))
    image.info["transparency"] = (0, 0, 0)
    assert pixels.fade(image, 1, "red").convert("RGBA").tobytes() == bytes([0, 0, 0, 0, 255, 0, 0, 255])
