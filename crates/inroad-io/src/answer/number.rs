//! A cost as a number in a file.

use inroad::Cost;
use serde::{Serialize, Serializer};

/// A cost that has no decimal point if it is whole.
pub(super) struct Number(pub Cost);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let real = self.0.as_f64();
        match self.0.as_whole() {
            Some(whole) => serializer.serialize_u64(whole),
            // A field may have negative values.
            None if real < 0.0 && f64::from(real as i32) == real => {
                serializer.serialize_i32(real as i32)
            }
            None => serializer.serialize_f64(real),
        }
    }
}
