//! Moves as ready JSON. A plan may have millions, and serializing each would outlast the search.

use inroad::Cell;
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// Some moves in a row, which go into a list as one element. They are handed over as bytes, which
/// the formatter writes as they are.
#[derive(Debug, Default)]
pub(super) struct Moves {
    bytes: Vec<u8>,
    /// The column and the row of the latest.
    latest: [Decimal; 2],
}

impl Moves {
    const MOST_BYTES: usize = 1 << 16;

    #[inline]
    pub fn push<S: SerializeSeq>(&mut self, to: Cell, list: &mut S) -> Result<(), S::Error> {
        let [x, y] = &mut self.latest;
        self.bytes.extend_from_slice(br#",{"move":["#);
        x.write(to.x, &mut self.bytes);
        self.bytes.push(b',');
        y.write(to.y, &mut self.bytes);
        self.bytes.extend_from_slice(b"]}");
        if self.bytes.len() < Self::MOST_BYTES { Ok(()) } else { self.flush(list) }
    }

    pub fn flush<S: SerializeSeq>(&mut self, list: &mut S) -> Result<(), S::Error> {
        if !self.bytes.is_empty() {
            list.serialize_element(self)?;
            self.bytes.clear();
        }
        Ok(())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The list writes the first comma itself.
        serializer.serialize_bytes(&self.bytes[1..])
    }
}

/// All digits but the last of a coordinate, which stay the same for most moves.
#[derive(Debug, Default)]
struct Decimal {
    tens: i32,
    digits: [u8; 16],
    length: usize,
}

impl Decimal {
    #[inline(always)]
    fn write(&mut self, number: i32, bytes: &mut Vec<u8>) {
        if number < 0 {
            return bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        if number / 10 != self.tens {
            self.set_tens(number / 10);
        }
        // A copy of a fixed length takes one instruction.
        let end = bytes.len() + self.length;
        bytes.extend_from_slice(&self.digits);
        bytes.truncate(end);
        bytes.push(b'0' + (number % 10) as u8);
    }

    fn set_tens(&mut self, tens: i32) {
        let mut buffer = itoa::Buffer::new();
        let text = if tens == 0 { "" } else { buffer.format(tens) };
        self.digits[..text.len()].copy_from_slice(text.as_bytes());
        (self.tens, self.length) = (tens, text.len());
    }
}

#[cfg(test)]
#[test]
fn coordinates_are_written_whatever_came_before() {
    let mut decimal = Decimal::default();
    for number in [0, 9, 10, 11, 9, -1, 0, 99, 100, 101, 1 << 30, 7] {
        let mut bytes = b"x".to_vec();
        decimal.write(number, &mut bytes);
        assert_eq!(bytes, format!("x{number}").as_bytes());
    }
}
