"""Join the rooms of each map with the Steiner approximation of NetworkX.

Usage: steiner.py REPEATS MAP...
For each map it prints the walls dug, and the seconds that the approximation alone took.
"""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
from networkx.algorithms.approximation import steiner_tree
from timing import best_of


def model(rows: list[str]) -> tuple[Any, list[int]]:
    """Return a graph with a node for each wall and each room, and the nodes of the rooms.

    NetworkX weighs edges, so an edge pays one for each of its ends that is a wall. A path from
    room to room then weighs twice its walls.
    """
    width, cells = len(rows[0]), "".join(rows)
    sides = [(cell - 1, cell) for cell in range(len(cells)) if cell % width]
    sides += [(cell - width, cell) for cell in range(width, len(cells))]

    floor = nx.Graph((a, b) for a, b in sides if "#" not in (cells[a], cells[b]))
    rooms = [cell for cell, symbol in enumerate(cells) if symbol == "$"]
    room_of = {cell: room for room in rooms for cell in nx.node_connected_component(floor, room)}

    graph = nx.Graph()
    for a, b in sides:
        if walls := (cells[a] == "#") + (cells[b] == "#"):
            graph.add_edge(room_of.get(a, a), room_of.get(b, b), weight=walls)
    return graph, rooms


def main() -> None:
    """Print a line for each map."""
    repeats, *files = sys.argv[1:]
    for file in files:
        graph, rooms = model(Path(file).read_text().split())
        tree, seconds = best_of(int(repeats), partial(steiner_tree, graph, rooms))
        if not (nx.is_connected(tree) and all(room in tree for room in rooms)):
            sys.exit(f"NetworkX does not join the rooms of {file}")
        print(len(tree) - len(rooms), seconds)


if __name__ == "__main__":
    main()
