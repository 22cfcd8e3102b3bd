"""What the screen shows on each frame. Every picture output is drawn from here."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .. import pixels
from ..model import limits
from ..model.arrays import Bytes, Ints
from ..model.fade import Fade
from ..model.palette import Palette
from ..model.picture import Picture

_CELL, _COLUMNS = 16, 16
_BORDER = 16
_PIXEL_FORMATS: dict[tuple[int, ...], str] = {(5, 6, 5): "rgb565", (5, 5, 5): "rgb555"}


def swatch_grid(palette: Palette) -> Picture:
    """Rows of up to 16 opaque cells. The last entry fills the rest of its row."""
    columns = min(len(palette), _COLUMNS)
    cells = np.arange(-(-len(palette) // columns) * columns).clip(max=len(palette) - 1).reshape(-1, columns)
    return Picture.indexed(enlarge(cells, _CELL), Palette(palette.machine, palette.values))


def enlarge(image: Ints, scale: int) -> Ints:
    return image if scale == 1 else image.repeat(scale, axis=0).repeat(scale, axis=1)


class Preview:
    """The picture fading, or a swatch grid for a bare palette. A videl fade has a border, labelled as a model.

    Where only a palette changes, `indices` and `colors` give the frames cheaply. `frame` always works.
    """

    def __init__(self, fade: Fade, scale: int = 1) -> None:
        self.fade, self.scale = fade, scale
        self.picture = fade.picture or swatch_grid(fade.start)
        margin = 2 * _BORDER if fade.levels else 0
        self.width, self.height = (self.picture.width + margin) * scale, (self.picture.height + margin) * scale
        limits.check_picture(self.width, self.height)

    @cached_property
    def indices(self) -> Ints | None:
        """(height, width) indices into `colors`, if they are the same on every frame."""
        return None if self.picture.palette is None or self.fade.levels else enlarge(self.picture.pixels, self.scale)

    @property
    def entries(self) -> Ints:
        """The indices for a table of 256 colours: all of the picture's, or where they are too many, those it uses."""
        counts = self.picture.counts.ravel()
        return np.arange(len(counts)) if len(counts) <= 256 else np.flatnonzero(counts)

    @cached_property
    def transparent(self) -> bool:
        return any(picture.rgba[..., 3].min() < 255 for picture in self.fade.crossfades or [self.picture])

    @cached_property
    def steps(self) -> Ints:
        """Frame 0, and every frame that may differ from the one before."""
        fade = self.fade
        if not fade.crossfades:
            return np.union1d(fade.timeline.steps, fade.levels.steps) if fade.levels else fade.timeline.steps
        beats = np.concatenate([[*range(leg.start, leg.end, fade.interpolation.every), leg.end] for leg in fade.legs])
        legs, amounts = fade.locate(beats)
        steps: Ints = beats[np.diff(255 * legs + np.floor(255 * amounts + 0.5), prepend=-1) != 0]
        return steps

    @property
    def samples(self) -> list[int]:
        """Frames that stand for the rest in estimates of size."""
        return [frame for frame, _ in self.fade.keyframes[:17]]

    def step_of(self, frame: int) -> int:
        """The step that `frame` shows."""
        return int(self.steps[self.steps.searchsorted(frame, side="right") - 1])

    def colors(self, frame: int) -> Bytes:
        """The RGBA of each index of an indexed picture."""
        assert self.picture.palette is not None
        shown = self.picture.displayed(self.fade.screen(frame)).rgba
        shown[:, 3] = self.picture.displayed(self.picture.palette).alpha
        return shown

    def frame(self, frame: int) -> Bytes:
        """(height, width, 4) RGBA."""
        if self.picture.palette is None:
            rgba = replace(self.picture, pixels=self._true_color(self.step_of(frame))).rgba
        else:
            rgba = pixels.expand(self.picture.pixels, self.colors(frame))
        return enlarge(self._bordered(rgba, frame), self.scale)

    def image(self, frame: int) -> Image.Image:
        """RGBA if anything is transparent, and otherwise RGB."""
        image = Image.fromarray(self.frame(frame))
        return image if self.transparent else image.convert("RGB")

    @cached_property
    def _crossfaded(self) -> list[Ints]:
        """The pixels of a crossfade's pictures, all with transparency if one has it."""
        return [picture.rgba if self.transparent else picture.pixels for picture in self.fade.crossfades]

    def _true_color(self, frame: int) -> Ints:
        """Outside the viewport, the source stays on screen."""
        fade, layout = self.fade, _PIXEL_FORMATS.get(self.fade.machine.bits)
        screen = np.array(self.picture.rgba if self.transparent else self.picture.pixels)
        if fade.crossfades:
            (leg,), (amount,) = fade.locate(np.array([frame]))
            a, b = self._crossfaded[leg : leg + 2]
            pixels.crossfade(a, b, float(amount), out=screen, rect=fade.rect, format=layout)
        else:
            pixels.apply_tables(screen, fade[frame].tables(), out=screen, rect=fade.rect, format=layout)
        return screen

    def _bordered(self, rgba: Bytes, frame: int) -> Bytes:
        """The Falcon's border shows the very register that dims the picture, so it brightens."""
        if self.fade.levels is None:
            return rgba
        gray = int(self.fade.levels.at(frame)[0, 0]) * 255 // 63
        image = Image.new("RGBA", (self.width // self.scale, self.height // self.scale), (gray, gray, gray))
        image.paste(Image.fromarray(rgba), (_BORDER, _BORDER))
        label = "videl: a model" if image.width > 100 else "model"
        ImageDraw.Draw(image).text(
            (_BORDER, 2), label, "white" if gray < 128 else "black", ImageFont.load_default_imagefont()
        )
        return np.asarray(image)

    def schedule(self, ticks: int, shortest: int = 1, longest: int | None = None) -> list[tuple[int, int]]:
        """(frame, delay) for a format that counts time in `ticks` a second.

        Frames are dropped where a delay would be under `shortest`, and repeated where it would be over `longest`.
        The first and last are always there, and the delays add up to the fade's true length.
        """
        steps = self.steps.tolist()
        total = max(round(len(self.fade) * ticks / self.fade.hz), shortest * min(len(steps), 2))
        due = [min(round(step * ticks / self.fade.hz), total - shortest) for step in steps]
        shown = [(0, 0)]
        for step, time, superseded in zip(steps[1:], due[1:], [*due, total + shortest][2:], strict=True):
            time = max(time, shown[-1][1] + shortest)
            if time < superseded and (step == steps[-1] or time + shortest <= max(due[-1], shortest)):
                shown.append((step, time))
        timed = []
        for (step, start), end in zip(shown, [*(time for _, time in shown[1:]), total], strict=True):
            parts = -(-(end - start) // (longest or total))
            timed += [(step, (end - start + part) // parts) for part in range(parts)]
        return timed
