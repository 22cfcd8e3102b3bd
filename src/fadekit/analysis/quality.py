"""Five measures of how a fade looks, in Oklab, against its ideal path. Lower is better."""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Floats
from ..model.color import hue_difference, to_oklab
from ..model.errors import FadekitError
from ..model.fade import Fade
from ..model.kinds import expect
from ..model.spelling import option
from ..model.timeline import blocks

DISTINCT = 0.02  # of ideal lightness: entries further apart than this must keep their order
_MOST_COLORS, _MOST_PAIRS = 2_500_000, 600_000_000  # beyond which frames are sampled


@dataclass(frozen=True)
class Quality:
    error: float  # mean distance from the ideal: uneven timing
    hue: float  # mean difference in hue from the ideal: orange passing through olive
    wobble: float  # mean length of the path in the a-b plane beyond the ideal's: hues flickering
    jolt: float  # the largest mean distance that the entries move on one frame: the screen jumping
    inversions: float  # share of distinct pairs shown in reverse order of lightness: shading turning inside out


def _length(steps: Floats) -> Floats:
    length: Floats = np.sqrt(np.einsum("...i,...i", steps, steps))
    return length


def count_pairs(shown: Floats, ideal: Floats) -> tuple[int, int]:
    """Of lightnesses by (frame, entry): how many pairs are reversed, and how many are distinct."""
    reverse = distinct = 0
    for frames in blocks(np.arange(len(shown)), shown.shape[1] ** 2):
        lighter = ideal[frames, :, None] > ideal[frames, None, :] + DISTINCT
        distinct += int(np.count_nonzero(lighter))
        reverse += int(np.count_nonzero(lighter & (shown[frames, :, None] < shown[frames, None, :])))
    return reverse, distinct


def measure(fade: Fade) -> Quality:
    """Every entry counts alike. In a very long fade, error, hue and inversions come from evenly spaced frames."""
    expect("fade", fade, Fade)
    if not fade.screen.has_table:
        advice = f"{option('colors', 'N')} gives it some"
        raise FadekitError(f"a crossfade of true-colour pictures has no entries to measure: {advice}")
    timeline, entries = fade.faded, len(fade.start)
    lab = to_oklab(fade.machine.widen(timeline.value) / 255)
    moves = (lab - np.roll(lab, 1, axis=0)) * (timeline.frame > 0)[:, None]
    excess = np.bincount(timeline.entry, _length(moves[:, 1:]))

    count = min(len(fade), _MOST_COLORS // entries, _MOST_PAIRS // entries**2)
    error = hue = 0.0
    pairs, last = np.zeros(2), to_oklab(fade.start.rgb / 255)
    for frames in blocks(np.arange(count) * fade.duration // (count - 1), entries):
        shown, ideal = lab[timeline.change_at(frames)], to_oklab(fade.ideal(frames))
        error += _length(shown - ideal).sum()
        hue += hue_difference(shown, ideal).sum()
        pairs += count_pairs(shown[..., 0], ideal[..., 0])
        excess -= _length(np.diff(ideal, axis=0, prepend=last[None])[..., 1:]).sum(axis=0)
        last = ideal[-1]
    return Quality(
        error=float(error / count / entries),
        hue=float(hue / count / entries),
        wobble=float(excess.clip(0).mean()),
        jolt=float(np.bincount(timeline.frame, _length(moves)).max() / entries),
        inversions=float(pairs[0] / max(pairs[1], 1)),
    )
