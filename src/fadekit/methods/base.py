"""What a method is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..model.arrays import Floats, Ints, Mask
from ..model.interpolation import Interpolation
from ..model.machine import Machine
from ..model.palette import Palette
from ..model.timeline import Timeline

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@dataclass(frozen=True)
class LegRequest:
    """One leg of a fade. Entries that are not `free` are the same in `start` and `target`."""

    start: Palette
    target: Palette
    frames: int
    interpolation: Interpolation
    free: Mask
    coverage: Floats | None = None  # each entry's share of the picture
    first: int = 0
    true_color: bool = False  # the entries are the ramp of a true-colour picture, so channels must fade apart

    @property
    def machine(self) -> Machine:
        return self.start.machine

    def is_plain(self, end: Palette, *colors: tuple[int, int, int]) -> bool:
        """Whether all the free entries of `end` show one of `colors`."""
        plain = self.machine.widen(self.machine.quantize(colors))
        return any((end.rgb[self.free] == color).all() for color in plain)

    @property
    def beats(self) -> Ints:
        """The frames on which the palette may change."""
        return np.append(np.arange(0, self.frames, self.interpolation.every), self.frames)


@dataclass(frozen=True)
class LegPlan:
    timeline: Timeline
    completes: bool = True
    levels: Timeline | None = None


def by_rule(leg: LegRequest, rule: Callable[[Ints, Ints, Ints], Ints], frames: int | None = None) -> LegPlan:
    """The course of `rule(a, b, k)`: start and target values, and the frame."""
    a, b = leg.start.values.astype(np.int64), leg.target.values.astype(np.int64)

    def shown(entry: Ints, frame: Ints) -> Ints:
        return np.where(leg.free[entry, None], rule(a[entry], b[entry], frame[:, None]), a[entry])

    return LegPlan(Timeline.trace(frames or leg.frames, len(a), shown))


def needs_channels(leg: LegRequest) -> str | None:
    return f"{leg.machine.name} has a fixed palette" if leg.machine.master else None


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    run: Callable[..., LegPlan]  # takes a LegRequest, and the options as keywords
    frames: int | None = 32  # the default length, or None where the method fixes its own
    options: Mapping[str, range | tuple[str, ...]] = field(default_factory=dict)
    objection: Callable[[LegRequest], str | None] = needs_channels  # why it can't do a leg, if it can't
    per_channel: bool = True
    shaped: bool = False  # takes --ease, --space, --hold and --every
    home: tuple[str, ...] = ()  # the machines on which it is in common use

    def refusal(self, leg: LegRequest) -> str | None:
        if leg.true_color and not self.per_channel:
            return "it needs a palette, which --colors N gives a true-colour picture"
        return self.objection(leg)


@dataclass(frozen=True)
class Choice:
    """A method with its options."""

    method: Method
    options: Mapping[str, Any]

    def __str__(self) -> str:
        options = ",".join(f"{key}={value}" for key, value in self.options.items())
        return f"{self.method.name}:{options}" if options else self.method.name
