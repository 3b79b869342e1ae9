//! A PGM image, binary (`P5`) or plain (`P2`), with a cell for each pixel.

use image::codecs::pnm::PnmDecoder;

use super::source::Source;
use crate::error::excerpt;
use crate::lines::offset_in;
use crate::map::{Grid, Sample, legend::Color};
use crate::{Error, memory, meter};

/// `image` reads the header alone, since it would rescale the grey levels that rules select by.
pub(super) fn parse(Source { bytes, text, .. }: Source<'_>) -> Result<Grid<'_>, Error> {
    let file = if text.is_empty() { bytes } else { text.trim_start().as_bytes() };
    let parts = PnmDecoder::new(file).ok().map(PnmDecoder::into_inner);
    let (data, header) =
        parts.filter(|(_, header)| header.as_graymap().is_some()).ok_or_else(|| {
            Error::new(
                "a PGM image begins with P2 or P5, its width and height, and the value of white",
            )
        })?;
    let (width, height) = (header.width() as usize, header.height() as usize);
    let (area, white) = (memory::area(width, height)?, header.maximal_sample().max(1));
    let mut levels: Vec<u16> = memory::with_capacity(area.min(data.len()))?;
    if text.is_empty() {
        // A program on Windows may end the header with two bytes.
        let (depth, header) = (if white > 255 { 2 } else { 1 }, &file[..file.len() - data.len()]);
        let is_long = header.ends_with(b"\r") && data.len() == area * depth + 1;
        let data = data.strip_prefix(b"\n").filter(|_| is_long).unwrap_or(data);
        let (data, rest) = data.split_at(data.len().min(area * depth) / depth * depth);
        levels.extend(
            data.chunks_exact(depth).map(|it| it.iter().fold(0, |a, &b| a << 8 | u16::from(b))),
        );
        if let Some(level) = levels.iter().find(|&&level| u32::from(level) > white) {
            return Err(Error::new(format!("a pixel is {level}, and white is only {white}")));
        } else if levels.len() == area && !rest.trim_ascii().is_empty() {
            return Err(Error::new(format!("the header gives {area} pixels, and there are more")));
        }
    } else {
        let lines = text[text.len() - data.len()..].lines().flat_map(|line| line.split('#').next());
        for word in lines.flat_map(str::split_ascii_whitespace) {
            meter::tick(levels.len())?;
            let level =
                word.parse().ok().filter(|&it| u32::from(it) <= white && levels.len() < area);
            levels.push(level.ok_or_else(|| {
                let wanted = format!("{area} pixels from 0 to {white}, then the end");
                Error::new(format!("expected {wanted}, found {:?}", excerpt(word)))
                    .at_offset(text, offset_in(text, word))
            })?);
        }
    }
    if levels.len() < area {
        let found = levels.len();
        return Err(Error::new(format!("the header gives {area} pixels, and there are {found}")));
    }
    Ok(Grid::of_pixels(width, height, move |index| {
        let grey = (u32::from(levels[index]) * 255 / white) as u8;
        Sample { value: levels[index].into(), color: Some(Color::new([grey, grey, grey, u8::MAX])) }
    }))
}
