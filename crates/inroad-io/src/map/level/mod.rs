//! A map from a level editor: layers of tiles or values, and entities on top.

mod layers;
mod links;
mod matcher;
pub(crate) mod names;
mod oversight;
mod paint;
mod shape;
mod traits;

pub(crate) use self::layers::{Entity, Kind, Layer, Level, Patch, Sheet, offset_in_words};
pub(crate) use self::links::{Anchor, Anchors, EntityLink};
pub(crate) use self::shape::{Point, Shape};
pub(crate) use self::traits::{COLLISION_SHAPE, Traits, is_colliding};
