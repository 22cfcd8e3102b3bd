"""One source, planned under several methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..formats.format import Content
from ..methods import METHODS, Method, choose
from ..model.errors import UsageError
from ..model.fade import Fade
from ..model.picture import Picture
from ..planning.keyframes import keyframes, list_ends
from ..planning.loading import Setting, Source, read
from ..planning.planner import UnsuitedError, plan

_LENGTH = ("frames", "seconds")
_SHAPING = ("ease", "space", "hold", "every")
_RANGES = ("entries", "only", "keep")
_PLACING = ("machine", "video", "master", "rounding", "colors")


@dataclass(frozen=True)
class Rival:
    fade: Fade
    options: Mapping[str, Any]  # the keywords with which `plan` makes this fade of the source
    withheld: tuple[str, ...] = ()  # keywords that were given, but that its method doesn't take


@dataclass(frozen=True)
class Comparison:
    rivals: list[Rival]
    unsuited: Mapping[str, str]  # why each method that is usual on the machine was left out


def compare(source: Source, methods: Sequence[str] = (), **options: Any) -> Comparison:
    """Takes the keywords of `plan`. Without `methods`: smooth, linear and the machine's usual ones, if they suit."""
    given = {name: value for name, value in options.items() if value is not None}
    named = {str(choice): choice.method for choice in map(choose, methods)}
    content = read(source, given.get("machine"))
    if isinstance(content, Fade):
        return Comparison([Rival(plan(content, method=next(iter(named), None), **given), given)], {})

    setting = Setting.choose(content, *map(given.get, _PLACING))
    usual = {
        name: method
        for name, method in METHODS.items()
        if name in ("smooth", "linear") or setting.machine.name in method.home
    }
    _check_taken(given, named or usual)
    content, ready, sources = _pair_once(content, setting, given)
    rivals, unsuited = [], {}
    for name, method in (named or usual).items():
        withheld = _withheld(method, given)
        own = {key: value for key, value in given.items() if key not in withheld}
        own["method"] = name
        try:
            fade = plan(content, **(own | ready))
        except UnsuitedError as error:
            if named or name == "linear":  # what linear can't do is a fault in the options
                raise
            unsuited[name] = str(error)
        else:
            rivals.append(Rival(replace(fade, sources=sources or fade.sources), own, withheld))
    return Comparison(rivals, unsuited)


def _withheld(method: Method, given: Mapping[str, Any]) -> tuple[str, ...]:
    refused = (*(_LENGTH if method.frames is None else ()), *(() if method.shaped else _SHAPING))
    return tuple(name for name in refused if name in given)


def _check_taken(given: Mapping[str, Any], methods: Mapping[str, Method]) -> None:
    for name in given:
        if all(name in _withheld(method, given) for method in methods.values()):
            reason = "the length is fixed by" if name in _LENGTH else "only smooth and linear take it, not"
            raise UsageError(f"--{name} can't be honoured: {reason} {', '.join(methods)}; add --method linear")


def _pair_once(
    content: Content, setting: Setting, given: Mapping[str, Any]
) -> tuple[Content, dict[str, Any], tuple[str, ...]]:
    """Indexing pictures is slow. Gives the result as a source and keywords for `plan`, and the files read."""
    if not isinstance(content, Picture) or (setting.machine.pixel_word and not setting.colors and not content.palette):
        return content, {}, ()
    scene = keyframes(content, list_ends(given.get("start"), given.get("to")), setting)
    if scene.picture is None or scene.true_color or (scene.origins is not None and given.keys() & _RANGES):
        return content, {}, ()
    ends = {"start": scene.palettes[0], "to": scene.palettes[1:]}
    return scene.picture, dict.fromkeys(_PLACING) | ends, scene.sources
