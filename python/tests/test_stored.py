"""What each release has pickled opens whole.

Each file holds some worlds and answers, with the `facts` that they had when it was written.
The files are frozen: a later version adds another, and never writes one again.
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from inroad import Field, World

FILES = ["release-0.1.pickle", "version-2.pickle"]


def facts(value):
    if isinstance(value, World):
        rules = [value.terrains, value.tools, value.links, value.moves, value.cell_size]
        where = [value.floors, value.offset, value.georeference, value.places]
        return [str(value), value.costs().tolist(), rules, where]
    answer = json.loads(value.to_json())
    answer.get("why_not", {}).pop("text", None)
    return [answer, np.asarray(value).tolist() if isinstance(value, Field) else repr(value)]


def stored(name):
    return pickle.loads(Path(__file__).with_name(name).read_bytes())


@pytest.mark.parametrize("name", FILES)
def test_each_value_has_the_facts_that_it_had(name):
    values = stored(name)
    assert len(values) >= 25
    values.pop("a place named outside", None)
    for key, (value, then) in values.items():
        np.testing.assert_equal(facts(value), then, key)
        np.testing.assert_equal(facts(pickle.loads(pickle.dumps(value))), then, key)


@pytest.mark.parametrize("name", FILES)
def test_each_answer_keeps_its_query(name):
    values = {key: value for key, (value, _) in stored(name).items()}
    assert values["scenario"].query["source"] == [{"at": "G", "value": -3}]
    assert values["scenario"].query["via"] == ["a", (3, 0)]
    assert values["tower"].check(values["climb"])
    assert values["bombs"].check(values["carried on"])
    assert not values["bombs"].check(values["carried on"], after=None)


def test_what_only_version_1_allowed_still_opens():
    values = stored("release-0.1.pickle")
    assert values["an item with no name"][0].route().time == 3
    assert values["a place named outside"][0].route().time == 1
