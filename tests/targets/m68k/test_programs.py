"""The bootable files as files: stubs, headers and refusals."""

import struct

import numpy as np
import pytest

import fadekit
from fadekit import FadekitError, Picture
from fades import random_palette


def test_adf_is_a_whole_floppy_whose_boot_block_adds_up(tmp_path):
    fadekit.plan(random_palette("amiga", 32, 1)).save(tmp_path / "x.adf")
    disk, total = (tmp_path / "x.adf").read_bytes(), 0
    for long in struct.unpack_from(">256I", disk):
        total = sum(divmod(total + long, 2**32))
    assert (disk[:4], len(disk), total) == (b"DOS\0", 80 * 2 * 11 * 512, 0xFFFFFFFF)


@pytest.mark.parametrize(("video", "regions"), [("ntsc", b"JU "), ("pal", b"E  ")])
def test_gen_header(video, regions, tmp_path):
    fadekit.plan(random_palette("md", 64, 1), video=video).save(tmp_path / "x.gen")
    rom = (tmp_path / "x.gen").read_bytes()
    assert (rom[0x100:0x104], rom[0x1F0:0x1F3], len(rom)) == (b"SEGA", regions, 0x20000)
    assert struct.unpack_from(">4I", rom, 0x1A0) == (0, 0x1FFFF, 0xFF0000, 0xFFFFFF)
    assert int.from_bytes(rom[0x18E:0x190]) == (256 * sum(rom[0x200::2]) + sum(rom[0x201::2])) % 0x10000


def test_prg_header(tmp_path):
    fadekit.plan(random_palette("st", 16, 1)).save(tmp_path / "x.prg")
    program = (tmp_path / "x.prg").read_bytes()
    magic, text, data, bss, symbols = struct.unpack_from(">H4I", program)
    assert (magic, data, symbols, text % 2, program[28 + text :]) == (0x601A, 0, 0, 0, bytes(4))
    assert bss > 32_000


@pytest.mark.parametrize(
    ("machine", "out", "options", "size", "fits"),
    [
        ("amiga", "x.adf", {}, (257, 320), "320x256"),
        ("aga", "x.adf", {"video": "ntsc"}, (201, 16), "320x200"),
        ("st", "x.prg", {}, (200, 321), "320x200"),
        ("falcon", "x.prg", {"method": "videl"}, (241, 320), "320x240"),
    ],
)
def test_a_picture_too_large_is_refused(machine, out, options, size, fits, tmp_path):
    fade = fadekit.plan(Picture.indexed(np.zeros(size, int), random_palette(machine, 4, 1)), **options)
    with pytest.raises(FadekitError, match=f"{size[1]}x{size[0]}.*{fits}"):
        fade.save(tmp_path / out)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("machine", "out", "legs", "place"), [("amiga", "x.adf", 450, "chip"), ("aga", "x.adf", 4, "disk")]
)
def test_a_table_too_large_is_refused(machine, out, legs, place, tmp_path):
    fade = fadekit.plan(
        random_palette(machine, fadekit.MACHINES[machine].entries, 1),
        ["black", "white"] * (legs // 2 + 1),
        method="linear",
        frames=15 if machine == "amiga" else 255,
    )
    with pytest.raises(FadekitError, match=rf"{place}.* has room for \d{{3}},\d{{3}}.*`every`"):
        fade.save(tmp_path / out)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("machine", "out", "first", "advice"),
    [("aga", "x.adf", 20, "`first"), ("st", "x.prg", 0, "machine=.amiga"), ("vga", "x.com", 0, "machine=.amiga")],
)
def test_half_brite_where_it_cannot_be_shown_is_refused(machine, out, first, advice, tmp_path):
    picture = Picture.indexed(np.arange(32)[None], random_palette(machine, 16, 1), half_brite=True)
    with pytest.raises(FadekitError, match=f"half-brite.*{advice}"):
        fadekit.plan(picture, first=first).save(tmp_path / out)


def test_videl_through_black_to_other_colours_is_refused(tmp_path):
    fade = fadekit.plan(random_palette("falcon", 4, 1), ["black", random_palette("falcon", 4, 2)], method="videl")
    with pytest.raises(FadekitError, match="one set of colours"):
        fade.save(tmp_path / "x.prg")
