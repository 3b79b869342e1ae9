//! Where a TIFF lies on Earth.

use tiff::tags::Tag;

use super::band::{Tiff, text};
use crate::geo::{GeoKeys, Georeference};
use crate::read::formats::pam::Pam;
use crate::read::formats::source::Source;
use crate::{Error, encoding};

/// What the files say of the current image's place.
pub(super) enum Position {
    Nowhere,
    Known(Georeference),
    /// It has control points, or cells of no size.
    Irregular,
}

/// As in GDAL, an `.aux.xml` file goes before the tags, and those before a world file.
pub(super) fn find(tiff: &mut Tiff, pam: &Pam, source: Source<'_>) -> Result<Position, Error> {
    let own_keys = geo_keys(tiff)?;
    let mut transform = pam.transform.or(transform(tiff, &own_keys)?);
    if transform.is_none() {
        let paths =
            ["tfw", "tifw", "tiffw", "wld"].map(|extension| source.with_extension(extension));
        transform = source.sidecar(paths.into_iter().flatten(), world_file)?;
    }
    let Some(transform) = transform else {
        let has_ties = tiff.find_tag(Tag::ModelTiepointTag)?.is_some();
        return Ok(if has_ties || pam.has_control_points {
            Position::Irregular
        } else {
            Position::Nowhere
        });
    };
    let keys = match &pam.keys {
        Some(keys) => keys.clone(),
        None if own_keys.directory.is_empty() => source.reference_system()?.unwrap_or_default(),
        None => own_keys,
    };
    Ok(Georeference::new(transform, keys).map_or(Position::Irregular, Position::Known))
}

fn numbers(tiff: &mut Tiff, tag: Tag) -> Result<Vec<f64>, Error> {
    Ok(tiff.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
}

fn geo_keys(tiff: &mut Tiff) -> Result<GeoKeys, Error> {
    let finite = |number: f64| if number.is_finite() { number } else { 0.0 };
    Ok(GeoKeys {
        numbers: numbers(tiff, Tag::GeoDoubleParamsTag)?.into_iter().map(finite).collect(),
        directory: tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        text: text(tiff, Tag::GeoAsciiParamsTag)?,
    })
}

fn transform(tiff: &mut Tiff, keys: &GeoKeys) -> Result<Option<[f64; 6]>, Error> {
    let scale = numbers(tiff, Tag::ModelPixelScaleTag)?;
    let ties = numbers(tiff, Tag::ModelTiepointTag)?;
    let transform = match (&scale[..], &ties[..], &numbers(tiff, Tag::ModelTransformationTag)?[..])
    {
        // Some programs give the height a sign, and GDAL ignores it.
        (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
            [width, 0.0, x - column * width, 0.0, -height.abs(), y + row * height.abs()]
        }
        (_, _, &[a, b, _, c, d, e, _, f, ..]) => [a, b, c, d, e, f],
        _ => return Ok(None),
    };
    Ok(Some(if keys.is_by_centres() { from_centres(transform) } else { transform }))
}

fn world_file(bytes: &[u8]) -> Result<[f64; 6], Error> {
    let text = encoding::decode_lossy(bytes)?.replace(',', ".");
    let numbers: Option<Vec<f64>> =
        text.split_whitespace().take(6).map(|word| word.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[a, d, b, e, x, y]) => Ok(from_centres([a, b, x, d, e, y])),
        _ => Err(Error::new("a world file is six numbers, one on each line")),
    }
}

/// The transform of the corners of cells, from that of their centres.
fn from_centres([a, b, c, d, e, f]: [f64; 6]) -> [f64; 6] {
    [a, b, c - (a + b) / 2.0, d, e, f - (d + e) / 2.0]
}
