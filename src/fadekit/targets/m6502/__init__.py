"""The 6502: the NES and the Commodore 64."""

from functools import partial

from ..target import Routine
from ..translation import syntaxes_for
from . import c64, nes

TARGETS = [nes.TARGET, c64.TARGET]
ROUTINES: dict[tuple[str, str], Routine] = {
    ("remap", syntax): partial(c64.remap_routine, syntax=syntax) for syntax in syntaxes_for("6502")
}
