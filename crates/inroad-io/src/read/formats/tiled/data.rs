//! The tile ids of a layer, in every encoding and compression.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::records::Data;
use crate::error::excerpt;
use crate::read::formats::json::Loose;
use crate::{Error, memory, meter};

/// The bits of a tile id that do not say how the tile is flipped or turned.
pub(super) const ID_BITS: u32 = u32::MAX >> 4;

/// Exactly `count` ids, with their flags. One that has nothing but flags is 0.
pub(super) fn decode(
    data: Data,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, Error> {
    let mut ids = match (data, encoding) {
        (Loose::List(ids), _) => ids,
        (Loose::Text(text), "csv") => from_csv(&text)?,
        (Loose::Text(text), "base64") => from_base64(text, compression, count)?,
        (Loose::Text(_), _) => {
            return Err(Error::new(format!("the encoding {:?} is unknown", excerpt(encoding))));
        }
        (Loose::Absent | Loose::Table(_), _) => Vec::new(),
    };
    if ids.len() != count {
        let found = if ids.len() < count { format!("only {}", ids.len()) } else { "more".into() };
        return Err(Error::new(format!(
            "its size calls for {count} tiles, and its data has {found}"
        )));
    }
    ids.iter_mut().for_each(|id| *id = if *id & ID_BITS == 0 { 0 } else { *id });
    Ok(ids)
}

fn from_csv(text: &str) -> Result<Vec<u32>, Error> {
    let mut ids = Vec::new();
    for field in text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty()) {
        let wrong = |_| Error::new(format!("{:?} is not a tile id", excerpt(field)));
        memory::push(&mut ids, field.parse().map_err(wrong)?)?;
    }
    Ok(ids)
}

fn from_base64(mut text: String, compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let broken = |cause: &dyn std::error::Error| Error::new(format!("its data is broken: {cause}"));
    text.retain(|c| !c.is_whitespace());
    let packed =
        STANDARD_NO_PAD.decode(text.trim_end_matches('=')).map_err(|cause| broken(&cause))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| broken(&cause))?),
        _ => {
            return Err(Error::new(format!(
                "the compression {:?} is unknown",
                excerpt(compression)
            )));
        }
    };
    // One id too many shows that there are more, however much more the data would inflate to.
    let mut stream = stream.take(4 * (count as u64 + 1));
    let (mut ids, mut batch) = (Vec::new(), Vec::new());
    loop {
        batch.clear();
        stream
            .by_ref()
            .take(1 << 16)
            .read_to_end(&mut batch)
            .map_err(|cause: io::Error| broken(&cause))?;
        match batch.as_chunks() {
            ([], []) => return Ok(ids),
            (words, []) => {
                meter::advance(batch.len())?;
                memory::reserve(&mut ids, words.len())?;
                ids.extend(words.iter().copied().map(u32::from_le_bytes));
            }
            _ => return Err(Error::new("its data ends inside a tile id")),
        }
    }
}
