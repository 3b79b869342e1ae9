//! A world's cells as symbols.

use std::io::{self, Write};

use inroad::{Terrain, World};

use super::loss::{Occurs, USE_TOML};
use crate::Error;

pub(super) struct Spelling<'a> {
    world: &'a World,
    /// By terrain id, the symbol of the cells that have none.
    pub stand_ins: Vec<Option<char>>,
    /// Whether the last column is all spaces, which a reader would take for padding.
    ends_in_spaces: bool,
    /// Whether one of the first two is, which would pass for indentation or for gaps between cells.
    begins_with_spaces: bool,
}

impl<'a> Spelling<'a> {
    /// Uses only symbols that the rules have. A terrain without one may borrow from its twin, as
    /// a new crossing does from the digit of its period.
    pub fn within_rules(world: &'a World, occurs: Occurs<'_>) -> Result<Self, Error> {
        let unnamed = |it: &Terrain| {
            let mut it = it.clone().symbols("");
            it.name.clear();
            it
        };
        Self::new(world, occurs, |terrain| {
            let twins = world
                .rules()
                .terrains()
                .iter()
                .filter(|it| !it.blocked && unnamed(it) == unnamed(terrain));
            twins.flat_map(|twin| twin.symbols.chars()).next().ok_or_else(|| {
                let message = format!("the terrain {:?} has no symbol to write", terrain.name);
                Error::new(message).with_hint(format!("give it one, or {USE_TOML}"))
            })
        })
    }

    /// Makes up a symbol for each terrain on the map that has none.
    pub fn extending_rules(world: &'a World) -> Result<Self, Error> {
        // `S`, `G` and `$` are left out, and so are the names of places: a query might mean those.
        let ascii = "=%&@!?^:;<>|/-_".chars().chain('a'..='z').chain('H'..='R');
        let is_place = |symbol: char| world.places().any(|(name, _)| name.parse() == Ok(symbol));
        let mut spare = ascii
            .chain('À'..=char::MAX)
            .filter(|&it| world.rules().symbol_id(it).is_none() && !is_place(it));
        let occurs = &|id| world.has_terrain(id);
        Self::new(world, occurs, |_| {
            spare.next().ok_or_else(|| Error::new("no symbol is left to use"))
        })
    }

    fn new(
        world: &'a World,
        occurs: Occurs<'_>,
        mut stand_in: impl FnMut(&Terrain) -> Result<char, Error>,
    ) -> Result<Self, Error> {
        check_times(world)?;
        let stand_ins = (0..=u8::MAX).zip(world.rules().terrains()).map(|(id, terrain)| {
            (occurs(id) && terrain.symbols.is_empty()).then(|| stand_in(terrain)).transpose()
        });
        let is_spaces =
            |x: i32| (0..world.height() as i32).all(|y| world.symbol((x, y)) == Some(' '));
        Ok(Self {
            world,
            stand_ins: stand_ins.collect::<Result<_, _>>()?,
            ends_in_spaces: is_spaces(world.width() as i32 - 1),
            begins_with_spaces: is_spaces(0) || is_spaces(1),
        })
    }

    /// The rows. Spaces that would not pass for cells become their terrain's first symbol.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let (world, rules) = (self.world, self.world.rules());
        let space = rules.symbol_id(' ').map(|id| &rules.terrains()[usize::from(id)]);
        let ink = space.and_then(|terrain| terrain.symbols.chars().next()).unwrap_or(' ');
        (0..).zip(world.terrain_ids().chunks(world.width())).map(move |(y, ids)| {
            let symbol = |(x, &id)| world.symbol((x, y)).or(self.stand_ins[usize::from(id)]);
            let is_inked = |x| x < 2 && self.begins_with_spaces;
            let inked = |(x, symbol)| if symbol == ' ' && is_inked(x) { ink } else { symbol };
            let mut row: String =
                (0..).zip(ids).filter_map(symbol).enumerate().map(inked).collect();
            let is_edge = y == 0 || y as usize == world.height() - 1;
            if self.ends_in_spaces || is_edge && row.bytes().all(|byte| byte == b' ') {
                row.pop();
                row.push(ink);
            }
            row
        })
    }

    pub fn write_csv(&self, out: &mut dyn Write, delimiter: char) -> io::Result<()> {
        let field = |symbol: char| match symbol {
            '"' => "\"\"\"\"".to_owned(),
            ',' | ';' | '\t' | ' ' | '|' => format!("\"{symbol}\""),
            _ => symbol.to_string(),
        };
        self.rows().try_for_each(|row| {
            let fields: Vec<_> = row.chars().map(field).collect();
            writeln!(out, "{}", fields.join(delimiter.encode_utf8(&mut [0; 4])))
        })
    }
}

/// Refuses a world in which a cell's time is not its terrain's.
fn check_times(world: &World) -> Result<(), Error> {
    let cells =
        (0..world.height() as i32).flat_map(|y| (0..world.width() as i32).map(move |x| (x, y)));
    let is_odd = |&cell: &(i32, i32)| {
        world
            .time(cell)
            .zip(world.terrain(cell))
            .is_some_and(|(time, terrain)| time != terrain.time)
    };
    match cells.take_while(|_| world.has_cell_times()).find(is_odd) {
        Some(cell) => Err(Error::new(format!(
            "cell {cell:?} has a time of its own, which symbols cannot hold"
        ))
        .with_hint("write a grid of numbers: .csv, .npy or .asc")),
        None => Ok(()),
    }
}
