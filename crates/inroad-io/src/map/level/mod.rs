//! A map from a level editor: layers of tiles or values, and entities on top.

mod canvas;
mod choice;
mod convention;
mod layers;
mod links;
mod matcher;
mod paint;
mod shape;
mod traits;
mod unsettled;

pub(crate) use self::choice::Choice;
pub(crate) use self::layers::{Entity, Form, Kind, Layer, Level, Patch, Sheet, offset_in_words};
pub(crate) use self::links::{Anchors, EntityLink};
pub(crate) use self::shape::{Point, Shape, Tracer};
pub(crate) use self::traits::{COLLISION_SHAPE, Property, Traits};
