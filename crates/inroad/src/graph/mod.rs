//! The map as a graph: the one move model, its heuristic, and the plain searches over it.

mod cache;
mod compiled;
mod components;
mod dijkstra;
mod grid;
mod link_heuristic;
mod links;
mod metric;
mod moves;
mod region;
mod selector;
mod strong_components;
mod targets;
mod timetable;
mod weight;
mod window;

pub(crate) use cache::Cache;
pub(crate) use compiled::{CompiledTerrain, CompiledTool, Links, TerrainId, item_bit};
pub(crate) use components::Components;
pub(crate) use dijkstra::Dijkstra;
pub(crate) use grid::Grid;
pub(crate) use links::LinkEdge;
pub(crate) use metric::Metric;
pub(crate) use moves::{Edge, Node};
pub(crate) use region::{Region, flood_row};
pub(crate) use selector::Selector;
pub(crate) use strong_components::strong_components;
pub(crate) use targets::Targets;
pub(crate) use timetable::Timetable;
pub(crate) use weight::{Clock, Score, Weight};
pub(crate) use window::Window;
