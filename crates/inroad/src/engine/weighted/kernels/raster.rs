//! A map of small whole prices, in one word a cell, in which a field is worked out in place.

use super::penalties::charged;
use crate::graph::{Clock, Node, Step, Timing, Weight};
use crate::model::{Cell, Heading, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task, features};

/// The number of steps that stands for those of a hexagon, which depend on its cell. Any other stands
/// for the first so many headings.
pub(super) const HEXAGON: usize = 6;

/// A cell's word holds its price while this bit is set, and afterwards its value.
pub(super) const UNSEEN: u32 = 1 << 31;
pub(super) const PLAIN: u32 = 1 << 30;
/// The bits of the price or value. With all of them set, the cell cannot be entered.
pub(super) const AMOUNT: u32 = PLAIN - 1;
/// In the word of a terrain whose cells each add a time of their own.
const TIMED: u32 = 1 << 29;
const MOST_PRICE: u64 = 1023;
/// Up to this many terrains get a pass each over a row, which compiles to vector instructions.
const FEW_TERRAINS: usize = 4;

/// The prices. A search backward counts a cell's own price in its value, until the end.
pub(super) struct Raster<'p> {
    pub task: &'p Task<'p>,
    pub backward: bool,
    /// The most that a plan may take.
    pub budget: u64,
    pub highest_price: u32,
    /// The word of each terrain's cells before the search.
    by_terrain: [u32; 256],
    /// The times that cells have of their own, if any count.
    times: Option<&'p [u8]>,
    has_penalties: bool,
}

impl<'p> Raster<'p> {
    /// The raster, if the task has only rules that the kernels know, and small whole prices.
    pub fn new(task: &'p Task) -> Option<Self> {
        let (grid, by_time) = (&task.grid, task.order.first() == Measure::Time);
        let supported = task.features().is_within(features! {
            Field, Diagonals, UnequalSteps, CornerCutting, VariedTimes, NotPlain, Tools,
            SeveralTools, WideTools, ToolTimes, VariedEfforts, SeveralStarts, LeastEffort, LeastTime,
            EffortBudget, TimeBudget, Backward, Flow, Seeds, Penalties,
        });
        let starts_late = task.seeds.iter().any(|seed| seed.value > Weight::ZERO);
        if !supported || starts_late || by_time && grid.clock == Clock::Real {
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
                let is_timed = times.is_some() && terrain.timing == Timing::Cell;
                let time = if is_timed { Weight::ZERO } else { terrain.time };
                // No penalty is charged beyond the ring.
                let node = Node { cell: Cell::new(-2, -2), terrain, time };
                let step = Step::forward(node, Heading::East, node);
                let price = grid.step_cost(&step, task.order.first()).as_whole()?;
                let price = (price <= MOST_PRICE).then_some(price as u32)?;
                by_terrain[usize::from(id)] = UNSEEN
                    | if terrain.plain { PLAIN } else { 0 }
                    | if is_timed { TIMED } else { 0 }
                    | price;
                highest_price = highest_price.max(price);
            }
        }
        let most_penalty =
            grid.penalties.filter(|_| by_time).map_or(0.0, |penalties| penalties.most);
        highest_price += (most_penalty <= MOST_PRICE as f64).then_some(most_penalty as u32)?;
        let budget = task.order.first_budget().as_whole().unwrap_or(u64::MAX);
        Some(Self {
            task,
            backward: task.has(Feature::Backward),
            budget,
            by_terrain,
            times,
            has_penalties: most_penalty > 0.0,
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
    pub fn extend_with_row(&self, words: &mut Vec<u32>, y: usize) {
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
        let words = &mut words[first..];
        if let Some(times) = self.times {
            let times = &times[row][..words.len()];
            for x in 0..words.len() {
                let is_timed = words[x] & (UNSEEN | TIMED) == UNSEEN | TIMED;
                words[x] = if is_timed { words[x] - TIMED + u32::from(times[x]) } else { words[x] };
            }
        }
        if self.has_penalties {
            self.add_penalties(words, y);
        }
    }

    fn add_penalties(&self, words: &mut [u32], y: usize) {
        let grid = &self.task.grid;
        for cell in charged(grid, y) {
            let word = &mut words[cell.x as usize];
            *word += grid.penalty(cell).as_f64() as u32 * (*word / UNSEEN);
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
}
