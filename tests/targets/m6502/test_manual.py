import re
import shlex
import shutil

import pytest

from assemblers import assemble
from support import ROOT


@pytest.mark.parametrize(("machine", "assembler"), [("nes", "ca65"), ("c64", "acme")])
def test_the_lines_to_add_assemble(machine, assembler, cli, tmp_path):
    page = (ROOT / f"docs/machines/{machine}.md").read_text()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for command in re.findall(r"^fadekit (.*)", page, re.MULTILINE):
        cli(*shlex.split(command))
    player, dimmer = re.findall(r"```asm\n(.*?)```", page, re.DOTALL)
    for block in (player, dimmer):
        (tmp_path / "user.s").write_text(block)
        assert assemble(tmp_path / "user.s", assembler, "6502")
