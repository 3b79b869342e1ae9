//! A* as an expert would write it for one game: flat arrays that are never cleared, whole numbers, a
//! byte of allowed steps for each cell, a ring of buckets, and landmarks or none.
//!
//! A step takes the mean of the times of its cells, and a diagonal cuts no corner. Each function
//! builds its tables and traces each path, as Inroad does.

use std::hint::black_box;

use inroad::Moves;

use super::Grid;
use crate::maps::{Map, Point, ground};

/// The time of each route, by the distance on an empty map.
pub fn plain(map: &Map, moves: Moves, pairs: &[(Point, Point)]) -> Vec<Option<f64>> {
    let mut search = Search::new(map, moves);
    pairs.iter().map(|&pair| search.route(pair, |_| 0)).collect()
}

/// The same, by the distances to 16 far cells too.
pub fn with_landmarks(map: &Map, moves: Moves, pairs: &[(Point, Point)]) -> Vec<Option<f64>> {
    let mut search = Search::new(map, moves);
    let Some(&(first, _)) = pairs.first() else { return Vec::new() };
    let table = search.landmarks(first);
    let mut route = |pair: (Point, Point)| {
        let goal = table[search.grid.index(pair.1)];
        search.route(pair, |index| table[index].bound(&goal))
    };
    pairs.iter().copied().map(&mut route).collect()
}

const LANDMARKS: usize = 16;
/// More than the buckets that one step can add to a key.
const RING: usize = 256;
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// From one cell to each landmark.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Distances([i32; LANDMARKS]);

impl Distances {
    #[inline]
    fn bound(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).fold(0, |most, (a, b)| most.max((a - b).abs())) as u32
    }
}

#[derive(Clone, Copy, Default)]
struct Label {
    time: u32,
    /// The search that wrote it.
    search: u16,
    step: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    time: u32,
    x: i16,
    y: i16,
}

struct Search {
    /// Its cells hold their times, which are 0 where they are blocked.
    grid: Grid,
    /// A bit for each step that may be taken from a cell.
    allowed: Vec<u8>,
    offsets: [i32; 8],
    /// The lengths of a side and a diagonal, and the bits of a key that a bucket leaves out.
    lengths: [u32; 2],
    shift: u32,
    least_time: u32,
    labels: Vec<Label>,
    searches: u16,
    ring: [Vec<Entry>; RING],
}

impl Search {
    fn new(map: &Map, moves: Moves) -> Self {
        let mut grid = Grid::new(map, 1);
        grid.cells.iter_mut().for_each(|symbol| *symbol = ground::time(*symbol));
        let (ways, lengths, shift) = match moves {
            Moves::Four => (4, [1, 2], 0),
            Moves::Eight => (8, [1, 1], 0),
            _ => (8, [5741, 8119], 12),
        };
        let (cells, stride) = (&grid.cells, grid.stride);
        let offsets = STEPS.map(|(dx, dy)| i32::from(dx) + i32::from(dy) * stride as i32);
        let mut allowed = vec![0; cells.len()];
        let inner = stride + 1..cells.len() - stride - 1;
        for (way, &(dx, dy)) in STEPS[..ways].iter().enumerate() {
            let shifted = |dx: i16, dy: i16| {
                &cells[inner
                    .start
                    .wrapping_add_signed(isize::from(dx) + isize::from(dy) * stride as isize)..]
            };
            let passed = shifted(dx, dy).iter().zip(shifted(dx, 0)).zip(shifted(0, dy));
            for (steps, ((&end, &across), &down)) in allowed[inner.clone()].iter_mut().zip(passed) {
                *steps |= u8::from(end.min(across).min(down) > 0) << way;
            }
        }
        let least_time =
            u32::from(cells.iter().map(|time| time.wrapping_sub(1)).min().unwrap_or(0)) + 1;
        let (labels, ring) = (vec![Label::default(); cells.len()], [const { Vec::new() }; RING]);
        Self { grid, allowed, offsets, lengths, shift, least_time, labels, searches: 0, ring }
    }

    fn label(&self, index: usize) -> Option<Label> {
        Some(self.labels[index]).filter(|label| label.search == self.searches)
    }

    #[inline]
    fn route(
        &mut self,
        (start, goal): (Point, Point),
        bound: impl Fn(usize) -> u32,
    ) -> Option<f64> {
        let [side, diagonal] = self.lengths.map(|length| 2 * self.least_time * length);
        let estimate = |entry: &Entry| {
            let across = u32::from(entry.x.abs_diff(goal.0 as i16));
            let down = u32::from(entry.y.abs_diff(goal.1 as i16));
            (diagonal * across.min(down) + side * across.abs_diff(down))
                .max(bound(entry.index as usize))
        };
        let (first, last) = (self.grid.index(start), self.grid.index(goal));
        self.run(start, last, estimate);
        let time = self.label(last)?.time;
        let before = |&index: &usize| {
            let offset = self.offsets[usize::from(self.labels[index].step)];
            (index != first).then(|| index.wrapping_add_signed(-offset as isize))
        };
        black_box(std::iter::successors(Some(last), before).collect::<Vec<_>>());
        Some(f64::from(time) / f64::from(2 * self.lengths[0]))
    }

    /// Labels cells until the index `goal` has its least time. The index 0 is never reached.
    #[inline]
    fn run(&mut self, start: Point, goal: usize, estimate: impl Fn(&Entry) -> u32) {
        if self.searches == u16::MAX {
            self.labels.fill(Label::default());
            self.searches = 0;
        }
        self.searches += 1;
        let Self { grid, allowed, labels, ring, .. } = self;
        let (search, shift) = (self.searches, self.shift);
        let first = Entry {
            index: grid.index(start) as u32,
            time: 0,
            x: start.0 as i16,
            y: start.1 as i16,
        };
        labels[first.index as usize] = Label { time: 0, search, step: 0 };
        let (mut key, mut waiting) = (estimate(&first) >> shift, 1);
        ring[key as usize % RING].push(first);
        while waiting > 0 {
            // A bucket of equal keys is a stack. A wider one is a queue, so that few cells come twice.
            let mut next = 0;
            loop {
                let bucket = &mut ring[key as usize % RING];
                let entry = if shift == 0 { bucket.pop() } else { bucket.get(next).copied() };
                let Some(here) = entry else { break };
                let index = here.index as usize;
                (next, waiting) = (next + 1, waiting - 1);
                if shift == 0 && index == goal {
                    break;
                }
                let mut ways = if here.time == labels[index].time { allowed[index] } else { 0 };
                while ways != 0 {
                    let way = ways.trailing_zeros() as usize;
                    ways &= ways - 1;
                    let far = index.wrapping_add_signed(self.offsets[way] as isize);
                    let both = u32::from(grid.cells[index] + grid.cells[far]);
                    let time = here.time + both * self.lengths[way / 4];
                    if labels[far].search != search || time < labels[far].time {
                        labels[far] = Label { time, search, step: way as u8 };
                        let (x, y) = (here.x + STEPS[way].0, here.y + STEPS[way].1);
                        let entry = Entry { index: far as u32, time, x, y };
                        ring[((time + estimate(&entry)) >> shift) as usize % RING].push(entry);
                        waiting += 1;
                    }
                }
            }
            ring[key as usize % RING].clear();
            if labels[goal].search == search && labels[goal].time >> shift <= key {
                break;
            }
            key += 1;
        }
        ring.iter_mut().for_each(Vec::clear);
    }

    /// The distances of each index. Each landmark is the cell farthest from those before it.
    fn landmarks(&mut self, near: Point) -> Vec<Distances> {
        let mut table = vec![Distances::default(); self.labels.len()];
        let mut nearest = vec![u32::MAX; table.len()];
        self.run(near, 0, |_| 0);
        let mut farthest =
            (0..table.len()).max_by_key(|&index| self.label(index).map(|label| label.time));
        for landmark in 0..LANDMARKS {
            let (index, stride) = (farthest.unwrap_or(0), self.grid.stride);
            self.run((index % stride - 1, index / stride - 1), 0, |_| 0);
            let mut most = 0;
            for (index, (row, nearest)) in table.iter_mut().zip(&mut nearest).enumerate() {
                let Some(Label { time, .. }) = self.label(index) else { continue };
                (row.0[landmark], *nearest) = (time as i32, time.min(*nearest));
                if *nearest > most {
                    (most, farthest) = (*nearest, Some(index));
                }
            }
        }
        table
    }
}

#[test]
fn finds_the_least_time_with_and_without_landmarks() {
    let map = Map::sketch(".#.3#./.9..#./....##");
    let pairs = [((0, 0), (3, 0)), ((3, 0), (3, 0)), ((0, 0), (5, 0))];
    for search in [plain, with_landmarks] {
        assert_eq!(search(&map, Moves::Four, &pairs), [Some(8.0), Some(0.0), None]);
        assert_eq!(search(&map, Moves::Eight, &pairs), [Some(5.0), Some(0.0), None]);
        let octile = search(&map, Moves::Octile, &pairs)[0].unwrap();
        assert!((octile - 1.0 - 4.0 * 2_f64.sqrt()).abs() < 1e-6, "{octile}");
    }
}
