"""Every CPU's targets and routines."""

from . import arm, c99, m68k, m6502, sm83, w65816, x86, z80
from .target import Routine, Target

_CPUS = (m68k, x86, w65816, arm, m6502, sm83, z80, c99)

TARGETS: dict[str, Target] = {target.machine: target for cpu in _CPUS for target in cpu.TARGETS}
# By method and language.
ROUTINES: dict[tuple[str, str], Routine] = {key: routine for cpu in _CPUS for key, routine in cpu.ROUTINES.items()}
