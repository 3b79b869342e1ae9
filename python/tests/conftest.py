from pathlib import Path

import numpy as np
import pytest

import inroad


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def hard_world():
    """Its network through every `$` is far too hard to prove best."""
    random = np.random.default_rng(1)
    world = inroad.World.from_costs(random.integers(1, 10, (300, 300)))
    world.set_symbol(random.integers(0, 300, (400, 2)), "$")
    return world
