"""What the stored JSON formats share. Each is described by types, which msgspec checks."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from ..model.arrays import Ints
from ..model.errors import FadekitError, UsageError
from ..model.machine import Machine
from ..model.machines import MACHINES, RGB24, get_machine
from ..model.palette import Palette

T = TypeVar("T")
Byte = Annotated[int, Meta(ge=0, le=255)]
RGB = Annotated[list[Byte], Meta(min_length=3, max_length=3)]  # as a tuple in a union, it crashes msgspec 0.23
Color = Byte | RGB  # an index into a master palette, or native channels


class _Versioned(Struct):
    version: int


@contextmanager
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FadekitError(f"not the JSON of a {what}: {error}") from None
    except UsageError as error:  # a wrong name is the file's fault, not the caller's
        raise FadekitError(str(error)) from None


def decode(data: bytes, kind: type[T], what: str, version: int) -> T:
    data = data.removeprefix(codecs.BOM_UTF8)
    found = msgspec.json.decode(data, type=_Versioned).version
    if found != version:
        raise FadekitError(f"the {what} is of version {found}; this fadekit reads version {version}")
    return msgspec.json.decode(data, type=kind)


def keys(record: Struct) -> dict[str, Any]:
    """As plain values, without those that are the default."""
    told = {}
    for field in msgspec.structs.fields(record):
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if (value := getattr(record, field.name)) != default:
            told[field.encode_name] = msgspec.to_builtins(value)
    return told


def colors(values: Ints) -> Any:
    """Native values as lists of `Color`."""
    return (values[..., 0] if values.shape[-1] == 1 else values).tolist()


def master(machine: Machine) -> list[RGB]:
    """Its master palette, if that is not the usual one."""
    return list(map(list, machine.master)) if machine.master != MACHINES[machine.name].master else []


def machine(name: str, master: list[RGB], hz: float | None = None) -> Machine:
    named = get_machine(name)
    if master:
        named = named.with_master(Palette(RGB24, master).rgb)
    return replace(named, hz=hz) if hz and hz != named.hz else named
