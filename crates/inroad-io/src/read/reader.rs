//! The one way in: from a file of any format to a [`Scenario`].

use std::path::{Path, PathBuf};

use inroad::interface::{Breaking, Bridging, CellSizing, Label};
use inroad::{CutCorners, Digits, Limits, Moves, Rules, Stagger, StepTime, Walk};

use super::floors::Floors;
use super::formats::sokoban;
use super::open::{Opened, Opener};
use super::places::Locator;
use super::settings::Settings;
use super::{elevation, metric};
use crate::map::Heights;
use crate::{Disk, Encoding, Error, Files, Format, Reading, Scenario, ZeroOne, files};

/// Reads scenarios and maps of every [`Format`]. What is set here overrides what a file says.
///
/// ```
/// let reader = inroad_io::Reader::new().breaking(2, 2, Some(1));
/// let scenario = reader.read_bytes("level.txt", b"S.##.G\r\n..##..\r\n")?;
/// assert_eq!(scenario.world.width(), 6);
/// assert!(scenario.world.rules().tool_id("break").is_some());
/// # Ok::<(), inroad_io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reader {
    pub(crate) settings: Settings,
}

impl From<Reading> for Reader {
    fn from(Reading { rules, breaking, bridging, floors, format, options }: Reading) -> Self {
        let (rules, floors) = (rules.map(|path| (path, None)), floors.unwrap_or_default());
        let settings =
            Settings { rules, format, floors, breaking, bridging, options, ..Settings::default() };
        Self { settings }
    }
}

impl Reader {
    /// Reads each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies a rules file, which is a scenario without a map, to the map that is read.
    pub fn rules(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.rules = Some((path.into(), None));
        self
    }

    /// Like [`rules`](Self::rules), for a file that is in memory. Errors call it `name`.
    pub fn rules_text(mut self, name: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.settings.rules = Some((name.into(), Some(text.into())));
        self
    }

    /// Adds a map file as the next [floor](inroad::World::from_floors) after the map that is read.
    /// Each floor is named after its file.
    pub fn floor(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.floors.push(path.into());
        self
    }

    /// Sets the format, which otherwise the extension tells, or else the content.
    pub fn format(mut self, format: Format) -> Self {
        self.settings.format = Some(format);
        self
    }

    /// Holds each reading to the timeout, the memory and the cancellation of `limits`. One that
    /// they end gives an error that is [`stopped`](Error::stopped).
    ///
    /// The time counts from the call that reads. The memory is that of the file, what it unpacks
    /// to and the world; a mebibyte is always allowed.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.limits = Some(limits);
        self
    }

    /// Adds the tool of [`RulesBuilder::breaking`](inroad::RulesBuilder::breaking).
    pub fn breaking(mut self, width: u32, height: u32, limit: Option<u32>) -> Self {
        self.settings.breaking = Some(Breaking { size: (width, height), limit });
        self
    }

    /// Adds the tool of [`RulesBuilder::bridging`](inroad::RulesBuilder::bridging).
    pub fn bridging(mut self, period: u32, limit: Option<u32>) -> Self {
        self.settings.bridging = Some(Bridging { period, limit });
        self
    }

    /// Sets what digits stand for under the built-in rules.
    pub fn digits(mut self, digits: Digits) -> Self {
        self.settings.options.rules.digits = Some(digits);
        self
    }

    /// Sets the steps that a traveller may take.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.settings.options.rules.moves = Some(moves);
        self
    }

    /// Sets when a diagonal step is allowed.
    pub fn cut_corners(mut self, cut_corners: CutCorners) -> Self {
        self.settings.options.rules.cut_corners = Some(cut_corners);
        self
    }

    /// Sets which rows or columns of hexagons are shifted.
    pub fn stagger(mut self, stagger: Stagger) -> Self {
        self.settings.options.rules.stagger = Some(stagger);
        self
    }

    /// Sets which cells a move pays for.
    pub fn step_time(mut self, step_time: StepTime) -> Self {
        self.settings.options.rules.step_time = Some(step_time);
        self
    }

    /// Sets the width and height of a cell.
    pub fn cell_size(mut self, width: f64, height: f64) -> Self {
        self.settings.options.rules.cell_size = Some(CellSizing::Given(width, height));
        self
    }

    /// Takes the width and height of a cell from a georeferenced raster. Other maps are refused.
    pub fn cell_size_of_file(mut self) -> Self {
        self.settings.options.rules.cell_size = Some(CellSizing::OfFile);
        self
    }

    /// Makes each move take the time of a walk over its slope. With no elevation, a grid of numbers
    /// is itself the heights.
    pub fn walk(mut self, walk: Walk) -> Self {
        self.settings.options.rules.walk = Some(walk);
        self
    }

    /// Sets the most height that a move may gain or lose for each unit of its length.
    pub fn max_slope(mut self, slope: f64) -> Self {
        self.settings.options.rules.max_slope = Some(slope);
        self
    }

    /// Takes the height of each cell from a file: a grid of numbers of the map's size.
    pub fn elevation_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.options.elevation_file = Some(path.into());
        self
    }

    /// Takes the height of each cell from an array, if one is given.
    #[doc(hidden)] // For the bindings alone.
    pub fn heights(mut self, heights: Option<Heights>) -> Self {
        self.settings.heights = heights.map(Into::into);
        self
    }

    /// Picks a band of a GeoTIFF, counted from 1, and reads it as numbers. A file of several needs it.
    pub fn band(mut self, band: usize) -> Self {
        self.settings.options.band = Some(band);
        self
    }

    /// Gives each class in a grid of numbers the time that a file has for it: lines of a class and
    /// a time, or rules for GRASS's `r.reclass`.
    pub fn reclass(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.options.reclass = Some(path.into());
        self
    }

    /// Sets the encoding of a text file that has no byte order mark, which is otherwise UTF-8. It
    /// applies to a rules file that is not UTF-8, and never to the tilesets and levels of a map.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.settings.options.encoding = Some(encoding);
        self
    }

    /// Picks a level of an LDtk project or a Sokoban collection, by its name or its position from 0.
    pub fn level(mut self, level: impl Into<String>) -> Self {
        self.settings.options.level = Some(Label(level.into()));
        self
    }

    /// Makes walls of the cells that a layer of a Tiled or LDtk map covers. Call it once for each
    /// such layer.
    pub fn walls(mut self, layer: impl Into<String>) -> Self {
        self.settings.options.walls.0.push(layer.into());
        self
    }

    /// Makes ground of the cells that a layer of a Tiled or LDtk map covers, and walls of those
    /// that no such layer covers. Call it once for each such layer.
    pub fn walkable(mut self, layer: impl Into<String>) -> Self {
        self.settings.options.walkable.0.push(layer.into());
        self
    }

    /// Sets what separates the cells of a CSV file. A space stands for any run of blanks.
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.settings.options.delimiter = Some(delimiter);
        self
    }

    /// Sets the decimal mark of a CSV or `.asc` file: `.` or `,`.
    pub fn decimal(mut self, mark: char) -> Self {
        self.settings.options.decimal = Some(mark);
        self
    }

    /// Sets how many lines stand above the grid of a text, CSV or `.asc` file. Without it, titles
    /// and headers that cannot be part of the grid are passed over.
    pub fn skip_rows(mut self, lines: usize) -> Self {
        self.settings.options.skip_rows = Some(lines);
        self
    }

    /// Sets how many columns of a CSV file stand to the left of the grid.
    pub fn skip_columns(mut self, columns: usize) -> Self {
        self.settings.options.skip_columns = Some(columns);
        self
    }

    /// Sets a value that marks a blocked cell in a grid of numbers, such as `"0"`. In a CSV file it
    /// may be any text, and `""` is an empty cell.
    pub fn no_data(mut self, value: impl Into<String>) -> Self {
        self.settings.options.no_data = Some(Label(value.into()));
        self
    }

    /// Says what the numbers stand for in a grid of only 0 and 1, which is otherwise refused.
    pub fn zero_one(mut self, meaning: ZeroOne) -> Self {
        self.settings.options.zero_one = Some(meaning);
        self
    }

    /// Reads a file, and those that it names, in time linear in the files and the map.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is malformed, ambiguous or past a limit, if the rules do not cover
    /// the map, or if a setting does not apply to the format.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Scenario, Error> {
        self.read_bytes(&path, &files::load(&Disk, path.as_ref())?)
    }

    /// Like [`read`](Self::read), for a file that is in memory. `name` gives the extension, the
    /// folder of any files that it names, and what errors call it.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Scenario, Error> {
        self.read_linked(name, bytes, &Disk)
    }

    /// Like [`read_bytes`](Self::read_bytes), with the rules file and the files that this one names
    /// taken from `files`. It needs no file system.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_linked(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        files: &dyn Files,
    ) -> Result<Scenario, Error> {
        Opener::new(&self.settings, files).open(name.as_ref(), bytes, |opened| {
            let Opened { map, format, rules, document, mut notes, floor, later_floors } = opened;
            let metric = metric::for_map(rules, &map, format, &self.settings, document)?;
            let mut floors = Floors::default();
            floors.add(floor, &map, metric, document, &mut notes)?;
            later_floors(&mut floors, &mut notes)?;
            let (mut world, mut notation) = floors.finish(document, &mut notes)?;
            elevation::apply(&mut world, &map, (&self.settings, files), document, &mut notes)?;
            notation.moving_ai = format == Format::MovingAi;
            let mut scenario = document.scenario(world, notation)?;
            if format == Format::Sokoban {
                sokoban::complete(&mut scenario.query);
            }
            scenario.georeference =
                map.georeference().filter(|_| scenario.world.floors().len() < 2).cloned();
            scenario.map_file =
                document.map_file.as_ref().map(|link| files::beside(files, name.as_ref(), link));
            let Scenario { world, query, outline, georeference, ids, .. } = &mut scenario;
            *ids = (Locator::new(world, georeference.as_ref())
                .beside(outline.file(), files)
                .of_file(query))
            .map_err(|(key, error)| match error.file() {
                None => outline.point(error, &["query", key]),
                Some(_) => error,
            })?;
            outline.query.clone_from(query);
            Ok(Scenario { notes: notes.all, offset: map.offset(), ..scenario })
        })
    }

    /// The rules that a bare text map would get, for a world that is built in code.
    ///
    /// # Errors
    ///
    /// If the rules file cannot be read, or the rules are not valid.
    pub fn read_rules(&self) -> Result<Rules, Error> {
        self.read_rules_linked(&Disk)
    }

    /// Like [`read_rules`](Self::read_rules), with the rules file taken from `files`.
    ///
    /// # Errors
    ///
    /// As for [`read_rules`](Self::read_rules).
    pub fn read_rules_linked(&self, files: &dyn Files) -> Result<Rules, Error> {
        Opener::new(&self.settings, files).text_rules()
    }
}
