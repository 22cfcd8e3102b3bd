"""A dimmer's tables and routine for the 68000. A channel lies within a nibble of a word, or a byte of a long."""

from ...model.dimmer import Dimmer
from .. import dimmers
from ..dimmers import DimmerCode, Ramps
from ..templates import fill

_THROUGH_RAMPS = {8: "nibbles", 16: "bytes_0rgb", 24: "bytes_rg0b"}  # by the shift of the highest lane


def dimmer_code(dimmer: Dimmer, name: str) -> DimmerCode:
    return {"every": _every, "art": _art, "linear": _linear}[dimmers.kind(dimmer)](dimmer, name)


def _every(dimmer: Dimmer, name: str) -> DimmerCode:
    starts_at_bit_0 = dimmer.machine.used_bits & 1
    to = f"{dimmers.last_word(dimmer):x}"
    code = _fill("every", dimmer, name, saved="d2-d4/a2", to=to, raises=starts_at_bit_0)
    return DimmerCode(code, {"planes": dimmers.planes(dimmer)})


def _linear(dimmer: Dimmer, name: str) -> DimmerCode:
    ramps = _ramps(dimmer)
    code = _fill("linear", dimmer, name, saved="d2-d5/d7/a2-a4", **_through(ramps, dimmer, name))
    return DimmerCode(code, {"ramps": ramps.table})


def _art(dimmer: Dimmer, name: str) -> DimmerCode:
    ramps, rows = _ramps(dimmer), dimmers.art_rows(dimmer)
    code = _fill(
        "art",
        dimmer,
        name,
        saved="d2-d7/a2-a6",
        rows=rows.planes.shape[1],
        buckets=rows.buckets,
        fold=rows.fold,
        **_through(ramps, dimmer, name),
    )
    return DimmerCode(code, {"starts": rows.starts, "planes": rows.planes, "ramps": ramps.table})


def _ramps(dimmer: Dimmer) -> Ramps:
    return dimmers.ramps(dimmer, width=2 * dimmer.machine.word_bytes)


def _through(ramps: Ramps, dimmer: Dimmer, name: str) -> dict[str, object]:
    """What ramps.s needs, and the lines that take a colour through the ramps."""
    high, middle, low = ramps.lanes
    lines = _fill(_THROUGH_RAMPS[high.shift], dimmer, name)
    return {
        "ramp_bytes": ramps.table.shape[1],
        "middle": middle.start,
        "low": low.start,
        "through_ramps": lines.rstrip(),
    }


def _fill(file: str, dimmer: Dimmer, name: str, **values: object) -> str:
    size, used = dimmer.machine.word_bytes, f"{dimmer.machine.used_bits:x}"
    width = {"size": size, "shift": size // 2, "w": "w" if size == 2 else "l", "word": f"uint{8 * size}_t"}
    return fill(__package__, f"dimmers/{file}.s", name, used=used, is_long=int(size == 4), **width, **values)
