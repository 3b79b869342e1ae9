//! The script of a game's turn. Each monster asks for a near route round the others, and then steps
//! aside; now and then a cell changes. The steps are drawn beforehand, so that every library is asked
//! the same whichever of several equal routes it gives.

use std::fmt::Write;

use fastrand::Rng;
use inroad::{Rules, RulesBuilder, Terrain, Unit};

use super::{Map, Point, WALL, around, ground};

pub const MONSTERS: usize = 200;
const REACH: usize = 15;

/// The names of the terrains, and their symbols.
pub const TERRAINS: [(&str, u8); 5] =
    [("plain", b'1'), ("wood", b'2'), ("hill", b'3'), ("water", b'4'), ("rock", WALL)];
/// Each kind of monster with its time for each terrain, which is 0 where it cannot go.
pub const KINDS: [(&str, [u8; 5]); 5] = [
    ("soldier", [1, 2, 3, 0, 0]),
    ("rider", [1, 4, 5, 0, 0]),
    ("ranger", [1, 1, 2, 4, 0]),
    ("lizard", [2, 2, 3, 1, 0]),
    ("bat", [1, 1, 1, 1, 0]),
];

/// What one monster does.
#[derive(Debug, Clone, Copy)]
pub struct Deed {
    /// A position in [`KINDS`].
    pub kind: usize,
    pub start: Point,
    pub goal: Point,
    pub step: Point,
    /// A cell, and its new position in [`TERRAINS`].
    pub edit: Option<(Point, usize)>,
}

pub struct Turn {
    pub map: Map,
    pub deeds: Vec<Deed>,
}

/// The time that a kind takes for a symbol of the map.
pub fn time(kind: usize, symbol: u8) -> u8 {
    KINDS[kind].1[usize::from(symbol.wrapping_sub(b'1')).min(TERRAINS.len() - 1)]
}

pub fn rules() -> RulesBuilder {
    let terrain = |(name, symbol): (&str, u8)| {
        Terrain::new(name).symbols(char::from(symbol).to_string()).blocked(true)
    };
    let unit = |(name, times): (&str, [u8; 5])| {
        let walked = TERRAINS.into_iter().zip(times).filter(|&(_, time)| time > 0);
        walked.fold(Unit::new(name), |unit, ((terrain, _), time)| unit.time(terrain, time.into()))
    };
    let rules = TERRAINS.into_iter().map(terrain).fold(Rules::builder(), RulesBuilder::terrain);
    KINDS.into_iter().map(unit).fold(rules, RulesBuilder::unit)
}

impl Turn {
    pub fn new(size: Point, seed: u64) -> Self {
        let map = ground::patches(size, 5, b"#1111122334", seed);
        let mut rng = Rng::with_seed(!seed);
        let land: Vec<_> = map.points().filter(|&point| time(0, map[point]) > 0).collect();
        let starts = rng.choose_multiple(land, MONSTERS);
        // The cells that are taken are wall here, so that no deed names one.
        let mut free = map.clone();
        starts.iter().for_each(|&start| free[start] = WALL);
        let mut deed = |(number, start): (usize, Point)| {
            let kind = number % KINDS.len();
            let is_free =
                |point: &Point| free.get(*point).is_some_and(|symbol| time(kind, symbol) > 0);
            let mut near =
                || (0..100).map(|_| ground::near(&map, start, REACH, &mut rng)).find(is_free);
            let (goal, site) = (near().unwrap_or(start), near());
            let step = around(start, 1).into_iter().find(is_free).unwrap_or(start);
            (free[start], free[step]) = (map[start], WALL);
            // Every kind can stand on what an edit makes.
            let edit = site.filter(|_| number % 10 == 0).map(|site| (site, rng.usize(..3)));
            Deed { kind, start, goal, step, edit }
        };
        let deeds = starts.into_iter().enumerate().map(&mut deed).collect();
        Self { map, deeds }
    }

    /// A line for each deed: the kind, the start, the goal, the step, and any edit.
    pub fn script(&self) -> String {
        let mut text = String::new();
        for &Deed { kind, start, goal, step, edit } in &self.deeds {
            let mut numbers = vec![kind, start.0, start.1, goal.0, goal.1, step.0, step.1];
            numbers.extend(edit.into_iter().flat_map(|((x, y), terrain)| [x, y, terrain]));
            let _ = writeln!(text, "{numbers:?}");
        }
        text
    }
}

#[test]
fn no_two_monsters_ever_share_a_cell() {
    let Turn { deeds, .. } = Turn::new((80, 50), 1);
    let mut taken: std::collections::BTreeSet<_> = deeds.iter().map(|deed| deed.start).collect();
    assert_eq!(taken.len(), MONSTERS);
    assert!(deeds.iter().all(|deed| taken.remove(&deed.start) && taken.insert(deed.step)));
    assert_eq!(deeds.iter().filter_map(|deed| deed.edit).count(), 20);
}
