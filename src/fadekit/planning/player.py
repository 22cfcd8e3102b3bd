"""A cursor over a Fade, for a game loop."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..methods import choose
from ..model.errors import FadekitError
from ..model.fade import Fade
from ..model.palette import Palette
from ..model.picture import Picture
from .indexing import check_sizes
from .keyframes import End, Plain, resolve
from .loading import Setting
from .planner import UnsuitedError, plan


def _aim(fade: Fade, to: End) -> End:
    """`to` as an end for the fade's own entries, since the indices on screen can't change."""
    end, picture = resolve(to, fade.machine), fade.picture
    if fade.true_color and (fade.crossfades or not isinstance(end, Plain)):
        raise FadekitError("true colour can be retargeted only from one plain colour to another")
    if isinstance(end, Picture) and picture is not None and picture.palette is not None:
        check_sizes([picture, end])
        if end.palette is None or not np.array_equal(end.pixels, picture.pixels):
            wanted, values = fade.machine.quantize(end.rgba[..., :3]), picture.displayed(picture.palette).values.copy()
            values[picture.pixels] = wanted
            if (values[picture.pixels] != wanted)[picture.rgba[..., 3] > 0].any():
                raise FadekitError("that picture needs other indices than those on screen; plan it as a keyframe")
            end = Palette(fade.machine, values[: len(picture.palette)])
    if isinstance(end, Picture):
        end = Setting(fade.machine).palette(end)
    if not isinstance(end, Palette):
        return to
    return end.take(fade.numbers) if len(end) > max(len(fade.start), *fade.numbers) and fade.entries else end


class Player:
    """Never waits. `on_complete()` is called once when a run ends; `reverse` and `retarget` begin a new run."""

    def __init__(self, fade: Fade, on_complete: Callable[[], object] | None = None) -> None:
        self._fade, self._on_complete = fade, on_complete
        self._frame, self._forward, self._done = 0, True, False
        self._fraction = 0.0

    @property
    def fade(self) -> Fade:
        return self._fade

    @property
    def frame(self) -> int:
        return self._frame

    @property
    def palette(self) -> Palette:
        return self._fade[self._frame]

    @property
    def done(self) -> bool:
        """True at the end of a run, even of a fade that never `completes` and so fires no event."""
        return self._done

    def tick(self) -> Palette:
        """Move one frame."""
        return self._move(1)

    def advance(self, seconds: float) -> Palette:
        """Move by the time that has passed. What is left of a frame counts toward the next call."""
        if not seconds >= 0:
            raise FadekitError(f"seconds must be 0 or more, not {seconds}; reverse() plays backwards")
        due = min(self._fraction + seconds * self._fade.hz, len(self._fade))
        frames = int(due + 1e-6)  # so that sums of 1 / hz don't fall a frame short
        self._fraction = due - frames
        return self._move(frames)

    def reverse(self) -> None:
        """Play back the way it came, from the colours now shown."""
        self._forward, self._done, self._fraction = not self._forward, False, 0.0

    def retarget(self, to: End, *, frames: int | None = None) -> None:
        """Plan a new fade from the colours now shown. It is as long as the last leg, unless `frames` says."""
        old = self._fade
        method, length = choose(old.method).method, old.legs[-1].end - old.legs[-1].start
        common: dict[str, Any] = {"to": _aim(old, to), "keep": old.kept, "first": old.first}
        linear: dict[str, Any] = {"method": "linear", "frames": length if frames is None else frames}
        own = linear | {"method": old.method} if method.frames else {"method": old.method, "frames": frames}
        try:
            new = plan(self.palette, **common, **own, **(vars(old.interpolation) if method.shaped else {}))
        except UnsuitedError:
            new = None
        if new is None or (new.timeline.at(0) != self.palette.values).any():
            new = plan(self.palette, **common, **linear)
        self._fade = replace(new, picture=old.picture, entries=old.entries, rect=old.rect, sources=old.sources)
        self._frame, self._forward, self._done, self._fraction = 0, True, False, 0.0

    def _move(self, frames: int) -> Palette:
        if frames and not self._done:
            end = self._fade.duration if self._forward else 0
            self._frame = min(self._frame + frames, end) if self._forward else max(self._frame - frames, end)
            self._done = self._frame == end
            if self._done and self._on_complete and self._fade.completes:
                self._on_complete()
        return self.palette
