"""A dimmer on the 6502, whose machines have fixed palettes: a table of every colour's shade at each level."""

from collections.abc import Callable

from ...model.dimmer import Dimmer
from ...model.errors import FadekitError
from ...model.spelling import option
from ..dimmers import DimmerCode


def dimmer_code(dimmer: Dimmer, name: str, source: Callable[..., str], room: int) -> DimmerCode:
    """`source` fills a file of the machine's folder, and `room` is the bytes that the table may take."""
    machine, shades = dimmer.machine, dimmer.table[..., 0]
    if shades.size > room:
        advice = f"use {option('levels', room // shades.shape[1] - 1)} or fewer"
        raise FadekitError(f"the table has {shades.size:,} bytes and a bank has room for {room:,}: {advice}", "levels")
    return DimmerCode(source("dimmer.s", name, used=machine.used_bits, bits=sum(machine.bits)), {"shades": shades})
