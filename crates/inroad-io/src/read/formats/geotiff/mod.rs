//! A GeoTIFF, or any other TIFF of numbers. Cells have the values that GDAL gives them.

mod band;
mod sidecars;
mod view;

use tiff::tags::{Tag, Type};

use self::band::{Image, Tiff, open};
use self::view::MOST_IMAGES;
use super::number::{self, Decimal};
use super::source::Source;
use crate::geo::{GeoKeys, Georeference};
use crate::map::Grid;
use crate::note::Notes;
use crate::options::Options;
use crate::{Error, memory};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(super) fn parse(
    source: Source<'_>,
    options: &Options,
    notes: &mut Notes,
) -> Result<Grid<'static>, Error> {
    let (bytes, mut tiff) = (source.bytes, open(source.bytes)?);
    let image = Image::new(&mut tiff, bytes, 0)?;
    let extra_bands = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let has_alpha = matches!(image.bands, 2 | 4) && matches!(extra_bands[..], [.., 1 | 2]);
    let band = choose_band(options.band, image.bands, has_alpha, notes)?;
    let georeference = georeference(&mut tiff, notes)?.or_else(|| sidecars::world_file(source));
    let no_data = no_data(&mut tiff)?;
    if options.no_data.is_none() {
        sidecars::note_no_data(source, no_data, notes);
    }
    if text(&mut tiff, GDAL_METADATA)?.lines().any(rescales) {
        notes.add("the file gives its values a scale or an offset, which is not applied; `gdal_translate -unscale -ot Float64` applies it");
    }

    // A float holds any value of up to 16 bits, in half the memory.
    let absent = no_data.map_or(0.0, |_| f64::NAN);
    let value: Box<dyn Fn(usize) -> f64> = if image.bits <= 16 {
        let values = image.read(&mut tiff, band, absent, |value| value as f32)?;
        Box::new(move |at| values[at].into())
    } else {
        let values = image.read(&mut tiff, band, absent, |value| value)?;
        Box::new(move |at| values[at])
    };
    let mask = match has_alpha && band + 1 < image.bands && no_data.is_none() {
        true => Some(image.read(&mut tiff, image.bands - 1, 0.0, |alpha| alpha != 0.0)?),
        false => mask(&mut tiff, bytes, &image, notes)?,
    };
    let mask = mask.map_or_else(|| sidecars::mask(source, &image, band), |it| Ok(Some(it)))?;
    let mut grid = Grid::of_numbers(image.width, image.height, move |at| {
        if mask.as_ref().is_none_or(|mask| mask[at]) { value(at) } else { f64::NAN }
    });
    grid.no_data.extend(no_data.into_iter().chain(number::no_data(options)?));
    grid.georeference = georeference;
    Ok(grid)
}

/// The position of the band to read, from 0.
fn choose_band(
    given: Option<usize>,
    bands: usize,
    has_alpha: bool,
    notes: &mut Notes,
) -> Result<usize, Error> {
    if given.is_none() && bands > 1 + usize::from(has_alpha) {
        notes.add(format!("band 1 of {bands} is read; --band picks another"));
    }
    match given.unwrap_or(1) {
        band if (1..=bands).contains(&band) => Ok(band - 1),
        band => Err(Error::new(format!(
            "there is no band {band}: the file has {bands}, numbered from 1"
        ))),
    }
}

/// The text of a tag, in which a byte that is not ASCII stays one byte.
fn text(tiff: &mut Tiff, tag: Tag) -> Result<String, Error> {
    const LONGEST: u64 = 1 << 16;
    let mut tags = tiff.image_ifd();
    let entry = tags.find_entry(tag).filter(|it| it.field_type() == Type::ASCII && it.count() > 0);
    let Some(entry) = entry else { return Ok(String::new()) };
    let mut bytes = memory::filled(0, entry.count().min(LONGEST) as usize)?;
    tags.find_tag_bytes(tag, &mut bytes, 0)?;
    let letter = |byte: u8| if byte.is_ascii() { byte.into() } else { '?' };
    Ok(bytes.into_iter().take_while(|&byte| byte != 0).map(letter).collect())
}

fn no_data(tiff: &mut Tiff) -> Result<Option<f64>, Error> {
    let text = text(tiff, Tag::GdalNodata)?;
    let Some(text) = Some(text.trim()).filter(|text| !text.is_empty()) else { return Ok(None) };
    let value = Decimal::Point.parse(&text.replace(',', "."));
    value.map(Some).ok_or_else(|| Error::new(format!("the no-data value {text:?} is no number")))
}

/// Whether a line of GDAL's metadata gives a scale or an offset that changes anything.
fn rescales(line: &str) -> bool {
    [("role=\"scale\">", 1.0), ("role=\"offset\">", 0.0)].into_iter().any(|(role, neutral)| {
        let value = line.split_once(role).and_then(|(_, rest)| rest.split('<').next());
        value.is_some_and(|value| value.parse() != Ok(neutral))
    })
}

/// Which cells have data, if a later image of the file says so.
fn mask<'a>(
    tiff: &mut Tiff<'a>,
    bytes: &'a [u8],
    main: &Image,
    notes: &mut Notes,
) -> Result<Option<Vec<bool>>, Error> {
    const MASK: u32 = 4;
    let mut has_pages = false;
    for position in 1..MOST_IMAGES {
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
        let kind = tiff.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0);
        if kind == MASK && tiff.dimensions()? == (main.width as u32, main.height as u32) {
            let mask = Image::new(tiff, bytes, position)?;
            return mask.read(tiff, 0, 0.0, |valid| valid != 0.0).map(Some);
        }
        has_pages |= matches!(kind, 0 | 2);
    }
    if has_pages {
        notes.add("the file has several images, and the first is read");
    }
    Ok(None)
}

fn georeference(tiff: &mut Tiff, notes: &mut Notes) -> Result<Option<Georeference>, Error> {
    let mut numbers = |tag| {
        let values = tiff.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?;
        Ok::<_, Error>(values.unwrap_or_default())
    };
    let (scale, ties) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let [a, b, c, d, e, f] =
        match (&scale[..], &ties[..], &numbers(Tag::ModelTransformationTag)?[..]) {
            // Some programs give the height a sign, and GDAL ignores it.
            (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
                [width, 0.0, x - column * width, 0.0, -height.abs(), y + row * height.abs()]
            }
            (_, _, &[a, b, _, c, d, e, _, f, ..]) => [a, b, c, d, e, f],
            (_, [], _) => return Ok(None),
            _ => [0.0; 6],
        };
    let keys = GeoKeys {
        numbers: numbers(Tag::GeoDoubleParamsTag)?
            .into_iter()
            .map(|it| if it.is_finite() { it } else { 0.0 })
            .collect(),
        directory: tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        text: text(tiff, Tag::GeoAsciiParamsTag)?,
    };
    let shift = if keys.is_by_centres() { 0.5 } else { 0.0 };
    let found = Georeference::new([a, b, c - (a + b) * shift, d, e, f - (d + e) * shift], keys);
    if found.is_none() {
        notes.add("the raster is placed by control points or by cells of no size, so it gets no map coordinates; `gdalwarp` gives it some");
    }
    Ok(found)
}
