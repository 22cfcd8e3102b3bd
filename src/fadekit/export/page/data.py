"""What the page's script needs to draw every frame: the pixels once, and each fade's changes."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...model.arrays import Ints
from ...model.errors import FadekitError
from ...model.fade import Fade
from ...model.machine import Machine
from ...model.picture import Picture
from ...model.timeline import Timeline
from ...pixels.reference import weight
from ..preview import Preview

MOST_PIXELS = 4096 * 4096
_IDEAL_POINTS = 256  # along each leg

Json = dict[str, Any]


def playable(fades: Sequence[Fade]) -> Json:
    previews = [Preview(fade) for fade in fades]
    return {
        "machine": _machine(fades[0].machine),
        "scene": _scene(previews[0]),
        "fades": [_fade(preview) for preview in previews],
    }


def _packed(numbers: Ints, size: int = 1, *, gradual: bool = True) -> Json:
    """Unsigned numbers of `size` bytes, deflated. Gradual ones go as differences, which deflate better."""
    flat = numbers.astype(f"<u{size}").ravel()
    if gradual:
        flat[1:] = np.diff(flat)
    return {"deflated": base64.b64encode(zlib.compress(flat.tobytes())).decode(), "size": size, "gradual": gradual}


def _channels(values: Ints) -> Json:
    """An array for each channel. They are deflated together, since they are often alike."""
    return _packed(np.moveaxis(values, -1, 0)) | {"parts": values.shape[-1]}


def _machine(machine: Machine) -> Json:
    """A colour's displayed RGB, like its word, is the OR of a part for each channel's value."""
    channels = []
    for channel, alone in enumerate(np.eye(len(machine.bits), dtype=np.int64)):
        values = np.outer(np.arange(machine.maximum[channel] + 1), alone)
        shown = machine.widen(values) * (1 if machine.master else alone) @ np.array([1, 1 << 8, 1 << 16])
        channels.append({"shown": _packed(shown, 4), "word": _packed(machine.pack(values), 4)})
    return {"title": machine.title, "hz": machine.hz, "digits": 2 * machine.word_bytes, "channels": channels}


def _scene(preview: Preview) -> Json:
    fade, picture = preview.fade, preview.picture
    if picture.width * picture.height > MOST_PIXELS:
        raise FadekitError(
            f"a picture of {picture.width}x{picture.height} is past the page's limit of {MOST_PIXELS:,} pixels:"
            " use a smaller copy, or leave out -o"
        )
    size = {"width": picture.width, "height": picture.height}
    if picture.palette is None:
        return size | {
            "kind": "crossfade" if fade.crossfades else "tables",
            "rect": fade.rect or (0, 0, picture.width, picture.height),
            "picture": _planes(picture),
            "keyframes": [None if each is picture else _planes(each) for each in fade.crossfades],
        }
    return size | {
        "kind": "indexed",
        "bare": fade.picture is None,
        "indices": _packed(picture.pixels, picture.pixels.itemsize, gradual=False),
        "alpha": _packed(picture.displayed(picture.palette).alpha),
        "numbers": _packed(np.arange(len(picture.palette)) if fade.picture else fade.numbers, 2),
        "rows": _packed(_places(fade), 2),
    }


def _planes(picture: Picture) -> Json:
    """Native red, green and blue, then alpha."""
    rgba = picture.rgba
    return _channels(np.dstack([picture.machine.quantize(rgba[..., :3]), rgba[..., 3]]))


def _places(fade: Fade) -> Ints:
    """Where each entry is in the palette on screen."""
    return fade.numbers if fade.picture else np.arange(len(fade.start))


def _fade(preview: Preview) -> Json:
    """Its entries are those on screen, so the ones that --entries left out are there, standing still."""
    fade, timeline, places = preview.fade, preview.fade.timeline, _places(preview.fade)
    screen = preview.picture.palette or fade.start
    still = np.setdiff1d(np.arange(len(screen)), places)
    keyframes = np.array([screen.values] * (len(fade.legs) + 1))
    keyframes[:, places] = [palette.values for _, palette in fade.keyframes]
    unused = screen.unused.copy()
    unused[places] = fade.start.unused
    whole = Timeline(
        fade.duration,
        np.concatenate([places[timeline.entry], still]),
        np.concatenate([timeline.frame, np.zeros_like(still)]),
        np.concatenate([timeline.value, screen.values[still]]),
    )
    return {
        "duration": fade.duration,
        "steps": _packed(preview.steps, 4),
        "timeline": _timeline(whole),
        "unused": _packed(unused, 4),
        "keyframes": [_channels(keyframe) for keyframe in keyframes],
        "ideal": _ideal(fade),
        "mixes": _mixes(preview) if fade.crossfades else None,
        "border": _border(preview, fade.levels) if fade.levels else None,
    }


def _timeline(timeline: Timeline) -> Json:
    return {
        "starts": _packed(timeline.entry.searchsorted(np.arange(timeline.entries + 1)), 4),
        "frames": _packed(timeline.frame, 4),
        "values": _channels(timeline.value),
    }


def _ideal(fade: Fade) -> Json:
    """At some frames: the leg, and how far along it the ideal is, in 65,535ths."""
    along = [np.linspace(leg.start, leg.end, _IDEAL_POINTS).round().astype(int) for leg in fade.legs]
    frames = np.union1d(np.concatenate(along), [fade.duration])
    legs, progress = fade.locate(frames)
    return {
        "space": fade.interpolation.space,
        "frames": _packed(frames, 4),
        "legs": _packed(legs, 4),
        "progress": _packed(np.rint(progress * 0xFFFF).astype(int), 2),
    }


def _mixes(preview: Preview) -> Json:
    """For each step of a crossfade: the leg, and the weight of the picture that it leads to, in 255ths."""
    legs, amounts = preview.fade.locate(preview.steps)
    return {"legs": _packed(legs, 4), "weights": _packed(np.array([weight(amount) for amount in amounts]))}


def _border(preview: Preview, levels: Timeline) -> Json:
    """videl's border: its width, its level over time, and the pixels of the label on it."""
    width = (preview.width - preview.picture.width) // 2
    top = preview.frame(0)[:width, :, 0]
    return {"width": width, "levels": _timeline(levels), "label": _packed(np.flatnonzero(top != top[0, 0]), 4)}
