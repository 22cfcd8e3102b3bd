import numpy as np

from dimming import scrambled
from eight_bit import DIMMER_CALLS, after_dimming
from host_c import load


def test_the_c_dimmer_takes_whole_registers(tmp_path):
    dimmer = scrambled("dmg")
    dimmer.save(tmp_path / "dim.h")
    code, memory = load(tmp_path / "dim.h"), np.resize(np.random.default_rng(0).permutation(256), 512).astype(np.uint8)
    for call in DIMMER_CALLS:
        seen = memory.copy()
        code.dim(seen.ctypes, seen.ctypes, *call)
        assert np.array_equal(seen, after_dimming(dimmer, memory, 0, *call))
