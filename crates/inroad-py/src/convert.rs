//! Single values on their way in and out, with errors that show what was given.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use inroad::{Cell, Cost};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Error;

pub type Pair = (i32, i32);

pub fn pair(cell: Cell) -> Pair {
    (cell.x, cell.y)
}

pub fn pairs(cells: &[Cell]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}

pub fn cells(pairs: Vec<Pair>) -> Vec<Cell> {
    pairs.into_iter().map(Cell::from).collect()
}

/// One of the values that have a name in files and flags.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error: T::Err| Error::new_err(error.to_string()))
}

/// A cost: an `int` if it is whole, so that it stays exact.
#[derive(Debug, Clone, Copy, FromPyObject, IntoPyObject)]
pub enum Amount {
    Whole(u64),
    Real(f64),
}

impl From<Cost> for Amount {
    fn from(cost: Cost) -> Self {
        cost.as_whole().map_or(Self::Real(cost.as_f64()), Self::Whole)
    }
}

impl From<Amount> for Cost {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Whole(whole) => whole.into(),
            Amount::Real(real) => real.into(),
        }
    }
}

/// A value from the caller, and the name under which it was given.
#[derive(Clone, Copy)]
pub struct Argument<'a, 'py> {
    pub key: &'a str,
    pub value: &'a Bound<'py, PyAny>,
}

impl<'a, 'py> Argument<'a, 'py> {
    pub fn new(key: &'a str, value: &'a Bound<'py, PyAny>) -> Self {
        Self { key, value }
    }

    pub fn wrong_type(self, expected: &str) -> PyErr {
        PyTypeError::new_err(self.complaint(expected))
    }

    pub fn wrong_value(self, expected: &str) -> PyErr {
        Error::new_err(self.complaint(expected))
    }

    fn complaint(self, expected: &str) -> String {
        const LONGEST: usize = 200;
        let shown = format!("{:?}", self.value);
        let more = if shown.chars().count() > LONGEST { "…" } else { "" };
        format!("`{}` must be {expected}, not {shown:.LONGEST$}{more}", self.key)
    }

    pub fn get<T: FromPyObjectOwned<'py>>(self, expected: &str) -> PyResult<T> {
        self.value.extract().map_err(|error: T::Error| {
            let (error, py): (PyErr, _) = (error.into(), self.value.py());
            match error.is_instance_of::<PyOverflowError>(py) {
                true => self.wrong_value(expected),
                false => self.wrong_type(expected),
            }
        })
    }

    pub fn count<T: FromPyObjectOwned<'py>>(self) -> PyResult<T> {
        self.get(match size_of::<T>() {
            4 => "a whole number, 0 or more and below 2^32",
            _ => "a whole number, 0 or more and below 2^64",
        })
    }

    pub fn flag(self) -> PyResult<bool> {
        self.get("True or False")
    }

    pub fn number(self) -> PyResult<f64> {
        self.get("a number")
    }

    /// A time as an array of costs has it, where false and masked cells are blocked.
    pub fn cost(self) -> PyResult<f64> {
        if let Ok(is_walkable) = self.value.extract::<bool>() {
            return Ok(if is_walkable { 1.0 } else { f64::INFINITY });
        }
        let masked = self.value.py().import("numpy.ma")?.getattr("masked")?;
        if self.value.is(&masked) { Ok(f64::INFINITY) } else { self.number() }
    }

    /// A list of names, of which one may stand alone.
    pub fn names(self) -> PyResult<Vec<String>> {
        self.text().map(|name| vec![name]).or_else(|_| self.get("a name or a list of names"))
    }

    pub fn text(self) -> PyResult<String> {
        self.get("a string")
    }

    pub fn character(self) -> PyResult<char> {
        self.get("one character")
    }

    pub fn path(self) -> PyResult<PathBuf> {
        self.get("the path of a file")
    }

    pub fn named<T: FromStr<Err: Display>>(self) -> PyResult<T> {
        named(&self.text()?)
    }

    pub fn cell(self) -> PyResult<Cell> {
        // A `bool` is an `int`, so a row of a mask that is two cells wide would pass for a cell.
        if self.value.extract::<[bool; 2]>().is_ok() {
            return Err(self.wrong_type("a cell (x, y); a mask must be a NumPy array"));
        }
        let [x, y] = self.get::<[i32; 2]>("a cell (x, y) of the map")?;
        Ok(Cell::new(x, y))
    }

    pub fn optional<T>(self, read: impl FnOnce(Self) -> PyResult<T>) -> PyResult<Option<T>> {
        (!self.value.is_none()).then(|| read(self)).transpose()
    }
}

/// Calls `read` on each entry of some keyword arguments.
pub fn each_keyword<'py>(
    keywords: &Bound<'py, PyDict>,
    mut read: impl FnMut(Argument<'_, 'py>) -> PyResult<()>,
) -> PyResult<()> {
    // A list of the entries, since reading a value may run code that changes the dictionary.
    keywords
        .iter()
        .collect::<Vec<_>>()
        .into_iter()
        .try_for_each(|(key, value)| read(Argument::new(key.cast::<PyString>()?.to_str()?, &value)))
}

pub fn unexpected(key: &str, known: &[&str]) -> PyErr {
    let known = known.join(", ");
    PyTypeError::new_err(format!("unexpected keyword `{key}`; these can be given: {known}"))
}
