"""Portable C: a player for every machine, and routines."""

from collections import Counter
from functools import partial

import numpy as np

from ...model.errors import UsageError
from ...model.machine import Machine
from ...model.machines import MACHINES
from ..syntaxes import STDINT
from ..tables import Table, check_room
from ..target import Routine, Target
from ..templates import fill

_BANKED_ROOM = 31 * 1024
_COLORS = ("red", "green", "blue")


def player(table: Table, name: str) -> str:
    """The code to follow a delta table."""
    machine = table.registers.machine
    if machine.pointer_bits == 16:
        check_room(table.size, _BANKED_ROOM, f"a {machine.name} program that switches no banks")
    word, count = _word(machine), machine.word_bytes
    shifts = [8 * (at if machine.byteorder == "little" else count - 1 - at) for at in range(count)]
    parts = [f"({word}){name}_at[{at}] << {shift}" if shift else f"{name}_at[{at}]" for at, shift in enumerate(shifts)]
    return fill(__name__, "player.h", name, word=word, size=count, read=" | ".join(parts)) + "\n"


def _word(machine: Machine) -> str:
    return f"uint{8 << (machine.word_bytes - 1).bit_length()}_t"


def _on_channels(method: str, machine: Machine, name: str) -> str:
    if machine.master:
        raise UsageError(f"{machine.name} has a fixed palette, not channels to {method}: write a fade to player:NAME.h")
    source = fill(__name__, f"{method}.h", name, stdint=STDINT)
    return source if machine.word_bytes == 3 else f"{source}\n{_conversions(machine, name)}"


def _conversions(machine: Machine, name: str) -> str:
    """Between words and channel bytes, by a mask and a shift for each group of bits that move together."""
    unpacked, packed = {}, []
    for color, unit, bits in zip(_COLORS, np.eye(3, dtype=int), machine.bits, strict=True):
        masks: Counter[int] = Counter()
        for bit in range(bits):
            masks[int(machine.pack(unit << bit)).bit_length() - 1 - bit] += 1 << bit
        unpacked[color] = " | ".join(f"({_shifted('word', -shift)} & {mask:#x})" for shift, mask in masks.items())
        packed += [_shifted(f"({color} & {mask:#x})", shift) for shift, mask in masks.items()]
    return fill(
        __name__, "words.h", name, machine=machine.name, word=_word(machine), packed=" | ".join(packed), **unpacked
    )


def _shifted(value: str, left: int) -> str:
    return f"{value} {'<<' if left > 0 else '>>'} {abs(left)}" if left else value


def _on_words(method: str, model: str, machine: Machine, name: str) -> str:
    """A routine written for the words of the machine `model`."""
    alike = [other.name for other in MACHINES.values() if MACHINES[model].word in (other.word, other.pixel_word)]
    if machine.name not in alike:
        raise UsageError(f"the {method} routine is for {', '.join(alike)}, not {machine.name}")
    return fill(__name__, f"{method}.h", name, stdint=STDINT)


TARGETS: list[Target] = []  # its player serves every machine
ROUTINES: dict[tuple[str, str], Routine] = {
    ("step", "c"): partial(_on_channels, "step"),
    ("fixed", "c"): partial(_on_channels, "fixed"),
    ("zamn", "c"): partial(_on_words, "zamn", "snes"),
    ("clut", "c"): partial(_on_words, "clut", "rgb565"),
}
