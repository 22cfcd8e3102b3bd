"""The compare page: one HTML file that plays several fades of a picture side by side."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from ...formats.files import about, split_prefix, staging
from ...model.errors import UsageError
from ...model.fade import Fade
from ...model.spelling import option
from .data import playable

__all__ = ["page_path", "write_page"]

# Joined into one script, so each sees the names that those before it declare.
_SCRIPTS = ("color", "fade", "scenes", "screen", "history", "facts", "player", "layout", "main")


def page_path(out: str) -> Path:
    """From `[html:]PATH`."""
    prefix, rest = split_prefix(out, ["html"])
    path = Path(rest)
    if not path.name or not (prefix or path.suffix.lower() in (".html", ".htm")):
        raise UsageError(f"{out}: compare writes a page, so name it .html; {option('json')} prints the figures")
    return path


def write_page(path: Path, ends: Sequence[str], report: Mapping[str, Any], fades: Sequence[Fade]) -> None:
    """`ends` name the keyframes, and `report` has a method for each of `fades`, which share a picture and a machine."""
    with staging(fades[0].sources) as stage, about(path):
        draft = stage.draft(path)
        data = json.dumps({"ends": ends, "report": report, **playable(fades)}, separators=(",", ":"))
        page = Template(_asset("page.html")).substitute(
            style=_asset("page.css"),
            script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
            data=data.replace("<", "\\u003c"),  # so that no name can close the element
        )
        draft.write_bytes(page.encode())


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
