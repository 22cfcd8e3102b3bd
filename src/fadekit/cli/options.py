"""Options that several commands share. Each passes on the keyword that the library takes."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def as_flag(name: str, value: object) -> str:
    flag = {"start": "--from", "rounding": "--round"}.get(name, f"--{name.replace('_', '-')}")
    if value is None or value is True:
        return flag
    return f"{'-m' if name == 'machine' else flag} {value}"


def _numbers(kind: Callable[[str], float]) -> Callable[[str], tuple[float, ...]]:
    """An option's type: numbers with commas between them."""

    def numbers(text: str) -> tuple[float, ...]:
        try:
            return tuple(map(kind, text.split(",")))
        except ValueError:
            raise click.BadParameter(f"{text!r} is not {'whole ' * (kind is int)}numbers with commas between") from None

    return numbers


def _group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _listed(name: str, metavar: str, help: str, kind: Callable[[str], float] | None = None) -> Callable[[Any], Any]:
    """An option that takes a list, with commas or by being repeated."""

    def join(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> object:
        return (_numbers(kind) if kind else str)(",".join(given)) if given else None

    return click.option(name, multiple=True, callback=join, metavar=metavar, help=help)


def _once(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> str | None:
    if len(given) > 1:
        raise click.BadParameter("give it once")
    return given[0] if given else None


machine_options = _group(
    click.option(
        "-m",
        "--machine",
        metavar="MACHINE",
        help="See `fadekit list machines`. Default: the one the file implies, else rgb24.",
    ),
    click.option("--video", metavar="pal|ntsc", help="The television standard, which sets the refresh rate."),
    click.option("--master", metavar="SOURCE", help="Another master palette for nes, c64 or pico8."),
    click.option(
        "--round",
        "rounding",
        metavar="top|nearest",
        help="Keep each channel's top bits (default), or take the nearest level.",
    ),
    click.option("--colors", type=int, metavar="N", help="Reduce the picture, or pictures, to N entries."),
)

# All that plans a fade, except the method.
plan_options = _group(
    click.argument("source"),
    click.option(
        "--from", "start", multiple=True, callback=_once, metavar="END", help="Where the fade starts. Default: SOURCE."
    ),
    click.option(
        "--to",
        multiple=True,
        metavar="END",
        callback=lambda _, __, ends: list(ends) or None,
        help="A colour, a native word, a file or grayscale; repeat it for keyframes."
        " Default: black, or SOURCE after --from.",
    ),
    machine_options,
    _listed("--frames", "N[,N...]", "The length of each leg, or of all. Default: 32 for most methods.", int),
    _listed("--seconds", "S[,S...]", "The same in seconds.", float),
    _listed("--entries", "RANGES", "Take just these entries, as in 0,16-31."),
    _listed("--only", "RANGES", "Fade these entries and keep all others."),
    _listed("--keep", "RANGES", "Hold these entries at SOURCE's value."),
    click.option("--first", type=int, metavar="N", help="The hardware register of the first entry."),
    click.option("--rect", type=_numbers(int), metavar="X,Y,W,H", help="Fade only this part of a true-colour picture."),
    click.option("--ease", metavar="CURVE", help="ease, ease-in, ease-out, ease-in-out or cubic-bezier(x1,y1,x2,y2)."),
    click.option("--space", metavar="srgb|linear|oklab", help="The space in which the ideal path is straight."),
    _listed("--hold", "N[,N...]", "Frames to stay at each --to.", int),
    click.option("--every", type=int, metavar="N", help="Change only on every Nth frame, for smaller tables."),
)

method_option = click.option(
    "--method",
    multiple=True,
    callback=_once,
    metavar="NAME[:KEY=VALUE,...]",
    help="See `fadekit list methods`. Default: smooth, or linear for 8-bit channels and true colour.",
)
