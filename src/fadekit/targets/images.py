"""The memory of a cartridge or a program, from its parts."""

from collections.abc import Mapping


def lay_out(size: int, parts: Mapping[int, bytes], origin: int = 0) -> bytearray:
    """`size` bytes from the address `origin`, with each part at its own address and zeros between them."""
    image = bytearray(size)
    for address, part in parts.items():
        start = address - origin
        memoryview(image)[start : start + len(part)] = part
    return image


def checksum(image: bytearray) -> int:
    """The sum of its bytes, in 16 bits."""
    return sum(image) & 0xFFFF
