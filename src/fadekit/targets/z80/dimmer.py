"""A dimmer's tables and routine for the Z80 and for the Game Boy's CPU, whose files have the same names and blanks."""

from ...model.dimmer import Dimmer
from .. import dimmers
from ..dimmers import DimmerCode
from ..templates import fill

_ROOM = 0x4000 - 256  # a bank, less the routine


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
    return DimmerCode(fill(package, "dimmers/linear.s", name, **_places(ramps)), {"ramps": ramps.table})


def _art(package: str, dimmer: Dimmer, name: str) -> DimmerCode:
    ramps, rows = dimmers.ramps(dimmer), dimmers.art_rows(dimmer)
    sizes = {"rows": rows.planes.shape[1], "bucket_high": (rows.buckets - 1) >> 8}
    code = fill(package, "dimmers/art.s", name, **sizes, **_places(ramps))
    return DimmerCode(code, {"starts": rows.starts, "planes": rows.planes, "ramps": ramps.table})


def _places(ramps: dimmers.Ramps) -> dict[str, int]:
    _, middle, low = ramps.lanes
    return {"ramp_bytes": ramps.table.shape[1], "middle": middle.start, "low": low.start}
