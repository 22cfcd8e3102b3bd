"""The lines on the pages of the Z80's and the Game Boy's machines build against what the pages' commands write."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from assemblers import assemble
from support import ROOT, need, run

PAGES = [("gameboy", "sm83", "rgbds"), ("sms", "z80", "wla")]


def blocks(page, language, cli):
    text = (ROOT / f"docs/machines/{page}.md").read_text()
    shutil.copytree(ROOT / "examples", "examples")
    for command in re.findall(r"^fadekit (.*)", text, re.MULTILINE):
        cli(*shlex.split(command))
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(("page", "cpu", "assembler"), PAGES)
def test_the_assembly(cli, page, cpu, assembler):
    source = Path("user.asm").resolve()
    for block in blocks(page, "asm", cli):
        source.write_text(block)
        assert assemble(source, assembler, cpu)


@pytest.mark.parametrize(("page", "cpu", "assembler"), PAGES)
def test_the_c(cli, page, cpu, assembler):
    for block in blocks(page, "c", cli):
        Path("user.c").write_text(block)
        assert not run(need("sdcc"), f"-m{cpu}", "--Werror", f"-I{ROOT}/tests/targets/{cpu}/include", "-c", "user.c")
