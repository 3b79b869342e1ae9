//! A time for each cell, as in a raster.

use std::collections::BTreeMap;

use super::ErrorKind;
use crate::platform::{OutOfMemory, with_capacity, zeroed};

/// The time of one action is below this.
const TIME_LIMIT: f64 = (1u64 << 32) as f64;

/// Added to a small number, it leaves the nearest whole one in the low bits.
const ROUNDER: f64 = (1u64 << 52) as f64;

pub(super) fn check_time(time: f64) -> Result<(), (ErrorKind, String)> {
    if (0.0..TIME_LIMIT).contains(&time) {
        Ok(())
    } else if time > 0.0 {
        let time = if time < 1e15 { time.to_string() } else { format!("{time:.3e}") };
        let message = format!("{time} is past the limit: one action takes less than 2^32");
        Err((ErrorKind::TooLarge, message))
    } else {
        Err((ErrorKind::Invalid, format!("{time} is no time: it must be 0 or more")))
    }
}

/// Whether a cost in a raster is that of a walkable cell.
#[inline(always)]
pub(super) fn is_walkable(cost: f64) -> bool {
    (0.0..=f64::MAX).contains(&cost)
}

/// Whether a valid time is not whole.
pub(super) fn is_fraction(time: f64) -> bool {
    f64::from(time as u32) != time
}

/// The times of the cells, in reading order. That of a blocked cell is zero.
#[derive(Debug, Clone)]
pub(crate) struct Times {
    values: Storage,
    /// No walkable cell takes less. Among very many times, edits may leave it too low.
    pub least: f64,
    /// No walkable cell takes more.
    pub most: f64,
    /// How many times are not whole.
    pub fractions: usize,
    histogram: Histogram,
}

#[derive(Debug, Clone)]
enum Storage {
    /// Most rasters hold small whole numbers, and an eighth of the memory is faster to search.
    Bytes(Vec<u8>),
    Reals(Vec<f64>),
}

/// How many walkable cells take each time, by its bits, so that edits keep the extremes exact.
#[derive(Debug, Clone)]
enum Histogram {
    NotYet,
    Counts(BTreeMap<u64, u32>),
    TooMany,
}

impl Times {
    const MOST_COUNTED: usize = 1024;

    /// The times of a map that is all blocked so far, in zeroed `bytes`.
    pub fn empty(bytes: Vec<u8>) -> Self {
        Self {
            values: Storage::Bytes(bytes),
            least: TIME_LIMIT,
            most: 0.0,
            fractions: 0,
            histogram: Histogram::NotYet,
        }
    }

    /// Sets a run of times at once, if each is a byte or marks a blocked cell. The walkable ones
    /// have the id `floor`. It has no branches, so that it compiles to vector instructions.
    #[inline(always)]
    pub fn try_set_bytes(
        &mut self,
        first: usize,
        costs: &[f64],
        (ids, floor): (&[u8], u8),
    ) -> bool {
        let Storage::Bytes(bytes) = &mut self.values else { return false };
        let (bytes, mut mismatches) = (&mut bytes[first..][..costs.len()], 0);
        for (slot, &cost) in bytes.iter_mut().zip(costs) {
            let time = if is_walkable(cost) { cost } else { 0.0 };
            let whole = (time + ROUNDER).to_bits() & u64::from(u8::MAX);
            mismatches |= u64::from(f64::from_bits(ROUNDER.to_bits() | whole) - ROUNDER != time);
            *slot = whole as u8;
        }
        let (mut least, mut most, mut any) = (u8::MAX, 0, false);
        for (&time, &id) in bytes.iter().zip(ids) {
            least = least.min(if id == floor { time } else { u8::MAX });
            (most, any) = (most.max(time), any | (id == floor));
        }
        if mismatches == 0 && any {
            self.least = self.least.min(least.into());
            self.most = self.most.max(most.into());
        }
        mismatches == 0
    }

    /// Like [`try_set_bytes`](Self::try_set_bytes), for any times that are within the limit. The
    /// cells after the run must not have been set.
    #[inline(always)]
    pub fn try_set_reals(&mut self, first: usize, costs: &[f64]) -> Result<bool, OutOfMemory> {
        if let Storage::Bytes(bytes) = &self.values {
            let mut reals = zeroed(bytes.len())?;
            reals.iter_mut().zip(&bytes[..first]).for_each(|(real, &byte)| *real = byte.into());
            self.values = Storage::Reals(reals);
        }
        let Storage::Reals(reals) = &mut self.values else { return Ok(false) };
        // Times sort as their bits do, and only whole numbers are compared in vectors here.
        let bits = |time: f64| time.to_bits() as i64;
        let (mut least, mut most, mut fractions) = (bits(self.least), bits(self.most), 0);
        for (slot, &cost) in reals[first..].iter_mut().zip(costs) {
            let time = if is_walkable(cost) { cost + 0.0 } else { 0.0 };
            least = least.min(if is_walkable(cost) { bits(time) } else { i64::MAX });
            most = most.max(bits(time));
            fractions += usize::from(time + ROUNDER - ROUNDER != time);
            *slot = time;
        }
        (self.least, self.most) = (f64::from_bits(least as u64), f64::from_bits(most as u64));
        self.fractions += fractions;
        Ok(self.most < TIME_LIMIT)
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        match &self.values {
            Storage::Bytes(bytes) => f64::from(bytes[index]),
            Storage::Reals(reals) => reals[index],
        }
    }

    #[inline]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match &self.values {
            Storage::Bytes(bytes) => Some(bytes),
            Storage::Reals(_) => None,
        }
    }

    pub fn as_reals(&self) -> Option<&[f64]> {
        match &self.values {
            Storage::Bytes(_) => None,
            Storage::Reals(reals) => Some(reals),
        }
    }

    /// Like [`set`](Self::set), for a map that is already built. `walkable` tells which cells are
    /// so before the edit.
    pub fn edit(
        &mut self,
        index: usize,
        time: Option<f64>,
        (cells, walkable): (usize, impl Fn(usize) -> bool),
    ) -> Result<(), OutOfMemory> {
        if matches!(self.histogram, Histogram::NotYet) {
            self.histogram = Histogram::Counts(BTreeMap::new());
            (0..cells)
                .filter(|&cell| walkable(cell))
                .for_each(|cell| self.count(self.get(cell), 1));
        }
        let old = walkable(index).then(|| self.get(index));
        self.set(index, time)?;
        if let Some(old) = old {
            self.count(old, -1);
        }
        if time.is_some() {
            self.count(self.get(index), 1);
        }
        if let Histogram::Counts(counts) = &self.histogram {
            self.least = counts.keys().next().map_or(TIME_LIMIT, |&bits| f64::from_bits(bits));
            self.most = counts.keys().next_back().map_or(0.0, |&bits| f64::from_bits(bits));
        }
        Ok(())
    }

    fn count(&mut self, time: f64, change: i32) {
        let Histogram::Counts(counts) = &mut self.histogram else { return };
        let count = counts.entry(time.to_bits()).or_default();
        *count = count.saturating_add_signed(change);
        if *count == 0 {
            counts.remove(&time.to_bits());
        } else if counts.len() > Self::MOST_COUNTED {
            self.histogram = Histogram::TooMany;
        }
    }

    /// Sets a valid time, or with `None` that of a blocked cell.
    #[inline]
    pub fn set(&mut self, index: usize, time: Option<f64>) -> Result<(), OutOfMemory> {
        // Adding zero turns -0 into 0, whose bits sort as a time should.
        let value = time.unwrap_or(0.0) + 0.0;
        match &mut self.values {
            Storage::Bytes(bytes) if f64::from(value as u8) == value => bytes[index] = value as u8,
            Storage::Bytes(bytes) => {
                let mut reals = with_capacity(bytes.len())?;
                reals.extend(bytes.iter().map(|&byte| f64::from(byte)));
                self.values = Storage::Reals(reals);
                return self.set(index, time);
            }
            Storage::Reals(reals) => {
                self.fractions -= usize::from(is_fraction(reals[index]));
                self.fractions += usize::from(is_fraction(value));
                reals[index] = value;
            }
        }
        if time.is_some() {
            self.least = self.least.min(value);
            self.most = self.most.max(value);
        }
        Ok(())
    }
}
