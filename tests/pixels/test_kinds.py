"""Arrays of any strides, plain buffers, Surfaces and images."""

import array
import mmap
import sys
import tracemalloc

import numpy as np
import pygame
import pytest
from PIL import Image

from fadekit import pixels
from support import run

pytestmark = pytest.mark.usefixtures("with_and_without_c")
INVERT = (np.arange(255, -1, -1, dtype=np.uint8),) * 3
MASKS = {
    "rgb565": (16, 0xF800, 0x07E0, 0x1F, 0),
    "rgb555": (16, 0x7C00, 0x03E0, 0x1F, 0),
    "bgr555": (16, 0x1F, 0x03E0, 0x7C00, 0),
    "rgb": (24, 0xFF, 0xFF00, 0xFF0000, 0),
    "bgr": (24, 0xFF0000, 0xFF00, 0xFF, 0),
    "padded": (32, 0xFF0000, 0xFF00, 0xFF, 0),
    "rgba": (32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000),
    "bgra": (32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000),
    "argb": (32, 0xFF00, 0xFF0000, 0xFF000000, 0xFF),
    "abgr": (32, 0xFF000000, 0xFF0000, 0xFF00, 0xFF),
}
VIEWS = {
    "cropped": lambda data: data[3:-2, 5:-1, :3].copy()[1:, 2:],
    "upside down": lambda data: data[::-1],
    "mirrored": lambda data: data[:, ::-1],
    "every other": lambda data: data[::2, ::3],
    "transposed": lambda data: data.swapaxes(0, 1),
    "without alpha": lambda data: data[..., :3],
    "channels reversed": lambda data: data[..., ::-1],
    "planar": np.asfortranarray,
    "one column": lambda data: data[:, 4:5],
    "empty": lambda data: data[:0],
}


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, np.uint8)


def surface(name, color, size=(37, 9)):
    depth, *masks = MASKS[name]
    made = pygame.Surface(size, pygame.SRCALPHA if masks[3] else 0, depth, masks)
    made.fill(color)
    return made


def indexed_surface(color):
    made = pygame.Surface((5, 4), 0, 8)
    made.set_palette([(0, 0, 0), color])
    made.fill(1)
    return made


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_any_strides(view):
    frame = view(noise(150, 131, 4))
    expected = frame.copy()
    expected[..., :3] ^= 255
    assert np.array_equal(pixels.apply_tables(frame, INVERT), expected)
    assert np.array_equal(pixels.crossfade(expected, frame, 1, out=view(noise(150, 131, 4) // 2)), frame)
    assert pixels.apply_tables(frame, INVERT, out=frame) is frame
    assert np.array_equal(frame, expected)


def test_other_array_types():
    assert pixels.fade(np.zeros((1, 1), ">u2"), 1, "red").tolist() == [[0xF800]]
    assert pixels.fade(np.zeros((1, 1), np.uint32), 1, "red", format="bgra").tolist() == [[0xFF0000]]
    assert pixels.fade(np.zeros((1, 1, 2), np.uint8), 1, "red", format="RGB565BE").tolist() == [[[0xF8, 0]]]
    flat = np.broadcast_to(np.array([10, 20, 30], np.uint8), (2, 2, 3))
    assert pixels.crossfade(np.zeros((2, 2, 3), np.uint8), flat, np.float32(1)).tolist() == flat.tolist()


@pytest.mark.parametrize(
    "rect",
    [(2, 1, 4, 3), (-3, -2, 5, 4), (7, 4, 99, 99), (20, 0, 3, 3), (0, -9, 3, 3), (5, 5, -2, -2), (1.9, 0, 2.9, 2)],
)
def test_rect_is_clipped_as_pygame_clips(rect):
    x, y, width, height = pygame.Rect(rect).clip(0, 0, 10, 6)
    inside = np.zeros((6, 10), bool)
    inside[y : y + max(height, 0), x : x + max(width, 0)] = True
    frame, out = np.full((6, 10), 7, np.uint16), np.full((6, 10), 9, np.uint16)
    assert np.array_equal(pixels.fade(frame, 1, rect=rect), np.where(inside, 0, 7))
    assert np.array_equal(pixels.fade(frame, 1, rect=pygame.Rect(rect), out=out), np.where(inside, 0, 9))
    assert np.array_equal(pixels.expand(frame, [[0, 0, 8]] * 8, rect=rect, format="rgb565"), inside)


@pytest.mark.parametrize(
    "kind", [bytes, bytearray, memoryview, lambda data: array.array("H", data), lambda data: np.frombuffer(data, "u2")]
)
@pytest.mark.parametrize("last_padding", [b"", b"pq"])
def test_a_plain_buffer_gives_one_of_its_kind(kind, last_padding):
    given = kind(b"\xff\xff\xff\xffxy\xff\xff\xff\xff" + last_padding)
    faded = pixels.fade(given, 1, "blue", format="rgb565be", width=2, pitch=6)
    assert type(faded) is type(given)
    assert bytes(faded) == b"\0\x1f\0\x1fxy\0\x1f\0\x1f" + last_padding


def test_a_mapped_framebuffer_as_out():
    with mmap.mmap(-1, 16) as screen:
        assert (
            pixels.expand(np.ones((2, 3), np.uint8), [[0] * 3, [255] * 3], out=screen, format="rgb565", pitch=8)
            is screen
        )
        pixels.fade(screen, 1, "red", out=screen, rect=(1, 1, 1, 1), format="rgb565", width=3, pitch=8)
        assert screen[:].hex() == "ffffffffffff0000ffff00f8ffff0000"


@pytest.mark.parametrize("name", MASKS)
def test_surfaces_know_their_format(name):
    red, blue = surface(name, (255, 0, 0, 77)), surface(name, (0, 0, 255, 200))
    alpha = red.get_at((0, 0)).a
    faded = pixels.fade(red, 1, pygame.Color("cyan"))
    assert (faded.get_masks(), faded.get_at((36, 8))) == (red.get_masks(), (0, 255, 255, alpha))
    assert pixels.crossfade(red, blue, 1, out=faded).get_at((36, 8)) == blue.get_at((0, 0))
    assert pixels.expand(np.zeros((9, 37), np.uint8), noise(1, 3) | 255, out=faded).get_at((36, 8)) == (255,) * 4
    part = red.subsurface((30, 5, 7, 4))
    pixels.fade(part, 1, (255, 255, 0), out=part)
    assert [red.get_at(at) for at in ((29, 5), (30, 4), (30, 5), (36, 8))] == [
        *[(255, 0, 0, alpha)] * 2,
        *[(255, 255, 0, alpha)] * 2,
    ]
    assert not any(each.get_locked() for each in (red, blue, faded, part))


def test_halves_of_one_surface_do_not_overlap():
    whole = surface("bgra", "red", (80, 9))
    pixels.fade(whole.subsurface((0, 0, 40, 9)), 1, "blue", out=whole.subsurface((40, 0, 40, 9)))
    assert (whole.get_at((39, 8)), whole.get_at((40, 0))) == ((255, 0, 0, 255), (0, 0, 255, 255))


def test_a_run_length_encoded_surface():
    sprite, screen = surface("padded", (200, 100, 50)), surface("padded", "black")
    sprite.set_colorkey((1, 2, 3), pygame.RLEACCEL)
    screen.blit(sprite, (0, 0))
    copy = pixels.fade(sprite, 0.2)
    screen.blit(pixels.fade(sprite, 0.2, out=sprite), (0, 0))
    assert copy.get_at((3, 3)) == screen.get_at((3, 3)) == (160, 80, 40, 255)
    assert copy.get_colorkey() == (1, 2, 3, 255)


def test_an_empty_surface():
    assert pixels.fade(surface("bgra", "red", (0, 4)), 1).get_size() == (0, 4)


def test_an_8_bit_surface_fades_through_its_palette():
    day, night = indexed_surface((200, 100, 50)), indexed_surface((0, 0, 250))
    faded = pixels.fade(day, 0.2)
    assert (faded.get_at_mapped((0, 0)), faded.get_at((0, 0))[:3]) == (1, (160, 80, 40))
    screen = surface("padded", "white", (5, 4))
    pixels.fade(day, 0.2, out=screen, rect=(1, 0, 1, 1))
    assert [screen.get_at((x, 0))[:3] for x in (0, 1)] == [(255, 255, 255), (160, 80, 40)]
    assert pixels.expand(day, [[0, 0, 0], [1, 2, 3]]).get_at((4, 3)) == (1, 2, 3, 255)
    assert pixels.crossfade(day, night, 0.2, out=day).get_at((0, 0))[:3] == (160, 80, 90)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_pillow_images(mode):
    def color(image):
        return image.convert("RGB").getpixel((2, 1))

    image = Image.new(mode, (3, 2), (200, 100, 50))
    image.info["dpi"] = (72, 72)
    faded = pixels.fade(image, 0.2)
    assert (faded.mode, faded.info, color(faded), color(image)) == (mode, image.info, (160, 80, 40), (200, 100, 50))
    assert pixels.crossfade(image, Image.new(mode, (3, 2), (0, 0, 250)), 0.2, out=image) is image
    assert color(image) == (160, 80, 90)


def test_an_index_past_an_images_palette_fades_from_black():
    assert pixels.fade(Image.new("P", (1, 1), 9), 0.2, "white").convert("RGB").getpixel((0, 0)) == (51, 51, 51)


def test_expand_a_pillow_image():
    expanded = pixels.expand(Image.new("P", (3, 2), 1), [[0] * 4, [1, 2, 3, 4]])
    assert (expanded.mode, expanded.getpixel((2, 1))) == ("RGBA", (1, 2, 3, 4))


@pytest.mark.parametrize("step", [1, 2])
def test_with_out_nothing_the_size_of_a_frame_is_allocated(step):
    frame, out = noise(1000, 1000 * step, 4)[:, ::step], noise(1000, 1000, 4)
    tracemalloc.start()
    pixels.crossfade(frame, out, 0.5, out=out)
    pixels.fade(frame, 0.5, out=out, rect=(1, 1, 999, 999))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < out.nbytes / 4


def test_importing_loads_neither_pygame_nor_pillow():
    assert (
        run(sys.executable, "-c", "import sys, fadekit.pixels; print({'pygame', 'PIL'} & set(sys.modules))")
        == b"set()\n"
    )


def test_a_flat_big_endian_array_holds_big_endian_words():
    assert pixels.fade(np.full(4, 0xFFFF, ">u2"), 0.5, format="rgb565", width=2).tolist() == [0x7BEF] * 4


WORD_OPERATIONS = {
    "fade": lambda frame, **options: pixels.fade(frame, 0, **options),
    "crossfade from": lambda frame, **options: pixels.crossfade(frame, np.zeros((1, 2), "<u2"), 0, **options),
    "crossfade to": lambda frame, **options: pixels.crossfade(np.zeros((1, 2), ">u2"), frame, 1, **options),
    "tables": lambda frame, **options: pixels.apply_tables(frame, [range(32), range(64), range(32)], **options),
}


@pytest.mark.parametrize("operation", WORD_OPERATIONS.values(), ids=WORD_OPERATIONS)
@pytest.mark.parametrize("format", [None, "rgb565"])
@pytest.mark.parametrize(("given", "wanted"), [(">u2", "<u2"), ("<u2", ">u2"), (">u2", ">u2")])
def test_words_keep_their_values_between_byte_orders(operation, format, given, wanted):
    frame = np.array([[0xF800, 0x1234]], given)
    assert operation(frame, format=format, out=np.zeros((1, 2), wanted)).tolist() == [[0xF800, 0x1234]]
    flat = np.zeros(2, wanted)
    operation(memoryview(frame), format=format, out=memoryview(flat))
    assert flat.tolist() == [0xF800, 0x1234]


def test_bytes_follow_a_big_endian_source_and_a_named_format_describes_memory():
    red = np.array([[0xF800]], ">u2")
    assert pixels.fade(red, 0, out=bytearray(2)) == b"\xf8\0"
    assert pixels.fade(red, 0, out=np.zeros((1, 1), "<u2"), format="rgb565be").tobytes() == b"\xf8\0"
    assert pixels.fade(red, 0, out=surface("rgb565", "blue", (1, 1))).get_at((0, 0)) == (255, 0, 0, 255)
    assert pixels.expand(np.zeros((1, 1), np.uint8), [[255, 0, 0]], out=np.zeros_like(red)).tolist() == [[0xF800]]
