//! Walking times beside GRASS, and fields by tiles on Dask.

use anyhow::Result;

use crate::harness::{Finding, Options, Race, Table, duration, numbers_of, python, scratch};

/// `inroad field --walk naismith` as a whole process, from a GeoTIFF to another.
pub fn walk(options: &Options) -> Result<Vec<Finding>> {
    let (size, command) = (options.size_or(2048), options.command()?);
    let mut race = Race::new(format!("Walking times, whole process, {size}²"), "`r.walk`", &[]);
    for moves in ["octile", "sixteen"] {
        let mut script = python(options, "walk.py", false)?;
        script.args([&options.repeats.to_string(), &size.to_string(), moves]);
        let [ours, grass] = numbers_of(script.arg(&command).arg(scratch("walk")?))?;
        race.row(moves, ours, grass, &[]);
    }
    Ok(vec![race.least(20.0)])
}

/// A field on two workers with 1 GB each, over the same in memory.
pub fn tiles(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(16_384);
    let mut script = python(options, "tiles.py", true)?;
    let [tiled, whole, searches, peak] =
        numbers_of(script.arg(size.to_string()).arg(scratch("tiles")?))?;
    let title = format!("Field by tiles on Dask, {size}²");
    Table::new(&title, &["by tiles", "in memory", "searches of a tile", "peak of a worker"]).row(
        &[
            &duration(tiled),
            &duration(whole),
            &format!("{searches:.2}"),
            &format!("{:.0} MB", peak / 1e6),
        ],
    );
    Ok(vec![Finding::at_most(format!("{title}: processor time"), tiled / whole, 3.0, "×")])
}
