import numpy as np
import pytest

import fadekit
import gba_rig
import libretro
from assemblers import assemble
from fades import assert_near_misses_fail, fade_of, random_fade, random_palette, restless, shows
from support import ROOT, need, run

PROGRAMS = ROOT / "tests/targets/programs"
TO_WORDS = [1, 32, 1024]


def on_screen(fade, folder):
    fade.save(folder / "fade.gba")
    return gba_rig.swatches(folder / "fade.gba", fade.duration + 80) @ TO_WORDS


@pytest.mark.parametrize("make", [lambda: random_fade("gba", 256, method="linear"), lambda: restless("gba", 256)])
def test_mgba_shows_every_entry_on_every_frame(tmp_path, make):
    fade = make()
    assert shows(on_screen(fade, tmp_path), fade)


def test_a_wrong_table_fails_in_mgba(tmp_path):
    fade = random_fade("gba", 256, method="linear", frames=8)
    assert_near_misses_fail(fade, lambda wrong: on_screen(wrong, tmp_path))


@pytest.mark.parametrize(("first", "count"), [(0, 512), (300, 40)])
def test_sprites_show_their_registers(tmp_path, first, count):
    fade = random_fade("gba", count, method="linear", frames=8, first=first)
    fade.save(tmp_path / "fade.gba")
    register = first + np.arange(count)
    row, column = np.divmod(register % 256, 16)
    xs, ys = np.where(register < 256, [column * 7, row * 10], [112 + column * 8, 16 + row * 8])
    seen = gba_rig.channels(tmp_path / "fade.gba", 90, xs, ys) @ TO_WORDS
    visible = register != 256  # a sprite's colour 0 is transparent
    assert shows(
        seen[:, visible], random_fade("gba", count, method="linear", frames=8, entries=np.flatnonzero(visible).tolist())
    )


def test_a_picture_that_fits_is_shown_in_the_middle(tmp_path):
    palette = random_palette("gba", 200)
    pixels = np.random.default_rng(0).integers(0, 200, (20, 30))
    fade = fadekit.plan(fadekit.Picture(palette.machine, pixels.astype(np.uint8), palette), method="linear", frames=4)
    fade.save(tmp_path / "fade.gba")
    seen = gba_rig.channels(tmp_path / "fade.gba", 20, *np.meshgrid(105 + np.arange(30), 70 + np.arange(20)))
    assert np.array_equal(seen[-1], palette.values[pixels.ravel()])


def test_a_picture_that_is_too_large_gives_swatches_and_says_why(tmp_path):
    fade = fadekit.plan(
        fadekit.Picture(fadekit.MACHINES["gba"], np.zeros((161, 8), np.uint8), random_palette("gba", 256)),
        method="linear",
    )
    with pytest.warns(fadekit.FadekitWarning, match="swatches, since the picture is 8x161"):
        assert shows(on_screen(fade, tmp_path), fade)


def test_the_header_lacks_only_the_logo(tmp_path):
    random_fade("gba", 4, method="linear").save(tmp_path / "fade.gba")
    rom = (tmp_path / "fade.gba").read_bytes()
    assert not any(rom[4:0xA0])
    assert rom[0xB2] == 0x96
    assert (sum(rom[0xA0:0xBE]) + 0x19) % 256 == 0


def test_the_documented_size(tmp_path):
    random_fade("gba", 4, method="linear").save(f"player:{tmp_path}/dusk.s")
    assert assemble(tmp_path / "dusk.s", "gas", "arm").index(b"FD\1\2") == 128


def test_thumb_code_calls_the_player_within_the_documented_cycles(tmp_path):
    start = random_palette("gba", 256).values
    fade = fade_of("gba", {0: start, 1: start ^ 1}, 5)
    fade.save(f"player:{tmp_path}/fade.s")
    (tmp_path / "fade.h").write_text(
        "#include <stdint.h>\nvoid fade_start(volatile uint16_t *);\nint fade_tick(void);\n"
    )
    thumb = ["--target=armv4t-none-eabi", "-mthumb", "-O2", "-ffreestanding"]
    run(need("clang"), *thumb, "-I.", "-c", PROGRAMS / "gba.c", cwd=tmp_path)
    for source, built in [(PROGRAMS / "gba.s", "head.o"), ("fade.s", "fade.o")]:
        run(need("binutils-arm-none-eabi"), "-mcpu=arm7tdmi", "-o", built, source, cwd=tmp_path)
    places = ["-Ttext=0x8000000", "-Tbss=0x3000000", "-eplay"]
    run("arm-none-eabi-ld", *places, "head.o", "gba.o", "fade.o", cwd=tmp_path)
    run("arm-none-eabi-objcopy", "-O", "binary", "-j", ".text", "a.out", "fade.gba", cwd=tmp_path)
    _, ram = libretro.play(need("libretro-mgba"), tmp_path / "fade.gba", 20, [0], [0])
    _, changing, idle = ram[:6].view("<u2")
    assert 0 < idle < 200
    assert 10_000 < changing < 13_500
