"""Small files of the kinds that real projects have, each with a command and its right result."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).parent / "cases"
CASES = json.loads((HERE / "cases.json").read_text())["cases"]
WORDS = {"st": ">u2", "amiga": ">u2", "md": ">u2", "gbc": "<u2", "gba": "<u2"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_case(cli, case):
    shutil.copytree(HERE, ".", dirs_exist_ok=True)
    command = case["command"].split()
    told = cli(*command, code=int("refused" in case))
    assert case.get("refused", "") in told.err
    assert case.get("said", "") in told.err
    assert "not_said" not in case or case["not_said"] not in told.err + told.out
    if "words" in case:
        word = WORDS.get(command[-1], "u1")
        assert np.frombuffer(Path("out.bin").read_bytes(), word).tolist() == case["words"]
    if "rgb" in case:
        assert Path("out.hex").read_text().split() == case["rgb"]
    if "size" in case:
        assert list(Image.open("out.png").size) == case["size"]
    if "indices" in case:
        assert np.asarray(Image.open("out.png")).ravel()[: len(case["indices"])].tolist() == case["indices"]
