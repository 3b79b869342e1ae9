//! What travels beside the data of a request or a reply.

use std::sync::Arc;

use crate::{Answer, Array, World};

/// Something that [`Data::Part`](inroad::interface::Data::Part) stands for.
#[derive(Debug, Clone)]
pub enum Part {
    /// A world, which is shared with the caller.
    World(Arc<World>),
    /// An answer.
    Answer(Arc<Answer>),
    /// An array.
    Array(Array),
    /// The content of a file, or a text that may be large.
    Bytes(Vec<u8>),
}

impl From<World> for Part {
    fn from(world: World) -> Self {
        Self::World(world.into())
    }
}

impl From<Answer> for Part {
    fn from(answer: Answer) -> Self {
        Self::Answer(answer.into())
    }
}

impl From<Array> for Part {
    fn from(array: Array) -> Self {
        Self::Array(array)
    }
}

impl From<Vec<u8>> for Part {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}
