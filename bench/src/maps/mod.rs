//! Seeded maps. The same seed gives the same map on every machine.

pub mod crossings;
pub mod dungeon;
pub mod errands;
mod family;
pub mod ground;
mod map;
pub mod puzzles;
pub mod rooms;
mod scenario;
pub mod small_keys;
pub mod tower;
pub mod turn;

pub use family::{Family, narrow_cave, uniform_times};
use map::around;
pub use map::{FLOOR, GAP, JOIN, Map, Point, ROCK, WALL, cell};
