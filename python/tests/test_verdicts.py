import json
import pickle

import pytest

import inroad
from inroad import World

BASE = ["S.*..", "....G", "..*.."]


def test_a_witness_leaves_no_route():
    world = World.from_text("#.S#G", breaking=(1, 1, 1))
    softlock = world.softlock()
    assert (softlock.status, bool(softlock), softlock.traps) == ("stuck", False, None)
    assert world.check(softlock)
    assert world.check(softlock.witness)
    for after in (softlock, softlock.witness, softlock.to_json(), json.loads(softlock.to_json())):
        assert world.route(after=after).status == "unreachable"
    assert softlock.why_not.remedies[0].limit == {"break": 2}
    assert "The mistake is to use break" in str(softlock)
    assert "within reach after the mistake" in softlock.svg()


def test_traps_index_the_map():
    world = World.from_text("..<S.G")
    softlock = world.softlock()
    assert softlock.traps.tolist() == [[0, 0], [1, 0], [2, 0]]
    assert world.costs()[softlock.index].size == 3
    safe = World.from_text("S+G").softlock()
    assert (bool(safe), safe.witness, safe.why_not) == (True, None, None)


def test_a_route_carries_on_with_what_is_left():
    world = World.from_text("aS.AG")
    fetch = world.route(goal="a")
    rest = world.route(after=fetch)
    assert (rest.start, rest.time) == ((0, 0), 4)
    assert world.check(rest)
    assert inroad.ask_all("softlock", [world], after=fetch)[0].status == "safe"
    with pytest.raises(inroad.Error, match=r"`after`: actions\[0\]: .* not a neighbour"):
        world.route(after={"start": (1, 0), "actions": [{"move": (3, 0)}]})


def test_a_seal_is_proven_and_built():
    world = World.from_text(BASE)
    seal = world.seal(enclose_most=True, certificate=True, chokepoints=True)
    assert (seal.effort, seal.walls.tolist(), len(seal.enclosed)) == (1, [[1, 1]], 7)
    assert seal.chokepoints.tolist() == world.chokepoints().tolist() == [[1, 1], [2, 1], [3, 1]]
    assert [(route.cells[-1], route.amount) for route in seal.certificate] == [((4, 1), 1)]
    assert "proves cheapest" in world.check(seal).message
    world.apply(seal)
    assert world.route().status == "unreachable"
    with pytest.raises(inroad.Error, match="no site"):
        world.apply(seal)


def test_an_impossible_seal_has_a_breach():
    world = World.from_text("S+G")
    seal = world.seal()
    assert (seal.status, bool(seal), seal.effort, seal.breach.effort) == (
        "impossible",
        False,
        None,
        1,
    )
    with pytest.raises(inroad.Error, match="to apply"):
        world.apply(seal)


def test_the_answers_survive_a_pickle():
    keys = World.from_text("aS.AG")
    for answer in (
        World.from_text("..<S.G").softlock(),
        World.from_text(BASE).seal(sites=[(2, 1), (3, 1)], certificate=True, chokepoints=True),
        World.from_text("S+G").seal(),
        keys.route(after=keys.route(goal="a")),
    ):
        copy = pickle.loads(pickle.dumps(answer))
        assert (copy, copy.to_json(), str(copy)) == (answer, answer.to_json(), str(answer))
