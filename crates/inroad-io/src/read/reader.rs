//! The one way in: from a file of any format to a [`Scenario`].

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use inroad::{CutCorners, Digits, Moves, Rules};

use super::detect;
use crate::format::extension;
use crate::map::Map;
use crate::options::Options;
use crate::read::formats::{self, moving_ai, text};
use crate::scenario::document::{Document, MapSource};
use crate::{Error, Format, Scenario, files};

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
    rules: Option<(PathBuf, Option<String>)>,
    format: Option<Format>,
    breaking: Option<(u32, u32, Option<u32>)>,
    bridging: Option<(u32, Option<u32>)>,
    pub(crate) options: Options,
}

impl Reader {
    /// Reads each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies a rules file, which is a scenario without a map, to the map that is read.
    pub fn rules(mut self, path: impl Into<PathBuf>) -> Self {
        self.rules = Some((path.into(), None));
        self
    }

    /// Like [`rules`](Self::rules), for a file that is in memory. Errors call it `name`.
    pub fn rules_text(mut self, name: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.rules = Some((name.into(), Some(text.into())));
        self
    }

    /// Sets the format, which otherwise the extension tells, or else the content.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Adds the tool of [`RulesBuilder::breaking`](inroad::RulesBuilder::breaking).
    pub fn breaking(mut self, width: u32, height: u32, limit: Option<u32>) -> Self {
        self.breaking = Some((width, height, limit));
        self
    }

    /// Adds the tool of [`RulesBuilder::bridging`](inroad::RulesBuilder::bridging).
    pub fn bridging(mut self, period: u32, limit: Option<u32>) -> Self {
        self.bridging = Some((period, limit));
        self
    }

    /// Sets what digits stand for under the built-in rules.
    pub fn digits(mut self, digits: Digits) -> Self {
        self.options.digits = Some(digits);
        self
    }

    /// Sets the steps that a traveller may take.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = Some(moves);
        self
    }

    /// Sets when a diagonal step is allowed.
    pub fn cut_corners(mut self, cut_corners: CutCorners) -> Self {
        self.options.cut_corners = Some(cut_corners);
        self
    }

    /// Picks a level of an LDtk project, by its name or its position from 0.
    pub fn level(mut self, level: impl Into<String>) -> Self {
        self.options.level = Some(level.into());
        self
    }

    /// Sets what separates the cells of a CSV file. A space stands for any run of blanks.
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.options.delimiter = Some(delimiter);
        self
    }

    /// Sets the decimal mark of a CSV or `.asc` file: `.` or `,`.
    pub fn decimal(mut self, mark: char) -> Self {
        self.options.decimal = Some(mark);
        self
    }

    /// Sets how many lines stand above the grid of a text, CSV or `.asc` file. Without it, titles
    /// and headers that cannot be part of the grid are passed over.
    pub fn skip_rows(mut self, lines: usize) -> Self {
        self.options.skip_rows = Some(lines);
        self
    }

    /// Sets how many columns of a CSV file stand to the left of the grid.
    pub fn skip_columns(mut self, columns: usize) -> Self {
        self.options.skip_columns = Some(columns);
        self
    }

    /// Sets a value that marks a blocked cell in a grid of numbers, such as `"0"`. In a CSV file it
    /// may be any text, and `""` is an empty cell.
    pub fn no_data(mut self, value: impl Into<String>) -> Self {
        self.options.no_data = Some(value.into());
        self
    }

    /// Reads a file, and those that it names, in time linear in the files and the map.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is malformed, ambiguous or past a limit, if the rules do not cover
    /// the map, or if a setting does not apply to the format.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Scenario, Error> {
        self.read_bytes(&path, &files::load(path.as_ref())?)
    }

    /// Like [`read`](Self::read), for a file that is in memory. `name` gives the extension, the
    /// folder of any files that it names, and what errors call it.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Scenario, Error> {
        self.open(name.as_ref(), bytes, |opened| {
            let Opened { map, format, rules, document } = opened;
            let (world, mut notation) = map.to_world(rules, &document.legend)?;
            notation.moving_ai = format == Format::MovingAi;
            document.scenario(world, notation)
        })
    }

    /// The rules that a bare text map would get, for a world that is built in code.
    ///
    /// # Errors
    ///
    /// If the rules file cannot be read, or the rules are not valid.
    pub fn read_rules(&self) -> Result<Rules, Error> {
        self.build_rules(&self.rules_file()?, Format::Text)
    }

    /// Parses a file as far as that needs no legend, and lends the result to `finish`.
    pub(crate) fn open<T>(
        &self,
        name: &Path,
        bytes: &[u8],
        finish: impl FnOnce(Opened<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let open = || match self.format.map_or_else(|| self.detect(name, bytes), Ok)? {
            Format::Scenario => self.open_scenario(name, &crate::text::decode(bytes)?, finish),
            format => self.open_map(name, bytes, format, &self.rules_file()?, finish),
        };
        open().map_err(|error| error.in_file(name))
    }

    fn detect(&self, name: &Path, bytes: &[u8]) -> Result<Format, Error> {
        let format = Format::of_name(name).map_or_else(|| detect::of_content(bytes), Ok)?;
        Ok(match format {
            Format::Text | Format::Csv if ["json", "xml"].contains(&&*extension(name)) => {
                Format::Tiled
            }
            Format::Text if self.options.delimiter.is_some() => Format::Csv,
            Format::Csv if Format::of_name(name).is_none() && self.has_separator_symbols() => {
                Format::Text
            }
            _ => format,
        })
    }

    /// Whether a map in these rules could be mistaken for CSV.
    fn has_separator_symbols(&self) -> bool {
        let has = |rules: Rules| ",;\t".chars().any(|symbol| rules.symbol_id(symbol).is_some());
        self.options.delimiter.is_none() && self.read_rules().is_ok_and(has)
    }

    fn open_scenario<T>(
        &self,
        name: &Path,
        text: &str,
        finish: impl FnOnce(Opened<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.rules.is_some() {
            let error = Error::new("a scenario has its own rules, so --rules does not apply");
            return Err(error.with_hint("give --rules with a map file"));
        }
        let (document, source) = Document::parse(name, text)?;
        match source {
            Some(MapSource::Inline { text, first_line }) => {
                let format = Format::Scenario;
                self.options_for(&document, format)?;
                let rules = self.build_rules(&document, format)?;
                let map = Map::Symbols(text::parse_inline(&text, first_line, &rules)?);
                finish(Opened { map, format, rules, document: &document })
            }
            Some(MapSource::File(file)) => {
                let path = files::beside(name, &file);
                let at_key = |error| document.outline.point(error, &["map_file"]);
                let bytes = files::load_linked(&path, "map").map_err(at_key)?;
                let format = self.detect(&path, &bytes).map_err(|error| error.in_file(&path))?;
                if format == Format::Scenario {
                    let message = format!("{file:?} is a scenario, and `map_file` must name a map");
                    return Err(at_key(Error::new(message)));
                }
                let opened = self.open_map(&path, &bytes, format, &document, finish);
                opened.map_err(|error| error.in_file(&path))
            }
            None => Err(Error::new("the scenario has no `map` or `map_file`")
                .with_hint("to apply it to a map file, give that file, and this one with --rules")),
        }
    }

    fn open_map<T>(
        &self,
        name: &Path,
        bytes: &[u8],
        format: Format,
        document: &Document,
        finish: impl FnOnce(Opened<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let options = self.options_for(document, format)?;
        let rules = self.build_rules(document, format)?;
        let is_binary = matches!(format, Format::Npy | Format::Png | Format::Pgm);
        let text = if is_binary { Cow::default() } else { crate::text::decode(bytes)? };
        let file = formats::File { name, bytes, text: &text };
        let map = formats::parse(format, file, &options, &rules)?;
        finish(Opened { map, format, rules, document })
    }

    fn options_for(&self, document: &Document, format: Format) -> Result<Options, Error> {
        let options = self.options.clone().or(document.options.clone());
        match self.options.idle_for(format) {
            Some(name) => {
                Err(Error::new(format!("--{name} does not apply to the format {format}"))
                    .with_hint("leave it out, or name the right format with --format"))
            }
            None => Ok(options),
        }
    }

    fn rules_file(&self) -> Result<Document, Error> {
        let Some((path, text)) = &self.rules else { return Ok(Document::default()) };
        let parse = |bytes: &[u8]| match Document::parse(path, &crate::text::decode(bytes)?)? {
            (document, None) => Ok(document),
            (document, Some(source)) => {
                let error = Error::new("a rules file has no map of its own")
                    .with_hint("remove this key, or read the file as a scenario");
                Err(document.outline.point(error, &[source.key()]))
            }
        };
        let parsed = match text {
            Some(text) => parse(text.as_bytes()),
            None => parse(&files::load(path)?),
        };
        parsed.map_err(|error| error.in_file(path))
    }

    pub(crate) fn build_rules(&self, document: &Document, format: Format) -> Result<Rules, Error> {
        let options = self.options.clone().or(document.options.clone());
        let is_builtin = document.terrains.is_empty() && format != Format::MovingAi;
        let mut rules = match format {
            Format::MovingAi => moving_ai::rules(document.terrains.is_empty()),
            _ if is_builtin => Rules::builtin().digits(options.digits.unwrap_or_default()),
            _ => Rules::builder(),
        };
        if options.digits.is_some() && !is_builtin {
            return Err(Error::new("--digits applies only to the built-in rules")
                .with_hint("give the digits terrain tables of their own"));
        }
        rules = document.terrains.iter().cloned().fold(rules, |rules, it| rules.terrain(it));
        rules = document.tools.iter().cloned().fold(rules, |rules, it| rules.tool(it));
        if let Some(moves) = options.moves {
            rules = rules.moves(moves);
        }
        if let Some(cut_corners) = options.cut_corners {
            rules = rules.cut_corners(cut_corners);
        }
        if let Some((width, height, limit)) = self.breaking {
            rules = rules.breaking(width, height, limit);
        }
        if let Some((period, limit)) = self.bridging {
            rules = rules.bridging(period, limit);
        }
        rules.build().map_err(|error| self.locate_in_rules(error, document))
    }

    fn locate_in_rules(&self, error: inroad::Error, document: &Document) -> Error {
        use inroad::Origin::{Terrain, Tool};
        let flag = match error.origin() {
            Tool(name, _) if name == "break" && self.breaking.is_some() => "--break",
            Tool(name, _) if name == "bridge" && self.bridging.is_some() => "--bridge",
            Terrain(name, _) if name == "crossing" && self.bridging.is_some() => "--bridge",
            _ => return document.locate(error),
        };
        Error::new(error.message()).context(flag)
    }
}

/// A map as its file has it, with what is needed to make a world of it.
pub(crate) struct Opened<'a> {
    pub map: Map<'a>,
    pub format: Format,
    pub rules: Rules,
    pub document: &'a Document,
}
