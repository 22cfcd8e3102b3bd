"""A Fade as JSON. This is a stored format: docs/outputs.md defines it, and every later version must read it."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..model import limits
from ..model.arrays import Ints
from ..model.errors import FadekitError, UsageError
from ..model.fade import Fade, Leg
from ..model.interpolation import Interpolation
from ..model.machine import Machine
from ..model.machines import RGB24, get_machine
from ..model.palette import Palette
from ..model.timeline import Timeline

VERSION = 1


def _colors(values: Ints) -> Any:
    return (values[:, 0] if values.shape[1] == 1 else values).tolist()


def _head(fade: Fade) -> Iterator[tuple[str, object]]:
    """Every key but the steps. The optional ones appear only where they say something."""
    machine, standard = fade.machine, get_machine(fade.machine.name)
    yield from {"version": VERSION, "machine": machine.name, "method": fade.method, "hz": fade.hz}.items()
    yield from {"duration": fade.duration, "completes": fade.completes}.items()
    yield from (
        (key, value) for key, value in asdict(fade.interpolation).items() if value != getattr(Interpolation(), key)
    )
    last = Palette(machine, fade.timeline.at(fade.duration))
    legs = [
        {"start": leg.start, "end": leg.end, "target": _colors(leg.target.values)}
        | ({"unused": leg.target.unused.tolist()} if leg.target.unused.any() else {})
        for leg in fade.legs
    ]
    optional = {
        "true_color": machine.word != standard.word,
        "master": machine.master != standard.master and machine.master,
        "first": fade.first,
        "kept": fade.kept,
        "entries": fade.entries,
        "unused": fade.start.unused.any() and fade.start.unused.tolist(),
        "alpha": fade.start.alpha.min() < 255 and fade.start.alpha.tolist(),
        "from": (fade.start.values != fade.timeline.at(0)).any() and _colors(fade.start.values),
        "legs": fade.legs != (Leg(0, fade.duration, last),) and legs,
        "levels": fade.levels and np.column_stack([fade.levels.frame, fade.levels.value]).tolist(),
    }
    yield from ((key, value) for key, value in optional.items() if value)


def write(fade: Fade, path: Path) -> None:
    steps = fade.timeline.steps.tolist()
    too_large = FadekitError(
        f"as JSON it would pass the {limits.FILE_BYTES >> 20} MiB that can be read back: use --every or --entries"
    )
    if len(steps) * len(json.dumps(_colors(np.zeros_like(fade.start.values)))) > limits.FILE_BYTES:
        raise too_large
    with path.open("w", encoding="ascii", newline="\n") as file:
        size = file.write(
            "{" + "".join(f'"{key}": {json.dumps(value)},\n ' for key, value in _head(fade)) + '"steps": [\n'
        )
        for frame in steps:
            step = json.dumps({"frame": frame, "colors": _colors(fade.timeline.at(frame))})
            size += file.write(f"  {step}" + ("]}\n" if frame == steps[-1] else ",\n"))
            if size > limits.FILE_BYTES:
                raise too_large


def _get(record: object, key: str, kind: type | tuple[type, ...], default: object = None) -> Any:
    if not isinstance(record, dict):
        raise FadekitError(f'expected an object with "{key}"')
    if key not in record and default is None:
        raise FadekitError(f'"{key}" is missing')
    value = record.get(key, default)
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise FadekitError(f'"{key}" can\'t be {json.dumps(value, default=str)[:40]}')
    return value


def _within(what: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise FadekitError(f"{what} must be a whole number from {low:,} to {high:,}, not {str(value)[:40]}")
    return value


def _numbers(record: object, key: str, high: int, count: int | None = None) -> list[int]:
    numbers = [_within(f'each of "{key}"', number, 0, high) for number in _get(record, key, list, [])]
    if numbers and count not in (None, len(numbers)):
        raise FadekitError(f'"{key}" has {len(numbers)} numbers for {count} entries')
    return numbers


def _machine(record: object) -> Machine:
    machine, hz = get_machine(_get(record, "machine", str)), _get(record, "hz", (int, float))
    if not 1 <= hz <= 1000:
        raise FadekitError(f'"hz" must be from 1 to 1,000, not {hz}')
    if _get(record, "true_color", bool, False):
        machine = machine.true_color
    if master := _get(record, "master", list, []):
        machine = machine.with_master(Palette(RGB24, master).rgb)
    return replace(machine, hz=hz)


def _palette(record: object, machine: Machine, colors: Any, count: int) -> Palette:
    if len(colors) != count:
        raise FadekitError(f"a palette has {len(colors)} colours, but the first step has {count}")
    unused = np.array(_numbers(record, "unused", 2 ** len(machine.word) - 1, count) or 0) & ~machine.used_bits
    return Palette(machine, colors, unused=unused, alpha=_numbers(record, "alpha", 255, count) or 255)


def _timeline(what: str, steps: list[tuple[object, Ints]], duration: int) -> Timeline:
    frames = [_within(f'a frame in "{what}"', frame, 0, duration) for frame, _ in steps]
    if frames[:1] != [0] or frames != sorted(set(frames)):
        raise FadekitError(f'"{what}" must begin on frame 0 and go on in rising order')
    if len({len(values) for _, values in steps}) > 1 or not len(steps[0][1]):
        raise FadekitError(f'all "{what}" must hold the same number of colours, at least one')
    return Timeline.from_steps(duration, np.array(frames), np.array([values for _, values in steps]))


def _legs(record: object, machine: Machine, timeline: Timeline) -> Iterator[Leg]:
    end, whole = 0, {"start": 0, "end": timeline.duration, "target": _colors(timeline.at(timeline.duration))}
    for leg in _get(record, "legs", list, []) or [whole]:
        start = _within('a leg\'s "start"', _get(leg, "start", int), end, timeline.duration - 1)
        end = _within('a leg\'s "end"', _get(leg, "end", int), start + 1, timeline.duration)
        yield Leg(start, end, _palette(leg, machine, _get(leg, "target", list), timeline.entries))


def _levels(record: object, duration: int) -> Timeline | None:
    pairs = _get(record, "levels", list, [])
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise FadekitError('"levels" must hold pairs of a frame and a level')
    steps = [(frame, np.array([[_within("a level", level, 0, 63)]])) for frame, level in pairs]
    return _timeline("levels", steps, duration) if steps else None


def _compact(record: dict[str, Any]) -> dict[str, Any]:
    """Turn each step's colours into an array as it is parsed, since lists take thirty times the memory."""
    if "frame" in record and isinstance(record.get("colors"), list):
        record["colors"] = np.array(record["colors"])
    return record


def read(data: bytes) -> Fade:
    try:
        record = json.loads(data, object_hook=_compact)
    except (ValueError, RecursionError) as error:
        raise FadekitError(f"not the JSON of a fade: {error}") from None
    try:
        return _fade(record)
    except UsageError as error:  # a wrong name is the file's fault, not the command line's
        raise FadekitError(str(error)) from None


def _fade(record: object) -> Fade:
    if (version := _get(record, "version", int)) != VERSION:
        raise FadekitError(f"the fade is of version {version}; this fadekit reads version {VERSION}")
    machine = _machine(record)
    duration = _within('"duration"', _get(record, "duration", int), 1, limits.FRAMES)
    steps = [
        (_get(step, "frame", int), Palette(machine, _get(step, "colors", np.ndarray)).values)
        for step in _get(record, "steps", list)
    ]
    timeline = _timeline("steps", steps, duration)
    count = timeline.entries
    return Fade(
        _palette(record, machine, _get(record, "from", list, _colors(timeline.at(0))), count),
        _get(record, "method", str),
        timeline,
        tuple(_legs(record, machine, timeline)),
        completes=_get(record, "completes", bool),
        interpolation=Interpolation(
            **{key: _get(record, key, type(value), value) for key, value in asdict(Interpolation()).items()}
        ),
        kept=tuple(sorted(set(_numbers(record, "kept", count - 1)))),
        first=_within('"first"', _get(record, "first", int, 0), 0, limits.ENTRIES - count),
        entries=tuple(_numbers(record, "entries", limits.ENTRIES - 1, count)),
        levels=_levels(record, duration),
    )
