//! The three contest formats: their inputs, and programs that solve them.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::{bridge, doors, punches};
use crate::maps::{FLOOR, Family, GAP, Map, ROCK, crossings};

/// A format that `inroad judge` reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Contest {
    /// The fewest 2×2 punches.
    Abc213e,
    /// The fewest doors that free two prisoners.
    Boj9376,
    /// The earliest arrival over periodic crossings, with one bridge.
    Boj16137,
}

impl Contest {
    /// The answer to each case of an input.
    ///
    /// # Errors
    ///
    /// If the input is malformed.
    pub fn solve(self, input: &[u8]) -> Result<Vec<Option<u32>>> {
        let mut reader = Reader(input);
        match self {
            Self::Abc213e => Ok(vec![punches::fewest(&reader.symbols()?)]),
            Self::Boj9376 => {
                (0..reader.number()?).map(|_| Ok(doors::jailbreak(&reader.symbols()?))).collect()
            }
            Self::Boj16137 => {
                let (size, period) = (reader.number()?, reader.number()?);
                Ok(vec![bridge::earliest(&reader.islands(size)?, period as u32)])
            }
        }
    }

    /// An input of one case.
    pub(crate) fn input(self, family: Family, size: usize, seed: u64) -> Vec<u8> {
        let (header, body) = match self {
            Self::Abc213e => (format!("{size} {size}\n"), family.map(size, seed).text()),
            Self::Boj9376 => (format!("1\n{size} {size}\n"), family.jail(size, seed).text()),
            Self::Boj16137 => {
                return Self::crossings_input(&crossings::islands(family, size, seed));
            }
        };
        [header.into_bytes(), body].concat()
    }

    /// The input of [`Boj16137`](Self::Boj16137) for a square map with crossings.
    pub(crate) fn crossings_input(map: &Map) -> Vec<u8> {
        let mut input = format!("{} {}\n", map.width, crossings::BRIDGE_PERIOD).into_bytes();
        for point in map.points() {
            let number = match map[point] {
                FLOOR => 1,
                GAP | ROCK => 0,
                crossing => crossings::period(crossing),
            };
            input.extend(number.to_string().bytes());
            input.push(if point.0 == map.width - 1 { b'\n' } else { b' ' });
        }
        input
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The rest of an input that is all in memory.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn number(&mut self) -> Result<usize> {
        self.0 = self.0.trim_ascii_start();
        ensure!(self.0.first().is_some_and(u8::is_ascii_digit), "a number is missing");
        let mut number = 0;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            number = number * 10 + usize::from(digit - b'0');
            self.0 = rest;
        }
        Ok(number)
    }

    fn symbols(&mut self) -> Result<Map> {
        let (height, width) = (self.number()?, self.number()?);
        let mut cells = Vec::with_capacity(width * height);
        for _ in 0..height {
            let split = self.0.trim_ascii_start().split_at_checked(width);
            let (row, rest) = split.context("a row is missing")?;
            cells.extend_from_slice(row);
            self.0 = rest;
        }
        Ok(Map { width, height, cells })
    }

    fn islands(&mut self, size: usize) -> Result<Map> {
        let mut map = Map::filled(size, size, GAP);
        for symbol in &mut map.cells {
            *symbol = match self.number()? {
                0 => GAP,
                1 => FLOOR,
                period @ ..=20 => crossings::symbol(period as u8),
                period => bail!("the period {period} is past the contest's limit of 20"),
            };
        }
        crossings::mark_cliff_corners(&mut map);
        Ok(map)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_format() {
        let solve = |contest: Contest, input: &str| contest.solve(input.as_bytes()).unwrap();
        assert_eq!(solve(Contest::Abc213e, "1 5\n.###.\n"), [Some(2)]);
        assert_eq!(
            solve(Contest::Boj9376, "2\n1 2\n$$\n3 4\n*#**\n*$$*\n****\n"),
            [Some(0), Some(1)]
        );
        assert_eq!(solve(Contest::Boj16137, "2 5\n1 12\n0 1\n"), [Some(6)]);
        assert_eq!(solve(Contest::Boj16137, "3 5\n1 0 1\n0 0 1\n1 1 1\n"), [Some(8)]);
        assert_eq!(solve(Contest::Boj16137, "3 5\n1 1 0\n1 0 0\n0 0 1\n"), [None]);
    }

    #[test]
    fn inputs_state_the_maps_of_the_other_jobs() {
        let (family, size) = (Family::Random70, 40);
        let solve = |contest: Contest| contest.solve(&contest.input(family, size, 1)).unwrap()[0];
        assert_eq!(solve(Contest::Abc213e), punches::fewest(&family.map(size, 1)));
        assert_eq!(solve(Contest::Boj9376), doors::jailbreak(&family.jail(size, 1)));
        let islands = crossings::islands(family, size, 1);
        assert_eq!(solve(Contest::Boj16137), bridge::earliest(&islands, crossings::BRIDGE_PERIOD));
    }
}
