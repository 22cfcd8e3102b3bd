"""Each channel of a true-colour pixel goes through a table. The tables are a fade of the gray ramp."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import pixels
from ..model.arrays import Bytes, Ints
from ..model.fade import Fade
from ..model.screen import Rect, Spots
from .palette import PaletteScreen
from .true_color import TrueColorScreen, pixel_format, rgb_at


class TableScreen(TrueColorScreen):
    def draw(self, fade: Fade, frame: int) -> Bytes:
        picture = fade.scene.picture_at(frame)
        shown = np.array(picture.pixels)
        pixels.apply_tables(shown, fade[frame].tables(), out=shown, rect=self.rect, format=pixel_format(fade.machine))
        return replace(picture, pixels=shown).rgba

    def spots(self, fade: Fade) -> Spots:
        places, shares = self.sample(fade)
        channels = fade.machine.quantize(rgb_at(fade.scene.backdrop, places)).T

        def rgb(frame: int) -> Ints:
            faded = [table[channel] for table, channel in zip(fade[frame].tables(), channels, strict=True)]
            return fade.machine.widen(np.stack(faded, axis=1))

        return Spots(shares, fade.timeline.steps.tolist(), rgb)

    def stored(self) -> dict[str, Any]:
        return StoredTableScreen(rect=self.rect).stored()

    def page_picture(self, fade: Fade) -> dict[str, Any]:
        return super().page_picture(fade) | {"kind": "tables"}


@dataclass(frozen=True)
class StoredTableScreen(PaletteScreen):
    """A stored fade has lost its picture, so it shows the ramp as swatches."""

    rect: Rect | None = None

    true_color = True

    def stored(self) -> dict[str, Any]:
        return {"tables": True, "rect": self.rect}
