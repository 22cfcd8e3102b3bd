"""The keywords that operations share."""

from collections.abc import Mapping
from typing import Any, TypedDict

from ..model.errors import suggestion
from .arguments import Rect


class Placement(TypedDict, total=False):
    """Where the pixels are. Every operation takes these."""

    rect: Rect | None
    format: str | None
    width: int | None
    pitch: int | None


class Blending(Placement, total=False):
    """How a fade or crossfade mixes its two ends."""

    dither: bool
    linear: bool


def check_keywords(options: Mapping[str, Any], known: type[Placement]) -> None:
    for keyword in options:
        if keyword not in known.__annotations__:
            raise TypeError(f"unexpected keyword {keyword!r}; {suggestion(keyword, ['out', *known.__annotations__])}")
