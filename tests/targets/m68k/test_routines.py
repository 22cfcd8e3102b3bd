"""`step` and `videl` on machine68k, against the rules themselves."""

import numpy as np
import pytest

from fadekit import MACHINES, Palette
from fades import random_palette
from m68k_rig import DATA, Computer, assemble

TARGET = DATA + 0x5000
GUARD = b"\xde\xad\xbe\xef"


@pytest.fixture
def routine(cli, tmp_path):
    def build(method, machine, name="routine"):
        cli(
            "routine",
            method,
            "-m",
            machine,
            "-o",
            f"{name}.s",
            *["--syntax", "motorola"] * (machine in ("rgb24", "vga")),
        )
        return tmp_path / f"{name}.s"

    return build


def step(computer, a, b, size):
    """The bytes of `a` after one call."""
    computer.memory.w_block(DATA, bytes(a) + GUARD)
    computer.memory.w_block(TARGET, bytes(b))
    if a.machine.name == "md":
        computer.call("routine", DATA, TARGET, size, len(a))
    else:
        computer.call("routine", a0=DATA, a1=TARGET, d0=0xFFFF0000 + size, d1=0xFFFF0000 + len(a))
    assert computer.memory.r_block(TARGET, len(bytes(b))) == bytes(b)
    assert computer.memory.r_block(DATA + len(bytes(a)), 4) == GUARD
    return computer.memory.r_block(DATA, len(bytes(a)))


def stepped(a, b, size):
    return Palette(a.machine, a.values + np.clip(b.values.astype(int) - a.values, -size, size))


@pytest.mark.parametrize("machine", ["amiga", "st", "ste", "md", "aga", "falcon", "rgb24", "vga"])
def test_step_follows_the_rule(machine, routine):
    with Computer(assemble(routine("step", machine), gas=machine == "md")) as computer:
        for seed, size in enumerate([0, 1, 2, 3, 7, 15, 16, 63, 64, 127, 128, 129, 200, 255]):
            a, b = (random_palette(machine, 64, 2 * seed + end) for end in (0, 1))
            assert step(computer, a, b, size) == bytes(stepped(a, b, size)), size


@pytest.mark.parametrize("machine", ["amiga", "st", "ste", "md", "aga", "falcon", "rgb24"])
def test_step_arrives_on_time_and_stays(machine, routine):
    most = int(MACHINES[machine].maximum[0])
    a, b = Palette(machine, [[0, most, 1], [most, 0, 0]]), Palette(machine, [[most, 0, 1], [0, most, most]])
    with Computer(assemble(routine("step", machine), gas=machine == "md")) as computer:
        for _ in range(most // 2 + 1):
            assert a != b
            a = Palette.from_words(a.machine.from_bytes(step(computer, a, b, 2)), machine)
        assert bytes(a) == bytes(b) == step(computer, a, b, 2)


@pytest.mark.parametrize("machine", ["amiga", "ste", "md", "aga", "falcon", "rgb24"])
def test_step_of_no_colours_writes_nothing(machine, routine):
    with Computer(assemble(routine("step", machine), gas=machine == "md")) as computer:
        computer.memory.w_block(DATA, GUARD)
        computer.call("routine", DATA, TARGET, 1, 0, a0=DATA, a1=TARGET, d0=1, d1=0)
        assert computer.memory.r_block(DATA, 4) == GUARD


def test_step_by_hand_with_a_size_past_127(routine):
    with Computer(assemble(routine("step", "aga"))) as computer:
        computer.memory.w_block(DATA, bytes([0, 255, 10, 250]))
        computer.memory.w_block(TARGET, bytes([255, 0, 200, 60]))
        computer.call("routine_bytes", a0=DATA, a1=TARGET, d0=200, d1=4)
        assert list(computer.memory.r_block(DATA, 4)) == [200, 55, 200, 60]


@pytest.mark.parametrize("machine", ["aga", "rgb24"])
def test_step_on_256_random_colours_takes_at_most_48000_cycles(machine, routine):
    with Computer(assemble(routine("step", machine))) as computer:
        for seed, size in enumerate([1, 4, 32, 128, 255]):
            step(computer, random_palette(machine, 256, 2 * seed), random_palette(machine, 256, 2 * seed + 1), size)
            assert computer.cycles <= 48_000


@pytest.mark.parametrize(
    ("machine", "size", "cycles"),
    [
        ("amiga", 72, 12_900),
        ("st", 72, 6_500),
        ("ste", 110, 9_600),
        ("md", 78, 23_600),
        ("falcon", 66, 61_400),
        ("aga", 154, 47_000),
    ],
)
def test_the_documented_costs_of_step(machine, size, cycles, routine):
    binary = assemble(routine("step", machine), gas=machine == "md")
    with Computer(binary) as computer:
        step(computer, *(random_palette(machine, MACHINES[machine].entries, seed) for seed in (0, 1)), 1)
    assert (len(binary.code), round(computer.cycles, -2)) == (size, cycles)


@pytest.mark.parametrize(("method", "machine"), [("step", "ste"), ("step", "aga"), ("step", "md"), ("videl", "falcon")])
def test_two_copies_in_one_file(method, machine, routine):
    one, two = routine(method, machine, "one"), routine(method, machine, "two")
    alone = assemble(two, gas=machine == "md").code
    one.write_text(one.read_text() + two.read_text())
    assert assemble(one, gas=machine == "md").code == 2 * alone


@pytest.mark.parametrize("words", ["routine player", "routine step", "dimmer --method linear"])
@pytest.mark.parametrize("syntax", ["motorola", "gas"])
def test_it_can_be_included_far_into_a_program(words, syntax, cli, tmp_path):
    cli(*words.split(), "-m", "aga", "--syntax", syntax, "-o", "near.s")
    near, far = tmp_path / "near.s", tmp_path / "far.s"
    far.write_text(f"\t{'.skip' if syntax == 'gas' else 'ds.b'}\t100000\n{near.read_text()}")
    assert assemble(far, gas=syntax == "gas").code[100_000:] == assemble(near, gas=syntax == "gas").code


@pytest.mark.parametrize("levels", [range(64), range(63, -1, -1), range(20, 21)])
def test_videl_writes_a_level_a_frame_and_restores(levels, routine):
    with Computer(assemble(routine("videl", "falcon"))) as computer:
        computer.memory.w16(0xFF8286, 0x27)
        computer.memory.w32(0xFF9800, 0x12340078)
        assert (computer.call("routine_tick"), computer.writes) == (1, [])
        for _ in range(2):  # the second fade must not take the first one's values for the desktop's
            computer.call("routine_start", d0=levels[0], d1=levels[-1])
            for v in [*levels, levels[-1]]:
                computer.writes.clear()
                assert computer.call("routine_tick") == (v == levels[-1])
                assert computer.writes == [(0xFF8286, 2, 0), (0xFF9800, 4, v << 26 | v << 18 | v << 2)]
        computer.writes.clear()
        for name in ("stop", "tick", "stop"):
            computer.call(f"routine_{name}")
        assert computer.writes == [(0xFF8286, 2, 0x27), (0xFF9800, 4, 0x12340078)]
