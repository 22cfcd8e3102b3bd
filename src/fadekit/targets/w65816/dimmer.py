"""A dimmer's tables and routine for the 65816."""

import numpy as np

from ...model.arrays import Ints
from ...model.dimmer import Dimmer
from .. import dimmers
from ..dimmers import DimmerCode
from ..templates import fill

_ROOM = 0x8000 - 200  # a LoROM bank, less the routine


def dimmer_code(dimmer: Dimmer, name: str) -> DimmerCode:
    """The tables follow one another, so `places` can give each level's ramps and plane as offsets from the first."""
    levels = np.arange(dimmer.levels + 1)
    ramps = _ramps(dimmer)
    tables, plane_bytes, search = {"ramps": ramps}, 0, ""
    if dimmers.kind(dimmer) == "art":
        rows = dimmers.art_rows(dimmer)
        tables |= {"planes": rows.planes, "starts": 2 * rows.starts}
        plane_bytes = rows.planes[0].nbytes
        search = fill(__package__, "dimmer_search.inc", name, bucket_mask=2 * (rows.buckets - 1))
    places = np.column_stack([levels * ramps[0].nbytes, ramps.nbytes + levels * plane_bytes])
    tables["places"] = places.astype(np.uint16)
    size = sum(table.nbytes for table in tables.values())
    dimmers.check_room(dimmer, size, _ROOM, "a LoROM bank")
    return DimmerCode(fill(__package__, "dimmer.s", name, search=search, size=size), tables)


def _ramps(dimmer: Dimmer) -> Ints:
    """For each level, 32 words of red, of green and of blue, each with its channel in place."""
    ramps = dimmers.ramps(dimmer)
    values = ramps.table.astype(np.uint16)
    return np.hstack([values[:, lane.start : lane.start + 32] << lane.shift for lane in reversed(ramps.lanes)])
