"""APNG and WebP, through Pillow, whose encoders hold every frame."""

from pathlib import Path

from PIL import Image

from ..model import limits
from ..model.errors import FadekitError
from ..model.fade import Fade
from .options import Options
from .preview import Preview

_SHORTEST = 11  # milliseconds: browsers stretch a delay of 10 or less
_WEBP_SIDE = 16_383


def _frames(preview: Preview, options: Options, copies: int) -> tuple[list[Image.Image], list[int]]:
    """The distinct frames and their milliseconds. The encoder holds `copies` of each."""
    schedule = preview.schedule(1000, _SHORTEST)
    limits.check_output(len(schedule) * preview.width * preview.height * 4 * copies, ".gif, .mp4 and PNG frames stream")
    images: list[Image.Image] = []
    delays: list[int] = []
    for frame, delay in options.track(schedule):
        image = preview.image(frame)
        if images and image == images[-1]:
            delays[-1] += delay
        else:
            images.append(image)
            delays.append(delay)
    return images, delays


def write_apng(fade: Fade, path: Path, options: Options) -> None:
    (first, *rest), delays = _frames(Preview(fade, options.zoom), options, copies=2)
    delays = [delay if delay <= 0xFFFF else round(delay, -3) for delay in delays]  # a fraction of two 16-bit numbers
    first.save(path, "PNG", save_all=True, append_images=rest, duration=delays, loop=int(not options.loop))


def write_webp(fade: Fade, path: Path, options: Options) -> None:
    preview = Preview(fade, options.zoom)
    if max(preview.width, preview.height) > _WEBP_SIDE:
        raise FadekitError(f"WebP holds at most {_WEBP_SIDE:,} pixels a side: use .apng")
    (first, *rest), delays = _frames(preview, options, copies=1)
    if max(delays) >= 2**24:
        raise FadekitError("WebP can't hold a frame for over 4.6 hours: use .gif")
    timing = {"duration": delays, "loop": int(not options.loop)}
    first.save(path, "WEBP", save_all=True, append_images=rest, lossless=True, exact=True, method=1, **timing)
