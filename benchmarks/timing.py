"""Timing for the benchmarks: rivals take turns, so that a busy machine slows them alike."""

import statistics
import time


def race(rounds=7, clock=time.perf_counter, **rivals):
    """The median seconds of a call to each rival, by name."""
    times = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, call in rivals.items():
            began = clock()
            call()
            times[name].append(clock() - began)
    return {name: statistics.median(seconds) for name, seconds in times.items()}
