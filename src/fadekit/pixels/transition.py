"""A fade that a game loop drives."""

import math
from collections.abc import Callable
from typing import Any

from ..model import easing as curves
from ..model.errors import FadekitError, UsageError
from .arguments import Rect, as_color, as_layout, as_switch, as_window, number
from .frames import is_a, is_indexed
from .operations import crossfade, fade


def is_color(end: Any) -> bool:
    """Whatever can't be a frame is taken for a color."""
    if is_a(end, "pygame", "Surface") or is_a(end, "PIL.Image", "Image"):
        return False
    try:
        view = memoryview(end)
    except (TypeError, ValueError):
        return True
    return view.ndim == 0 or (view.ndim == 1 and len(view) <= 4)


class Transition:
    """Fades the frames given to `draw` out `to`, or in from `start`: a color or another frame. By default, to black.

    It never waits. Once done it goes on drawing its last state, so a screen that has faded out stays dark.
    """

    def __init__(
        self,
        seconds: float = 1.0,
        *,
        to: Any = None,
        start: Any = None,
        easing: str | Callable[[float], float] = "linear",
        rect: Rect | None = None,
        format: str | None = None,
        dither: bool = False,
        linear: bool = False,
        on_complete: Callable[[], object] | None = None,
    ) -> None:
        if to is not None and start is not None:
            raise UsageError("give to= or start=, not both: the other end is the frame that you draw on")
        if not 0 <= number("seconds", seconds, -1, math.inf) < math.inf:
            raise FadekitError(f"seconds must be a number of at least 0, not {seconds!r}")
        if on_complete is not None and not callable(on_complete):
            raise UsageError(f"on_complete must be a function, not {on_complete!r}")
        if not callable(easing) and not isinstance(easing, str):
            raise UsageError(f"easing must be a curve's name or a function, not {easing!r}")
        as_window(rect, 0, 0)
        as_layout(format)
        as_switch("dither", dither)
        as_switch("linear", linear)
        self._fades_in = start is not None
        end = start if self._fades_in else (0, 0, 0) if to is None else to
        self._end = end
        self._color = as_color(end, "start" if self._fades_in else "to") if is_color(end) else None
        self._curve = easing if callable(easing) else curves.easing(easing)
        self._options: dict[str, Any] = {"rect": rect, "format": format, "dither": dither, "linear": linear}
        self._seconds, self._on_complete = float(seconds), on_complete
        self._progress, self._goal, self._done = 0.0, 1.0, False

    @property
    def progress(self) -> float:
        """From 0 at the start to 1 at the end, before easing."""
        return self._progress

    @property
    def done(self) -> bool:
        return self._done

    def advance(self, seconds: float) -> None:
        """Let time pass. `on_complete` is called once on each arrival."""
        seconds = number("seconds", seconds, 0, math.inf)
        if self._done:
            return
        step, left = seconds / self._seconds if self._seconds else 1, self._goal - self._progress
        if step < abs(left) - 1e-9:  # so that sixty steps of 1/60 do make a second
            self._progress += math.copysign(step, left)
            return
        self._progress, self._done = self._goal, True
        if self._on_complete:
            self._on_complete()

    def reverse(self) -> None:
        """Head back from where it is now, even if done."""
        self._goal, self._done = 1 - self._goal, False

    def draw(self, frame: Any, seconds: float = 0.0, *, width: int | None = None, pitch: int | None = None) -> None:
        """Advance by `seconds`, then fade the freshly drawn `frame` in place."""
        if is_indexed(frame):
            raise FadekitError(
                "an indexed frame would keep its faded palette, and never come back; blit it to a true-colour screen"
                " and draw on that, or call fade(frame, amount) for a faded copy"
            )
        self.advance(seconds)
        eased = number("what easing returns", self._curve(self._progress), 0, 1)
        amount = 1 - eased if self._fades_in else eased
        if amount <= 0:
            return
        if self._color:
            fade(frame, amount, self._color, out=frame, width=width, pitch=pitch, **self._options)
        else:
            crossfade(frame, self._end, amount, out=frame, width=width, pitch=pitch, **self._options)
