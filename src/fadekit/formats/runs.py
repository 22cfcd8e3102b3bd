"""What the delta and seekable layouts share: the start of the header, and runs of words for neighbouring registers."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..model import limits
from ..model.arrays import Ints, Mask
from ..model.errors import FadekitError
from ..model.fade import Fade, Leg
from ..model.machine import Machine
from ..model.palette import Palette
from ..model.registers import Registers
from ..model.scene import Scene
from ..model.spelling import option
from ..model.timeline import Timeline
from ..screens.palette import PaletteScreen

HEADER = struct.Struct(">2sBBHH")  # magic, version, bytes in a word, first register, entries
MARK = 0x8000  # set in the first two bytes of whatever is not a run
_MOST_WORDS = 0x7F
_MOST_SKIP = 0xFF
