from ..model.arrays import Ints

def sweep(*arrays: Ints) -> None:
    """The fields of a `Problem` in order, then the prices as 64-bit numbers, then the paths to improve."""
