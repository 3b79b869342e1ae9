//! A world's cells as numbers: their times, or the values that the rules turn into terrains.

use std::io::{self, Write};

use inroad::{Place, Terrain, World};

use super::loss::{Occurs, USE_TOML};
use crate::Error;
use crate::geo::{Georeference, write_geotiff};
use crate::map::Notation;
use crate::map::legend::Span;
use crate::read::formats::csv::needs_header;

const NO_DATA: f64 = -9999.0;

pub(super) struct Numbers<'a> {
    world: &'a World,
    /// The number for each terrain id, or `None` for the cell's time, which a wall lacks.
    by_terrain: Vec<Option<f64>>,
}

impl<'a> Numbers<'a> {
    pub fn new(world: &'a World, notation: &Notation, occurs: Occurs<'_>) -> Result<Self, Error> {
        let own_times = notation.own_times.as_ref();
        let is_timed = |terrain: &Terrain| own_times.is_some_and(|own| own.terrain == terrain.name);
        let is_taken = |time| own_times.is_some_and(|own| Span::any_holds(&own.taken, time));
        let has_taken_time = |id| has_time(world, id, is_taken);
        let number = |(id, terrain): (u8, &Terrain)| {
            let lost = |what: &str| {
                let message =
                    format!("a grid of numbers cannot hold the terrain {:?}: {what}", terrain.name);
                Err(Error::new(message).with_hint(USE_TOML))
            };
            match notation.values.get(&terrain.name) {
                _ if !occurs(id) => Ok(None),
                _ if has_marks(world, terrain) => lost("its symbols would be lost"),
                _ if is_timed(terrain) && has_taken_time(id) => {
                    lost("the time of one of its cells stands for another terrain")
                }
                _ if is_timed(terrain) => Ok(None),
                Some(&Some(value)) if !has_time(world, id, |time| time != terrain.time) => {
                    Ok(Some(value))
                }
                Some(_) => lost("its cells do not all have one value"),
                None if !notation.values.is_empty() => lost("no value stands for it"),
                None if terrain.blocked && terrain.name == "wall" => Ok(None),
                None if terrain.is_ground() => Ok(None),
                None => lost("a number is only a time or a wall"),
            }
        };
        let by_terrain = (0..=u8::MAX).zip(world.rules().terrains()).map(number);
        Ok(Self { world, by_terrain: by_terrain.collect::<Result<_, _>>()? })
    }

    /// The numbers in reading order. A wall among times is `wall`.
    fn values(&self, wall: f64) -> impl Iterator<Item = f64> + Clone {
        let (world, width) = (self.world, self.world.width());
        world.terrain_ids().iter().enumerate().map(move |(index, &id)| {
            let time = || world.time(((index % width) as i32, (index / width) as i32));
            self.by_terrain[usize::from(id)].or_else(time).unwrap_or(wall)
        })
    }

    pub fn write_csv(&self, out: &mut dyn Write, delimiter: char) -> io::Result<()> {
        let width = self.world.width();
        if needs_header(self.values(-1.0), width) {
            // Under names that are alike, no row or column is taken for labels.
            let names: Vec<_> = (0..width).map(|x| format!("x{x}")).collect();
            writeln!(out, "{}", names.join(&delimiter.to_string()))?;
        }
        self.write_rows(out, self.values(-1.0), delimiter)
    }

    pub fn write_asc(&self, out: &mut dyn Write, position: Option<&str>) -> io::Result<()> {
        let (width, height) = (self.world.width(), self.world.height());
        let place = position.unwrap_or("xllcorner 0\nyllcorner 0\ncellsize 1\n");
        writeln!(out, "ncols {width}\nnrows {height}\n{place}NODATA_value {NO_DATA}")?;
        let values = self.values(NO_DATA).map(|value| if value.is_nan() { NO_DATA } else { value });
        self.write_rows(out, values, ' ')
    }

    pub fn write_geotiff(
        &self,
        out: &mut dyn Write,
        georeference: Option<&Georeference>,
    ) -> io::Result<()> {
        let size = (self.world.width(), self.world.height());
        write_geotiff(size, self.values(f64::NAN), georeference, out)
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        values: impl Iterator<Item = f64>,
        delimiter: char,
    ) -> io::Result<()> {
        let width = self.world.width();
        (1..).zip(values).try_for_each(|(count, value): (usize, _)| {
            write!(out, "{value}{}", if count % width == 0 { '\n' } else { delimiter })
        })
    }

    pub fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut values = self.values(-1.0);
        let are_whole = values.clone().all(|value| f64::from(value as i32) == value);
        let dtype = if are_whole { "<i4" } else { "<f8" };
        crate::npy_header::write(dtype, &[self.world.height(), self.world.width()], out)?;
        values.try_for_each(|value| match are_whole {
            true => out.write_all(&(value as i32).to_le_bytes()),
            false => out.write_all(&value.to_le_bytes()),
        })
    }
}

/// Whether the world has times of its own, and that of a cell of the terrain passes a test.
fn has_time(world: &World, terrain: u8, test: impl Fn(f64) -> bool) -> bool {
    let time =
        |index: usize| world.time(((index % world.width()) as i32, (index / world.width()) as i32));
    let mut cells = world.terrain_ids().iter().enumerate().filter(|&(_, &id)| id == terrain);
    world.has_cell_times() && cells.any(|(index, _)| time(index).is_some_and(&test))
}

/// Whether a cell of the terrain has a symbol that means something, such as `S`.
fn has_marks(world: &World, terrain: &Terrain) -> bool {
    let mut others = terrain.symbols.chars().skip(1).filter(|&symbol| symbol != ' ');
    others.any(|symbol| world.cells_of(&Place::Symbol(symbol)).is_ok())
}
