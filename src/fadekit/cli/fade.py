"""`fadekit fade`."""

from typing import TYPE_CHECKING, Any

import click

from .options import method_option, plan_options
from .terminal import console, ramp, say, track

if TYPE_CHECKING:
    from ..model.fade import Fade

_MODEL = "videl's register values are exact; its colours and border are a model, as no transfer curve is published"


@click.command()
@plan_options
@method_option
@click.option(
    "-o",
    "--out",
    "outs",
    multiple=True,
    metavar="OUT",
    help="[FORMAT:]PATH to write; may repeat. See `fadekit list formats`.",
)
@click.option("--scale", type=int, default=1, metavar="N", help="Enlarge previews N times.")
@click.option("--loop", is_flag=True, help="Make animations repeat.")
@click.option("--layout", metavar="full|delta", help="Tables hold every frame (default), or only changes and waits.")
@click.option(
    "--syntax", metavar="motorola|gas|nasm|ca65", help="The assembler's syntax. Default: the machine's usual one."
)
@click.option("--name", metavar="SYMBOL", help="The table's symbol. Default: the file's stem.")
@click.pass_obj
def fade(
    command: str,
    /,
    outs: tuple[str, ...],
    scale: int,
    loop: bool,
    layout: str | None,
    syntax: str | None,
    name: str | None,
    **planning: Any,
) -> None:
    """Plan a fade, and write previews, tables or programs.

    SOURCE is [FORMAT:]PATH[@OFFSET[+COUNT]]; several joined by commas append their entries.
    Without -o, print a summary.

    \b
    Examples:
      fadekit fade logo.png -m amiga -o logo.gif -o player:logo.s
      fadekit fade logo.png -m vga --from black --method fixed -o logo.asm
      fadekit fade day.png --to night.png -m md --seconds 10 --every 4 -o dusk.gen
      fadekit fade snes:game.sfc@0x1F000+128 --to '#000030' --method zamn -o sheet:dusk.png
    """
    from ..export import Options, parse_outs, save
    from ..planning import plan

    notes: list[str] = []
    options = Options(scale, loop, layout, syntax, name, command, notes.append, track)
    parse_outs(outs, options)  # before the planning, which may be long
    planned = plan(**planning)
    if outs:
        save(planned, outs, options)
        say("\n".join([*notes, f"wrote {', '.join(outs)}: {headline(planned)}"]))
    else:
        _summarize(planned)
    if planned.levels:
        say(f"note: {_MODEL}")


def headline(fade: "Fade") -> str:
    what = "true colour" if fade.true_color else f"{len(fade.start)} entr{'y' if len(fade.start) == 1 else 'ies'}"
    length = f"{fade.duration} frame{'s' * (fade.duration > 1)}, {fade.seconds:.2f} s at {fade.hz:g} Hz"
    return f"{fade.method} on {fade.machine.name}, {what}, {length}" + ("" if fade.completes else ", never completes")


def _summarize(fade: "Fade") -> None:
    from ..analysis.quality import measure
    from ..targets import table_size

    screen = console()
    screen.print(headline(fade))
    if not fade.crossfades:
        screen.print("  ".join(f"{name} {value:.4f}" for name, value in vars(measure(fade)).items()))
        screen.print(f"tables: {table_size(fade, 'full'):,} bytes full, {table_size(fade, 'delta'):,} delta")
        screen.print(ramp(fade))
