//! What sixteen moves, degrees and slopes add to the time of a field.

use anyhow::{Result, ensure};
use inroad::{Direction, Moves, Query, Status, Walk};
use inroad_io::{RasterWindow, Reader};

use crate::harness::{Finding, Options, Table, duration, times};

/// Fields on one raster of rolling numbers, which are costs or else heights.
pub fn fields(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(2048);
    let (numbers, side) = (rolling(size, options.seed()), size as f64);
    let metres = ([30.0, 0.0, 0.0, 0.0, -30.0, 0.0], None);
    let europe = ([20.0 / side, 0.0, 0.0, 0.0, -20.0 / side, 60.0], Some("EPSG:4326"));
    let globe = ([360.0 / side, 0.0, -180.0, 0.0, -180.0 / side, 90.0], Some("EPSG:4326"));
    let (octile, sixteen) = (Reader::new, || Reader::new().moves(Moves::Sixteen));
    let rows = [
        ("octile", octile(), metres, None),
        ("sixteen", sixteen(), metres, Some(2.5)),
        ("in degrees", octile(), europe, Some(1.2)),
        ("round the globe", octile(), globe, Some(1.2)),
        ("naismith", octile().walk(Walk::Naismith), metres, None),
        ("naismith, sixteen", sixteen().walk(Walk::Naismith), metres, None),
        ("tobler", octile().walk(Walk::Tobler), metres, None),
    ];

    let title = format!("Field on a raster, {size}²");
    let table = Table::new(&title, &["ground", "time", "over octile", "with flow and allocation"]);
    let query = Query::new().direction(Direction::To).goal([size / 3, size / 2]);
    let (mut planner, mut targets, mut first) = (options.planner(), Vec::new(), None);
    for (name, reader, (transform, crs), target) in rows {
        let window = RasterWindow {
            transform: Some(transform),
            crs: crs.map(String::from),
            raster_size: (size, size),
            corner: (0, 0),
            size: (size, size),
        };
        let world = reader.read_raster(&window, |index| numbers[index])?.world;
        let [alone, with_tree] = [query.clone(), query.clone().flow(true).allocation(true)]
            .map(|query| options.time(|| Ok(planner.field(&world, &query)?)));
        let (alone, with_tree) = (alone?, with_tree?);
        ensure!(alone.value.status == Status::Optimal, "{name}: the field is not proven");
        ensure!(alone.value.values().eq(with_tree.value.values()), "{name}: the values differ");
        let ratio = alone.seconds / *first.get_or_insert(alone.seconds);
        table.row(&[&name, &duration(alone.seconds), &times(ratio), &duration(with_tree.seconds)]);
        targets.extend(target.map(|most| (name, ratio, most)));
    }
    let finding =
        |(name, ratio, most)| Finding::at_most(format!("{title}: {name}"), ratio, most, "×");
    Ok(targets.into_iter().map(finding).collect())
}

/// Waves of several lengths and some noise, from about 20 to 180.
fn rolling(size: usize, seed: u64) -> Vec<f64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let number = |index: usize| {
        let (x, y) = ((index % size) as f64, (index / size) as f64);
        let wave = |length: f64| (x / length + (y / length / 1.7).sin()).sin() * (y / length).cos();
        100.0 + 40.0 * wave(97.0) + 25.0 * wave(23.0) + 12.0 * wave(5.0) + 4.0 * rng.f64()
    };
    (0..size * size).map(number).collect()
}
