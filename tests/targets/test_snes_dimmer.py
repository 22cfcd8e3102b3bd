from functools import cache

import numpy as np
import pytest

import fadekit
import snes_rig
from assemblers import assemble
from fades import random_fade, random_palette

ART = random_palette("snes", 120, seed=7)
UNSEEN = random_palette("snes", 256, seed=8)
BLANK = 0x6E6E


@cache
def dimmer_of(method="smooth", to="black", levels=16):
    return fadekit.dimmer([ART] if method == "smooth" else [], "snes", to=to, levels=levels, method=method)


def dimmed(dimmer, words, level):
    """By the dimmer's own row for a colour that has one, and otherwise by the rule of `linear`."""
    last, level = dimmer.levels, min(level, dimmer.levels)
    values = np.asarray(words, int)[:, None] >> np.array([0, 5, 10]) & 31
    linear = (2 * (values * (last - level) + dimmer.to.values[0].astype(int) * level) + last) // (2 * last)
    rows = dict(zip(map(tuple, dimmer.colors.tolist()), dimmer.table[level].tolist(), strict=True))
    return np.array([rows.get(tuple(color), line) for color, line in zip(values.tolist(), linear, strict=True)]) @ [
        1,
        32,
        1024,
    ]


def data(label, words):
    return f"{label}:\n" + "".join(f"\t.word\t{word}\n" for word in words)


def on_screen(dimmer, palettes, script, folder, damage=lambda text: text):
    """The words that bsnes shows, a frame for each (palette, level) of the script."""
    dimmer.save(folder / "dim.s")
    (folder / "dim.s").write_text(damage((folder / "dim.s").read_text()))
    steps = [word for palette, level in script for word in (f"palette{palette}", level)]
    tables = [data(f"palette{number}", words) for number, words in enumerate(palettes)]
    (folder / "script.inc").write_text(data("script", [*steps, 0, 0xFFFF]) + "".join(tables))
    code = snes_rig.build_preview((snes_rig.PROGRAMS / "dimmed_screen.s").read_text(), folder)
    random_fade("snes", 256, method="linear", frames=1).save(folder / "host.sfc")
    (folder / "dim.sfc").write_bytes(code + (folder / "host.sfc").read_bytes()[len(code) :])
    seen = snes_rig.words(snes_rig.swatches(folder / "dim.sfc", 80 + len(script)))
    held = np.flatnonzero((seen == palettes[0]).all(axis=1))  # the program lingers on the first step
    return seen[held[0] + 59 :][: len(script)]


# Out on a palette that the table never saw; half of it turns into the art's colours; then back in.
PALETTES = [UNSEEN.words, np.concatenate([ART.words, UNSEEN.words[120:]])]
SCRIPT = [(0, level) for level in range(7)] + [(1, level) for level in [*range(7, 17), *range(15, -1, -1)]]


@pytest.mark.parametrize("to", ["black", "#F8C060"])
def test_bsnes_shows_every_entry_on_every_frame(tmp_path, to):
    dimmer = dimmer_of(to=to)
    wanted = [dimmed(dimmer, PALETTES[palette], level) for palette, level in SCRIPT]
    assert not np.array_equal(wanted[8], dimmed(dimmer_of("linear", to), PALETTES[1], 8))
    assert np.array_equal(on_screen(dimmer, PALETTES, SCRIPT, tmp_path), wanted)


def test_one_wrong_bit_shows_in_bsnes(tmp_path):
    def damage(text):
        code, planes = text.split("dim_planes:")
        lines = planes.split("\n")
        lines[60] = lines[60][:-1] + f"{int(lines[60][-1], 16) ^ 1:X}"
        return code + "dim_planes:" + "\n".join(lines)

    wanted = [dimmed(dimmer_of(), PALETTES[palette], level) for palette, level in SCRIPT]
    assert 1 <= (on_screen(dimmer_of(), PALETTES, SCRIPT, tmp_path, damage) != wanted).sum() <= 2


def called(dimmer, colors, calls, folder):
    """Bank $7F as words, and the scanlines that each call took. A call is (out, in, count, stride, level)."""
    dimmer.save(folder / "dim.s")
    (folder / "colors.inc").write_text(data("colors", colors))
    (folder / "calls.inc").write_text("".join(f"\tcall\t{', '.join(map(str, call))}\n" for call in calls))
    ram = snes_rig.work_ram("dimmer_calls.s", folder, 30 + 3 * len(calls)).view("<u2")
    return ram[0x8000:], ram[0x1800:][: len(calls)].tolist()


@pytest.mark.parametrize(
    ("method", "to", "levels"), [("smooth", "white", 5), ("linear", "#204080", 32), ("linear", "black", 1)]
)
def test_levels_strides_unused_bits_and_dimming_in_place(tmp_path, method, to, levels):
    dimmer = dimmer_of(method, to, levels)
    colors = PALETTES[1] | np.arange(256) % 2 << 15
    tried = [0, 1, levels // 2, levels, levels + 1, 0xFFFF]
    calls = [(0x7F0000 + 512 * at, "colors", 256, 1, level) for at, level in enumerate(tried)]
    calls += [(0x7F1000, "colors", 80, 3, 0), (0x7F1000, 0x7F1000, 80, 3, 1), (0x7F2000, "colors", 0, 1, 1)]
    wanted = np.full(0x8000, BLANK)
    wanted[: 256 * len(tried)] = np.concatenate([dimmed(dimmer, colors, level) for level in tried])
    wanted[0x800 : 0x800 + 240 : 3] = dimmed(dimmer, colors[:240:3], 1)
    assert np.array_equal(called(dimmer, colors, calls, tmp_path)[0], wanted)


def test_the_documented_scanlines(tmp_path):
    colors = np.concatenate([UNSEEN.words, np.resize(ART.words, 256)])
    calls = [(0x7F0000, source, count, 1, 8) for source in ("colors", "colors+512") for count in (16, 256)]
    lines = (
        called(dimmer_of(), colors, calls, tmp_path)[1] + called(dimmer_of("linear"), colors, calls[:2], tmp_path)[1]
    )
    assert lines == pytest.approx([16, 236, 11, 161, 12, 186], rel=0.03, abs=1)


@pytest.mark.parametrize(("method", "size"), [("smooth", 166), ("linear", 128)])
def test_the_documented_size(tmp_path, method, size):
    dimmer_of(method).save(tmp_path / "dim.s")
    assert assemble(tmp_path / "dim.s", "ca65", "65816").index(np.arange(32, dtype="<u2").tobytes()) == size


@pytest.mark.parametrize("method", ["smooth", "linear"])
@pytest.mark.parametrize("syntax", ["asar", "wla"])
def test_other_assemblers_give_the_bytes_of_ca65(tmp_path, syntax, method):
    dimmer_of(method).save(tmp_path / "dim.s")
    wanted = assemble(tmp_path / "dim.s", "ca65", "65816")
    dimmer_of(method).save(tmp_path / "dim.s", syntax=syntax)
    assert assemble(tmp_path / "dim.s", syntax, "65816") == wanted


def test_tables_too_large_for_a_bank_are_refused(tmp_path):
    with pytest.raises(fadekit.FadekitError, match=r"a LoROM bank has room for 32,568: use .levels=165. or fewer"):
        dimmer_of("linear", levels=200).save(tmp_path / "dim.s")
