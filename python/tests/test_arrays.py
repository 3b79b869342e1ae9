import itertools

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import inroad
from inroad import Terrain, World

DTYPES = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g", ">i4", ">f8", "q"]
LAYOUTS = {
    "fortran": np.asfortranarray,
    "reversed": lambda grid: grid[::-1, ::-1],
    "strided": lambda grid: grid[::2, 1::3],
    "broadcast": lambda grid: np.broadcast_to(grid[0], (5, grid.shape[1])),
    "unaligned": lambda grid: np.frombuffer(b"\0" + grid.tobytes(), grid.dtype, offset=1).reshape(
        grid.shape
    ),
    "record": lambda grid: np.rec.fromarrays([grid, grid.astype("u1")])["f0"],
    "list": np.ndarray.tolist,
}


def scipy_field(costs, moves, cell, backwards):
    height, width = costs.shape
    tails, heads, weights = [], [], []
    for y, x, dy, dx in itertools.product(range(height), range(width), (-1, 0, 1), (-1, 0, 1)):
        diagonal = dx and dy
        if not (dx or dy) or (diagonal and moves == "four"):
            continue
        if not (0 <= y + dy < height and 0 <= x + dx < width):
            continue
        if np.isfinite(costs[[y, y, y + dy, y + dy], [x, x + dx, x, x + dx]]).all():
            tails.append(y * width + x)
            heads.append((y + dy) * width + x + dx)
            weights.append(
                costs[y + dy, x + dx] * (2**0.5 if diagonal and moves == "octile" else 1)
            )
    graph = csr_array((weights, (tails, heads)), shape=(costs.size, costs.size))
    found = dijkstra(graph.T if backwards else graph, indices=cell[1] * width + cell[0])
    return found.reshape(costs.shape)


@pytest.mark.parametrize("moves", ["four", "eight", "octile"])
@pytest.mark.parametrize("seed", range(6))
def test_fields_match_scipy(moves, seed):
    random = np.random.default_rng(seed)
    costs = random.uniform(1, [10, 10, 1000][seed % 3], (19, 27))
    costs = costs.round() if seed % 2 else costs
    costs[random.random(costs.shape) < 0.2] = np.inf
    costs[6:9, 3:6] = 2
    world = World.from_costs(costs, moves=moves)
    for key in "start", "goal":
        expected = scipy_field(costs, moves, (4, 7), backwards=key == "goal")
        np.testing.assert_allclose(world.field(**{key: (4, 7)}), expected, rtol=1e-9)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_any_dtype_and_layout_gives_the_same_costs(dtype, layout):
    grid = LAYOUTS[layout](np.random.default_rng(0).integers(0, 100, (37, 21)).astype(dtype))
    np.testing.assert_array_equal(World.from_costs(grid).costs(), np.asarray(grid, float))


def test_what_is_blocked():
    costs = np.ma.array([[0, -1, np.nan, np.inf, 7, 2]], mask=[[0, 0, 0, 0, 1, 0]])
    assert World.from_costs(costs).costs().tolist() == [[0, *[np.inf] * 4, 2]]
    assert str(World.from_costs([[True, False]])) == ".#"
    assert str(World.from_costs(np.ma.array([[True, True]], mask=[[0, 1]]))) == ".#"


def test_masks_and_arrays_are_places():
    world = World.from_costs(np.ones((2, 3)))
    mask = np.array([[0, 0, 1], [1, 0, 0]], bool)
    for start in mask, np.asfortranarray(mask), np.array([[2, 0], [0, 1]]), {(2, 0), (0, 1)}:
        assert world.field(start).tolist() == [[1, 1, 0], [0, 1, 1]]
    assert world.route(np.array([0, 0]), (np.int8(2), np.uint64(1))).time == 3


def test_a_route_indexes_the_map():
    costs = np.array([[1, 9, 1], [1, 1, 1]])
    route = World.from_costs(costs).route(start=(0, 0), goal=(2, 0))
    assert route.time == 4
    assert costs[route.index].tolist() == [1] * 5


def test_the_index_leaves_out_the_ring():
    route = World.from_text(["***", "*S.", "***"]).route(goal="outside")
    assert route.cells.tolist() == [[1, 1], [2, 1], [3, 1]]
    assert [axis.tolist() for axis in route.index] == [[1, 1], [1, 2]]


def test_a_field_acts_as_a_plain_array():
    field = World.from_text("S.*").field()
    assert isinstance(field, np.ndarray)
    assert (field.dtype, field.status, field.measure) == (np.float64, "optimal", "time")
    assert [type(made) for made in (field + 1, field[:, :2], field > 0)] == [np.ndarray] * 3
    assert type(field.min()) is type(field[0, 1]) is np.float64
    assert not hasattr(field.T, "status")


def test_flow_leads_to_the_goal():
    field = World.from_text(["..G", ".**"]).field(goal="G", flow=True)
    assert field.flow.tolist() == [[[1, 0], [1, 0], [0, 0]], [[0, -1], [0, 0], [0, 0]]]


def test_terrain_ids_come_back():
    ids = np.array([[0, 1, 1], [1, 0, 0]]).T
    world = World.from_terrain_ids(ids, terrains=[Terrain("a"), Terrain("b", blocked=True)])
    np.testing.assert_array_equal(world.terrain_ids(), ids)
    with pytest.raises(inroad.Error, match=r"\(1, 0\).*256"):
        World.from_terrain_ids([[0, 256]])
