"""The players of a delta table, for each machine."""

from ..tables import Table, check_room
from ..templates import fill
from ..translation import translate

_ATARI = {
    "st": {"palette": "$ffff8240", "size": "w", "shift": 1},
    "falcon": {"palette": "$ffff9800", "size": "l", "shift": 2},
}


def source(kind: str, name: str, syntax: str) -> str:
    if kind == "videl":
        text = _fill("atari", name, prologue=_fill("videl", name), **_ATARI["falcon"])
    elif kind in _ATARI:
        text = _fill("atari", name, prologue="", **_ATARI[kind])
    else:
        text = _fill(kind, name)
    return translate(text, "68000", syntax, name)


def for_table(kind: str, memory: int, table: Table, name: str, syntax: str) -> str:
    check_room(table.size, memory, f"the {table.fade.machine.title}'s memory")
    return source(kind, name, syntax)


def _fill(file: str, name: str, **values: object) -> str:
    return fill(__package__, f"players/{file}.s", name, **values)
