//! A TIFF file as the decoder is shown it.
//!
//! The crate `tiff` is made for pictures: it refuses a palette, which most land-cover rasters have,
//! and inverts an image whose zero is white. It needs a C library for Zstandard, and fails on some
//! tiles in LZW at the edge of an image. Nor can it be stopped inside a strip. So it is told that
//! every image is grey, and that one in Zstandard, LZW or Deflate is not compressed; the view then
//! inflates it.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;
use tiff::tags::{CompressionMethod, PhotometricInterpretation, Tag};
use weezl::decode::Decoder;
use weezl::{BitOrder, LzwStatus};

use crate::meter;

/// The most images of a file that are looked at. Overviews and masks are images too.
pub(super) const MOST_IMAGES: usize = 64;

const INFLATED: [CompressionMethod; 4] = [
    CompressionMethod::ZSTD,
    CompressionMethod::LZW,
    CompressionMethod::Deflate,
    CompressionMethod::OldDeflate,
];

pub(super) struct View<'a> {
    file: Cursor<&'a [u8]>,
    /// The position and the value of each byte that is shown otherwise, in order.
    patches: Vec<(u64, u8)>,
    /// The true compression and colours of each image.
    pub images: Vec<(CompressionMethod, Option<PhotometricInterpretation>)>,
    /// While there is one, it is read in place of the file.
    stream: Option<Box<dyn Read + 'a>>,
}

impl<'a> View<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (patches, images) = Default::default();
        let mut view = Self { file: Cursor::new(bytes), patches, images, stream: None };
        // The decoder names whatever fault ends this walk early.
        view.patch_directories();
        view.patches.sort_unstable();
        view
    }

    fn patch_directories(&mut self) -> Option<()> {
        let bytes = *self.file.get_ref();
        let is_big_endian = bytes.starts_with(b"MM");
        let number = |at: u64, length: u64| {
            let digits = bytes.get(usize::try_from(at).ok()?..)?.get(..length as usize)?.iter();
            let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
            Some(if is_big_endian { digits.fold(0, append) } else { digits.rfold(0, append) })
        };
        // The sizes of an offset and of a count of entries, which BigTIFF widens.
        let (word, counter) = if number(2, 2)? == 43 { (8, 8) } else { (4, 2) };
        let mut directory = number(word, word)?;
        while directory != 0 && self.images.len() < MOST_IMAGES {
            let (count, mut entry) = (number(directory, counter)?, directory + counter);
            let (mut compression, mut colors) = (CompressionMethod::None, None);
            for _ in 0..count.min(u16::MAX.into()) {
                let (tag, at) =
                    (Tag::from_u16_exhaustive(number(entry, 2)? as u16), entry + 4 + word);
                let length = if number(entry + 2, 2)? == 3 { 2 } else { 4 };
                if tag == Tag::Compression {
                    compression =
                        CompressionMethod::from_u16_exhaustive(number(at, length)? as u16);
                } else if tag == Tag::PhotometricInterpretation {
                    colors = PhotometricInterpretation::from_u16(number(at, length)? as u16);
                }
                if tag == Tag::PhotometricInterpretation
                    || tag == Tag::Compression && INFLATED.contains(&compression)
                {
                    // Both "black is zero" and "not compressed" have the code 1.
                    let lowest = if is_big_endian { length - 1 } else { 0 };
                    self.patches.extend((0..length).map(|it| (at + it, u8::from(it == lowest))));
                }
                entry = at + word;
            }
            self.images.push((compression, colors));
            directory = number(entry, word)?;
        }
        Some(())
    }

    /// Shows what a strip or tile inflates to, wherever the decoder seeks, if that is left to the
    /// view.
    pub fn inflate(&mut self, compression: CompressionMethod, input: &'a [u8]) -> io::Result<()> {
        self.stream = match compression {
            CompressionMethod::ZSTD => {
                Some(Box::new(StreamingDecoder::new(input).map_err(io::Error::other)?))
            }
            CompressionMethod::LZW => Some(Box::new(Lzw {
                input,
                decoder: Decoder::with_tiff_size_switch(BitOrder::Msb, 8),
            })),
            CompressionMethod::Deflate | CompressionMethod::OldDeflate => {
                Some(Box::new(ZlibDecoder::new(input)))
            }
            _ => None,
        };
        Ok(())
    }

    /// Shows the file again.
    pub fn stop_inflating(&mut self) {
        self.stream = None;
    }
}

struct Lzw<'a> {
    input: &'a [u8],
    decoder: Decoder,
}

impl Read for Lzw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let result = self.decoder.decode_bytes(self.input, buffer);
            self.input = &self.input[result.consumed_in..];
            // A fault after the last byte that is wanted does no harm.
            if result.consumed_out > 0
                || !matches!(result.status.map_err(io::Error::other)?, LzwStatus::Ok)
            {
                return Ok(result.consumed_out);
            }
        }
    }
}

impl Read for View<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const MOST_AT_ONCE: usize = 1 << 20;
        let wanted = buffer.len().min(MOST_AT_ONCE);
        let buffer = &mut buffer[..wanted];
        meter::advance(wanted).map_err(io::Error::other)?;
        if let Some(stream) = &mut self.stream {
            return stream.read(buffer);
        }
        let start = self.file.position();
        let length = self.file.read(buffer)?;
        let later = &self.patches[self.patches.partition_point(|patch| patch.0 < start)..];
        for &(at, byte) in later.iter().take_while(|patch| patch.0 - start < length as u64) {
            buffer[(at - start) as usize] = byte;
        }
        Ok(length)
    }
}

impl Seek for View<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
