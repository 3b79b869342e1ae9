import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from inroad import World, ask_all

TIMEOUT = 60


@pytest.mark.parametrize("threads", [None, 1, 5])
@pytest.mark.parametrize("question", ["route", "tradeoffs", "connect"])
def test_a_batch_gives_the_answers_of_single_calls(question, threads):
    world = World.from_costs(np.random.default_rng(0).integers(1, 9, (12, 12)))
    ends = [((0, y), (11, x)) for x in range(6) for y in range(6)]
    queries = [
        {"join": [a, b]} if question == "connect" else {"start": a, "goal": b} for a, b in ends
    ]
    answers = ask_all(question, [(world, query) for query in queries], threads=threads)
    assert answers == [getattr(world, question)(**query) for query in queries]


def test_a_batch_of_worlds_shares_keywords():
    fields = ask_all("field", map(World.from_text, ["G.", ".G"]), goal="G")
    assert [field.tolist() for field in fields] == [[[0, 1]], [[1, 0]]]
    assert ask_all("route", []) == []


@pytest.mark.parametrize("batch", [False, True])
def test_ctrl_c_from_another_thread_interrupts_a_search(hard_world, batch, press_ctrl_c_after):
    """The timer's thread runs only if the search has released the GIL."""
    began = time.monotonic()
    press_ctrl_c_after(0.2)
    with pytest.raises(KeyboardInterrupt):
        if batch:
            ask_all("connect", [hard_world] * 4, timeout=TIMEOUT)
        else:
            hard_world.connect(timeout=TIMEOUT)
    assert time.monotonic() - began < TIMEOUT
    assert World.from_text("SG").route().time == 1


def test_a_search_sees_each_edit_whole_or_not_at_all():
    world = World.from_costs(np.ones((40, 40)))
    column = [(20, y) for y in range(40)]

    def search(_):
        return world.route((0, 0), (39, 0)).time

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search, number) for number in range(300)]
        while not searches[-1].done():
            world.set_terrain(column, "rock")
            world.set_terrain(column, "floor")
    assert {search.result() for search in searches} <= {39, None}
