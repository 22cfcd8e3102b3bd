"""One scene, planned under several methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..methods import METHODS, choose
from ..model.errors import UsageError
from ..model.fade import Fade
from ..model.spelling import option
from ..planning.loading import as_stored, read
from ..planning.planner import UnsuitedError, fade_scene, not_taken, why_not_taken
from ..planning.recipe import Recipe
from ..planning.scenes import build_scene

_BASELINE = "linear"
_ALWAYS = ("smooth", _BASELINE)


@dataclass(frozen=True)
class Rival:
    fade: Fade
    recipe: Recipe  # that makes this fade
    withheld: tuple[str, ...] = ()  # options that were given, but that its method doesn't take


@dataclass(frozen=True)
class Comparison:
    rivals: list[Rival]
    unsuited: Mapping[str, str]  # why each method that is usual on the machine was left out


def compare(recipe: Recipe, methods: Sequence[str] = ()) -> Comparison:
    """Without `methods`: smooth, linear and the machine's usual ones, if they suit."""
    named = {str(choice): choice.method for choice in map(choose, methods)}
    source = read(recipe.source, recipe.machine)
    if isinstance(source, Fade):
        return Comparison([Rival(as_stored(source, replace(recipe, method=next(iter(named), None))), recipe)], {})

    scene = build_scene(source, recipe)
    usual = {name: method for name, method in METHODS.items() if name in _ALWAYS or scene.machine.name in method.home}
    withheld = {name: not_taken(method, recipe) for name, method in (named or usual).items()}
    for name in recipe.given():
        if all(name in names for names in withheld.values()):
            raise UsageError(f"{why_not_taken(name, list(withheld))}; add {option('method', _BASELINE)}", name)

    rivals, unsuited = [], {}
    for method, names in withheld.items():
        own = replace(recipe.without(names), method=method)
        try:
            rivals.append(Rival(fade_scene(scene, own), own, tuple(names)))
        except UnsuitedError as error:
            if named or method == _BASELINE:  # what it can't do is a fault in the options
                raise
            unsuited[method] = str(error)
    return Comparison(rivals, unsuited)
