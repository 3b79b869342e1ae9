//! The levels of a project.

use std::path::Path;

use super::open::Opener;
use super::reader::Reader;
use crate::{Disk, Error, Files, files};

impl Reader {
    /// The names that [`level`](Self::level) takes for an LDtk project, a Sokoban collection or a
    /// scenario that names one, in order.
    ///
    /// If a level is picked already, there is only that. Other files have none, and
    /// neither has a world of floors. It costs about as much as reading the file.
    ///
    /// ```no_run
    /// let reader = inroad_io::Reader::new();
    /// for level in reader.levels("game.ldtk")? {
    ///     let scenario = reader.clone().level(level).read("game.ldtk")?;
    /// }
    /// # Ok::<(), inroad_io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), except that the rules need not cover the map.
    pub fn levels(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        self.levels_bytes(&path, &files::load(&Disk, path.as_ref())?)
    }

    /// Like [`levels`](Self::levels), for a file that is in memory.
    ///
    /// # Errors
    ///
    /// As for [`levels`](Self::levels).
    pub fn levels_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<String>, Error> {
        self.levels_linked(name, bytes, &Disk)
    }

    /// Like [`levels_bytes`](Self::levels_bytes), with the files that this one names taken from
    /// `files`.
    ///
    /// # Errors
    ///
    /// As for [`levels`](Self::levels).
    pub fn levels_linked(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<Vec<String>, Error> {
        Opener::new(&self.settings, files).open(name.as_ref(), bytes, |opened| {
            let has_floors =
                !(opened.document.floors.is_empty() && self.settings.floors.is_empty());
            Ok(if has_floors { Vec::new() } else { opened.map.candidates().into() })
        })
    }
}
