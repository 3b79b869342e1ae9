"""The best of several runs, in processor time."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Noise matters little to a slow run, so repeats stop once they have taken this many seconds.
PATIENCE = 3.0


def best_of(repeats: int, work: Callable[[], T]) -> tuple[T, float]:
    """Return the result of `work`, and the seconds of its fastest run."""
    seconds: list[float] = []
    while True:
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
        if len(seconds) >= repeats or sum(seconds) > PATIENCE:
            return result, min(seconds)
