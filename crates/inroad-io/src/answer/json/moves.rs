//! Moves as ready JSON. A plan may have millions, and serializing each would outlast the search.

use inroad::Cell;
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// More bytes than the writing of a move touches.
const ROOM: usize = 64;

/// Some moves in a row, which go into a list as one element. They are handed over as bytes, which
/// the formatter writes as they are.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// The first so many bytes are moves, and the rest is room.
    bytes: Vec<u8>,
    length: usize,
    /// The column and the row of the latest.
    latest: [Decimal; 2],
}

impl Moves {
    const MOST_BYTES: usize = 1 << 16;

    #[inline(always)]
    pub fn push<S: SerializeSeq>(&mut self, to: Cell, list: &mut S) -> Result<(), S::Error> {
        let [x, y] = &mut self.latest;
        if self.bytes.len() < self.length + ROOM {
            self.bytes.resize(2 * self.length + ROOM, 0);
        }
        let mut text = Text { room: &mut self.bytes[self.length..][..ROOM], length: 0 };
        text.push(br#",{"move":["#);
        x.write(to.x, &mut text);
        text.push(b",");
        y.write(to.y, &mut text);
        text.push(b"]}");
        self.length += text.length;
        if self.length < Self::MOST_BYTES { Ok(()) } else { self.flush(list) }
    }

    pub fn flush<S: SerializeSeq>(&mut self, list: &mut S) -> Result<(), S::Error> {
        if self.length > 0 {
            list.serialize_element(self)?;
            self.length = 0;
        }
        Ok(())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The list writes the first comma itself.
        serializer.serialize_bytes(&self.bytes[1..self.length])
    }
}

/// The text of one move. Its length stays in a register, as that of a `Vec` would not.
struct Text<'t> {
    room: &'t mut [u8],
    length: usize,
}

impl Text<'_> {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.room[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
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
    fn write(&mut self, number: i32, text: &mut Text) {
        if number < 0 {
            return text.push(itoa::Buffer::new().format(number).as_bytes());
        }
        if number / 10 != self.tens {
            self.set_tens(number / 10);
        }
        // A copy of a fixed length takes one instruction.
        let end = text.length + self.length;
        text.push(&self.digits);
        text.length = end;
        text.push(&[b'0' + (number % 10) as u8]);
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
        let mut text = Text { room: &mut [b'x'; ROOM], length: 1 };
        decimal.write(number, &mut text);
        assert_eq!(&text.room[..text.length], format!("x{number}").as_bytes());
    }
}
