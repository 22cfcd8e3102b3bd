"""68000 and 68030: the Amiga, the Ataris and the Mega Drive."""

from functools import partial

from ...model.registers import PALETTE
from ..target import Target
from ..translation import syntaxes_for
from . import program, routine
from .player import for_table

_MIB = 1 << 20
_SYNTAXES = tuple(syntaxes_for("68000"))

# A player's table must fit the most memory that the machine can have in one piece.
TARGETS = [
    Target("amiga", _SYNTAXES, {PALETTE: partial(for_table, "amiga", 8 * _MIB)}, {".adf": program.ocs_adf}),
    Target("aga", _SYNTAXES, {PALETTE: partial(for_table, "aga", 8 * _MIB)}, {".adf": program.aga_adf}),
    Target("st", _SYNTAXES, {PALETTE: partial(for_table, "st", 4 * _MIB)}, {".prg": program.st_prg}),
    Target("ste", _SYNTAXES, {PALETTE: partial(for_table, "st", 4 * _MIB)}, {".prg": program.st_prg}),
    Target(
        "falcon",
        _SYNTAXES,
        {PALETTE: partial(for_table, "falcon", 14 * _MIB), "videl": partial(for_table, "videl", 14 * _MIB)},
        {".prg": program.falcon_prg},
    ),
    Target("md", _SYNTAXES, {PALETTE: partial(for_table, "md", 4 * _MIB)}, {".gen": program.gen}),
]
ROUTINES = routine.ROUTINES
