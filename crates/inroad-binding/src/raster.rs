//! Worlds from rasters in memory, or from windows of them.

use inroad::interface::Record;
use inroad_io::{RasterWindow, Reader, Reading};

use crate::edit::split_tables;
use crate::files::ADDED;
use crate::inputs::Inputs;
use crate::make::finish;
use crate::{Request, Result, World, invalid};

/// The world of a window of this width and height, whose cells `number` gives in reading order.
/// The request has the window's `corner`, and the `size`, `transform` and `crs` of its raster.
pub fn from_raster(
    request: &mut Request,
    size: (usize, usize),
    number: impl Fn(usize) -> f64,
) -> Result<World> {
    let transform = request.take::<Option<Vec<f64>>>("transform")?.map(<[f64; 6]>::try_from);
    let window = RasterWindow {
        transform: transform.transpose().map_err(|_| invalid("a transform has six numbers"))?,
        crs: request.take("crs")?,
        raster_size: request.take("size")?,
        corner: request.take("corner")?,
        size,
    };
    let mut options = request.options()?;
    let added = split_tables(&mut options, ADDED);
    let heights = request.heights(&mut options)?;
    let reading = request.split(&mut options, Reading::FORM);
    request.refuse_any(&options, || Reading::FORM.names())?;
    let reader = Reader::from(request.read::<Reading>(reading, None)?).heights(heights);
    let scenario = reader.read_raster(&window, number)?;
    finish(World::of_scenario(scenario, Inputs::default())?, added, request)
}
