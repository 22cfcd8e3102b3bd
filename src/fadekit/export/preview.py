"""A fade's screen at some scale. Every picture output is drawn from here."""

from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from ..model import limits
from ..model.arrays import Bytes, Ints
from ..model.fade import Fade
from ..model.picture import enlarge
from .options import Options


def check_size(fade: Fade, path: Path, options: Options) -> None:
    Preview(fade, options.zoom)


class Preview:
    """`frame` always works. Where there is an `indexed` view, `indices` and `colors` give the frames cheaply."""

    def __init__(self, fade: Fade, scale: int = 1) -> None:
        self.fade = fade
        self.scale = scale
        self.width, self.height = (side * scale for side in fade.screen.size(fade))
        limits.check_picture(self.width, self.height)
        self.indexed = fade.screen.indexed(fade)

    def indices(self, frame: int) -> Ints:
        """(height, width)."""
        assert self.indexed is not None
        return enlarge(self.indexed.picture(frame).pixels, self.scale)

    def colors(self, frame: int) -> Bytes:
        """The RGBA of each index."""
        assert self.indexed is not None
        return self.indexed.colors(frame)

    @property
    def entries(self) -> Ints:
        """The indices for a table of 256 colours: all of the picture's, or where they are too many, those it uses."""
        assert self.indexed is not None
        return np.arange(self.indexed.count) if self.indexed.count <= 256 else self.indexed.used

    @cached_property
    def transparent(self) -> bool:
        return self.fade.screen.transparent(self.fade)

    @cached_property
    def steps(self) -> Ints:
        """Frame 0, and every frame that may differ from the one before."""
        return self.fade.screen.steps(self.fade)

    @property
    def samples(self) -> list[int]:
        """Frames that stand for the rest in estimates of size."""
        return [frame for frame, _ in self.fade.keyframes[:17]]

    def step_of(self, frame: int) -> int:
        """The step that `frame` shows."""
        return int(self.steps[self.steps.searchsorted(frame, side="right") - 1])

    def frame(self, frame: int) -> Bytes:
        """(height, width, 4) RGBA."""
        return enlarge(self.fade.screen.draw(self.fade, self.step_of(frame)), self.scale)

    def image(self, frame: int) -> Image.Image:
        """RGBA if anything is transparent, and otherwise RGB."""
        image = Image.fromarray(self.frame(frame))
        return image if self.transparent else image.convert("RGB")

    def schedule(self, ticks: int, shortest: int = 1, longest: int | None = None) -> list[tuple[int, int]]:
        """(frame, delay) for a format that counts time in `ticks` a second.

        Frames are dropped where a delay would be under `shortest`, and repeated where it would be over `longest`.
        The first and last are always there, and the delays add up to the fade's true length.
        """
        steps = self.steps.tolist()
        total = max(round(len(self.fade) * ticks / self.fade.hz), shortest * min(len(steps), 2))
        due = [min(round(step * ticks / self.fade.hz), total - shortest) for step in steps]
        next_due = [*due[1:], total + shortest]

        shown = [(0, 0)]  # each step that is kept, and when it appears
        for step, time, superseded in list(zip(steps, due, next_due, strict=True))[1:]:
            time = max(time, shown[-1][1] + shortest)
            leaves_room_for_last = step == steps[-1] or time + shortest <= max(due[-1], shortest)
            if time < superseded and leaves_room_for_last:
                shown.append((step, time))

        timed = []
        ends = [*(time for _, time in shown[1:]), total]
        for (step, start), end in zip(shown, ends, strict=True):
            parts = -(-(end - start) // (longest or total))
            timed += [(step, (end - start + part) // parts) for part in range(parts)]
        return timed
