//! The links of a world with their ends looked up, and an index from cells to links.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::needs::bits_of;
use super::times::is_fraction;
use super::{Cell, Error, ErrorKind, Link, MAX_CELLS, Origin, Place, Rules};
use crate::platform::{with_capacity, zeroed};

/// One direction of a link that leads somewhere.
#[derive(Debug)]
pub(crate) struct DirectedLink {
    /// The link's id in the rules.
    pub link: usize,
    /// The ends at which it is taken, and those that it leads to, each in reading order.
    pub ends: [Arc<[Cell]>; 2],
}

/// What the links of one revision of a world come to.
#[derive(Debug, Default)]
pub(crate) struct LinkTable {
    pub directed: Vec<DirectedLink>,
    /// Each end with a position in `directed`, in order: of the departures, and of the arrivals.
    pub by_cell: [Vec<(Cell, u32)>; 2],
    /// A bit for each cell of the map that is an end.
    is_end: Vec<u64>,
    /// A bit for each item that a link needs.
    pub needs: u64,
    /// A bit for each that a link needs beside others, or more than one of.
    pub counted: u64,
    /// The least time of any link.
    pub least_time: f64,
    /// A link whose time is not whole.
    pub fractional: Option<usize>,
    /// Whether a link cannot be taken back.
    pub one_way: bool,
    /// Whether a link's end has a schedule.
    pub scheduled: bool,
    pub partition: Partition,
}

/// What a table is made from.
pub(super) trait LinkSource {
    fn rules(&self) -> &Rules;
    fn size(&self) -> (usize, usize);
    fn terrain_id(&self, cell: Cell) -> usize;
    /// The floor of a cell, and where on it the cell is.
    fn locate(&self, cell: Cell) -> (usize, Cell);
    fn ends(&self, link: &Link, key: &'static str) -> Result<Vec<Cell>, Error>;
}

impl LinkTable {
    pub(super) fn new(map: &impl LinkSource) -> Result<Self, Error> {
        let mut table = Self { least_time: f64::INFINITY, ..Self::default() };
        // Many links may name one symbol, which takes a search of the map to find.
        let mut known: FxHashMap<&Place, Arc<[Cell]>> = FxHashMap::default();
        for (id, link) in map.rules().links().iter().enumerate() {
            let mut ends = |place, key| match known.get(place) {
                Some(cells) => Ok::<_, Error>(cells.clone()),
                None => Ok(known.entry(place).or_insert(map.ends(link, key)?.into()).clone()),
            };
            let ends = [ends(&link.from, "from")?, ends(&link.to, "to")?];
            if link.next_floor || link.aligned {
                split(map, link, &ends)
                    .into_iter()
                    .for_each(|ends| table.add(map.rules(), id, ends));
            } else {
                table.add(map.rules(), id, ends);
            }
        }
        if !table.directed.is_empty() {
            table.index(map)?;
            table.partition = Partition::new(map);
        }
        Ok(table)
    }

    /// Adds the directions of a link between these ends, if it leads anywhere.
    fn add(&mut self, rules: &Rules, id: usize, [from, to]: [Arc<[Cell]>; 2]) {
        let link = &rules.links()[id];
        if from.is_empty() || to.is_empty() || from.len() == 1 && from == to {
            return;
        }
        self.one_way |= from != to && !link.both_ways;
        self.needs |= rules.link_needs(id).map_or(0, |item| 1 << item);
        self.counted |= bits_of(rules.link_counts(id));
        self.least_time = self.least_time.min(link.time);
        self.fractional = self.fractional.or(is_fraction(link.time).then_some(id));
        let back = (from != to && link.both_ways).then(|| [to.clone(), from.clone()]);
        let directions = [[from, to]].into_iter().chain(back);
        self.directed.extend(directions.map(|ends| DirectedLink { link: id, ends }));
    }

    fn index(&mut self, map: &impl LinkSource) -> Result<(), Error> {
        let (width, height) = map.size();
        self.is_end = zeroed((width * height).div_ceil(64))
            .map_err(|_| Error::out_of_memory(width * height))?;
        for (side, by_cell) in self.by_cell.iter_mut().enumerate() {
            let count: u64 = self.directed.iter().map(|link| link.ends[side].len() as u64).sum();
            if count > MAX_CELLS as u64 {
                let message = "the ends of all links together are past the limit of 2^30";
                return Err(Error::new(ErrorKind::TooLarge, Origin::Rules, message));
            }
            *by_cell =
                with_capacity(count as usize).map_err(|_| Error::out_of_memory(count as usize))?;
            for (id, link) in (0..).zip(&self.directed) {
                by_cell.extend(link.ends[side].iter().map(|&cell| (cell, id)));
            }
            by_cell.sort_unstable();
            for &(cell, _) in &*by_cell {
                let index = cell.y as usize * width + cell.x as usize;
                self.is_end[index / 64] |= 1 << (index % 64);
                self.scheduled |= map.rules().terrains()[map.terrain_id(cell)].schedule.is_some();
            }
        }
        Ok(())
    }

    /// Whether the cell at this position of the map, in reading order, is an end of any link.
    #[inline(always)]
    pub fn is_end(&self, index: usize) -> bool {
        self.is_end[index / 64] >> (index % 64) & 1 == 1
    }
}

/// The ends of stairs or a lift, in groups within which any leads to any other.
fn split(map: &impl LinkSource, link: &Link, ends: &[Arc<[Cell]>; 2]) -> Vec<[Arc<[Cell]>; 2]> {
    let group = |side: usize, end: Cell| {
        let (floor, cell) = map.locate(end);
        (link.next_floor.then_some(floor + 1 - side), link.aligned.then_some(cell))
    };
    // Only the groups of the side with fewer ends can lead anywhere, and the other may be the whole map.
    let fewer = usize::from(ends[1].len() < ends[0].len());
    let mut groups = BTreeMap::<_, [Vec<Cell>; 2]>::new();
    groups.extend(ends[fewer].iter().map(|&end| (group(fewer, end), Default::default())));
    for (side, cells) in ends.iter().enumerate() {
        for &end in &**cells {
            if let Some(members) = groups.get_mut(&group(side, end)) {
                members[side].push(end);
            }
        }
    }
    groups.into_values().map(|ends| ends.map(Arc::from)).collect()
}

/// The rectangles into which whole rows and columns of solid rock cut the map, as they do where
/// floors lie side by side. Without the ring, only a link leads from one of these parts to another.
#[derive(Debug, Default)]
pub(crate) struct Partition {
    /// The number of a cell's part is the sum of its column's entry and its row's.
    columns: Vec<u32>,
    rows: Vec<u32>,
    pub parts: usize,
}

impl Partition {
    const MOST_PARTS: u32 = 1 << 12;

    fn new(map: &impl LinkSource) -> Self {
        let (rules, (width, height)) = (map.rules(), map.size());
        let is_solid = |x: usize, y: usize| rules.is_solid(map.terrain_id([x, y].into()) as u8);
        let bands = |length: usize, most: u32, divides: &dyn Fn(usize) -> bool| {
            let (mut band, mut in_divider) = (0, true);
            let bands = (0..length).map(|line| {
                let divider = divides(line);
                band += u32::from(divider && !in_divider && band + 1 < most);
                in_divider = divider;
                band
            });
            (bands.collect::<Vec<_>>(), band + 1)
        };
        let (columns, across) =
            bands(width, Self::MOST_PARTS, &|x| (0..height).all(|y| is_solid(x, y)));
        let (mut rows, down) =
            bands(height, Self::MOST_PARTS / across, &|y| (0..width).all(|x| is_solid(x, y)));
        rows.iter_mut().for_each(|band| *band *= across);
        Self { columns, rows, parts: (across * down) as usize }
    }

    /// The part of a cell of the map.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> usize {
        (self.columns[cell.x as usize] + self.rows[cell.y as usize]) as usize
    }
}
