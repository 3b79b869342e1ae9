//! Numbers as people and spreadsheets write them.

use crate::Error;
use crate::error::excerpt;
use crate::options::Options;
use crate::words::{key, setting, words};

/// Words that programs write for a number. Those with `#` or brackets come from Microsoft's C library.
const WORDS: &[(&[&str], f64)] = &[
    (&["na", "n/a", "#n/a", "<na>", "null", "none"], f64::NAN),
    (&["1.#qnan", "1.#snan", "1.#ind", "nan(ind)", "nan(snan)"], f64::NAN),
    (&["1.#inf"], f64::INFINITY),
    (&["true"], 1.0),
    (&["false"], 0.0),
];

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
                _ => Err(Error::new(words![
                    key("decimal"),
                    format!(" is \".\" or \",\", not {mark:?}")
                ])),
            })
            .transpose()
    }

    /// Finds the mark from the first field that can be read in only one way. If there are only
    /// fields such as `1,234`, they must have the mark that is `usual` for the file. Each field
    /// comes with its position, at which `point` points an error.
    pub fn infer<'a, At>(
        fields: impl Iterator<Item = (At, &'a str)>,
        usual: Self,
        point: impl Fn(At, &str, String) -> Error,
    ) -> Result<Self, Error> {
        let mut doubtful = None;
        for (at, field) in fields.filter(|(_, field)| field.contains(['.', ','])) {
            match (Self::Point.parse(field), Self::Comma.parse(field)) {
                (Some(_), None) => return Ok(Self::Point),
                (None, Some(_)) => return Ok(Self::Comma),
                (Some(a), Some(b)) if !field.contains([usual.mark(), '#']) => {
                    doubtful.get_or_insert_with(|| {
                        point(at, field, format!("{field:?} may mean {a} or {b}"))
                    });
                }
                _ => {}
            }
        }
        let hint = words![
            "name the decimal mark: ",
            setting("decimal", "."),
            " or ",
            setting("decimal", ",")
        ];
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

    /// Also takes marks between thousands, a typographic minus, and words.
    fn parse_loosely(self, field: &str) -> Option<f64> {
        let unsigned = field.strip_prefix(['-', '−']);
        let signed = |value: f64| if unsigned.is_some() { -value } else { value };
        let digits = Some(unsigned.unwrap_or(field)).filter(|it| !it.starts_with(['-', '+']))?;
        // That library pads its words to the precision, as in `1.#INF00e+000`.
        let word = if digits.starts_with("1.#") {
            digits.trim_end_matches(['0', 'e', '+'])
        } else {
            digits
        };
        let is_word = |known: &&str| known.eq_ignore_ascii_case(word);
        if let Some(&(_, value)) = WORDS.iter().find(|(words, _)| words.iter().any(is_word)) {
            return Some(signed(value));
        }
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
        Some(signed(value))
    }

    /// The error for a field that does not parse, which `point` gives a position.
    pub fn refuse(self, field: &str, point: impl FnOnce(String) -> Error) -> Error {
        let error = point(format!("expected a number, found {:?}", excerpt(field)));
        let hint = words![
            format!("the decimal mark is taken to be {:?}; ", self.mark()),
            key("decimal"),
            " sets it"
        ];
        if is_number(field) { error.with_hint(hint) } else { error }
    }
}

pub(super) fn is_number(field: &str) -> bool {
    Decimal::Point.parse(field).or_else(|| Decimal::Comma.parse(field)).is_some()
}

/// The no-data value of a format that holds only numbers.
pub(super) fn no_data(options: &Options) -> Result<Option<f64>, Error> {
    let wrong =
        |text| Error::new(words![key("no_data"), format!(" must be a number here, not {text:?}")]);
    options
        .no_data
        .as_deref()
        .map(|text| Decimal::Point.parse(text).ok_or_else(|| wrong(text)))
        .transpose()
}
