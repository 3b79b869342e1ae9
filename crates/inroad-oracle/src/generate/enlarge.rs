//! Cases that are too large for the brute force, and their mirror images.

use inroad::{Cell, Cost, Place, Query, Question, Rules, Side, Sides, Stagger, World};

use super::Generator;
use crate::Random;
use crate::case::Case;
use crate::edit::Edit;

const MARKS: [char; 4] = ['S', 'G', 'V', '$'];

impl Generator {
    /// A small case drawn at 20 to 200 cells a side, and the same with left and right exchanged.
    pub fn mid_sized(&self, random: &mut Random) -> [Case; 2] {
        let edited = self.world(random);
        let small = self.case(random, &edited);
        let longest = random.pick(&[24, 33, 48, 66, 66, 100, 200]);
        let mut side = || random.range(longest * 5 / 6..=longest) as usize;
        let (width, height) = (side(), side());
        let symbols = enlarged(random, &small, width, height);
        let has_times = small.world.has_cell_times();
        let times: Vec<_> =
            symbols.iter().filter(|_| has_times).map(|_| self.time(random)).collect();
        let query = by_symbols(random, &small.query, longest);
        let question = match small.question {
            kept @ (Question::Tradeoffs | Question::Field | Question::Connect) => kept,
            _ => Question::Route,
        };
        let mut ground = None;
        [false, true].map(|mirrored| {
            let column = |x: i32| if mirrored { width as i32 - 1 - x } else { x };
            let row = |row: &[char]| (0..width as i32).map(|x| row[column(x) as usize]).collect();
            let rows: Vec<String> = symbols.chunks(width).map(row).collect();
            let rules = small.world.rules();
            let rules = if mirrored { mirror_rules(rules, &column) } else { rules.clone() };
            let mut world = World::from_text(&rows.join("\n"), rules).expect("a valid map");
            for (index, &time) in times.iter().enumerate().filter(|&(at, _)| symbols[at] == '.') {
                let cell = (column((index % width) as i32), (index / width) as i32);
                world.set_time(cell, time).expect("a cell of floor");
            }
            for edit in ground.get_or_insert_with(|| self.ground(random, &world)) {
                edit.make(&mut world).expect("ground of the map's size");
                if let Edit::Elevation(heights) = edit {
                    heights.chunks_mut(width).for_each(<[f64]>::reverse);
                }
            }
            Case { world, question, query: query.clone() }
        })
    }
}

/// Each cell becomes a block, with some specks of others. Marks and items stay single cells.
fn enlarged(random: &mut Random, small: &Case, width: usize, height: usize) -> Vec<char> {
    let world = &small.world;
    let symbol = |cell: Cell| world.symbol(cell).unwrap_or('.');
    let is_single = |cell: Cell| {
        MARKS.contains(&symbol(cell)) || world.terrain(cell).is_some_and(|it| it.gives.is_some())
    };
    let ground: Vec<_> =
        small.cells().map(|cell| if is_single(cell) { '.' } else { symbol(cell) }).collect();
    let specks = random.pick(&[0, 3, 20, 100]);
    let mut symbols: Vec<_> = (0..width * height)
        .map(|index| {
            let (x, y) =
                (index % width * world.width() / width, index / width * world.height() / height);
            let block = ground[y * world.width() + x];
            random.maybe(specks, |random| random.pick(&ground)).unwrap_or(block)
        })
        .collect();
    for single in small.cells().filter(|&cell| is_single(cell)).map(symbol).chain(['V', '$']) {
        // One draw would not reach every cell from a fuzzer's byte.
        let (x, y) = (random.range(0..=width as u32 - 1), random.range(0..=height as u32 - 1));
        symbols[y as usize * width + x as usize] = single;
    }
    symbols
}

/// A query like this one whose places are symbols, which need no mirroring.
fn by_symbols(random: &mut Random, small: &Query, side: u32) -> Query {
    let mut query = Query::new().direction(small.direction).flow(small.flow).depart(small.depart);
    query.via = small.via.iter().map(|_| random.pick(&MARKS).into()).collect();
    query.visit = small.visit.as_ref().map(|_| ['V', '$'].map(Place::from).into());
    query.max_time = small.max_time.map(|_| Cost::from(u64::from(random.range(0..=4 * side))));
    query.smooth = small.smooth;
    query.holding.clone_from(&small.holding);
    query.unit.clone_from(&small.unit);
    query.avoid = small.avoid.as_ref().map(|_| random.pick(&['V', '#', 'm']).into());
    for penalty in &small.penalty {
        query = query.penalty(random.pick(&['V', '.', '#', 'm']), penalty.time);
    }
    (query.minimize, query.max_effort, query.within) =
        (small.minimize, small.max_effort, small.within);
    query
}

fn mirror_rules(rules: &Rules, column: &impl Fn(i32) -> i32) -> Rules {
    let mirror_sides = |sides: Sides| {
        let mirror = |side| match side {
            Side::East => Side::West,
            Side::West => Side::East,
            other => other,
        };
        Vec::from_iter(sides.iter().map(mirror))
    };
    // In the mirror the other rows stick out, and the last column comes first.
    let stagger = match (rules.stagger(), column(0) % 2) {
        (Stagger::OddR, _) => Stagger::EvenR,
        (Stagger::EvenR, _) => Stagger::OddR,
        (Stagger::OddQ, 1) => Stagger::EvenQ,
        (Stagger::EvenQ, 1) => Stagger::OddQ,
        (same, _) => same,
    };
    let mut mirrored = rules.to_builder().stagger(stagger);
    for terrain in rules.terrains() {
        let (exits, entries) = (mirror_sides(terrain.exits), mirror_sides(terrain.entries));
        mirrored = mirrored.terrain(terrain.clone().exits(exits).entries(entries));
    }
    for mut link in rules.links().iter().cloned() {
        (link.from, link.to) = (mirror_place(&link.from, column), mirror_place(&link.to, column));
        mirrored = mirrored.link(link);
    }
    if let Some(blocks) = rules.blocks() {
        mirrored = mirrored.blocks(mirror_place(blocks, column));
    }
    mirrored.build().expect("valid rules")
}

fn mirror_place(place: &Place, column: &impl Fn(i32) -> i32) -> Place {
    match place {
        Place::Cell(cell) => Cell::new(column(cell.x), cell.y).into(),
        Place::Any(places) => {
            Place::Any(places.iter().map(|it| mirror_place(it, column)).collect())
        }
        other => other.clone(),
    }
}
