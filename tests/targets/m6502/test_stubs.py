import pytest

from mos6502 import STUBS, build_stub


@pytest.mark.parametrize("machine", ["nes", "c64"])
def test_the_shipped_stub_is_built_from_its_source(machine, tmp_path):
    assert build_stub(machine, tmp_path) == (STUBS / machine / "preview.bin").read_bytes()
