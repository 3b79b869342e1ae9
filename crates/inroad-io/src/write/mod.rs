//! Writing a scenario or its map so that it reads back as the same world.

mod numbers;
mod symbols;
mod toml;

use std::io::Write;
use std::path::Path;

pub(crate) use self::toml::{lines, table, terrain_table, tool_table};
use self::{numbers::Numbers, symbols::Spelling};
use crate::format::extension;
use crate::{Error, Format, Scenario, write_file};

const USE_TOML: &str = "write a .toml file, which holds the rules and the places too";

/// Extensions that are not read as maps, and would mislead on a file of text.
const FOREIGN: [&str; 18] = [
    "bmp", "gif", "gz", "htm", "html", "jpeg", "jpg", "json", "npz", "pdf", "svg", "tif", "tiff",
    "webp", "xls", "xlsx", "xml", "zip",
];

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
    /// | `.npy`, `.asc` | the map as numbers |
    /// | `.txt`, `.map`, or any that names no other kind of file | the map as text |
    ///
    /// Times are read back with no rules; symbols and mapped values need the same rules as before.
    ///
    /// # Errors
    ///
    /// If the format cannot hold something on the map, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.save_as(path).map_err(|error| error.in_file(path))
    }

    /// Checks that [`save`](Self::save) writes files with this extension, so that a long search is
    /// not in vain.
    ///
    /// # Errors
    ///
    /// If it does not.
    pub fn check_extension(path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        format_to_write(path).map(drop).map_err(|error| error.in_file(path))
    }

    fn save_as(&self, path: &Path) -> Result<(), Error> {
        let (world, notation) = (&self.world, &self.notation);
        let delimiter = if extension(path) == "tsv" { '\t' } else { ',' };
        let has_numbers = world.has_cell_times() || !notation.values.is_empty();
        match format_to_write(path)? {
            Format::Scenario => {
                let text = self.to_toml()?;
                write_file(path, |out| out.write_all(text.as_bytes()))
            }
            Format::Csv if !has_numbers => {
                let spelling = self.bare_spelling()?;
                write_file(path, |out| spelling.write_csv(out, delimiter))
            }
            format @ (Format::Csv | Format::Npy | Format::Asc) => {
                self.check_no_places()?;
                let numbers = Numbers::new(world, notation)?;
                write_file(path, |out| match format {
                    Format::Npy => numbers.write_npy(out),
                    Format::Asc => numbers.write_asc(out, notation.georeference.as_deref()),
                    _ => numbers.write_csv(out, delimiter),
                })
            }
            _ => {
                let spelling = self.bare_spelling()?;
                write_file(path, |out| self.write_text(out, &spelling))
            }
        }
    }

    fn write_text(&self, out: &mut dyn Write, spelling: &Spelling<'_>) -> std::io::Result<()> {
        if self.notation.moving_ai {
            let (width, height) = (self.world.width(), self.world.height());
            writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
        }
        spelling.rows().try_for_each(|row| writeln!(out, "{row}"))
    }

    fn bare_spelling(&self) -> Result<Spelling<'_>, Error> {
        self.check_no_places()?;
        Spelling::within_rules(&self.world)
    }

    fn check_no_places(&self) -> Result<(), Error> {
        self.world.places().next().map_or(Ok(()), |(name, _)| {
            Err(Error::new(format!("a bare map would lose the place {name:?}")).with_hint(USE_TOML))
        })
    }
}

fn format_to_write(path: &Path) -> Result<Format, Error> {
    let extension = extension(path);
    match Format::of_name(path) {
        Some(format @ (Format::Scenario | Format::Csv | Format::Npy | Format::Asc)) => Ok(format),
        None if !FOREIGN.contains(&extension.as_str()) => Ok(Format::Text),
        _ => Err(Error::new(format!("a map cannot be written as .{extension}"))
            .with_hint("use .toml, .txt, .csv, .tsv, .npy or .asc")),
    }
}
