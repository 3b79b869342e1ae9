//! A cost as a number in a file.

use inroad::Cost;
use serde::{Serialize, Serializer};

/// A cost that has no decimal point if it is whole.
pub(super) struct Number(pub Cost);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_whole() {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.0.as_f64()),
        }
    }
}
