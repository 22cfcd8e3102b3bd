"""`fadekit find` on ROMs of 32 MB, start-up included, beside a search for the palette's exact bytes."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from timing import race

SIZE, OFFSET = 32 * 2**20, 0x1234566
EXACT = "import sys; assert open(sys.argv[1], 'rb').read().find(bytes.fromhex(sys.argv[2])) >= 0"


def run(*arguments):
    """The processor time that a Python command took, and its most memory in MB."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    process = os.posix_spawn(sys.executable, [sys.executable, *map(str, arguments)], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(process, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1)  # amid its own colours, the palette can't stand out
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def measure(name, rom, words, picture):
    with rom.open("r+b") as file:
        file.seek(OFFSET)
        file.write(words)
    rivals = {
        "fadekit": lambda: run("-m", "fadekit", "find", rom, picture),
        "exact bytes": lambda: run("-c", EXACT, rom, words.hex()),
    }
    for rival, seconds in race(rounds=3, **rivals).items():
        processor, memory = rivals[rival]()
        print(f"  {name:<16}{rival:<14}{seconds:6.2f} s{processor:6.2f} s of CPU{memory:6.0f} MB")


def main():
    random = np.random.default_rng(0)
    channels = np.array([[0, 0, 0], [31, 31, 31], *random.integers(0, 32, (14, 3))])
    words = (channels @ [1, 32, 1024]).astype("<u2")
    fillings = {
        "noise": lambda: random.bytes(2**20),
        "zeros": lambda: bytes(2**20),
        "its own colours": lambda: random.choice(words, 2**19).tobytes(),
    }
    with tempfile.TemporaryDirectory() as folder:
        rom, picture = Path(folder, "game.gba"), Path(folder, "shot.png")
        Image.fromarray(random.choice(channels << 3, (160, 240)).astype(np.uint8)).save(picture)
        print("A screenshot of 16 colours, in 32 MB of")
        for name, megabyte in fillings.items():
            with rom.open("wb") as file:
                file.writelines(megabyte() for _ in range(SIZE >> 20))
            measure(name, rom, words.tobytes(), picture)


if __name__ == "__main__":
    main()
