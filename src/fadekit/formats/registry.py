"""Every format that can be read. Its name is its prefix in a SOURCE or an OUT."""

from collections.abc import Callable
from functools import partial

from ..model.machine import Machine
from . import aco, act, ase, atari, bitmap, delta, fade_json, gpl, hexlist, ilbm, jasc, pcx, png, raw, riff, sprite, tpl
from .format import Content, Format

_TEXT = rb"(?i)(\xef\xbb\xbf)?\s*"


def _alone(read: Callable[[bytes], Content]) -> Callable[[bytes, Machine | None], Content]:
    """A reader that has no use for the user's machine."""
    return lambda data, _: read(data)


FORMATS = {
    "png": Format("PNG picture", (".png", ".apng"), _alone(bitmap.read_png), png.write, rb"\x89PNG"),
    "gif": Format("GIF picture", (".gif",), _alone(bitmap.read_gif), signature=rb"GIF8[79]a"),
    "bmp": Format(
        "Windows bitmap", (".bmp",), _alone(bitmap.read_bmp), signature=rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0"
    ),
    "pcx": Format(
        "PC Paintbrush picture",
        (".pcx",),
        _alone(pcx.read),
        signature=rb"\n[\0\2-\5]\x01[\1\2\4\x08].{60}\0[\1-\4].{62}",
    ),
    "jpeg": Format(
        "JPEG picture",
        (".jpg", ".jpeg"),
        _alone(partial(bitmap.read, kind="JPEG")),
        signature=rb"\xff\xd8\xff[\xdb-\xfe]",
    ),
    "webp": Format("WebP picture", (".webp",), _alone(partial(bitmap.read, kind="WEBP")), signature=rb"RIFF....WEBP"),
    "tga": Format("Targa picture", (".tga",), _alone(partial(bitmap.read, kind="TGA"))),
    "ilbm": Format(
        "IFF ILBM or PBM picture",
        (".iff", ".ilbm", ".lbm", ".bbm"),
        _alone(ilbm.read),
        signature=rb"FORM....(ILBM|PBM |ANIM)",
        read_palette=ilbm.read_palette,
    ),
    "degas": Format("Degas picture", (".pi1", ".pi2", ".pi3", ".pc1", ".pc2", ".pc3"), _alone(atari.read_degas)),
    "neo": Format("NEOchrome picture", (".neo",), _alone(atari.read_neo)),
    "ase": Format("Adobe Swatch Exchange", (".ase",), _alone(ase.read), ase.write, rb"ASEF"),
    "aseprite": Format(
        "Aseprite sprite",
        (".aseprite", ".ase"),
        _alone(sprite.read),
        signature=rb"....\xe0\xa5.{6}[\x08\x10\x20]\0",
        read_palette=sprite.read_palette,
    ),
    "aco": Format("Photoshop swatches", (".aco",), _alone(aco.read), aco.write),
    "act": Format("Adobe colour table", (".act",), _alone(act.read), act.write),
    "gpl": Format("GIMP palette", (".gpl",), _alone(gpl.read), gpl.write, _TEXT + rb"GIMP\s+Palette"),
    "jasc": Format("JASC palette", (".pal", ".psppalette"), _alone(jasc.read), jasc.write, _TEXT + rb"JASC-PAL"),
    "riff": Format("RIFF palette", (".pal",), _alone(riff.read), riff.write, rb"RIFF....PAL "),
    "hex": Format("list of hex colours", (".hex",), hexlist.read, hexlist.write),
    "paintnet": Format(
        "Paint.NET palette",
        (".txt",),
        _alone(hexlist.read_paintnet),
        hexlist.write_paintnet,
        _TEXT + rb";\s*paint\.net",
    ),
    "tpl": Format("Tile Layer Pro palette", (".tpl",), _alone(tpl.read), tpl.write, rb"TPL[\0-\2]"),
    "playpal": Format("Doom PLAYPAL", (".lmp",), _alone(raw.read_playpal)),
    "raw": Format("a machine's raw words", (".bin", ".raw", ".pal"), raw.read, bytes),
    "delta": Format(
        "stored delta table",
        (),
        lambda data, machine: delta.read(data, raw.need(machine)),
        signature=rb"FD\x01[\1-\4][\0-\x10].[\0-\x10]",
    ),
    "json": Format("stored fade", (".json",), _alone(fade_json.read), signature=_TEXT + rb'\{\s*"[ -~]{4}'),
}


def by_extension(extension: str) -> list[str]:
    return [name for name, known in FORMATS.items() if extension.lower() in known.extensions]
