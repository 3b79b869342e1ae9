//! An ESRI ASCII raster: lines of a key and a value, then the numbers in reading order.

use super::number::{self, Decimal};
use crate::error::excerpt;
use crate::map::Grid;
use crate::options::Options;
use crate::text::{Line, Lines};
use crate::{Error, memory};

const GEOREFERENCE: &[&str] =
    &["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];
const MOST_TITLES: usize = 8;

fn key(line: &Line<'_>) -> String {
    line.text.split_whitespace().next().map_or("", excerpt).to_ascii_lowercase()
}

fn is_header(line: &Line<'_>) -> bool {
    let key = key(line);
    ["ncols", "nrows", "nodata_value", "nodata"]
        .iter()
        .chain(GEOREFERENCE)
        .any(|&known| known == key)
}

pub(crate) fn begins(text: &str) -> bool {
    Lines::new(text).take(MOST_TITLES).any(|line| key(&line) == "ncols")
}

#[derive(Default)]
struct Header<'a> {
    width: Option<usize>,
    height: Option<usize>,
    no_data: Option<(Line<'a>, &'a str)>,
    georeference: String,
}

fn header<'a>(lines: &mut Lines<'a>) -> Result<Header<'a>, Error> {
    let mut header = Header::default();
    lines.pass_while(|line| !is_header(line));
    while let Some(line) = lines.peek().filter(|line| line.is_blank() || is_header(line)) {
        lines.next();
        let (key, value) = (key(&line), line.text.split_whitespace().nth(1).unwrap_or(line.text));
        let wrong = |_| line.error(value, format!("`{key}` must be a whole number"));
        match key.as_str() {
            "" => {}
            "ncols" => header.width = Some(value.parse().map_err(wrong)?),
            "nrows" => header.height = Some(value.parse().map_err(wrong)?),
            "nodata_value" | "nodata" => header.no_data = Some((line, value)),
            _ => header.georeference += &format!("{key} {}\n", value.replace(',', ".")),
        }
    }
    Ok(header)
}

pub(super) fn parse(text: &str, options: &Options) -> Result<Grid<'static>, Error> {
    let mut lines = Lines::new(text).without_first(options.skip_rows.unwrap_or(0));
    let header = header(&mut lines)?;
    let Some((width, height)) = header.width.zip(header.height) else {
        return Err(Error::new("an ESRI ASCII raster begins with the lines `ncols` and `nrows`"));
    };
    let area = memory::area(width, height)?;
    let words = || {
        lines
            .clone()
            .flat_map(|line| line.text.split_ascii_whitespace().map(move |word| (line, word)))
    };
    let decimal = match Decimal::given(options)? {
        Some(decimal) => decimal,
        None if !text.contains(',') => Decimal::Point,
        None => Decimal::infer(header.no_data.into_iter().chain(words()), Decimal::Point)?,
    };

    let mut values = memory::with_capacity(area.min(text.len() / 2 + 1))?;
    for (line, word) in words() {
        if values.len() == area {
            return Err(line.error(
                word,
                format!("the header gives {width}x{height} values, and there are more"),
            ));
        }
        values.push(decimal.read(line, word)?);
    }
    if values.len() < area {
        let message = format!(
            "the header gives {width}x{height} values, and there are only {}",
            values.len()
        );
        return Err(Error::new(message)
            .on_line(words().last().map_or(lines.rest().0, |(line, _)| line.number)));
    }
    let mut grid = Grid::of_numbers(width, height, move |index| values[index]);
    grid.no_data.extend(header.no_data.map(|(line, word)| decimal.read(line, word)).transpose()?);
    grid.no_data.extend(number::no_data(options)?);
    grid.georeference = Some(header.georeference).filter(|lines| !lines.is_empty());
    Ok(grid)
}
