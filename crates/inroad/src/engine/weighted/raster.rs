//! A map of small whole prices, in one word a cell, in which a field is worked out in place.

use crate::graph::{Clock, Node, Step, Weight};
use crate::model::{Cell, CutCorners, Heading, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task, features};

/// A cell's word holds its price while this bit is set, and afterwards its value.
pub(super) const UNSEEN: u32 = 1 << 31;
pub(super) const PLAIN: u32 = 1 << 30;
/// The bits of the price or value. With all of them set, the cell cannot be entered.
pub(super) const AMOUNT: u32 = PLAIN - 1;
const MOST_PRICE: u64 = 1023;
/// Up to this many terrains get a pass each over a row, which compiles to vector instructions.
const FEW_TERRAINS: usize = 4;

/// The prices. A search backward counts a cell's own price in its value, until the end.
pub(super) struct Raster<'p> {
    pub task: &'p Task<'p>,
    pub backward: bool,
    /// The most that a plan may take.
    budget: u64,
    pub highest_price: u32,
    /// The word of each terrain's cells before the search.
    by_terrain: [u32; 256],
    /// Times to add to the words of walkable cells.
    times: Option<&'p [u8]>,
}

impl<'p> Raster<'p> {
    /// The raster, if the task has only rules that the kernels know, and small whole prices.
    pub fn new(task: &'p Task) -> Option<Self> {
        let (grid, by_time) = (&task.grid, task.order.first() == Measure::Time);
        let supported = task.features().is_within(features! {
            Field, Diagonals, UnequalSteps, CornerCutting, VariedTimes, NotPlain, Tools,
            SeveralTools, ToolTimes, VariedEfforts, SeveralStarts, LeastEffort, LeastTime,
            EffortBudget, TimeBudget, Backward, Flow,
        });
        if !supported || by_time && (grid.clock == Clock::Real || grid.overrides_cell_times()) {
            return None;
        }
        let own_times = grid.world.cell_times().filter(|_| by_time);
        let times = match own_times {
            Some(times) => Some(times.as_bytes()?),
            None => None,
        };
        let mut highest_price = own_times.map_or(0, |times| times.most as u32);
        let mut by_terrain = [AMOUNT; 256];
        for (id, terrain) in grid.byte_terrains() {
            if terrain.passable() {
                let time = if times.is_some() { Weight::ZERO } else { terrain.time };
                let node = Node { cell: Cell::default(), terrain, time };
                let step = Step::forward(node, Heading::East, node);
                let price = grid.step_cost(&step, task.order.first()).as_whole()?;
                let price = (price <= MOST_PRICE).then_some(price as u32)?;
                by_terrain[usize::from(id)] =
                    UNSEEN | if terrain.plain { PLAIN } else { 0 } | price;
                highest_price = highest_price.max(price);
            }
        }
        let budget = task.order.first_budget().as_whole().unwrap_or(u64::MAX);
        Some(Self {
            task,
            backward: task.has(Feature::Backward),
            budget,
            by_terrain,
            times,
            highest_price,
        })
    }

    /// No greater value is of use.
    pub fn horizon(&self) -> u64 {
        self.budget.saturating_add(self.highest_price.into())
    }

    /// The words of all cells, each passed through `encode`, in `rows` rows of `stride` words. The
    /// map begins at the second word of the second row, and nothing around it can be entered.
    #[inline(always)]
    pub fn words(
        &self,
        meter: &mut Meter,
        (stride, rows): (usize, usize),
        encode: impl Fn(u32) -> u32,
    ) -> Result<Vec<u32>, Stop> {
        let mut words = meter.with_capacity(stride * rows)?;
        for y in 0..self.task.grid.world.height() {
            meter.tick(1 + stride as u64 / 16)?;
            let first = (y + 1) * stride + 1;
            words.resize(first, encode(AMOUNT));
            self.extend_with_row(&mut words, y);
            words[first..].iter_mut().for_each(|word| *word = encode(*word));
        }
        words.resize(stride * rows, encode(AMOUNT));
        Ok(words)
    }

    /// Appends the words of a row as they are before the search.
    #[inline(always)]
    fn extend_with_row(&self, words: &mut Vec<u32>, y: usize) {
        let (grid, world) = (&self.task.grid, self.task.grid.world);
        let row = y * world.width()..(y + 1) * world.width();
        let (first, ids) = (words.len(), &grid.view.bytes()[row.clone()]);
        if grid.byte_terrains().len() <= FEW_TERRAINS {
            words.resize(first + ids.len(), 0);
            for (id, _) in grid.byte_terrains() {
                let own_word = self.by_terrain[usize::from(id)];
                for (word, &own) in words[first..].iter_mut().zip(ids) {
                    *word |= if own == id { own_word } else { 0 };
                }
            }
        } else {
            words.extend(ids.iter().map(|&id| self.by_terrain[usize::from(id)]));
        }
        // A blocked cell's own time is zero, but not that of a lock that never opens.
        let times = self.times.map_or(&[][..], |times| &times[row]);
        for (word, &time) in words[first..].iter_mut().zip(times) {
            *word += u32::from(time) * (*word / UNSEEN);
        }
    }

    /// Turns the words into values in reading order, in place. `decode` undoes an encoding.
    #[inline(always)]
    pub fn values(
        &self,
        meter: &mut Meter,
        mut words: Vec<u32>,
        stride: usize,
        mut decode: impl FnMut(&mut [u32]),
    ) -> Result<Vec<u32>, Stop> {
        let grid = &self.task.grid;
        let (width, height) = (grid.world.width(), grid.world.height());
        let budget = self.budget.min(u64::from(AMOUNT) - 1) as u32;
        let mut before = meter.with_capacity(if self.backward { width } else { 0 })?;
        for y in 0..height {
            meter.tick(1 + width as u64 / 16)?;
            let first = (y + 1) * stride + 1;
            words.copy_within(first..first + width, y * width);
            let row = &mut words[y * width..][..width];
            decode(row);
            if self.backward {
                before.clear();
                self.extend_with_row(&mut before, y);
                for (word, price) in row.iter_mut().zip(&before) {
                    let counts = price & !*word & UNSEEN != 0;
                    *word = if counts { *word - (price & AMOUNT) } else { UNSEEN };
                }
            }
            row.iter_mut().for_each(|word| {
                *word = if *word & !PLAIN <= budget { *word & !PLAIN } else { u32::MAX }
            });
        }
        words.truncate(width * height);
        Ok(words)
    }

    /// For each of the grid's indices, a bit for each neighbour whose best plan may begin with a
    /// step there. The `values` are those of a search backward.
    #[inline(always)]
    pub fn children(&self, meter: &mut Meter, values: &[u32]) -> Result<Vec<u16>, Stop> {
        /// It equals no value, nor the mark of a cell that has none.
        const NO_OFFER: u32 = u32::MAX - 1;
        let grid = &self.task.grid;
        let (width, height) = (grid.world.width(), grid.world.height());
        let corners_matter = grid.headings().len() > 4
            && grid.corners != CutCorners::Always
            && grid.terrains_present().any(|terrain| !terrain.plain);
        let mut children = meter.zeroed(grid.area())?;
        let (mut offers, mut beside) = (meter.with_capacity(width)?, meter.with_capacity(width)?);
        let (mut tight, mut plain) = (meter.zeroed::<u32>(width)?, meter.zeroed::<u32>(width)?);
        for y in 0..height {
            meter.tick(1 + width as u64 / 8)?;
            offers.clear();
            self.extend_with_row(&mut offers, y);
            for (offer, &value) in offers.iter_mut().zip(&values[y * width..]) {
                *offer = if value == u32::MAX { NO_OFFER } else { value + (*offer & AMOUNT) };
            }
            tight.fill(0);
            plain.fill(0);
            for &heading in grid.headings() {
                let Some(row) =
                    y.checked_add_signed(heading.dy() as isize).filter(|&row| row < height)
                else {
                    continue;
                };
                let (own, other, bit) = (
                    usize::from(heading.dx() < 0),
                    usize::from(heading.dx() > 0),
                    1 << heading as u8,
                );
                let neighbours = &values[row * width..][other..width];
                for ((bits, offer), value) in
                    tight[own..].iter_mut().zip(&offers[own..]).zip(neighbours)
                {
                    *bits |= if offer == value { bit } else { 0 };
                }
                if corners_matter && !heading.is_diagonal() {
                    beside.clear();
                    self.extend_with_row(&mut beside, row);
                    for (bits, word) in plain[own..].iter_mut().zip(&beside[other..]) {
                        *bits |= if word & PLAIN != 0 { bit } else { 0 };
                    }
                }
            }
            let first = grid.index(Cell::new(0, y as i32));
            let needs_both = grid.corners == CutCorners::Never;
            for ((child, &tight), &sides) in children[first..].iter_mut().zip(&tight).zip(&plain) {
                // Each diagonal lies between the side of its own number and the next.
                let next = sides >> 1 | sides << 3;
                let diagonals = if needs_both { sides & next } else { sides | next };
                *child =
                    (if corners_matter { tight & (diagonals << 4 | 15) } else { tight }) as u16;
            }
        }
        Ok(children)
    }
}
