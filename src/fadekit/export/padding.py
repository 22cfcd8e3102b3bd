"""A fade as it is exported to its machine: without the entries that only pad its picture's palette."""

from dataclasses import replace

import numpy as np

from ..model.fade import Fade
from ..model.padding import without_padding
from ..model.timeline import Timeline


def unpadded(fade: Fade) -> Fade:
    scene = fade.scene
    if scene.picture is None or scene.picture.palette is None or scene.entries:
        return fade
    used = scene.counts.sum(axis=0) > 0
    for cycle in scene.cycles:
        used[cycle.low : cycle.high + 1] = True
    count = without_padding(used, fade.machine, fade.first)
    if count == len(used):
        return fade
    entries = np.arange(count)
    smaller = replace(
        scene,
        keyframes=tuple(palette.take(entries) for palette in scene.keyframes),
        unfaded=scene.unfaded and scene.unfaded.take(entries),
        entries=tuple(range(count)),
        kept=tuple(entry for entry in scene.kept if entry < count),
    )
    changes, taken = fade.faded, fade.faded.entry < count
    faded = Timeline(fade.duration, changes.entry[taken], changes.frame[taken], changes.value[taken])
    return replace(fade, scene=smaller, faded=faded)
