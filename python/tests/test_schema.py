"""The JSON Schema takes the scenarios that Inroad does, and refuses a misspelt key."""

import json
import os
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft7Validator

import inroad

ROOT = Path(__file__).parents[2]
SCHEMA = Draft7Validator(json.loads((ROOT / "schema/scenario.json").read_text("utf-8")))
EVERY_KEY = ROOT / "crates/inroad-io/tests/reading/format1/every_key.toml"


def faults(text):
    return [error.message for error in SCHEMA.iter_errors(tomli.loads(text))]


def test_it_is_a_schema():
    Draft7Validator.check_schema(SCHEMA.schema)


def test_it_takes_every_example():
    paths = [*(ROOT / "examples").rglob("*.toml"), *(ROOT / "web").glob("*/gallery/*.toml")]
    assert len(paths) >= 10
    assert {path: faults(path.read_text("utf-8")) for path in [*paths, EVERY_KEY]} == {
        path: [] for path in [*paths, EVERY_KEY]
    }


@pytest.mark.parametrize(
    "text",
    [
        'movs = "four"',
        'moves = "five"',
        "[terrain.mud]\ntme = 2",
        '[terrain.mud]\nname = "mud"',
        '[tool.axe]\non = ["wall"]',
        '[link.lift]\nfrom = "S"\nto = "G"\nboth_way = false',
        "[unit.bat]\ntime = { wall = 1 }",
        "[query]\nmax_efort = 1",
        "[query]\ncost_only = true",
        '[query]\npenalty = [{ at = "G", tim = 1 }]',
        '[query]\ngoal = { place = "G", flor = 1 }',
    ],
)
def test_it_refuses_what_a_reader_does(text, tmp_path):
    assert faults(text)
    (tmp_path / "a.toml").write_text(f'map = "SG"\n{text}')
    with pytest.raises(inroad.Error, match=r"a\.toml:\d"):
        inroad.World.read(tmp_path / "a.toml")


@pytest.mark.skipif("INROAD_CASES" not in os.environ, reason="it needs a folder of cases")
def test_it_takes_every_case_whose_keys_exist(tmp_path):
    files = Path(os.environ["INROAD_CASES"]).glob("*.jsonl")
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    texts = [case["scenario"] for case in cases if "scenario" in case]
    refused = [text for text in texts if faults(text)]
    assert len(texts) - len(refused) > 1000
    for text in refused:
        (tmp_path / "a.toml").write_text(text, "utf-8")
        with pytest.raises(inroad.Error, match=r"unknown key|is not one of"):
            inroad.World.read(tmp_path / "a.toml")
