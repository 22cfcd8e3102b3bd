"""The assembly on each machine's page builds against the files that the page's commands write."""

import re
import shlex
import shutil

import pytest

from m68k_rig import assemble
from support import ROOT, need, run


@pytest.mark.parametrize("machine", ["amiga", "atari", "md", "vga", "snes"])
def test_the_lines_to_add_assemble(machine, cli, tmp_path):
    page = (ROOT / f"docs/machines/{machine}.md").read_text()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for command in re.findall(r"^fadekit (.*)", page, re.MULTILINE):
        cli(*shlex.split(command))
    blocks = re.findall(r"```asm\n(.*?)```", page, re.DOTALL)
    assert blocks
    for block in blocks:
        source = tmp_path / "user.s"
        source.write_text(block)
        if machine == "vga":
            source.write_text(f"bits 16\n{block}retrace: ret\n")
            run(need("nasm"), "-Werror", source)
        elif machine == "snes":
            run(need("cc65"), source)
        elif machine == "md":
            assemble(source)
        else:
            assert assemble(source).code == assemble(source, text=0).code  # it runs at any address
