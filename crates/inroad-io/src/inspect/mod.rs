//! What a map file holds, and rules to start from.

mod finding;
mod guess;
mod layers;
mod question;
mod starter;
mod survey;

use std::fmt;
use std::path::Path;

pub use self::finding::Finding;
#[cfg(feature = "draw")]
pub(crate) use self::layers::Thumbnail;
pub(crate) use self::layers::Thumbnails;
use crate::error::{excerpt, printable};
use crate::map::Map;
use crate::read::{Opened, Opener};
use crate::words::{key, words};
use crate::{Disk, Error, Files, Format, Reader, files};

/// What a map file holds.
///
/// It displays as a rules file with the findings as comments on top.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Inspection {
    /// The format of the map.
    pub format: Format,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// What else there is to know, such as the names of the other levels, in sentences.
    pub notes: Vec<String>,
    /// The things that rules can refer to, grouped by key, the commonest first.
    pub findings: Vec<Finding>,
    /// The text of a rules file for this map. As it stands, it reads the map as no rules would, or
    /// is refused as they would be. Each guess, and a query to try, is a comment to turn on.
    pub rules: String,
    #[cfg_attr(not(feature = "draw"), allow(dead_code))]
    pub(crate) thumbnails: Thumbnails,
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 40;
        const MOST_NAMED: usize = 320;
        const NAMES_IN_LINE: usize = 16;
        writeln!(f, "# {}x{} cells, in the format {}.", self.width, self.height, self.format)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "# {}", printable(note)))?;
        for group in self.findings.chunk_by(|a, b| a.key == b.key) {
            writeln!(f, "#\n# {:<36} {:>9}  first at", group[0].key, "count")?;
            for Finding { name, count, first, .. } in group.iter().take(MOST_SHOWN) {
                let name = if name.trim().is_empty() {
                    format!("{name:?}")
                } else {
                    printable(excerpt(name))
                };
                let first = first.map(|cell| format!("  {},{}", cell.x, cell.y));
                writeln!(f, "#   {name:<34} {count:>9}{}", first.unwrap_or_default())?;
            }
            let rest = group.get(MOST_SHOWN..).unwrap_or_default();
            for line in rest[..rest.len().min(MOST_NAMED)].chunks(NAMES_IN_LINE) {
                let names: Vec<_> = line.iter().map(|it| printable(excerpt(&it.name))).collect();
                writeln!(f, "#   also {}", names.join(", "))?;
            }
            if rest.len() > MOST_NAMED {
                writeln!(f, "#   and {} more", rest.len() - MOST_NAMED)?;
            }
        }
        write!(f, "\n{}", self.rules)
    }
}

impl Reader {
    /// Finds out what a map file holds, and writes rules to start from. It costs about
    /// as much as reading the map and finding one field on it.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), except that the rules need not cover the map.
    pub fn inspect(&self, path: impl AsRef<Path>) -> Result<Inspection, Error> {
        self.inspect_bytes(&path, &files::load(&Disk, path.as_ref())?)
    }

    /// Like [`inspect`](Self::inspect), for a file that is in memory.
    ///
    /// # Errors
    ///
    /// As for [`inspect`](Self::inspect).
    pub fn inspect_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Inspection, Error> {
        self.inspect_linked(name, bytes, &Disk)
    }

    /// Like [`inspect_bytes`](Self::inspect_bytes), with the files that this one names taken from
    /// `files`.
    ///
    /// # Errors
    ///
    /// As for [`inspect`](Self::inspect).
    pub fn inspect_linked(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<Inspection, Error> {
        if !self.settings.floors.is_empty() {
            let error = Error::new(words![
                "`inspect` reads one map, so ",
                key("floors"),
                " does not apply"
            ]);
            return Err(error.with_hint("inspect each floor by itself"));
        }
        Opener::new(&self.settings, files)
            .open(name.as_ref(), bytes, |opened| self.describe(opened))
    }

    fn describe(&self, opened: Opened<'_>) -> Result<Inspection, Error> {
        let Opened { map, format, rules, document, notes: mut of_reading, .. } = opened;
        let (findings, mut notes) = survey::survey(&map);
        if let Some(georeference) = map.georeference() {
            let [[west, east], [south, north]] = georeference.extent(map.size());
            let (width, height) = georeference.cell_size();
            notes.push(format!("It spans x from {west} to {east} and y from {south} to {north}, in cells of {width} by {height}."));
            notes.extend(georeference.crs().map(|crs| format!("Its reference system is {crs}.")));
        }
        if let Map::Symbols(symbols) = &map
            && let all @ [first, _, ..] = &symbols.candidates[..]
        {
            notes.push(format!("This is the level {first:?}. --level picks one of {}.", all.len()));
        }
        let mut starter = match &map {
            Map::Symbols(_) => {
                guess::for_symbols(&findings, &rules, document.terrains().is_empty())
            }
            Map::Grid(grid) => guess::for_grid(&findings, grid),
            Map::Level(level) => guess::for_level(&findings, level),
        };
        starter.options = self.settings.options_over(document);
        let world = starter.try_on(&map, format, &mut of_reading);
        match &world {
            Ok(_) if format == Format::Sokoban => {}
            Ok(world) => starter.offer("A query to try.", question::query(world)),
            Err(error) => notes.push(format!("The rules below need editing: {}.", error.message())),
        }
        let thumbnails = match &map {
            Map::Level(level) => Thumbnails::of(level, world.as_ref().ok())?,
            _ => Thumbnails::default(),
        };
        notes.extend(of_reading.all.iter().map(|note| format!("Note: {}.", note.message())));
        let (width, height) = map.size();
        Ok(Inspection {
            format,
            width,
            height,
            notes,
            findings,
            rules: starter.to_toml(),
            thumbnails,
        })
    }
}
