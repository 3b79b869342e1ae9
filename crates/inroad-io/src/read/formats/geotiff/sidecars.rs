//! The files that GDAL and ArcGIS write beside a TIFF.

use super::band::{Image, open};
use crate::geo::Georeference;
use crate::note::Notes;
use crate::read::formats::source::Source;
use crate::{Error, encoding};

/// The position that a `.tfw` file gives.
pub(super) fn world_file(source: Source<'_>) -> Option<Georeference> {
    let bytes = source.sidecar("tfw")?;
    let text = encoding::decode(&bytes).ok()?.replace(',', ".");
    let numbers: Vec<f64> =
        text.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    // Its last two numbers are the centre of the first cell.
    let [a, d, b, e, x, y] = numbers[..] else { return None };
    Georeference::new([a, b, x - (a + b) / 2.0, d, e, y - (d + e) / 2.0], source.reference_system())
}

/// Which cells of a band have data, if a `.msk` file says so.
pub(super) fn mask(
    source: Source<'_>,
    main: &Image,
    band: usize,
) -> Result<Option<Vec<bool>>, Error> {
    let Some(bytes) = appended(source, "msk") else { return Ok(None) };
    let read = || {
        let mut tiff = open(&bytes)?;
        let mask = Image::new(&mut tiff, &bytes, 0)?;
        if (mask.width, mask.height) != (main.width, main.height) {
            return Err(Error::new("it has another size"));
        }
        mask.read(&mut tiff, band.min(mask.bands - 1), 0.0, |valid| valid != 0.0)
    };
    read().map(Some).map_err(|error| error.context("the .msk file beside the raster"))
}

/// Notes a no-data value in an `.aux.xml` file that is not the raster's `own`.
pub(super) fn note_no_data(source: Source<'_>, own: Option<f64>, notes: &mut Notes) {
    let bytes = appended(source, "aux.xml").unwrap_or_default();
    let text = encoding::decode(&bytes).unwrap_or_default();
    let values = text.split("<NoDataValue").skip(1).filter_map(|it| it.split(['>', '<']).nth(1));
    let mut values = values.filter_map(|it| it.trim().parse::<f64>().ok());
    if let Some(value) = values.find(|&value| !value.is_nan() && Some(value) != own) {
        notes.add(format!("the .aux.xml file beside the raster is not applied; give --no-data {value} to block the cells that it takes to have no data"));
    }
}

/// The file whose name is the raster's with one more extension.
fn appended(source: Source<'_>, more: &str) -> Option<Vec<u8>> {
    source.sidecar(&format!("{}.{more}", source.name.extension()?.to_str()?))
}
