//! Routes by the jump point search of the `grid_pathfinding` crate.
//!
//! It always cuts corners, so its lengths are not those of the other searches.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;

use crate::maps::{FLOOR, Map, Point, cell};

/// Builds the crate's tables, and counts the pairs for which it finds waypoints.
pub fn count_routes(map: &Map, pairs: impl Iterator<Item = (Point, Point)>) -> usize {
    let mut grid = PathingGrid::new(map.width, map.height, false);
    for point in map.points() {
        let (x, y) = cell(point);
        grid.grid.set(x, y, map[point] != FLOOR);
    }
    grid.initialize();
    grid.generate_components();
    let at = |(x, y): Point| grid_util::Point::new(x as i32, y as i32);
    pairs
        .filter_map(|(start, goal)| grid.get_waypoints_single_goal(at(start), at(goal), false))
        .count()
}

#[test]
fn sees_the_walls() {
    let pairs = [((0, 0), (2, 0)), ((0, 0), (4, 0))];
    assert_eq!(count_routes(&Map::sketch(".#.#./...#."), pairs.into_iter()), 1);
}
