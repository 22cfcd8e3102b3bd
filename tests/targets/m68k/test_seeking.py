"""The player of seekable tables, on machine68k."""

from pathlib import Path

import numpy as np
import pytest

from fadekit import MACHINES
from fades import fade_of, random_palette, restless
from m68k_rig import BSS, DATA, Computer, assemble
from walks import random_walk, show, three_fades

TABLES = 0x100001  # odd, as an array of bytes in C may be


def build(cli, machine, syntax="motorola"):
    cli("routine", "player", "-m", machine, "-o", "seek.s", "--syntax", syntax)
    return assemble(Path("seek.s").resolve(), gas=syntax == "gas")


def load(computer, fade, address=TABLES, layout="seekable"):
    fade.save("table.bin", layout=layout)
    computer.memory.w_block(address, Path("table.bin").read_bytes())
    return address


@pytest.mark.parametrize("machine", ["amiga", "aga", "st", "ste", "falcon", "md"])
@pytest.mark.parametrize("from_c", [True, False])
def test_one_player_walks_three_tables_at_once(machine, from_c, cli):
    fades = {BSS + 16 * number: fade for number, fade in enumerate(three_fades(machine))}
    wanted = np.full(300, 0xEE, f">u{MACHINES[machine].word_bytes}")
    with Computer(build(cli, machine, "gas" if from_c else "motorola")) as computer:
        computer.memory.w_block(DATA, wanted.tobytes())
        for state, fade in fades.items():
            table = load(computer, fade, TABLES + 0x1000 * (state - BSS))
            if from_c:
                computer.call("seek_open", state, table, DATA)
            else:
                computer.call("seek_open_regs", a0=state, a1=table, a2=DATA)
            show(wanted, fade, 0)
            assert computer.memory.r_block(DATA, wanted.nbytes) == wanted.tobytes()
        for frames in zip(*map(random_walk, fades.values()), strict=True):
            for (state, fade), frame in zip(fades.items(), frames, strict=True):
                if from_c:
                    computer.call("seek_show", state, frame)
                else:
                    computer.call("seek_show_regs", a0=state, d0=frame)
                show(wanted, fade, frame)
                assert computer.memory.r_block(DATA, wanted.nbytes) == wanted.tobytes()


def test_a_kept_entry_is_never_written(cli):
    """Not even with the word that it holds."""
    shadow = 0xC00000  # where the rig notes writes
    with Computer(build(cli, "md")) as computer:
        computer.call("seek_open", BSS, load(computer, restless("md", 8, first=3, kept=(0, 4))), shadow)
        for frame in (300, 0):
            computer.call("seek_show", BSS, frame)
        assert {(address - shadow) // 2 for address, _, _ in computer.writes} == {4, 5, 6, 8, 9, 10}


@pytest.mark.parametrize(("machine", "layout"), [("md", "full"), ("md", "delta"), ("aga", "seekable")])
def test_another_kind_of_table_writes_nothing(machine, layout, cli):
    with Computer(build(cli, "md")) as computer:
        computer.memory.w_block(BSS, b"\x22" * 16)
        computer.call("seek_open", BSS, load(computer, restless(machine, 8), layout=layout), 0xC00000)
        computer.call("seek_show", BSS, 3)
        assert not computer.writes


@pytest.mark.parametrize(("machine", "costs"), [("md", (226, 336, 3808, 3784)), ("aga", (238, 336, 23826, 23802))])
def test_the_documented_costs(machine, costs, cli):
    """Bytes; then cycles with no change, and to cross a change of every entry each way. It comes late in the table."""
    start = random_palette(machine, MACHINES[machine].entries).values
    binary = build(cli, machine)
    with Computer(binary) as computer:
        fade = fade_of(machine, {frame: start ^ frame // 2 % 2 for frame in range(0, 20, 2)}, 20)
        computer.call("seek_open", BSS, load(computer, fade), DATA)
        cycles = []
        for frame in (16, 17, 18, 17):
            computer.call("seek_show_regs", a0=BSS, d0=frame)
            cycles.append(computer.cycles)
    assert (len(binary.code), *cycles[1:]) == costs
