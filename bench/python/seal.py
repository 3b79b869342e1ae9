"""Find the fewest walls that keep the outside from every G, with four moves, by each library.

Usage: seal.py MAP
For each it prints the number of walls, and the seconds of its flow alone: the graph is not timed.
"""

import sys
from pathlib import Path

import maxflow
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow
from timing import best_of

Numbers = NDArray[np.int32]
UNLIMITED = 1 << 20


class Network:
    """Each open cell is an entrance and an exit, joined by an arc that holds one unit."""

    def __init__(self, symbols: NDArray[np.uint8]) -> None:
        is_open, is_goal = symbols != ord("#"), symbols == ord("G")
        count = int(is_open.sum())
        cells = np.full(symbols.shape, -1, dtype=np.int32)
        cells[is_open] = np.arange(count, dtype=np.int32)
        sides = [(cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])]
        near, far = (np.concatenate([side[end].ravel() for side in sides]) for end in (0, 1))
        near, far = np.stack([near, far])[:, (near >= 0) & (far >= 0)]
        sites = cells[is_open & ~is_goal]
        rim = np.unique(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]))

        self.nodes = 2 * count
        self.tails: Numbers = np.concatenate([2 * sites, 2 * near + 1, 2 * far + 1])
        self.heads: Numbers = np.concatenate([2 * sites + 1, 2 * far, 2 * near])
        self.capacities: Numbers = np.full(len(self.tails), UNLIMITED, dtype=np.int32)
        self.capacities[: len(sites)] = 1
        self.sources: Numbers = 2 * rim[rim >= 0]
        self.sinks: Numbers = 2 * cells[is_goal]


def with_pymaxflow(network: Network) -> tuple[int, float]:
    """Run Boykov and Kolmogorov's algorithm."""
    graph = maxflow.Graph[int](network.nodes, len(network.tails))
    graph.add_nodes(network.nodes)
    backward = np.zeros_like(network.capacities)
    graph.add_edges(network.tails, network.heads, network.capacities, backward)
    graph.add_grid_tedges(network.sources, UNLIMITED, 0)
    graph.add_grid_tedges(network.sinks, 0, UNLIMITED)
    return best_of(1, lambda: int(graph.maxflow()))


def with_scipy(network: Network) -> tuple[int, float]:
    """Run Dinic's algorithm, between two more nodes."""
    source, sink = network.nodes, network.nodes + 1
    tails = np.concatenate([network.tails, np.full_like(network.sources, source), network.sinks])
    heads = np.concatenate([network.heads, network.sources, np.full_like(network.sinks, sink)])
    capacities = np.full(len(tails), UNLIMITED, dtype=np.int32)
    capacities[: len(network.capacities)] = network.capacities
    graph = csr_array((capacities, (tails, heads)), shape=(sink + 1, sink + 1))
    return best_of(1, lambda: int(maximum_flow(graph, source, sink).flow_value))


def main() -> None:
    """Print the flow and the seconds of each library."""
    rows = Path(sys.argv[1]).read_bytes().split()
    network = Network(np.frombuffer(b"".join(rows), dtype=np.uint8).reshape(len(rows), -1))
    for peer in (with_pymaxflow, with_scipy):
        print(*peer(network))


if __name__ == "__main__":
    main()
