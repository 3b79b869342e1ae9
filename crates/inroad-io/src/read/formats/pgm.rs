//! A PGM image, binary (`P5`) or plain (`P2`), with a cell for each pixel.

use crate::error::excerpt;
use crate::map::legend::Color;
use crate::map::{Grid, Sample};
use crate::{Error, memory};

pub(crate) fn begins(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'2' | b'5', b' ' | b'\t' | b'\r' | b'\n', ..])
}

pub(super) fn parse(bytes: &[u8]) -> Result<Grid<'static>, Error> {
    let is_binary = bytes.starts_with(b"P5");
    let text = if is_binary { None } else { Some(crate::text::decode(bytes)?) };
    let mut words = Words { all: text.as_ref().map_or(bytes, |text| text.as_bytes()), at: 0 };
    if ![&b"P2"[..], b"P5"].contains(&words.next()) {
        return Err(Error::new("a PGM image begins with P2 or P5"));
    }
    let (width, height) =
        (words.number("the width", u32::MAX)?, words.number("the height", u32::MAX)?);
    let (width, height) = (width as usize, height as usize);
    let area = memory::area(width, height)?;
    let white = words.number("the value of white, up to 65535", u16::MAX.into())?.max(1);
    let levels = if is_binary { words.binary(area, white)? } else { words.plain(area, white)? };
    Ok(Grid::of_pixels(width, height, move |index| {
        let grey = (u32::from(levels[index]) * 255 / white) as u8;
        Sample { value: levels[index].into(), color: Some(Color::new([grey, grey, grey, u8::MAX])) }
    }))
}

struct Words<'a> {
    all: &'a [u8],
    at: usize,
}

impl<'a> Words<'a> {
    fn pass(&mut self, passes: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.all[self.at..];
        let length = rest.iter().take_while(|&&byte| passes(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// The next word after blanks and comments, which is empty at the end.
    fn next(&mut self) -> &'a [u8] {
        loop {
            self.pass(|byte| byte.is_ascii_whitespace());
            if self.all.get(self.at) != Some(&b'#') {
                return self.pass(|byte| !byte.is_ascii_whitespace() && byte != b'#');
            }
            self.pass(|byte| byte != b'\n');
        }
    }

    fn number(&mut self, what: &str, most: u32) -> Result<u32, Error> {
        let word = self.next();
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        number.filter(|&number| number <= most).ok_or_else(|| self.expected(what, word))
    }

    fn expected(&self, what: &str, word: &[u8]) -> Error {
        let message = match word {
            [] => format!("expected {what}, but the file ends"),
            _ => format!("expected {what}, found {:?}", excerpt(&String::from_utf8_lossy(word))),
        };
        Error::new(message)
            .at_offset(&String::from_utf8_lossy(&self.all[..self.at - word.len()]), usize::MAX)
    }

    fn plain(mut self, area: usize, white: u32) -> Result<Vec<u16>, Error> {
        let what = format!("one of the header's {area} pixels, from 0 to {white}");
        let mut levels = memory::with_capacity(area.min(self.all.len()))?;
        for _ in 0..area {
            levels.push(self.number(&what, white)? as u16);
        }
        match self.next() {
            [] => Ok(levels),
            word => Err(self.expected(&format!("the end after the header's {area} pixels"), word)),
        }
    }

    fn binary(self, area: usize, white: u32) -> Result<Vec<u16>, Error> {
        let depth = if white > 255 { 2 } else { 1 };
        let rest = &self.all[self.at..];
        // One blank ends the header, or two if a program on Windows wrote it as text.
        let blanks =
            if rest.starts_with(b"\r\n") && rest.len() == area * depth + 2 { 2 } else { 1 };
        let data = rest.get(blanks..).unwrap_or_default();
        let Some((data, _)) =
            data.split_at_checked(area * depth).filter(|(_, after)| after.trim_ascii().is_empty())
        else {
            let message = format!(
                "the header gives {} bytes of pixels, and there are {}",
                area * depth,
                data.len()
            );
            return Err(Error::new(message));
        };
        let mut levels: Vec<u16> = memory::with_capacity(area)?;
        levels.extend(
            data.chunks_exact(depth)
                .map(|it| it.iter().fold(0, |high, &low| high << 8 | u16::from(low))),
        );
        match levels.iter().find(|&&level| u32::from(level) > white) {
            Some(level) => Err(Error::new(format!(
                "a pixel is {level}, and the header gives {white} as the most"
            ))),
            None => Ok(levels),
        }
    }
}
