"""From a SOURCE to an OUT that holds a palette or a picture."""

from typing import Any

import numpy as np

from .. import formats
from ..formats import files, output
from ..formats.indexed import palette_of
from ..model.machines import get_machine
from ..model.picture import Picture
from ..model.ranges import parse_ranges
from .loading import adapt
from .pairing import pair


def convert(
    source: str,
    out: str,
    machine: str | None = None,
    *,
    entries: str | None = None,
    into: str | None = None,
    clear_unused: bool = False,
    **how: Any,
) -> None:
    """The source goes onto `machine`, and then onto the one whose words `out` holds. `how` is as for `adapt`."""
    chosen = get_machine(machine) if machine else None
    name, _ = output.choose(out, into)
    destination = output.machine_of(out, into, chosen)
    found = formats.read(source, chosen)
    nearest = str(how.get("rounding")).strip().lower() == "nearest"
    with files.about(source):
        content = adapt(found.content, machine or (destination.name if destination else None), **how)
        sources = [*content.sources, *(part.path for part in found.parts)]
        true_color = isinstance(content, Picture) and content.palette is None
        if true_color and isinstance(found.content, Picture) and (name != "png" or entries is not None):
            [content] = pair([found.content], get_machine(content.machine.name), nearest=nearest)
        if not isinstance(content, Picture) or name not in ("png", "indexed") or entries is not None:
            content = palette_of(content)
            if entries is not None:
                content = content.take(np.array(parse_ranges(entries, len(content), "entries")))
            if destination:
                content = content.to(destination, nearest=nearest)
            were_words = all(part.format == content.machine.name for part in found.parts)
            if name in ("raw", content.machine.name) and not were_words:  # which go back whatever their number
                content.machine.check_fits(len(content))
    formats.write(content, out, into=into, clear_unused=clear_unused, sources=sources)
