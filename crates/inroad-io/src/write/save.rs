//! Writing a scenario or its map so that it reads back as the same world.

use std::io::Write;
use std::path::Path;

use inroad::Place;

use super::loss::{Occurs, USE_TOML};
use super::numbers::Numbers;
use super::symbols::Spelling;
use super::toml;
use crate::format::extension;
use crate::read::formats::asc;
use crate::{Error, Format, Scenario, write_file};

/// Extensions that are not read as maps, and would mislead on a file of text.
const FOREIGN: [&str; 16] = [
    "bmp", "gif", "gz", "htm", "html", "jpeg", "jpg", "json", "npz", "pdf", "svg", "webp", "xls",
    "xlsx", "xml", "zip",
];

/// What goes into a file, once it is known to fit.
enum Content<'a> {
    Toml(String),
    Symbols(Format, Spelling<'a>),
    Numbers(Format, Numbers<'a>),
}

impl Scenario {
    /// The text of a scenario file with this world and query, in time linear in the map. A terrain
    /// on the map that has no symbol is given one.
    ///
    /// # Errors
    ///
    /// If cells have times of their own, which a scenario cannot hold, or the places have more cells
    /// than could be read back.
    pub fn to_toml(&self) -> Result<String, Error> {
        toml::scenario(&self.world, &self.query)
    }

    /// Writes a file that reads back as the same world, in time linear in the map. A file that was
    /// there is replaced only once the new one is complete.
    ///
    /// | extension | content |
    /// |---|---|
    /// | `.toml` | the whole scenario |
    /// | `.csv`, `.tsv` | the map as numbers if it was read as numbers or has cell times, else as symbols |
    /// | `.npy`, `.asc`, `.tif` | the map as numbers; the last two with its georeference |
    /// | `.txt`, `.map`, or any that names no other kind of file | the map as text |
    ///
    /// Times are read back with no rules; symbols and mapped values need the same rules as before.
    /// Only a scenario holds the rules of moves: a bare map gets the defaults of its format.
    ///
    /// # Errors
    ///
    /// If the format cannot hold something on the map, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let content = self.content(path, &|id| self.world.has_terrain(id))?;
        let delimiter = if extension(path) == "tsv" { '\t' } else { ',' };

        write_file(path, |out| match &content {
            Content::Toml(text) => out.write_all(text.as_bytes()),
            Content::Symbols(Format::Csv, spelling) => spelling.write_csv(out, delimiter),
            Content::Symbols(_, spelling) => self.write_text(out, spelling),
            Content::Numbers(Format::Npy, numbers) => numbers.write_npy(out),
            Content::Numbers(Format::Asc, numbers) => {
                numbers.write_asc(out, self.asc_position().as_deref())
            }
            Content::Numbers(Format::GeoTiff, numbers) => {
                numbers.write_geotiff(out, self.georeference.as_ref())
            }
            Content::Numbers(_, numbers) => numbers.write_csv(out, delimiter),
        })
    }

    /// Checks that the format of `path` can hold this world and whatever its tools can make of
    /// it, so that a long search is not in vain. It writes nothing, and takes time linear in the map.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save), except that the file is not tried.
    pub fn check_save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (world, rules) = (&self.world, self.world.rules());
        let is_on_map =
            |name: &String| rules.terrain_id(name).is_some_and(|id| world.has_terrain(id));
        let tools = rules.tools().iter().filter(|tool| tool.on.iter().any(is_on_map));
        let made: Vec<_> = tools.filter_map(|tool| rules.terrain_id(&tool.into)).collect();
        self.content(path.as_ref(), &|id| world.has_terrain(id) || made.contains(&id)).map(drop)
    }

    /// Checks that [`save`](Self::save) writes files with this extension, before any map is read.
    ///
    /// # Errors
    ///
    /// If it does not.
    #[doc(hidden)] // For the command alone.
    pub fn check_extension(path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        format_to_write(path).map(drop).map_err(|error| error.in_file(path))
    }

    fn content(&self, path: &Path, occurs: Occurs<'_>) -> Result<Content<'_>, Error> {
        let (world, notation) = (&self.world, &self.notation);
        let has_numbers = world.has_cell_times() || !notation.values.is_empty();
        let content = format_to_write(path).and_then(|format| {
            if format == Format::Scenario {
                return self.to_toml().map(Content::Toml);
            }
            self.check_no_places()?;
            if format == Format::Asc && self.georeference.is_some() && self.asc_position().is_none()
            {
                return Err(Error::new("an ASCII raster cannot be rotated or upside down")
                    .with_hint("use .tif"));
            }
            if format == Format::Text || format == Format::Csv && !has_numbers {
                Ok(Content::Symbols(format, Spelling::within_rules(world, occurs)?))
            } else {
                Ok(Content::Numbers(format, Numbers::new(world, notation, occurs)?))
            }
        });
        content.map_err(|error| error.in_file(path))
    }

    /// The lines of an `.asc` header that say where the map lies.
    fn asc_position(&self) -> Option<String> {
        self.notation.asc_position.clone().or_else(|| {
            let georeference = self.georeference.as_ref().filter(|it| it.is_north_up())?;
            let (west, south) = georeference.point(0.0, self.world.height() as f64);
            Some(asc::position(west, south, georeference.cell_size()))
        })
    }

    fn write_text(&self, out: &mut dyn Write, spelling: &Spelling<'_>) -> std::io::Result<()> {
        if self.notation.moving_ai {
            let (width, height) = (self.world.width(), self.world.height());
            writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
        }
        spelling.rows().try_for_each(|row| writeln!(out, "{row}"))
    }

    fn check_no_places(&self) -> Result<(), Error> {
        if self.world.is_bare_elevation() {
            return Err(Error::new("the map is an elevation model, and has no times to write"));
        }
        if !self.world.floors().is_empty() {
            return Err(Error::new("a bare map would lose the floors").with_hint(USE_TOML));
        }
        let names_cells = |place: &Place| match place {
            Place::Any(places) => {
                places.iter().any(|it| matches!(it, Place::Cell(_))) || places.is_empty()
            }
            _ => matches!(place, Place::Cell(_)),
        };
        if self.world.rules().blocks().is_some_and(names_cells) {
            return Err(
                Error::new("a bare map would lose where the blocks stand").with_hint(USE_TOML)
            );
        }
        self.world.places().next().map_or(Ok(()), |(name, _)| {
            Err(Error::new(format!("a bare map would lose the place {name:?}")).with_hint(USE_TOML))
        })
    }
}

fn format_to_write(path: &Path) -> Result<Format, Error> {
    let extension = extension(path);
    match Format::of_name(path) {
        Some(
            format @ (Format::Scenario | Format::Csv | Format::Npy | Format::Asc | Format::GeoTiff),
        ) => Ok(format),
        None if !FOREIGN.contains(&extension.as_str()) => Ok(Format::Text),
        _ => Err(Error::new(format!("a map cannot be written as .{extension}"))
            .with_hint("use .toml, .txt, .csv, .tsv, .npy, .asc or .tif")),
    }
}
