"""The figures of a comparison, as `compare --json` prints them and as the terminal and the page show them."""

import re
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
from ...model.spelling import option
from ...targets.layouts import LAYOUTS
from ...targets.tables import Table
from ..order import Order
from ..outputs import Out


def report(comparison: Comparison) -> dict[str, Any]:
    fade = comparison.rivals[0].fade
    return {
        "version": 1,
        "machine": fade.machine.name,
        "hz": fade.hz,
        "entries": None if fade.screen.true_color else len(fade.start),
        "methods": [_figures(rival) for rival in comparison.rivals],
        "unsuited": dict(comparison.unsuited),
        "notes": _notes(comparison),
    }


def _figures(rival: Rival) -> dict[str, Any]:
    fade = rival.fade
    method = METHODS.get(fade.method.partition(":")[0])  # a stored fade may name any
    return {
        "method": fade.method,
        "title": method.title if method else "a stored fade",
        "duration": fade.duration,
        "seconds": fade.seconds,
        "completes": fade.completes,
        "quality": asdict(measure(fade)) if fade.screen.has_table else None,
        "table_bytes": {layout: Table(fade, layout).size for layout in LAYOUTS} if fade.screen.has_table else None,
        "findings": [asdict(finding) | {"text": str(finding)} for finding in check(fade)],
        "not_applied": [option(name) for name in rival.withheld],
        "command": Order(rival.recipe, (Out.parse(_out(fade)),)).command(),
    }


def _out(fade: Fade) -> str:
    """A file that `fadekit fade` can write: the table, if there is one and it fits the machine."""
    source = Path(fade.sources[0]).stem if fade.sources else "fade"
    stem = re.sub(r"\W+", "-", f"{source[:40]}-{fade.method[:40]}", flags=re.ASCII).strip("-")
    if not fade.screen.has_table:
        return f"{stem}.apng"
    try:
        Table(fade, "full").check_fits()
        limits.check_output(Table(fade, "full").size)
    except FadekitError:
        return f"{stem}.json"
    return f"{stem}.bin"


def _notes(comparison: Comparison) -> list[str]:
    without: dict[str, list[str]] = {}
    for rival in comparison.rivals:
        for name in rival.withheld:
            without.setdefault(name, []).append(rival.fade.method)
    notes = [f"{option(name)} doesn't apply to {', '.join(methods)}." for name, methods in without.items()]
    if len({rival.fade.duration for rival in comparison.rivals}) > 1 and not without:
        notes.append(f"The lengths differ, which sways the measures; {option('frames')} sets those that aren't fixed.")
    if comparison.unsuited:
        left_out = ", ".join(comparison.unsuited)
        notes.append(f"Left out as unsuited to this fade: {left_out}. {option('method', 'NAME')} says why.")
    if not comparison.rivals[0].fade.screen.has_table:
        advice = f"{option('colors', 'N')} gives it some"
        notes.append(f"A crossfade of true-colour pictures has no entries to measure; {advice}.")
    caveats = dict.fromkeys(rival.fade.screen.caveat for rival in comparison.rivals)
    return notes + [f"{caveat}." for caveat in caveats if caveat]
