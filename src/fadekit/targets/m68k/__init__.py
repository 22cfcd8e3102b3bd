"""68000 and 68030: the Amiga, the Ataris and the Mega Drive."""

from functools import partial

from ...model.registers import PALETTE
from ..target import Target
from . import program, routine
from .player import for_table

_MIB = 1 << 20
_MOTOROLA = ("motorola",)

# A player's table must fit the most memory that the machine can have in one piece.
TARGETS = [
    Target("amiga", _MOTOROLA, {PALETTE: partial(for_table, "amiga", 8 * _MIB)}, {".adf": program.ocs_adf}),
    Target("aga", _MOTOROLA, {PALETTE: partial(for_table, "aga", 8 * _MIB)}, {".adf": program.aga_adf}),
    Target("st", _MOTOROLA, {PALETTE: partial(for_table, "st", 4 * _MIB)}, {".prg": program.st_prg}),
    Target("ste", _MOTOROLA, {PALETTE: partial(for_table, "st", 4 * _MIB)}, {".prg": program.st_prg}),
    Target(
        "falcon",
        _MOTOROLA,
        {PALETTE: partial(for_table, "falcon", 14 * _MIB), "videl": partial(for_table, "videl", 14 * _MIB)},
        {".prg": program.falcon_prg},
    ),
    Target("md", ("gas",), {PALETTE: partial(for_table, "md", 4 * _MIB)}, {".gen": program.gen}),
]
ROUTINES = {("step", "motorola"): routine.step, ("step", "gas"): routine.step_gas, ("videl", "motorola"): routine.videl}
