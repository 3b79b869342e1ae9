//! Turns worlds and answers into a scene.

mod blocks;
mod body;
mod canvas;
mod captions;
mod field;
mod hexagons;
mod hindrances;
mod links;
mod margins;
mod network;
mod plans;
mod seal;
mod softlock;
mod terrain;
mod why_not;

pub use canvas::{Canvas, Drawing};
pub use captions::amount;
pub use margins::{Key, Margins, SWATCH};
