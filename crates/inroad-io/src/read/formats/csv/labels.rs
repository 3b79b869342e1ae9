//! The runs of numbers and letters with which programs label rows and columns.

use crate::read::formats::number::{Decimal, is_number};

/// Whether fields count up from 0 or from 1.
pub(super) fn counts<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0.0, 1.0].into_iter().any(|start| rises_from(start, fields.clone().map(number), 1))
}

/// Whether there are at least `fewest` numbers, and they rise by one from `start`.
pub(super) fn rises_from(start: f64, mut numbers: impl Iterator<Item = f64>, fewest: u32) -> bool {
    let end = numbers.try_fold(start, |next, value| (value == next).then_some(next + 1.0));
    end.is_some_and(|end| end - start >= fewest.into())
}

pub(super) fn number(field: &str) -> f64 {
    Decimal::Point
        .parse(field)
        .filter(|_| !field.starts_with(char::is_alphabetic))
        .unwrap_or(f64::NAN)
}

pub(super) fn are_decimals<'a>(mut fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    fields.clone().next().is_some() && fields.all(|field| field.contains('.') && is_number(field))
}

/// Whether fields are `A`, `B`, `C` and so on, or the same from `x`.
pub(super) fn is_alphabet<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters =
        || fields.clone().map(|field| field.parse::<char>().ok().map(|it| it.to_ascii_lowercase()));
    letters().nth(1).is_some()
        && ['a', 'x'].iter().any(|&from| letters().zip(from..).all(|(a, b)| a == Some(b)))
}
