"""Every format that can be read. Its name is its prefix in a SOURCE or an OUT."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from ..model.machine import Machine
from . import (
    aco,
    act,
    apng,
    ase,
    atari,
    bitmap,
    delta,
    fade_json,
    gif,
    gpl,
    hexlist,
    ilbm,
    indexed,
    jasc,
    koala,
    nes,
    pcx,
    png,
    raw,
    riff,
    seekable,
    swatches,
    tpl,
    vpl,
    webp,
)
from .format import Content, Format

T = TypeVar("T")
_TEXT = rb"(?i)(\xef\xbb\xbf)?\s*"
_JSON = _TEXT + rb"\{"


def _alone(read: Callable[[bytes], T]) -> Callable[[bytes, Machine | None], T]:
    """A reader that has no use for the user's machine."""
    return lambda data, _: read(data)


def _later(module: str, function: str) -> Callable[..., Any]:
    """A reader that is slow to import, and so is imported when it is used."""
    return lambda *arguments: getattr(import_module(f".{module}", __package__), function)(*arguments)


read_code: Callable[..., Content] = _later("code", "read")  # which may also be given a label and a count

FORMATS = {
    "png": Format("PNG picture", (".png", ".apng"), png.read, png.write, rb"\x89PNG", read_frames=apng.read_frames),
    "gif": Format(
        "GIF picture", (".gif",), _alone(gif.read), signature=rb"GIF8[79]a", read_frames=_alone(gif.read_frames)
    ),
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
        _alone(bitmap.read_jpeg),
        signature=rb"\xff\xd8\xff[\xdb-\xfe]",
    ),
    "webp": Format(
        "WebP picture", (".webp",), _alone(webp.read), signature=rb"RIFF....WEBP", read_frames=_alone(webp.read_frames)
    ),
    "tga": Format("Targa picture", (".tga",), _alone(partial(bitmap.read, kind="TGA"))),
    "ilbm": Format(
        "IFF ILBM or PBM picture",
        (".iff", ".ilbm", ".lbm", ".bbm"),
        _alone(ilbm.read),
        signature=rb"FORM....(ILBM|PBM |ANIM)",
        read_palette=ilbm.read_palette,
    ),
    "degas": Format(
        "Degas picture",
        (".pi1", ".pi2", ".pi3", ".pc1", ".pc2", ".pc3"),
        _alone(atari.read_degas),
        read_palette=partial(atari.read_palette, offset=0),
    ),
    "neo": Format(
        "NEOchrome picture", (".neo",), _alone(atari.read_neo), read_palette=partial(atari.read_palette, offset=2)
    ),
    "koala": Format("Koala Painter picture", (".koa", ".kla"), _alone(koala.read)),
    "canvascycle": Format(
        "Canvas Cycle picture",
        (),
        _alone(_later("canvas_cycle", "read")),
        signature=_TEXT + rb"""([\w.]+\(\s*)?\{(?=.*\b(width|height)["']?\s*:)(?=.*\b(pixels|cycles)["']?\s*:\s*\[)""",
    ),
    "ase": Format("Adobe Swatch Exchange", (".ase",), _alone(ase.read), ase.write, rb"ASEF"),
    "aseprite": Format(
        "Aseprite sprite",
        (".aseprite", ".ase"),
        _alone(_later("aseprite", "read")),
        signature=rb"....\xe0\xa5.{6}[\x08\x10\x20]\0",
        read_palette=_later("aseprite", "read_palette"),
        read_frames=_alone(_later("aseprite", "read_frames")),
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
    "vpl": Format("VICE palette", (".vpl",), _alone(vpl.read)),
    "nss": Format("NES Screen Tool session", (".nss",), _alone(nes.read_session), signature=_TEXT + rb"NSTssTXT"),
    "nesmaster": Format("NES master palette", (), _alone(nes.read_master)),
    "kpl": Format("Krita palette", (".kpl",), _alone(_later("kpl", "read")), signature=rb"PK\x03\x04.*colorset\.xml"),
    "lospec": Format(
        "Lospec or GB Studio palette",
        (".gbsres",),
        _alone(_later("jsonlists", "read_lospec")),
        signature=_JSON + rb'.*"colors"\s*:\s*\[\s*"',
    ),
    "pixelorama": Format(
        "Pixelorama palette",
        (),
        _alone(_later("jsonlists", "read_pixelorama")),
        signature=_JSON + rb'.*"colors"\s*:\s*\[\s*\{',
    ),
    "code": Format(
        "assembly or C",
        (".s", ".asm", ".i", ".inc", ".68k", ".x68", ".z80", ".a65", ".c", ".h", ".cpp", ".hpp", ".ino"),
        read_code,
    ),
    "playpal": Format("Doom PLAYPAL", (".lmp",), _alone(raw.read_playpal)),
    "raw": Format("a machine's raw words", (".bin", ".raw", ".pal"), raw.read, bytes),
    "delta": Format(
        "stored delta table",
        (),
        lambda data, machine: delta.read(data, raw.need(machine)),
        signature=rb"FD\x01[\1-\4][\0-\x10].[\0-\x10]",
    ),
    "seekable": Format(
        "stored seekable table",
        (),
        lambda data, machine: seekable.read(data, raw.need(machine)),
        signature=rb"FS\x01[\1-\4][\0-\xff].[\0-\x10].\0[\0-\x0f]",
    ),
    "json": Format("stored fade", (".json",), _alone(fade_json.read), signature=_TEXT + rb'\{\s*"[ -~]{4}'),
}

# Prefixes that take a palette from whatever a file holds.
VIEWS = {"palette": indexed.first_palette, "swatches": swatches.read}


def by_extension(extension: str) -> list[str]:
    return [name for name, known in FORMATS.items() if extension.lower() in known.extensions]
