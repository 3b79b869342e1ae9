//! Query files of the Moving AI benchmarks: starts and goals, with the length of the best route.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use inroad::{Cell, World};

use crate::error::excerpt;
use crate::lines::{Line, Lines};
use crate::{Disk, Error, Files, Format, Reader, encoding, files, memory, meter};

/// The queries that a file has for one map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Batch {
    /// Where the map was found.
    pub map: PathBuf,
    /// The map.
    pub world: World,
    /// The queries, in the file's order.
    pub trials: Vec<Trial>,
}

/// One query. Its cells are on the map.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The line of the file, from 1.
    pub line: usize,
    /// Where the route begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published time of the best route.
    pub length: f64,
}

/// Reads a `.scen` file and its maps, in time linear in them all.
///
/// A map is looked for beside the file, then by its path from the file's folder and from those
/// above, and last under the file's own name without `.scen`.
///
/// # Errors
///
/// If the file is malformed or has no query, or a map is missing, malformed or of another size.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Batch>, Error> {
    read_bytes(&path, &files::load(&Disk, path.as_ref())?)
}

/// Like [`read`], for a file that is in memory. Its maps are looked for from `name`.
///
/// # Errors
///
/// As for [`read`].
pub fn read_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<Batch>, Error> {
    read_linked(name, bytes, &Disk)
}

/// Like [`read_bytes`], with the maps taken from `files`.
///
/// # Errors
///
/// As for [`read`].
pub fn read_linked(
    name: impl AsRef<Path>,
    bytes: &[u8],
    files: &dyn Files,
) -> Result<Vec<Batch>, Error> {
    let name = name.as_ref();
    encoding::decode_lossy(bytes)
        .and_then(|text| parse(name, &text, files))
        .map_err(|error| error.in_file(name))
}

impl Reader {
    /// Like [`scen::read_linked`](read_linked), under this reader's [`limits`](Self::limits). Its
    /// other settings do not apply.
    ///
    /// # Errors
    ///
    /// As for [`scen::read`](read), or if a limit ends the reading.
    pub fn read_scen(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<Vec<Batch>, Error> {
        meter::run(self.settings.limits.as_ref(), || read_linked(&name, bytes, files))
            .map_err(|error| error.in_file(&name))
    }
}

fn parse(path: &Path, text: &str, files: &dyn Files) -> Result<Vec<Batch>, Error> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut by_name = HashMap::new();
    let lines = Lines::new(text).filter(|line| !line.is_blank());
    for line in lines.filter(|line| !line.text.trim_start().starts_with("version")) {
        let (name, size, trial) = parse_line(line)?;
        let index = match by_name.get(name) {
            Some(&index) => index,
            None => batch_for(path, line, name, files, &mut batches)?,
        };
        by_name.insert(name, index);
        let Batch { world, trials, .. } = &mut batches[index];
        let (width, height) = (world.width(), world.height());
        if size != (width, height) {
            let message = format!("the map is {width}x{height}, not {}x{}", size.0, size.1);
            return Err(line.error(name, message));
        }
        if let Some(cell) =
            [trial.start, trial.goal].iter().find(|&&cell| world.terrain(cell).is_none())
        {
            return Err(
                Error::new(format!("{cell} is off the {width}x{height} map")).on_line(line.number)
            );
        }
        memory::push(trials, trial)?;
    }
    if batches.is_empty() { Err(Error::new("the file has no queries")) } else { Ok(batches) }
}

fn parse_line(line: Line<'_>) -> Result<(&str, (usize, usize), Trial), Error> {
    let short = || {
        let message =
            "expected a bucket, a map, its width and height, a start, a goal and a length";
        line.error(line.text, message)
    };
    // The numbers are taken from the right, since the map's name may hold spaces.
    let mut rest = line.text.trim();
    let mut fields = [""; 7];
    for field in fields.iter_mut().rev() {
        (rest, *field) = rest.rsplit_once([' ', '\t']).ok_or_else(short)?;
        rest = rest.trim_end();
    }
    let name = rest.split_once([' ', '\t']).ok_or_else(short)?.1.trim_start().trim_matches('"');
    let wrong = |field: &str, what| {
        line.error(field, format!("expected {what}, found {:?}", excerpt(field)))
    };
    let whole = |index: usize| {
        let number = fields[index].parse::<i32>().ok().filter(|&number| number >= 0);
        number.ok_or_else(|| wrong(fields[index], "a whole number, 0 or more"))
    };
    let length = fields[6].replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite());
    let size = (whole(0)? as usize, whole(1)? as usize);
    let trial = Trial {
        line: line.number,
        start: Cell::new(whole(2)?, whole(3)?),
        goal: Cell::new(whole(4)?, whole(5)?),
        length: length.ok_or_else(|| wrong(fields[6], "a length"))?,
    };
    Ok((name, size, trial))
}

/// The position of the batch for a map, which is read unless another name has led to it.
fn batch_for(
    path: &Path,
    line: Line<'_>,
    name: &str,
    files: &dyn Files,
    batches: &mut Vec<Batch>,
) -> Result<usize, Error> {
    const MOST_FOLDERS_UP: usize = 32;
    let relative = name.replace('\\', "/");
    let beside = files::beside(files, path, relative.rsplit('/').next().unwrap_or(name));
    let above =
        (0..MOST_FOLDERS_UP).map(|up| files::beside(files, path, &("../".repeat(up) + &relative)));
    let above = above.filter_map(|it| files.locate(&it).ok());
    let namesake = Some(path.with_extension("")).filter(|it| it != path && batches.is_empty());
    let map = [beside].into_iter().chain(above).chain(namesake).find(|it| files.locate(it).is_ok());
    let map = map.ok_or_else(|| {
        line.error(name, format!("cannot find the map {name:?}"))
            .with_hint("put it beside this file")
    })?;
    let real = files.locate(&map)?;
    if let Some(index) =
        batches.iter().position(|it| files.locate(&it.map).is_ok_and(|it| it == real))
    {
        return Ok(index);
    }
    let reader = Reader::new().format(Format::MovingAi);
    let world = reader.read_linked(&map, &files::load(files, &map)?, files)?.world;
    batches.push(Batch { map, world, trials: Vec::new() });
    Ok(batches.len() - 1)
}
