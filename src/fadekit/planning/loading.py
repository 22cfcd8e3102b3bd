"""Files, put on a machine."""

import copy
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from .. import formats
from ..formats.files import about
from ..formats.format import Content
from ..model.errors import FadekitError, UsageError, lookup
from ..model.fade import Fade
from ..model.machine import Machine
from ..model.machines import RGB24, get_machine
from ..model.palette import Palette
from ..model.picture import Picture
from .indexing import check_sizes, pair

Source = str | os.PathLike[str] | Content
Kind = TypeVar("Kind", bound=Content)


def read(source: Source, machine: str | Machine | None = None) -> Content:
    """As the file has it, remembering the file. `machine` only settles what the file leaves open."""
    if isinstance(source, Content):
        return source
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"expected a file name, a Palette or a Picture, not {type(source).__name__}")
    found = formats.read(os.fspath(source), None if machine is None else get_machine(machine))
    return with_sources(found.content, tuple(str(Path(part.path).absolute()) for part in found.parts))


def with_sources(content: Kind, sources: tuple[str, ...]) -> Kind:
    twin = copy.copy(content)
    object.__setattr__(twin, "sources", sources)
    return twin


def refuse_options(fade: Fade, machine: str | Machine | None, **options: object) -> Fade:
    """A stored fade is exported as it is."""
    given = [f"--{name}" for name, value in options.items() if value is not None]
    if machine is not None and get_machine(machine).name != fade.machine.name:
        given.append("--machine")
    if given:
        raise UsageError(f"the source is a fade that is already planned, so it can't take {', '.join(given)}")
    return fade


@dataclass(frozen=True)
class Setting:
    """A machine, and how colours are brought onto it."""

    machine: Machine
    nearest: bool = False
    colors: int | None = None
    sources: tuple[str, ...] = ()

    @classmethod
    def choose(
        cls,
        content: Palette | Picture,
        machine: str | Machine | None,
        video: str | None,
        master: Source | None,
        rounding: str | None,
        colors: int | None,
    ) -> "Setting":
        chosen = get_machine(content.machine if machine is None else machine)
        if isinstance(machine, str) and chosen.name == content.machine.name:
            chosen = content.machine  # with the rate and the master palette that it was loaded with
        if chosen.pixel_word and isinstance(content, Picture) and (content.palette is not None or colors):
            chosen = replace(get_machine(chosen.name), hz=chosen.hz)  # out of true-colour mode
        if video is not None:
            chosen = chosen.with_video(video)
        sources = content.sources
        if master is not None:
            shown = read(master)
            chosen, sources = chosen.with_master(cls(RGB24).palette(shown).rgb), sources + shown.sources
        return cls(chosen, lookup("rounding", rounding or "top", {"top": False, "nearest": True}), colors, sources)

    def pictures(self, pictures: Sequence[Picture]) -> list[Picture]:
        """All in true colour, where one is and the machine has it; otherwise with the same indices."""
        if self.machine.pixel_word and self.colors is None and any(picture.palette is None for picture in pictures):
            check_sizes(pictures)
            return [Picture.from_rgb(picture.rgba, self.machine, nearest=self.nearest) for picture in pictures]
        return pair(pictures, self.machine, self.colors, nearest=self.nearest)

    def palette(self, content: Content) -> Palette:
        if isinstance(content, Fade):
            raise FadekitError("a palette or a picture is needed here, not a stored fade")
        if isinstance(content, Palette):
            return content.to(self.machine, nearest=self.nearest)
        palette = pair([content], self.machine, self.colors, nearest=self.nearest)[0].palette
        assert palette is not None
        return palette

    def refuse_colors(self) -> None:
        if self.colors is not None:
            raise UsageError("--colors reduces a picture, and this is a bare palette: choose from it with --entries")


def adapt(
    content: Content,
    machine: str | Machine | None = None,
    *,
    video: str | None = None,
    master: Source | None = None,
    rounding: str | None = None,
    colors: int | None = None,
) -> Content:
    if isinstance(content, Fade):
        return refuse_options(content, machine, video=video, master=master, round=rounding, colors=colors)
    setting = Setting.choose(content, machine, video, master, rounding, colors)
    if isinstance(content, Picture):
        return with_sources(setting.pictures([content])[0], setting.sources)
    setting.refuse_colors()
    return with_sources(setting.palette(content), setting.sources)


def load(
    source: str | os.PathLike[str],
    machine: str | Machine | None = None,
    *,
    video: str | None = None,
    master: Source | None = None,
    rounding: str | None = None,
    colors: int | None = None,
) -> Content:
    """The Picture, Palette or Fade in `[FORMAT:]PATH[@OFFSET[+COUNT]]`. The keywords are the command's options."""
    content = read(source, machine)
    with about(os.fspath(source)):
        return adapt(content, machine, video=video, master=master, rounding=rounding, colors=colors)
