"""Colour cycling: ranges of entries whose colours rotate."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Cycle:
    low: int
    high: int  # the last entry in the range
    rate: Fraction  # steps a second; negative runs backwards

    def __len__(self) -> int:
        return self.high - self.low + 1

    def __str__(self) -> str:
        return f"{self.low}-{self.high}:{float(self.rate):g}"
