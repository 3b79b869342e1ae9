//! Moves as ready JSON. A plan may have millions, and serializing each would outlast the search.

use inroad::Cell;
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// Some moves in a row, which go into a list as one element. They are handed over as bytes, which
/// the formatter writes as they are.
#[derive(Debug, Default)]
pub(super) struct Moves(Vec<u8>);

impl Moves {
    const MOST_BYTES: usize = 1 << 14;

    #[inline]
    pub fn push<S: SerializeSeq>(&mut self, to: Cell, list: &mut S) -> Result<(), S::Error> {
        self.0.extend_from_slice(br#",{"move":["#);
        self.0.extend_from_slice(itoa::Buffer::new().format(to.x).as_bytes());
        self.0.push(b',');
        self.0.extend_from_slice(itoa::Buffer::new().format(to.y).as_bytes());
        self.0.extend_from_slice(b"]}");
        if self.0.len() < Self::MOST_BYTES { Ok(()) } else { self.flush(list) }
    }

    pub fn flush<S: SerializeSeq>(&mut self, list: &mut S) -> Result<(), S::Error> {
        if !self.0.is_empty() {
            list.serialize_element(self)?;
            self.0.clear();
        }
        Ok(())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The list writes the first comma itself.
        serializer.serialize_bytes(&self.0[1..])
    }
}
