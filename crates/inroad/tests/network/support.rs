//! Seeded maps, and a `connect` that replays what it returns.

use inroad::{Connection, Limits, Planner, Query, Question, Rules, World, check};

/// A linear congruential generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    pub fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.below(values.len())]
    }

    /// A map of `symbols`, with up to `marks` cells of `$`.
    pub fn map(&mut self, (width, height): (usize, usize), symbols: &str, marks: usize) -> String {
        let mut cells: Vec<u8> =
            (0..width * height).map(|_| self.pick(symbols.as_bytes())).collect();
        (0..marks).for_each(|_| cells[self.below(width * height)] = b'$');
        cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect()
    }
}

/// A map under the built-in rules, where a wall takes one use to dig.
pub fn diggable(map: &str) -> World {
    World::from_text(map, Rules::builtin().breaking(1, 1, None).build().unwrap()).unwrap()
}

pub fn connect(world: &World, query: &Query) -> Connection {
    connect_under(Limits::new(), world, query)
}

pub fn connect_under(limits: Limits, world: &World, query: &Query) -> Connection {
    let connection = Planner::new().set_limits(limits).connect(world, query).unwrap();
    if let Some(network) = &connection.network {
        check::network(world, query, network).unwrap();
        let measure = query.objective(Question::Connect, world).first();
        assert_eq!(connection.cost, Some(network.cost(measure)));
    }
    connection
}
