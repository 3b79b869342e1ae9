//! The slowest route and the memory on a large map that is being edited, in a process of its own.

use anyhow::Result;

use crate::harness::{Finding, Options, Probe, Table, duration};
use crate::maps::{FLOOR, Family, Map, WALL, ground};

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let (size, seed) = (options.size_or(1024), options.seed());
    let title = format!("1,000 octile routes with an edit before every twentieth, {size}²");
    let table = Table::new(&title, &["map", "slowest", "peak beyond the world"]);
    let mut rng = fastrand::Rng::with_seed(seed);
    let scattered = Map::from_fn(size, size, |_| if rng.u8(..10) == 0 { WALL } else { FLOOR });
    let maps = [
        ("lakes", ground::patches((size, size), 24, b"...#", seed)),
        ("cave", Family::Cave.map(size, seed)),
        ("a tenth wall", scattered),
    ];
    let (mut slowest, mut most) = (0.0, 0.0);
    for (name, map) in maps {
        let map = ground::largest_part(&map);
        let run = options.best(|| Probe::Edits.ask(&map))?;
        let megabytes = (run.value.peak_bytes - run.value.input_bytes) / 1e6;
        table.row(&[&name, &duration(run.seconds), &format!("{megabytes:.1} MB")]);
        (slowest, most) = (run.seconds.max(slowest), megabytes.max(most));
    }
    Ok(vec![
        Finding::at_most(format!("{title}: the slowest"), 1e3 * slowest, 3.2, " ms"),
        Finding::at_most(format!("{title}: greatest peak"), most, 11.0, " MB"),
    ])
}
