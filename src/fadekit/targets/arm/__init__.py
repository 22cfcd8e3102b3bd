"""The Game Boy Advance."""

from ..tables import Table, check_room
from ..target import Target
from ..templates import fill
from ..translation import syntaxes_for, translate
from .program import ADDRESSES, ROOM, cartridge


def _player(table: Table, name: str, syntax: str) -> str:
    check_room(table.size, ROOM, "a cartridge")
    address = ADDRESSES[table.registers.bank]
    return translate(fill(__name__, "player.s", name, registers=f"0x{address:08X}"), "arm", syntax, name)


TARGETS = [Target("gba", syntaxes_for("arm"), dict.fromkeys(ADDRESSES, _player), {".gba": cartridge})]
