"""Routines that compute a fade on the machine."""

from ...model.errors import UsageError
from ...model.machine import Machine
from ...model.spelling import option
from ..templates import fill

# For each machine: how its palette lies in memory, and the pieces of source that follow the heading.
_STEP = {
    "amiga": ("words of $0RGB", "step_words", "step_color"),
    "st": ("words of $0RGB", "step_words", "step_color"),
    "ste": ("words as the STE's registers take them", "step_ste", "step_color"),
    "aga": ("longs of $00RRGGBB", "step_0rgb", "step_bytes"),
    "falcon": ("longs of $RRGG00BB, each byte's low two bits clear", "step_falcon", "step_bytes"),
    "rgb24": ("bytes of R, G, B", "step_rgb", "step_bytes"),
    "vga": ("bytes of R, G, B", "step_rgb", "step_bytes"),
}


def step(machine: Machine, name: str) -> str:
    if machine.name not in _STEP:
        raise UsageError(f"step in Motorola syntax is for {', '.join(_STEP)}, not {machine.name}: write a .h for C")
    layout, *pieces = _STEP[machine.name]
    return "".join(_fill(piece, name, layout=layout, most=machine.maximum[0]) for piece in ("step", *pieces))


def step_gas(machine: Machine, name: str) -> str:
    if machine.name != "md":
        raise UsageError(f"step in gas syntax is for md, not {machine.name}: write a .h for C")
    return _fill("step_md", name)


def videl(machine: Machine, name: str) -> str:
    if machine.name != "falcon":
        raise UsageError(
            f"videl needs the Falcon's video chip, which {machine.name} has not: use {option('machine', 'falcon')}"
        )
    return _fill("videl", name)


def _fill(file: str, name: str, **values: object) -> str:
    return fill("fadekit.targets.m68k", f"routines/{file}.s", name, **values)
