"""The figures of a comparison, as `compare --json` prints them and as the terminal and the page show them."""

import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...analysis.checks import check
from ...analysis.comparison import Comparison, Rival
from ...analysis.quality import measure
from ...methods import METHODS
from ...model import limits
from ...model.errors import FadekitError
from ...model.fade import Fade
from ...targets.tables import LAYOUTS, Table, table_size


def report(comparison: Comparison, command: Callable[[Rival, str], str]) -> dict[str, Any]:
    """`command` spells the command line that exports a rival to a file."""
    fade = comparison.rivals[0].fade
    return {
        "version": 1,
        "machine": fade.machine.name,
        "hz": fade.hz,
        "entries": None if fade.true_color else len(fade.start),
        "methods": [_figures(rival, command(rival, _out(rival.fade))) for rival in comparison.rivals],
        "unsuited": dict(comparison.unsuited),
        "notes": _notes(comparison),
    }


def _figures(rival: Rival, command: str) -> dict[str, Any]:
    fade = rival.fade
    method = METHODS.get(fade.method.partition(":")[0])  # a stored fade may name any
    return {
        "method": fade.method,
        "title": method.title if method else "a stored fade",
        "duration": fade.duration,
        "seconds": fade.seconds,
        "completes": fade.completes,
        "quality": None if fade.crossfades else asdict(measure(fade)),
        "table_bytes": None if fade.crossfades else {layout: table_size(fade, layout) for layout in LAYOUTS},
        "findings": [asdict(finding) | {"text": str(finding)} for finding in check(fade)],
        "not_applied": [f"--{name}" for name in rival.withheld],
        "command": command,
    }


def _out(fade: Fade) -> str:
    """A file that `fadekit fade` can write: the table, if there is one and it fits the machine."""
    source = Path(fade.sources[0]).stem if fade.sources else "fade"
    stem = re.sub(r"\W+", "-", f"{source[:40]}-{fade.method[:40]}", flags=re.ASCII).strip("-")
    if fade.crossfades:
        return f"{stem}.apng"
    try:
        limits.check_output(Table(fade, "full").size)
    except FadekitError:
        return f"{stem}.json"
    return f"{stem}.bin"


def _notes(comparison: Comparison) -> list[str]:
    without: dict[str, list[str]] = {}
    for rival in comparison.rivals:
        for option in rival.withheld:
            without.setdefault(option, []).append(rival.fade.method)
    notes = [f"--{option} doesn't apply to {', '.join(methods)}." for option, methods in without.items()]
    if len({rival.fade.duration for rival in comparison.rivals}) > 1 and not without:
        notes.append("The lengths differ, which sways the measures; --frames sets those that aren't fixed.")
    if comparison.unsuited:
        notes.append(f"Left out as unsuited to this fade: {', '.join(comparison.unsuited)}. --method NAME says why.")
    if comparison.rivals[0].fade.crossfades:
        notes.append("A crossfade of true-colour pictures has no entries to measure; --colors N gives it some.")
    if any(rival.fade.levels for rival in comparison.rivals):
        notes.append("videl's colours, border and measures come from a model, as no transfer curve is published.")
    return notes
