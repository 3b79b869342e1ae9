"""Compute the field to the top left of a map of digits, alone and with its flow.

Usage: flow.py REPEATS MOVES MAP
It prints the seconds that each took from array to arrays, and fails if the two fields differ.
"""

import sys
from pathlib import Path
from typing import Literal

import numpy as np
from timing import best_of

import inroad


def main() -> None:
    """Print the seconds of the field alone, and with its flow."""
    repeats, moves, file = sys.argv[1:]
    rows = Path(file).read_bytes().split()
    costs = np.frombuffer(b"".join(rows), dtype=np.uint8).reshape(len(rows), -1) - np.uint8(48)

    kinds: tuple[Literal["four", "eight", "octile"], ...] = ("four", "eight", "octile")
    kind = next(kind for kind in kinds if kind == moves)

    def field(*, flow: bool) -> inroad.Field:
        world = inroad.World.from_costs(costs, moves=kind)
        found = world.field(goal=(0, 0), flow=flow)
        if (found.flow is not None) != flow:
            sys.exit("the flow is missing")
        return found

    alone, seconds_alone = best_of(int(repeats), lambda: field(flow=False))
    both, seconds_both = best_of(int(repeats), lambda: field(flow=True))
    if not np.array_equal(alone, both):
        sys.exit("the flow has changed the field")
    print(seconds_alone, seconds_both)


if __name__ == "__main__":
    main()
