//! Parsers for the values of flags. Each error says what a good value looks like.

use std::error::Error;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use inroad::interface::{Breaking, Bridging, Data, Form, Key, Table};
use inroad::{Cost, Place};

/// One of the values of an enum, spelt as in a scenario file.
pub fn one_of<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|text| text.parse())
}

/// `X,Y` or `X,Y,FLOOR`, also in the brackets in which answers print a cell; or else a symbol or a name.
pub fn place(text: &str) -> Result<Place, String> {
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    match bare.split_once(',') {
        Some((x, y)) if x.trim().parse::<f64>().is_ok() => {
            let (y, floor) =
                y.split_once(',').map_or((y, None), |(y, floor)| (y, Some(floor.trim())));
            let cell: Option<(i32, i32)> = x.trim().parse().ok().zip(y.trim().parse().ok());
            let cell = cell.filter(|_| floor.is_none_or(|it| !it.is_empty() && !it.contains(',')));
            let advice = "a cell is two whole numbers, such as 3,4, or with a floor 3,4,cellar; repeat \
                          the flag for more cells, and begin map coordinates with @";
            let cell = Place::from(cell.ok_or(advice)?);
            Ok(floor.into_iter().fold(cell, Place::on_floor))
        }
        // A place may begin with a hyphen, so a flag that follows too soon arrives here.
        _ if text.is_empty() || text.starts_with("--") => {
            Err("give a cell such as 3,4, a symbol, or a name".into())
        }
        _ => Ok(text.into()),
    }
}

/// A place, and after `=` a number, under the names of two keys.
pub fn valued_place(text: &str, at: &Key, number: &Key) -> Result<Data, String> {
    const ADVICE: &str = "give a place and a number, such as 3,4=10";
    let (named, value) = text.rsplit_once('=').filter(|_| text != "=").unzip();
    let mut table = Table::from_iter([(at.name, place(named.unwrap_or(text))?.write())]);
    match value {
        Some(value) => {
            table.push(number.name, Data::Real(value.trim().parse().map_err(|_| ADVICE)?))
        }
        None if number.is_required => return Err(ADVICE.into()),
        None => {}
    }
    Ok(table.into())
}

/// An item, and after `=` its count if that is not 1.
pub fn counted(text: &str) -> Result<Data, String> {
    let (item, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    let count = count.trim().parse::<u32>().ok().filter(|_| !item.trim().is_empty());
    let advice = "give an item, or an item and a count, such as bomb=3";
    Ok(Table::from_iter([(item.trim(), count.ok_or(advice)?.write())]).into())
}

pub fn text(text: &str) -> Result<String, String> {
    Ok(text.into())
}

pub fn amount(text: &str) -> Result<f64, String> {
    let amount = text.parse().ok().filter(|&amount| amount >= 0.0);
    amount.ok_or_else(|| "give a number, 0 or more".into())
}

/// A percentage, as a share of 1.
pub fn percentage(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').and_then(|number| amount(number.trim_end()).ok());
    let percent = percent.filter(|percent| percent.is_finite());
    Ok(percent.ok_or("give a percentage, 0 or more, with its sign, such as 10%")? / 100.0)
}

pub fn cost(text: &str) -> Result<Cost, String> {
    text.parse::<u64>().map(Cost::from).or_else(|_| amount(text).map(Cost::from))
}

/// A width and a height, one number for both, or `file`.
pub fn size(text: &str) -> Result<Data, String> {
    if text == "file" {
        return Ok(text.into());
    }
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let (width, height) = bare.split_once([',', 'x', 'X', '×']).unwrap_or((bare, bare));
    let length = |text: &str| text.trim().parse().ok().filter(|&length: &f64| length > 0.0);
    let advice = "give a width, or a width and a height, above 0, such as 30 or 30,20; or `file`";
    Ok(length(width).zip(length(height)).ok_or(advice)?.write())
}

pub fn count(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| "give a whole number, 0 or more".into())
}

pub fn whole(text: &str) -> Result<i64, String> {
    text.parse().map_err(|_| "give a whole number".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    /// Longer than any run, and short enough for every system's clock to add.
    const FOREVER: f64 = 1e9;
    let seconds = amount(text).map_err(|_| "give a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::from_secs_f64(seconds.abs().min(FOREVER)))
}

pub fn bytes(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = bytes.map_err(|_| "give a size, such as 512M or 2G")?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

/// One character, or the name of one that is hard to type.
pub fn character(text: &str) -> Result<char, String> {
    match text {
        "tab" | r"\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| "give one character, `tab` or `space`".into()),
    }
}

pub fn breaking(text: &str) -> Result<Breaking, String> {
    let parsed = with_limit(text).and_then(|(size, limit)| {
        let (width, height) = size.split_once(['x', 'X', '×'])?;
        Some(Breaking { size: (width.parse().ok()?, height.parse().ok()?), limit })
    });
    parsed.ok_or_else(|| "give a footprint, and a limit if any, such as 2x2 or 3x3:2".into())
}

pub fn bridging(text: &str) -> Result<Bridging, String> {
    let parsed = with_limit(text)
        .and_then(|(period, limit)| Some(Bridging { period: period.parse().ok()?, limit }));
    parsed.ok_or_else(|| "give a period, and a limit if any, such as 1 or 5:2".into())
}

fn with_limit(text: &str) -> Option<(&str, Option<u32>)> {
    match text.split_once(':') {
        Some((value, limit)) => Some((value, Some(limit.parse().ok()?))),
        None => Some((text, None)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_a_cell_only_if_it_begins_with_a_number_and_a_comma() {
        for text in ["-1,4", "(-1, 4)", "[-1,4]", " -1 , 4"] {
            assert_eq!(place(text), Ok((-1, 4).into()), "{text}");
        }
        for text in [",", "3", "(", " ", "door", "outside", "north, upper"] {
            assert_eq!(place(text), Ok(text.into()));
        }
        assert_eq!(place("1,2, cellar"), Ok(Place::from((1, 2)).on_floor("cellar")));
        for text in ["", "--goal", "1.5,2", "1,", "1,2,", "1,2,3,4", "1,99999999999"] {
            assert!(place(text).is_err(), "{text}");
        }
    }

    #[test]
    fn whole_times_stay_exact() {
        assert_eq!(cost("9007199254740993"), Ok(9_007_199_254_740_993.into()));
        assert_eq!(cost("2.5"), Ok(2.5.into()));
        assert!(cost("-1").is_err() && cost("NaN").is_err());
    }

    #[test]
    fn tools_take_an_optional_limit() {
        assert_eq!(breaking("3x2:0"), Ok(Breaking { size: (3, 2), limit: Some(0) }));
        assert_eq!(bridging("5"), Ok(Bridging { period: 5, limit: None }));
        assert!(breaking("3").is_err() && breaking("2x2:").is_err() && bridging("5:-1").is_err());
    }

    #[test]
    fn extreme_limits_are_clamped() {
        assert_eq!(seconds("inf"), Ok(Duration::from_secs(1_000_000_000)));
        assert_eq!(seconds("-0"), Ok(Duration::ZERO));
        assert_eq!(bytes("1.5G"), Ok(3 << 29));
    }
}
