"""From a recipe's source and ends to a Scene: a palette for each keyframe, and the picture that shows them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..model import limits
from ..model.dimmer import Dimmer
from ..model.errors import FadekitError, UsageError, blame, warn
from ..model.palette import Palette
from ..model.picture import Picture
from ..model.scene import Scene
from ..model.screen import Rect
from ..model.spelling import option
from ..screens.crossfade import CrossfadeScreen
from ..screens.palette import PaletteScreen
from ..screens.tables import TableScreen
from .ends import Recoloring, Resolved, resolve
from .loading import Placement
from .pairing import NO_PINS, origins
from .recipe import ENTRIES, Recipe
from .selection import Selection, pins


def build_scene(source: Palette | Picture, recipe: Recipe) -> Scene:
    placement = Placement.of(source, recipe)
    source = placement.ordered(source)
    ends = []
    for number, end in enumerate(recipe.ends):
        with blame("to" if number else "start"):
            ends.append(resolve(end, placement))
    files = [path for end in ends if not isinstance(end, Recoloring) for path in end.sources]
    files += recipe.dimmer.sources if isinstance(recipe.dimmer, Dimmer) else ()

    placed, ends = _place_pictures(source, ends, placement, recipe)
    if isinstance(placed, Picture) and placed.palette is None:
        scene = _true_color_scene(placed, ends, recipe)
    else:
        scene = _indexed_scene(source, placed, ends, placement, recipe)
    return replace(scene, sources=(*placement.sources, *files))


def _place_pictures(
    source: Palette | Picture, ends: Sequence[Resolved], placement: Placement, recipe: Recipe
) -> tuple[Palette | Picture, list[Resolved]]:
    """The source and the ends, with all the pictures among them made alike."""
    pictures = [end for end in ends if isinstance(end, Picture)]
    if isinstance(source, Picture):
        pinned = pins(source, recipe) if recipe.colors is None else NO_PINS
        source, *pictures = placement.pictures([source, *pictures], pinned)
    elif pictures:
        pictures = placement.indexed(pictures)
    else:
        placement.refuse_colors()
    remaining = iter(pictures)
    return source, [next(remaining) if isinstance(end, Picture) else end for end in ends]


def _indexed_scene(
    source: Palette | Picture, placed: Palette | Picture, ends: Sequence[Resolved], placement: Placement, recipe: Recipe
) -> Scene:
    if recipe.rect is not None:
        advice = f"a palette's entries are chosen with {option('only')}"
        raise UsageError(f"{option('rect')} is for true-colour pictures; {advice}", "rect")

    def palette_of(content: Palette | Picture) -> Palette:
        return placement.palette(content) if isinstance(content, Palette) else content.entries

    own = palette_of(placed)
    if not len(own):
        raise FadekitError(f"{', '.join(Path(path).name for path in source.sources) or 'the source'} holds no colours")
    renumbered = origins(source, placed) if isinstance(source, Picture) and isinstance(placed, Picture) else None
    if renumbered is not None and recipe.colors is not None:
        _warn_of_new_numbers(recipe)
        renumbered = None
    selection = Selection.of(own, recipe, renumbered)
    first = recipe.first or 0
    if first + len(selection.numbers) > limits.ENTRIES:
        problem = f"puts the last entry past the limit of {limits.ENTRIES:,} registers"
        raise UsageError(f"{option('first', first)} {problem}", "first")

    keyframes = [end.palette(own) if isinstance(end, Recoloring) else palette_of(end) for end in ends]
    picture = placed if isinstance(placed, Picture) else _borrowed_picture(ends, own)
    return Scene(
        tuple(map(selection.apply, keyframes)),
        PaletteScreen(half_brite=picture is not None and picture.half_brite),
        picture,
        unfaded=selection.apply(own),
        entries=selection.entries,
        kept=selection.kept,
        first=first,
    )


def _warn_of_new_numbers(recipe: Recipe) -> None:
    for name in recipe.without(["first"]).given(ENTRIES):
        warn(f"{option('colors')} gave the picture new entries, and {option(name)} names those, not the file's")


def _borrowed_picture(ends: Sequence[Resolved], palette: Palette) -> Picture | None:
    """An end's picture, to show a bare palette on."""
    picture = next((end for end in ends if isinstance(end, Picture)), None)
    return replace(picture, palette=palette) if picture and len(picture.entries) == len(palette) else None


def _true_color_scene(picture: Picture, ends: Sequence[Resolved], recipe: Recipe) -> Scene:
    """Tables where every end treats each channel alone. Otherwise a picture for each keyframe."""
    for name in recipe.given(ENTRIES):
        reason = f"a true-colour picture has no entries, unless {option('colors', 'N')} gives it some"
        raise UsageError(f"{option(name)} can't be honoured: {reason}", name)
    ramp, rect = Palette.ramp(picture.machine), _viewport(recipe.rect, picture)
    by_table = [end for end in ends if isinstance(end, Recoloring) and end.per_channel]
    if len(by_table) == len(ends):
        return Scene(tuple(end.palette(ramp) for end in by_table), TableScreen(rect), picture, unfaded=ramp)

    def painted(end: Resolved) -> Picture:
        if isinstance(end, Palette):
            advice = f"{option('colors', 'N')} gives it entries"
            raise FadekitError(f"a true-colour picture can't fade to a palette; {advice}")
        return end if isinstance(end, Picture) else end.picture(picture)

    return Scene((ramp,) * len(ends), CrossfadeScreen(rect, tuple(map(painted, ends))), picture)


def _viewport(rect: Rect | None, picture: Picture) -> Rect | None:
    """The part of `rect` that is in the picture."""
    if rect is None:
        return None
    x, y, width, height = rect
    left, right = max(x, 0), min(x + width, picture.width)
    top, bottom = max(y, 0), min(y + height, picture.height)
    if right <= left or bottom <= top:
        given = option("rect", ",".join(map(str, rect)))
        raise UsageError(f"{given} holds no pixel of a {picture.width}x{picture.height} picture", "rect")
    return left, top, right - left, bottom - top
