"""A dimmer as files."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..formats import dimmer_json
from ..formats.files import about, staging
from ..model.dimmer import Dimmer
from ..model.errors import UsageError
from ..model.kinds import wrong_type
from .options import Options


def save(dimmer: Dimmer, out: str | os.PathLike[str], syntax: str | None, name: str | None) -> None:
    """`Dimmer.save`."""
    if not isinstance(out, str | os.PathLike):
        raise wrong_type("out", out, "a file name")
    save_dimmer(dimmer, [Path(out)], Options(syntax=syntax, name=name))


def check_outs(paths: Sequence[Path], options: Options) -> None:
    for path in paths:
        if path.suffix.lower() != ".json":
            raise UsageError(f"{path}: end the name in .json", "out")


def save_dimmer(dimmer: Dimmer, paths: Sequence[Path], options: Options) -> None:
    """Write all of `paths`, or none."""
    check_outs(paths, options)
    with staging(dimmer.sources) as stage:
        for path in paths:
            with about(path):
                stage.draft(path).write_bytes(dimmer_json.encode(dimmer))
