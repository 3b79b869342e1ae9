//! What GDAL keeps in XML about a raster: in an `.aux.xml` file beside it, which GDAL calls PAM, or
//! in the metadata of a GeoTIFF.

use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::number::Decimal;
use super::source::Source;
use crate::error::excerpt;
use crate::geo::GeoKeys;
use crate::{Disk, Error, encoding};

/// What is stated about one band.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Pam {
    pub no_data: Option<f64>,
    scale: Option<f64>,
    offset: Option<f64>,
    /// In the order of [`Georeference::transform`](crate::Georeference::transform).
    pub transform: Option<[f64; 6]>,
    pub keys: Option<GeoKeys>,
    pub has_control_points: bool,
}

impl Pam {
    /// That of the `.aux.xml` file beside a raster, for a band that is counted from 0.
    pub fn beside(source: Source<'_>, band: usize) -> Result<Self, Error> {
        let parse = |bytes: &[u8]| Self::parse(&encoding::decode_lossy(bytes)?, band);
        Ok(source.sidecar(source.with_suffix(".aux.xml"), parse)?.unwrap_or_default())
    }

    pub fn parse(text: &str, band: usize) -> Result<Self, Error> {
        let (mut pam, mut reader) = (Self::default(), Reader::from_str(text));
        loop {
            let offset = reader.buffer_position() as usize;
            let at_event = |error: Error| error.at_offset(text, offset);
            match reader.read_event().map_err(invalid).map_err(at_event)? {
                Event::Start(tag) => pam.read_element(&mut reader, &tag, band).map_err(at_event)?,
                Event::Eof => return Ok(pam),
                _ => {}
            }
        }
    }

    /// Reads an element to its end, or only its start if its children are wanted.
    fn read_element(
        &mut self,
        reader: &mut Reader<&[u8]>,
        tag: &BytesStart<'_>,
        band: usize,
    ) -> Result<(), Error> {
        let attribute =
            |name: &str| tag.try_get_attribute(name).ok().flatten().map(|found| found.value);
        let has_number = |name, number: usize| {
            attribute(name).is_some_and(|value| value.trim().parse() == Ok(number))
        };
        let name = match tag.name().0 {
            "PAMDataset" | "GDALMetadata" => return Ok(()),
            "PAMRasterBand" if has_number("band", band + 1) => return Ok(()),
            "Item" if has_number("sample", band) => attribute("role").unwrap_or_default(),
            name => name.into(),
        };
        let content = reader.read_text(tag.name()).map_err(invalid)?;
        match &*name {
            "NoDataValue" => self.no_data = Some(number(&content)?),
            "Scale" | "scale" => self.scale = Some(number(&content)?),
            "Offset" | "offset" => self.offset = Some(number(&content)?),
            "SRS" => self.keys = GeoKeys::of_text(&unescape(&content).map_err(invalid)?),
            "GeoTransform" => {
                let numbers = content.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
                let [c, a, b, f, d, e] = numbers[..] else {
                    return Err(Error::new("a GeoTransform is six numbers"));
                };
                self.transform = Some([a, b, c, d, e, f]);
            }
            // ArcGIS keeps its own inside the metadata.
            _ => self.has_control_points |= name == "GCPList" || content.contains("<SourceGCPs"),
        }
        Ok(())
    }

    /// The scale and the offset, if it states either.
    pub fn scaling(&self) -> Option<(f64, f64)> {
        self.scale.or(self.offset).map(|_| (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0)))
    }
}

fn number(text: &str) -> Result<f64, Error> {
    let wrong = || Error::new(format!("expected a number, found {:?}", excerpt(text.trim())));
    Decimal::Point.parse(&text.trim().replace(',', ".")).ok_or_else(wrong)
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not valid XML: {}", excerpt(&cause.to_string())))
}

/// Refuses to write a raster whose values an `.aux.xml` file would change when it is read back.
pub(crate) fn refuse_stale(raster: &Path) -> Result<(), Error> {
    let pam = Pam::beside(Source { name: raster, bytes: &[], text: "", files: &Disk }, 0)?;
    if pam.no_data.is_some() || pam.scaling().is_some_and(|scaling| scaling != (1.0, 0.0)) {
        let error =
            Error::new("the .aux.xml file beside it would change the values that are written");
        return Err(error.with_hint("write under another name, or remove that file"));
    }
    Ok(())
}
