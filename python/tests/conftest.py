import signal
import threading
from pathlib import Path

import numpy as np
import pytest

import inroad


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def press_ctrl_c_after():
    """It sets the handler, since a job that runs in the background ignores the signal."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timers = []

    def press(seconds):
        timers.append(threading.Timer(seconds, signal.raise_signal, [signal.SIGINT]))
        timers[-1].start()

    yield press
    for timer in timers:
        timer.cancel()
        timer.join()
    signal.signal(signal.SIGINT, previous)


@pytest.fixture
def hard_world():
    """Its network through every `$` is far too hard to prove best."""
    random = np.random.default_rng(1)
    world = inroad.World.from_costs(random.integers(1, 10, (300, 300)))
    world.set_symbol(random.integers(0, 300, (400, 2)), "$")
    return world
