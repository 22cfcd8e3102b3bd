"""The 6502: the NES and the Commodore 64."""

from . import c64, nes

TARGETS = [nes.TARGET, c64.TARGET]
ROUTINES = [c64.REMAP]
