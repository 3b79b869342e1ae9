//! A GeoTIFF, or any other TIFF. The cells of a raster have the values that GDAL gives them.

mod band;
mod picture;
mod position;
mod view;

use tiff::tags::{PhotometricInterpretation, Tag};

use self::band::{Image, Tiff, open, text};
use self::position::Position;
use self::view::MOST_IMAGES;
use super::number::{self, Decimal};
use super::pam::Pam;
use super::source::Source;
use inroad::interface::CellSizing;

use crate::Error;
use crate::map::Grid;
use crate::options::Options;
use crate::words::{setting, words};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(super) fn parse(source: Source<'_>, options: &Options) -> Result<Grid<'static>, Error> {
    let mut tiff = open(source.bytes)?;
    let (page, band) = choose_page(pages(&mut tiff)?, options.band)?;
    tiff.seek_to_image(page.position)?;
    let image = Image::new(&mut tiff, source.bytes, page.position)?;
    let extra_bands = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let has_alpha = matches!(image.bands, 2 | 4) && matches!(extra_bands[..], [.., 1 | 2])
        || image.bands == 4
            && extra_bands.is_empty()
            && image.colors == Some(PhotometricInterpretation::RGB);

    let pam = if page.position == 0 { Pam::beside(source, band)? } else { Pam::default() };
    let metadata = Pam::parse(&text(&mut tiff, GDAL_METADATA)?, band);
    let metadata = metadata.map_err(|error| Error::new(error.message()).context("its metadata"))?;
    let scaling = pam.scaling().or(metadata.scaling());
    let no_data = pam.no_data.or(no_data(&mut tiff)?);
    let mask = match page.mask {
        Some(position) => Some(read_mask(source.bytes, position, &image, 0)?),
        None => {
            source.sidecar(source.with_suffix(".msk"), |bytes| read_mask(bytes, 0, &image, band))?
        }
    };
    let is_raster =
        no_data.is_some() || scaling.is_some() || mask.is_some() || options.asks_for_numbers();
    let georeference = match position::find(&mut tiff, &pam, source)? {
        Position::Known(georeference) => Some(georeference),
        Position::Irregular if !matches!(options.rules.cell_size, Some(CellSizing::Given(..))) => {
            let cause = "the raster is placed by control points or by cells of no size";
            return Err(Error::new(cause).with_hint(words![
                "make it regular with `gdalwarp`, or give all cells one size, as in ",
                setting("cell_size", 1)
            ]));
        }
        Position::Nowhere if !is_raster => match picture::read(&mut tiff, &image, has_alpha)? {
            Some(picture) => return Ok(picture),
            None => None,
        },
        _ => None,
    };
    if options.band.is_none() && image.bands > 1 + usize::from(has_alpha) {
        return Err(several(image.bands, "bands"));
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
    let mask = match mask {
        None if has_alpha && band + 1 < image.bands && no_data.is_none() => {
            Some(image.read(&mut tiff, image.bands - 1, 0.0, |alpha| alpha != 0.0)?)
        }
        mask => mask,
    };
    let mut grid = Grid::of_numbers(image.width, image.height, move |at| {
        if mask.as_ref().is_none_or(|mask| mask[at]) { value(at) } else { f64::NAN }
    });
    grid.no_data.extend(no_data.into_iter().chain(number::no_data(options)?));
    grid.georeference = georeference;
    Ok(scaling.into_iter().fold(grid, Grid::rescaled))
}

/// An image of the file that is neither an overview nor a mask.
struct Page {
    position: usize,
    bands: usize,
    /// The position of the image that says which of its cells have data.
    mask: Option<usize>,
}

fn pages(tiff: &mut Tiff) -> Result<Vec<Page>, Error> {
    const PAGE: u32 = 2;
    const MASK: u32 = 4;
    let mut pages = Vec::<Page>::new();
    for position in 0..MOST_IMAGES {
        let kind = tiff.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0) & !PAGE;
        match (kind, pages.last_mut()) {
            (0, _) | (_, None) => {
                let bands = tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
                pages.push(Page { position, bands, mask: None });
            }
            (MASK, Some(page)) => page.mask = page.mask.or(Some(position)),
            _ => {}
        }
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
    }
    Ok(pages)
}

/// The page of a band that is counted from 1 through all pages, and its position there, from 0.
fn choose_page(pages: Vec<Page>, given: Option<usize>) -> Result<(Page, usize), Error> {
    if given.is_none() && pages.len() > 1 {
        return Err(several(pages.len(), "images"));
    }
    let (wanted, mut before) = (given.unwrap_or(1), 0);
    for page in pages {
        if (before + 1..=before + page.bands).contains(&wanted) {
            return Ok((page, wanted - before - 1));
        }
        before += page.bands;
    }
    Err(Error::new(format!("there is no band {wanted}: the file has {before}, numbered from 1")))
}

fn several(count: usize, what: &str) -> Error {
    Error::new(format!("the file has {count} {what}"))
        .with_hint(words!["pick one, as in ", setting("band", 1)])
}

/// Which cells of a band of the `main` image have data, by the image at `position` of a file.
fn read_mask(bytes: &[u8], position: usize, main: &Image, band: usize) -> Result<Vec<bool>, Error> {
    let mut tiff = open(bytes)?;
    tiff.seek_to_image(position)?;
    let mask = Image::new(&mut tiff, bytes, position)?;
    if (mask.width, mask.height) != (main.width, main.height) {
        return Err(Error::new("the mask has another size than the raster"));
    }
    mask.read(&mut tiff, band.min(mask.bands - 1), 0.0, |valid| valid != 0.0)
}

fn no_data(tiff: &mut Tiff) -> Result<Option<f64>, Error> {
    let text = text(tiff, Tag::GdalNodata)?;
    let Some(text) = Some(text.trim()).filter(|text| !text.is_empty()) else { return Ok(None) };
    let value = Decimal::Point.parse(&text.replace(',', "."));
    value.map(Some).ok_or_else(|| Error::new(format!("the no-data value {text:?} is no number")))
}
