"""A fade on a fixed palette as a table for each frame: for each colour of the picture, the colour to show."""

import numpy as np

from ..model.arrays import Ints
from ..model.errors import FadekitError
from ..model.fade import Fade
from ..model.palette import Palette
from ..model.scene import Scene
from ..model.spelling import option
from ..model.timeline import Timeline
from ..screens.palette import PaletteScreen


def by_color(fade: Fade) -> Fade:
    """The same fade with an entry for each master colour, in order. A colour that no entry has stays itself."""
    if fade.first:
        raise FadekitError(f"these tables go by colour, not by register: leave out {option('first')}", "first")
    machine, steps = fade.machine, fade.timeline.steps
    paths = fade.timeline.at(steps)
    colors = _own_colors(fade)
    leaders = _leaders(fade, colors, paths)
    tables = np.tile(np.arange(len(machine.master), dtype=np.uint8)[:, None], (len(steps), 1, 1))
    tables[:, colors[leaders]] = paths[:, leaders]
    timeline = Timeline.from_steps(fade.duration, steps, tables)
    keyframes = tuple(Palette(machine, timeline.at(frame)) for frame, _ in fade.keyframes)
    return Fade(Scene(keyframes, PaletteScreen()), fade.method, timeline, fade.legs)


def _own_colors(fade: Fade) -> Ints:
    """Each entry's colour in the picture. A stored fade doesn't say, so there it is the most varied keyframe's."""
    varied = max(fade.scene.keyframes, key=lambda palette: len(np.unique(palette.values)))
    return (fade.scene.unfaded or varied).values[:, 0]


def _leaders(fade: Fade, colors: Ints, paths: Ints) -> list[int]:
    """One entry of each colour, whose path the others share. An entry that the picture doesn't use has no say."""
    used = fade.scene.counts.sum(axis=0)[fade.scene.numbers] > 0 if fade.picture else np.ones(len(colors), bool)
    leaders: dict[int, int] = {}
    for entry in np.argsort(~used, kind="stable").tolist():
        leader = leaders.setdefault(colors[entry], entry)
        apart = (paths[:, entry] != paths[:, leader]).any(axis=1)
        if used[entry] and apart.any():
            one, other = fade.scene.numbers[[leader, entry]]
            raise FadekitError(
                f"entries {one} and {other} are both colour {colors[entry]} but differ on frame"
                f" {fade.timeline.steps[apart.argmax()]}, and a table holds one colour for each:"
                f" give them the same ends, or leave one out with {option('entries')}"
            )
    return list(leaders.values())
