"""The players, on a Z80 core with a model of the VDP's two ports."""

import numpy as np
import pytest

import z80_rig
from assemblers import assemblers_for
from eight_bit import scattered
from fades import registers_after_each_call, restless

MACHINES = ["sms", "gg"]
VERTICAL_BLANK = 69 * 228  # cycles after line 193, at 60 Hz


def loaded(fade, folder):
    fade.save(f"player:{folder}/dusk.s", syntax="z80")
    return z80_rig.Computer.assembled(folder / "dusk.s", ["dusk_start", "dusk_tick", "dusk"])


@pytest.mark.parametrize(("count", "first", "kept"), [(32, 0, ()), (29, 2, (1, 14)), (16, 16, (0,)), (1, 31, (0,))])
@pytest.mark.parametrize("machine", MACHINES)
def test_every_register_after_every_call(tmp_path, machine, count, first, kept):
    fade = restless(machine, count, first, kept)
    computer = loaded(fade, tmp_path)
    registers = np.frombuffer(computer.colors, f"<u{fade.machine.word_bytes}", 32)
    untouched = int(registers[0])
    assert computer.call("dusk_tick")
    for _ in range(2):
        before = registers.copy()
        computer.call("dusk_start")
        assert np.array_equal(registers, before)
        for call, wanted in enumerate(registers_after_each_call(fade, 32, untouched)):
            assert computer.call("dusk_tick") == (call >= 300)
            assert np.array_equal(registers, wanted)


@pytest.mark.parametrize(("machine", "size", "cycles"), [("sms", 71, [961, 74, 2005]), ("gg", 73, [1641, 74, 2469])])
def test_the_manuals_costs(tmp_path, machine, size, cycles):
    """The cycles are for every entry, for none, and for the most runs."""
    computer, measured = loaded(scattered(machine, 32, 2), tmp_path), []
    computer.call("dusk_start")
    for _ in range(4):
        computer.call("dusk_tick")
        measured.append(computer.cycles)
    assert (computer.addresses["dusk"] - computer.addresses["dusk_start"], measured[1:]) == (size, cycles)
    assert max(measured) < VERTICAL_BLANK


@pytest.mark.parametrize(("assembler", "syntax"), [pair for pair in assemblers_for("z80") if pair[0] != "z80"])
@pytest.mark.parametrize("machine", MACHINES)
def test_other_assemblers_build_what_pasmo_does(tmp_path, machine, assembler, syntax):
    built = []
    for tool, language in [("z80", "z80"), (assembler, syntax)]:
        restless(machine, 32).save(f"player:{tmp_path}/dusk.s", syntax=language)
        built.append(z80_rig.build(tmp_path / "dusk.s", language, tool))
    assert built[0] == built[1]
