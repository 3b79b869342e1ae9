//! Baekjoon 16137: `N M`, then N×N numbers: 0 for a cliff, 1 for land, more for a crossing.

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};
use inroad::{MAX_PERIOD, MAX_TERRAINS, Rules, Schedule, Terrain, Tool, World};
use rustc_hash::FxHashMap;

use super::contest::{Contest, corner_to_corner};
use super::tokens::Tokens;
use crate::{Error, Scenario, memory};

// Terrain ids. Those of the crossings follow, the one that can be built first.
const CLIFF: u8 = 0;
/// A cliff where nothing may be built.
const CORNER: u8 = 1;
const LAND: u8 = 2;
const BUILT: u8 = 3;

const BLOCK: usize = 64;
/// A block, with the two bytes before it and the one after.
const WINDOW: usize = BLOCK + 3;

pub(super) fn read(tokens: &mut Tokens<'_>, crossings_are_cliffs: bool) -> Result<Scenario, Error> {
    let size = tokens.number("the size of the map")?;
    let period = tokens.number("the period of the new crossing")?;
    let (header_line, _) = tokens.position();
    let area = memory::area(size, size).map_err(|error| error.on_line(header_line))?;
    let mut parser = Parser::new(area, period).map_err(|error| error.on_line(header_line))?;

    let (line, column) = parser.read_one(tokens)?;
    if parser.cells == [CLIFF] {
        let message = "the top left cell is the start, and cannot be a cliff";
        return Err(Error::new(message).at(line, column));
    }
    parser.read_rest(tokens, area)?;
    let rules = rules(&parser.periods)?;
    let mut cells = parser.cells;
    dispatch!(Level::new(), _ => mark_corners(&mut cells, size, crossings_are_cliffs));
    Ok(corner_to_corner(World::from_terrain_ids(size, size, cells, rules)?, Contest::Boj16137))
}

fn rules(periods: &[u32]) -> Result<Rules, Error> {
    let name = |period| format!("crossing_{period}");
    let ground = Rules::builder()
        .terrain(Terrain::new("cliff").symbols("~").blocked(true))
        .terrain(Terrain::new("corner").symbols("*").blocked(true))
        .terrain(Terrain::new("land").symbols("."))
        .tool(Tool::new("bridge", ["cliff"], name(periods[0])).limit(1));
    let rules = periods.iter().fold(ground, |rules, &period| {
        // Base 36 gives a digit or a letter to each period that the contest has.
        let symbol = String::from_iter(char::from_digit(period, 36));
        let crossing = Terrain::new(name(period)).symbols(symbol);
        rules.terrain(crossing.schedule(Schedule::every(period)).fragile(true))
    });
    Ok(rules.build()?)
}

/// Turns numbers into terrain ids, with a new terrain for each new period.
struct Parser {
    cells: Vec<u8>,
    /// The period of each terrain from [`BUILT`] on.
    periods: Vec<u32>,
    ids: FxHashMap<usize, u8>,
    /// For each number below 100 that has been met, its terrain id plus one; else zero.
    familiar: [[u8; BLOCK]; 2],
}

impl Parser {
    fn new(area: usize, period: usize) -> Result<Self, Error> {
        let cells = memory::with_capacity(area)?;
        let mut ids = FxHashMap::from_iter([(0, CLIFF), (1, LAND)]);
        ids.entry(period).or_insert(BUILT);
        Ok(Self { cells, periods: vec![check_period(period)?], ids, familiar: [[0; BLOCK]; 2] })
    }

    /// Reads any number, and gives its line and column.
    #[inline]
    fn read_one(&mut self, tokens: &mut Tokens<'_>) -> Result<(usize, usize), Error> {
        tokens.seek()?;
        let (line, column) = tokens.position();
        let number = tokens.number("a cell: 0, 1 or a period")?;
        let id = match self.ids.get(&number) {
            Some(&id) => id,
            None => self.add_period(number).map_err(|error| error.at(line, column))?,
        };
        if number < 100 {
            self.familiar.as_flattened_mut()[number] = id.wrapping_add(1);
        }
        self.cells.push(id);
        Ok((line, column))
    }

    fn add_period(&mut self, period: usize) -> Result<u8, Error> {
        let id = u8::try_from(usize::from(BUILT) + self.periods.len()).map_err(|_| {
            let most = self.periods.len();
            Error::new(format!(
                "a map has at most {most} different periods, since each is a terrain and the limit \
                 is {MAX_TERRAINS} terrains"
            ))
        })?;
        self.periods.push(check_period(period)?);
        self.ids.insert(period, id);
        Ok(id)
    }

    fn read_rest(&mut self, tokens: &mut Tokens<'_>, area: usize) -> Result<(), Error> {
        let level = Level::new();
        while self.cells.len() < area {
            let bytes = tokens.peek(2 * WINDOW)?;
            let used = dispatch!(level, simd => self.read_blocks(simd, bytes, area));
            tokens.advance(used);
            // Whatever stopped the blocks lies within this many numbers, or the buffer is spent.
            for _ in 0..(area - self.cells.len()).min(BLOCK / 2) {
                self.read_one(tokens)?;
            }
        }
        Ok(())
    }

    /// Reads from `bytes`, which begin with a blank, for as long as blocks hold only blanks and
    /// familiar numbers. Gives the length of what it used, which ends between two numbers.
    #[inline(always)]
    fn read_blocks<S: Simd>(&mut self, simd: S, bytes: &[u8], area: usize) -> usize {
        let mut first = [b' '; WINDOW];
        let Some(head) = bytes.first_chunk::<{ WINDOW - 2 }>() else { return 0 };
        first[2..].copy_from_slice(head);
        let (mut window, mut used) = (&first, 0);
        while self.cells.len() + BLOCK <= area && self.read_block(simd, window) {
            used += BLOCK;
            let Some(next) = bytes[used - 2..].first_chunk() else { break };
            window = next;
        }
        // A number counts in the block of its last digit, so one that is cut is not read yet.
        if bytes[used].is_ascii_digit() {
            used -= bytes[..used].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        }
        used
    }

    #[inline(always)]
    fn read_block<S: Simd>(&mut self, simd: S, window: &[u8; WINDOW]) -> bool {
        let [before, behind, text, ahead] = shifted(simd, window);
        let [hundreds, tens, ones, next] =
            [before - b'0', behind - b'0', text - b'0', ahead - b'0'];
        let (is_digit, has_tens) = (ones.simd_lt(10), tens.simd_lt(10));
        let is_last = is_digit & !next.simd_lt(10);
        let twice = tens + tens;
        let tenfold = (twice + twice) + (twice + twice) + twice;
        let number = has_tens.select(tenfold + ones, ones);
        let [low, high] = &self.familiar;
        let (low, high) = (u8x64::load_array_ref(simd, low), u8x64::load_array_ref(simd, high));
        let found = low.concat_swizzle_dyn_precise(high, number);

        let is_strange = !(is_digit | is_blank(text));
        let is_unread = found.simd_eq(0) | (has_tens & hundreds.simd_lt(10)) | !is_blank(ahead);
        if (is_strange | (is_last & is_unread)).any_true() {
            return false;
        }
        let count = is_last.to_bitmask().count_ones() as usize;
        let packed = (found - 1).compress(is_last);
        let length = self.cells.len();
        self.cells.extend_from_slice(packed.as_slice());
        self.cells.truncate(length + count);
        true
    }
}

/// The block of a window, as seen from two bytes before it to one byte after.
#[inline(always)]
fn shifted<S: Simd>(simd: S, window: &[u8; WINDOW]) -> [u8x64<S>; 4] {
    let mut blocks = [u8x64::splat(simd, 0); 4];
    for (at, block) in blocks.iter_mut().enumerate() {
        *block = u8x64::from_slice(simd, &window[at..at + BLOCK]);
    }
    blocks
}

#[inline(always)]
fn is_blank<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.simd_eq(b' ') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'\t')
}

fn check_period(period: usize) -> Result<u32, Error> {
    match u32::try_from(period) {
        Ok(0) => Err(Error::new("a period must be 1 or more")),
        Ok(period @ ..=MAX_PERIOD) => Ok(period),
        _ => Err(Error::new(format!("{period} is past the limit of {MAX_PERIOD} for a period"))),
    }
}

/// Finds the cliffs that have a cliff beside them both across and along. Without branches, so that
/// it compiles to vector instructions.
#[inline(always)]
fn mark_corners(cells: &mut [u8], size: usize, crossings_are_cliffs: bool) {
    let is_cliff = |id: u8| (id < LAND) | (crossings_are_cliffs & (id > LAND));
    let edge = vec![LAND; size];
    let mut padded = vec![LAND; size + 2];
    for y in 0..size {
        let (before, rest) = cells.split_at_mut(y * size);
        let (row, after) = rest.split_at_mut(size);
        let above = before.rchunks(size).next().unwrap_or(&edge);
        let below = after.chunks(size).next().unwrap_or(&edge);
        padded[1..=size].copy_from_slice(row);
        let (across, along) = (padded.iter().zip(&padded[2..]), above.iter().zip(below));
        for (id, ((&left, &right), (&up, &down))) in row.iter_mut().zip(across.zip(along)) {
            let is_corner = (is_cliff(left) | is_cliff(right)) & (is_cliff(up) | is_cliff(down));
            *id = if is_corner & (*id == CLIFF) { CORNER } else { *id };
        }
    }
}
