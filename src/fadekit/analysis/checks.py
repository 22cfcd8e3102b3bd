"""Faults that a planned fade can have. Each finding names entries and frames, and says what to do."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..methods.zamn import hanging
from ..model.arrays import Mask
from ..model.errors import lookup, warn
from ..model.fade import Fade
from ..model.ranges import spell_ranges
from .flashing import worst_flashing


@dataclass(frozen=True)
class Finding:
    name: str
    entries: tuple[int, ...]  # in the source's numbering
    frames: tuple[int, int]  # the first and the last
    problem: str
    advice: str

    def __str__(self) -> str:
        first, last = self.frames
        when = f"frame {first}" if first == last else f"frames {first}-{last}"
        which = f"entr{'y' if len(self.entries) == 1 else 'ies'} {spell_ranges(self.entries)}, " if self.entries else ""
        return f"{self.name}: {which}{when}: {self.problem}. {self.advice}."


Fault = tuple[Mask, int, int, str, str]  # the entries, the first and last frame, the problem and the advice


def _misses_target(fade: Fade) -> Iterator[Fault]:
    for leg in fade.legs:
        shown = fade[leg.end]
        if (missed := (shown.rgb != leg.target.rgb).any(axis=1)).any():
            got, wanted = (fade.machine.spell(palette.words[missed.argmax()]) for palette in (shown, leg.target))
            advice = (
                "Swap to a black screen with videl:black=yes"
                if fade.levels
                else "Write the target afterwards, or use --method smooth"
            )
            yield missed, leg.end, leg.end, f"{fade.method} stops short of the target, as on {got} for {wanted}", advice


def _never_completes(fade: Fade) -> Iterator[Fault]:
    if fade.completes:
        return
    problem = "bit 15 is set in the target, so the game never sees this fade complete"
    advice = "Clear the bit with fadekit convert --clear-unused"
    stuck = [(hanging(start, leg.target), leg.end) for (_, start), leg in zip(fade.keyframes, fade.legs, strict=False)]
    # A fade stored by another tool may say that it hangs without holding the words that make it.
    for entries, frame in [leg for leg in stuck if leg[0].any()] or stuck[-1:]:
        yield entries, frame, frame, problem, advice


def _unused_bits(fade: Fade) -> Iterator[Fault]:
    for frame, palette in fade.keyframes:
        if bits := np.bitwise_or.reduce(palette.unused):
            problem = f"words have bits set that {fade.machine.name} doesn't use ({fade.machine.spell(bits)})"
            advice = "Check the offset and the machine, or clear them with fadekit convert --clear-unused"
            yield palette.unused != 0, frame, frame, problem, advice


def _forbidden(fade: Fade) -> Iterator[Fault]:
    timeline = fade.timeline
    if fade.machine.forbidden and (bad := np.isin(timeline.value[:, 0], fade.machine.forbidden)).any():
        until = np.append(timeline.frame[1:], 0)[bad]
        last = fade.duration if (until == 0).any() else until.max() - 1
        entries = np.isin(np.arange(timeline.entries), timeline.entry[bad])
        yield entries, timeline.frame[bad].min(), last, "$0D is blacker than black and upsets televisions", "Use $0F"


def _merged(fade: Fade) -> Iterator[Fault]:
    for frame, palette in fade.keyframes:
        colors, seen = np.unique(palette.rgb, axis=0, return_inverse=True)
        visible = palette.alpha > 0
        origins = np.unique(np.column_stack([seen, palette.original])[visible], axis=0)
        merged = visible & (np.bincount(origins[:, 0], minlength=len(colors)) > 1)[seen]
        if merged.any():
            word = seen[merged.argmax()]
            one, other = ("#" + bytes(origin[1:].tolist()).hex() for origin in origins[origins[:, 0] == word][:2])
            spelled = fade.machine.spell(palette.words[merged.argmax()])
            problem = f"distinct colours become one on {fade.machine.name}, as {one} and {other} become {spelled}"
            yield merged, frame, frame, problem, "Move them further apart, or try --round nearest"


def _flashing(fade: Fade) -> Iterator[Fault]:
    if found := worst_flashing(fade):
        entries, first, last, flashes = found
        problem = f"{flashes:g} flashes in a second, where WCAG allows 3 (a hint, not a certificate)"
        yield entries, first, last, problem, "Slow the fade, or lower its contrast"


CHECKS: dict[str, Callable[[Fade], Iterator[Fault]]] = {
    "misses-target": _misses_target,
    "never-completes": _never_completes,
    "unused-bits": _unused_bits,
    "nes-0d": _forbidden,
    "merged-colors": _merged,
    "flashing": _flashing,
}


def check(fade: Fade, ignore: Iterable[str] = ()) -> list[Finding]:
    """Everything found, apart from the findings named in `ignore`."""
    silenced = {lookup("finding", name, CHECKS) for name in ([ignore] if isinstance(ignore, str) else ignore)}
    return [
        Finding(
            name,
            () if fade.true_color else tuple(fade.numbers[entries].tolist()),
            (int(first), int(last)),
            problem,
            advice,
        )
        for name, faults in CHECKS.items()
        if faults not in silenced
        for entries, first, last, problem, advice in faults(fade)
    ]


def warn_of_hangs(fade: Fade) -> None:
    """zamn's bit 15 matters too much to wait for `check`."""
    if fade.method.partition(":")[0] == "zamn":
        wanted = "unused-bits" if fade.completes else "never-completes"
        for finding in check(fade, ignore=set(CHECKS) - {wanted}):
            warn(str(finding))
