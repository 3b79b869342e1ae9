//! Numbers as people and spreadsheets write them.

use crate::Error;
use crate::error::excerpt;
use crate::options::Options;
use crate::text::Line;

const MISSING: &[&str] = &["na", "n/a", "#n/a", "null", "none"];

/// The mark between a number's whole part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub fn given(options: &Options) -> Result<Option<Self>, Error> {
        options
            .decimal
            .map(|mark| match mark {
                '.' => Ok(Self::Point),
                ',' => Ok(Self::Comma),
                _ => Err(Error::new(format!("--decimal is \".\" or \",\", not {mark:?}"))),
            })
            .transpose()
    }

    /// Finds the mark from the first field that can be read in only one way. If there are only
    /// fields such as `1,234`, they must have the mark that is `usual` for the file.
    pub fn infer<'a>(
        fields: impl Iterator<Item = (Line<'a>, &'a str)>,
        usual: Self,
    ) -> Result<Self, Error> {
        let mut doubtful = None;
        for (line, field) in fields.filter(|(_, field)| field.contains(['.', ','])) {
            match (Self::Point.parse(field), Self::Comma.parse(field)) {
                (Some(_), None) => return Ok(Self::Point),
                (None, Some(_)) => return Ok(Self::Comma),
                (Some(point), Some(comma)) if !field.contains(usual.mark()) => {
                    let message = format!("{field:?} may mean {point} or {comma}");
                    doubtful.get_or_insert_with(|| line.error(field, message));
                }
                _ => {}
            }
        }
        let hint = "name the decimal mark: --decimal . or --decimal ,";
        doubtful.map_or(Ok(usual), |error| Err(error.with_hint(hint)))
    }

    fn mark(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    #[inline]
    pub fn parse(self, field: &str) -> Option<f64> {
        match field.as_bytes() {
            [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
            _ if self == Self::Comma && field.contains('.') => self.parse_loosely(field),
            _ => fast_float2::parse(field).ok().or_else(|| self.parse_loosely(field)),
        }
    }

    /// Also takes marks between thousands, a typographic minus, and words for what is missing.
    fn parse_loosely(self, field: &str) -> Option<f64> {
        if MISSING.iter().any(|word| word.eq_ignore_ascii_case(field)) {
            return Some(f64::NAN);
        }
        let unsigned = field.strip_prefix(['-', '−']);
        let digits = Some(unsigned.unwrap_or(field)).filter(|it| !it.starts_with(['-', '+']))?;
        let (whole, fraction) = digits.split_once(self.mark()).unwrap_or((digits, ""));
        let is_separator = |c| matches!(c, '.' | ',' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}');
        let mut groups = whole.split(is_separator);
        let is_group = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped =
            groups.next().is_some_and(|it| (1..=3).contains(&it.len()) && !it.starts_with('0'))
                && groups.all(|group| group.len() == 3 && is_group(group));
        if whole.contains(is_separator) && !is_grouped {
            return None;
        }
        let value: f64 = format!("{}.{fraction}", whole.replace(is_separator, "")).parse().ok()?;
        Some(if unsigned.is_some() { -value } else { value })
    }

    pub fn read(self, line: Line<'_>, field: &str) -> Result<f64, Error> {
        self.parse(field).ok_or_else(|| {
            let error = line.error(field, format!("expected a number, found {:?}", excerpt(field)));
            match is_number(field) {
                true => error.with_hint(format!(
                    "the decimal mark is taken to be {:?}; --decimal sets it",
                    self.mark()
                )),
                false => error,
            }
        })
    }
}

pub(super) fn is_number(field: &str) -> bool {
    Decimal::Point.parse(field).or_else(|| Decimal::Comma.parse(field)).is_some()
}

/// The no-data value of a format that holds only numbers.
pub(super) fn no_data(options: &Options) -> Result<Option<f64>, Error> {
    let wrong = |text| Error::new(format!("--no-data must be a number here, not {text:?}"));
    options
        .no_data
        .as_deref()
        .map(|text| Decimal::Point.parse(text).ok_or_else(|| wrong(text)))
        .transpose()
}
