"""A dimmer's tables and routine for the Z80 and for the Game Boy's CPU.

Each has the same files in its dimmers/, with the same blanks. Those in dimmers/both/ here put them together.
"""

from ...model.dimmer import Dimmer
from .. import dimmers
from ..dimmers import DimmerCode
from ..templates import fill

_ROOM = 0x4000 - 256  # a bank, less the routine
_LINEAR_PARTS = ("loop", "prepare_ramp", "ramps")
_ART_PARTS = (*_LINEAR_PARTS, "prepare_plane", "search")


def dimmer_code(package: str, dimmer: Dimmer, name: str) -> DimmerCode:
    """With the files of `package`."""
    code = {"every": _every, "art": _art, "linear": _linear}[dimmers.kind(dimmer)](package, dimmer, name)
    dimmers.check_room(dimmer, code.size, _ROOM, "a bank")
    return code


def _every(package: str, dimmer: Dimmer, name: str) -> DimmerCode:
    """The first and last levels have planes too, which takes about as many bytes as code for them would."""
    return DimmerCode(fill(package, "dimmers/every.s", name), {"planes": dimmers.all_planes(dimmer)})


def _linear(package: str, dimmer: Dimmer, name: str) -> DimmerCode:
    ramps = dimmers.ramps(dimmer)
    return DimmerCode(_from_parts("linear", package, _LINEAR_PARTS, name, **_places(ramps)), {"ramps": ramps.table})


def _art(package: str, dimmer: Dimmer, name: str) -> DimmerCode:
    ramps, rows = dimmers.ramps(dimmer), dimmers.art_rows(dimmer)
    sizes = {"rows": rows.planes.shape[1], "bucket_high": (rows.buckets - 1) >> 8}
    code = _from_parts("art", package, _ART_PARTS, name, **sizes, **_places(ramps))
    return DimmerCode(code, {"starts": rows.starts, "planes": rows.planes, "ramps": ramps.table})


def _from_parts(file: str, package: str, parts: tuple[str, ...], name: str, **values: int) -> str:
    filled = {part: fill(package, f"dimmers/{part}.s", name, **values).rstrip() for part in parts}
    return fill(__package__, f"dimmers/both/{file}.s", name, **filled, **values)


def _places(ramps: dimmers.Ramps) -> dict[str, int]:
    _, middle, low = ramps.lanes
    return {"ramp_bytes": ramps.table.shape[1], "middle": middle.start, "low": low.start}
