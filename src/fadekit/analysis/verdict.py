"""What the measures mean, and which of several fades they favour, in words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    fault: str  # what the eye sees, as it follows "less" or "more"
    meaning: str
    floor: float = 0.0001  # added before a ratio is taken, so that two tiny scores count as alike


TERMS = {
    "error": Term("timing error", "How far colours are from where they should be: uneven timing."),
    "hue": Term("hue error", "How far hues stray: orange passing through olive."),
    "wobble": Term("flicker", "How much hues flicker back and forth."),
    "jolt": Term("jumping", "The largest change in one frame: the whole screen jumping."),
    "detail": Term("loss of detail", "The share of edge contrast that is lost: patterns going flat.", floor=0.003),
    "inversions": Term("reversed shading", "The share of colours that swap light for dark: shading inside out.", 0.003),
}
_NOTICEABLE = 0.03  # a smaller share of a score, or of a table, is not worth a mention
_MOST_GAINS = 3


@dataclass(frozen=True)
class Standing:
    method: str
    scores: Mapping[str, float]  # by the names in TERMS
    table_bytes: int
    arrives: bool  # at its target

    @property
    def badness(self) -> float:
        """It ranks as the geometric mean of the scores does."""
        return sum(math.log(score + TERMS[name].floor) for name, score in self.scores.items())


def verdict(standings: Sequence[Standing]) -> str:
    """Which does best, by how much, and at what cost. One that stops short of its target ranks after all that don't."""
    if len(standings) < 2:
        return ""
    best, *others = sorted(standings, key=lambda each: (not each.arrives, round(each.badness, 6), each.table_bytes))
    alike = [other for other in others if other.arrives == best.arrives and not _differences(best, other)]
    leaders = listed([each.method for each in (best, *alike)])
    runner_up = next((other for other in others if other not in alike), None)
    if runner_up is None:
        return f"{leaders} do equally well here."

    differences = _differences(best, runner_up)
    gains = [_spelled(name, ratio) for name, ratio in differences.items() if ratio < 1][:_MOST_GAINS]
    costs = [_spelled(name, ratio) for name, ratio in differences.items() if ratio > 1]
    if best.table_bytes > runner_up.table_bytes * (1 + _NOTICEABLE):
        costs.append(f"a table of {best.table_bytes:,} bytes against {runner_up.table_bytes:,}")
    short = " which stops short of the target," if best.arrives and not runner_up.arrives else ""
    gain = f" with {listed(gains)}," if gains else ""
    cost = f"at the cost of {listed(costs)}" if costs else "at no cost in the other measures or in size"
    return f"{leaders} {'do' if alike else 'does'} best here, ahead of {runner_up.method},{short}{gain} {cost}."


def _differences(one: Standing, other: Standing) -> dict[str, float]:
    """The ratio of each score that differs noticeably, lowest first."""
    ratios = {
        name: (score + TERMS[name].floor) / (other.scores[name] + TERMS[name].floor)
        for name, score in one.scores.items()
    }
    noticeable = [name for name, ratio in ratios.items() if abs(ratio - 1) > _NOTICEABLE]
    return {
        name: one.scores[name] / max(other.scores[name], 1e-9) for name in sorted(noticeable, key=ratios.__getitem__)
    }


def _spelled(name: str, ratio: float) -> str:
    fault = TERMS[name].fault
    if ratio < 1:
        return f"no {fault}" if ratio < 0.005 else f"{1 - ratio:.0%} less {fault}"
    return f"{ratio - 1:.0%} more {fault}" if ratio < 10 else f"far more {fault}"


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
