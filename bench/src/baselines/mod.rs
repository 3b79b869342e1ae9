//! The textbook algorithms and the other libraries that Inroad is measured beside.
//!
//! Unless it takes two points, each goes from the top left corner to the bottom right.

pub mod bridge;
mod contest;
pub mod dijkstra;
pub mod door_sets;
pub mod doors;
pub mod flat_a_star;
mod grid;
pub mod grid_pathfinding;
pub mod pathfinding;
pub mod punches;
pub mod room_graph;
pub mod sokoban;
pub mod ticks;
pub mod tower;
pub mod visibility;
pub mod walls;

pub use contest::Contest;
pub use grid::Grid;
