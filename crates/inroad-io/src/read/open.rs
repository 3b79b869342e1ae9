//! Takes a file as far as a map and its rules: finds the format, decodes, follows `map_file`.

use std::borrow::Cow;
use std::path::Path;

use inroad::Rules;
use inroad::interface::Label;

use super::floors::{Floors, no_heights};
use super::formats::{self, Source, reclass, sokoban, text};
use super::settings::Settings;
use super::{detect, metric};
use crate::encoding::Decoded;
use crate::format::extension;
use crate::geo::Georeference;
use crate::map::{Heights, Map, Symbols};
use crate::note::Notes;
use crate::options::Options;
use crate::scenario::document::{self, Document, Floor, MapSource};
use crate::words::{key, setting, words};
use crate::zero_one::{Meaning, ZeroOne};
use crate::{Error, Files, Format, files, meter};

/// A map as its file has it, with what is needed to make a world of it.
pub(crate) struct Opened<'a> {
    pub map: Map<'a>,
    pub format: Format,
    pub rules: Rules,
    pub document: &'a Document,
    pub notes: Notes,
    /// The map's name, should it be a floor.
    pub floor: String,
    /// Reads the floors after this one, if there are any.
    pub later_floors: &'a dyn Fn(&mut Floors, &mut Notes) -> Result<(), Error>,
}

/// What a map is lent to.
type Finish<'f, T> = Box<dyn FnOnce(Map<'_>, Format, Rules, Notes) -> Result<T, Error> + 'f>;

/// Opens the map of one floor.
type OpenFloor<'a, 'o> = &'o dyn Fn(Opener<'a>, Finish<()>) -> Result<(), Error>;

/// A file whose format is known.
struct Identified<'a> {
    name: &'a Path,
    format: Format,
    bytes: &'a [u8],
    /// Empty if the file is binary.
    decoded: Decoded<'a>,
}

pub(crate) struct Opener<'a> {
    settings: &'a Settings,
    files: &'a dyn Files,
    notes: Notes,
}

impl<'a> Opener<'a> {
    pub fn new(settings: &'a Settings, files: &'a dyn Files) -> Self {
        Self { settings, files, notes: Notes::default() }
    }

    /// Parses a file as far as that needs no legend, and lends the result to `finish`.
    pub fn open<T>(
        self,
        name: &Path,
        bytes: &[u8],
        finish: impl FnOnce(Opened<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let limits = self.settings.limits.as_ref();
        let open = || {
            let rules = self.rules_file()?;
            let file = self.identify(name, bytes, self.settings.format, &rules)?;
            let (settings, files) = (self.settings, self.files);
            let (document, source) = if file.format == Format::Scenario {
                let (document, source) = self.parse_scenario(&file)?;
                (document, Some(source))
            } else {
                (rules, None)
            };
            let later_floors = &|floors: &mut Floors, notes: &mut Notes| {
                Self::new(settings, files).add_later_floors(name, &document, floors, notes)
            };
            let first = document.floors.first();
            let floor = first.map_or_else(|| floor_name(name), |floor| floor.name.clone());
            let finish: Finish<T> = Box::new(|map, format, rules, notes| {
                finish(Opened {
                    map,
                    format,
                    rules,
                    document: &document,
                    notes,
                    floor,
                    later_floors,
                })
            });
            match source {
                Some(source) => self.open_source(name, &document, source, first, finish),
                None => self.open_map(&file, &document, None, finish),
            }
        };
        meter::run(limits, open).map_err(|error| error.in_file(name))
    }

    /// The rules that a bare text map would get.
    pub fn text_rules(self) -> Result<Rules, Error> {
        self.settings.build_rules(&self.rules_file()?, Format::Text)
    }

    /// Reads a file of heights, and where they lie. The settings for the map do not apply to it.
    pub fn heights(
        &self,
        name: &Path,
        notes: &mut Notes,
    ) -> Result<(Heights, Option<Georeference>), Error> {
        let bytes = files::load_linked(self.files, name, "elevation")?;
        let of_map = notes.file.replace(name.into());
        let mut read = || {
            let (settings, document) = (Settings::default(), Document::default());
            let file =
                Opener::new(&settings, self.files).identify(name, &bytes, None, &document)?;
            let source =
                Source { name, bytes: &bytes, text: &file.decoded.text, files: self.files };
            let options = Options {
                zero_one: Some(ZeroOne::Times),
                skip_columns: Some(0),
                ..Options::default()
            };
            // A bare text of numbers has blanks between them.
            let format = if file.format == Format::Text { Format::Csv } else { file.format };
            match formats::parse(format, source, &options, &Rules::default(), notes)? {
                Map::Grid(grid) if !grid.is_image && !grid.is_mask => {
                    let (shape, values) = (vec![grid.height, grid.width], grid.heights()?);
                    Ok((Heights { shape, values }, grid.georeference))
                }
                _ => Err(Error::new("heights must be a grid of numbers")),
            }
        };
        let heights = read().map_err(|error: Error| error.in_file(name));
        notes.file = of_map;
        heights
    }

    fn identify<'b>(
        &self,
        name: &'b Path,
        bytes: &'b [u8],
        given: Option<Format>,
        document: &Document,
    ) -> Result<Identified<'b>, Error> {
        detect::refuse_foreign(name, bytes)?;
        meter::claim(bytes.len())?;
        let options = self.settings.options_over(document);
        let binary = Format::of_magic(bytes);
        // GDAL writes a GeoTIFF under any name unless it is told otherwise.
        let named = given.or(binary.filter(|&it| it == Format::GeoTiff)).or(Format::of_name(name));
        let is_text = match named {
            Some(format) => Some(format) != binary && format.facts().settings.contains(&"encoding"),
            None => binary.is_none(),
        };
        let decoded = Decoded::new(options.encoding, if is_text { bytes } else { &[] })?;
        let text = &decoded.text;
        super::engines::refuse_other_engines(text)?;
        // A map in such rules could be mistaken for CSV.
        let has_separator_symbols = || {
            let rules = self.settings.build_rules(document, Format::Text);
            rules.is_ok_and(|rules| ",;\t".chars().any(|symbol| rules.symbol_id(symbol).is_some()))
        };
        let format = named.or(binary).unwrap_or_else(|| match detect::of_text(text) {
            Format::Text | Format::Csv if ["json", "xml"].contains(&&*extension(name)) => {
                Format::Tiled
            }
            Format::Text | Format::Csv if options.delimiter.is_some() => Format::Csv,
            Format::Text | Format::Csv
                if document.terrains().is_empty() && sokoban::resembles(text) =>
            {
                Format::Sokoban
            }
            Format::Csv if has_separator_symbols() => Format::Text,
            format => format,
        });
        match format {
            Format::Scenario if decoded.is_lossy => document::refuse_undecoded(text)?,
            // Rules select by the names in these, and would miss one that is garbled.
            Format::Tiled | Format::Ldtk => decoded.check_whole()?,
            _ => {}
        }
        Ok(Identified { name, format, bytes, decoded })
    }

    fn parse_scenario<'t>(
        &self,
        file: &'t Identified<'_>,
    ) -> Result<(Document, MapSource<'t>), Error> {
        if self.settings.rules.is_some() {
            let error = Error::new(words![
                "a scenario has its own rules, so ",
                key("rules"),
                " does not apply"
            ]);
            return Err(error.with_hint(words!["give ", key("rules"), " with a map file"]));
        }
        let (document, source) = Document::parse(file.name, &file.decoded.text)?;
        let no_map = || {
            Error::new("the scenario has no `map` or `map_file`").with_hint(words![
                "to apply it to a map file, give that file, and this one with ",
                key("rules")
            ])
        };
        Ok((document, source.ok_or_else(no_map)?))
    }

    /// Adds the floors of the scenario `name` but the first, and then those that the caller gives.
    fn add_later_floors(
        &self,
        name: &Path,
        document: &Document,
        floors: &mut Floors,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let mut add = |floor: String, open: OpenFloor<'a, '_>| {
            let opener =
                Self { notes: std::mem::take(notes), ..Self::new(self.settings, self.files) };
            open(
                opener,
                Box::new(|map, format, rules, earlier| {
                    *notes = earlier;
                    let metric = metric::for_map(rules, &map, format, self.settings, document)?;
                    floors.add(floor, &map, metric, document, notes)
                }),
            )
        };
        for floor in document.floors.iter().skip(1) {
            add(floor.name.clone(), &|opener, finish| {
                opener.open_source(name, document, floor.source.clone(), Some(floor), finish)
            })?;
        }
        self.settings.floors.iter().try_for_each(|path| {
            let bytes = files::load(self.files, path)?;
            let added = add(floor_name(path), &|opener, finish| {
                let file = opener.identify(path, &bytes, self.settings.format, document)?;
                if file.format == Format::Scenario {
                    return Err(Error::new("it is a scenario, and a floor must be a map"));
                }
                opener.open_map(&file, document, None, finish)
            });
            added.map_err(|error| error.in_file(path))
        })
    }

    /// Opens a map that the scenario `name` holds or names.
    fn open_source<T>(
        self,
        name: &Path,
        document: &Document,
        source: MapSource<'_>,
        floor: Option<&Floor>,
        finish: Finish<T>,
    ) -> Result<T, Error> {
        let at_key = |error| match floor {
            Some(floor) => document.outline.point(error, &["floor", &floor.name]),
            None => document.outline.point(error, &["map_file"]),
        };
        match source {
            MapSource::Inline { text, first_line } => {
                let rules = self.rules_for(document, Format::Scenario)?;
                let map = text::parse_inline(&text, first_line, &rules, document.is_explicit());
                // The rows of a floor have no lines of their own, so its table stands for them.
                let in_floor = |error: Error| if floor.is_some() { at_key(error) } else { error };
                let mut map = map.map_err(in_floor)?;
                map.translate(self.settings.options_over(document).zero_one, &rules)?;
                if floor.is_some() {
                    map.to_world(rules.clone()).map_err(in_floor)?;
                }
                finish(Map::Symbols(map), Format::Scenario, rules, self.notes)
            }
            MapSource::File(link) => {
                let path = files::beside(self.files, name, &link);
                let bytes = files::load_linked(self.files, &path, "map").map_err(at_key)?;
                let opened = self.identify(&path, &bytes, None, document).and_then(|map| {
                    if map.format == Format::Scenario {
                        let message =
                            format!("{link:?} is a scenario, and `map_file` must name a map");
                        return Err(at_key(Error::new(message)));
                    }
                    let level = floor.and_then(|floor| floor.level.clone());
                    self.open_map(&map, document, level, finish)
                });
                opened.map_err(|error| error.in_file(&path))
            }
        }
    }

    fn open_map<T>(
        mut self,
        file: &Identified<'_>,
        document: &Document,
        level: Option<Label>,
        finish: Finish<T>,
    ) -> Result<T, Error> {
        let &Identified { name, format, bytes, ref decoded } = file;
        let (mut options, rules) =
            (self.settings.options_over(document), self.rules_for(document, format)?);
        options.level = level.or(options.level);
        if self.settings.takes_map_as_heights(document, &rules) {
            if options.reclass.is_some() {
                return Err(no_heights("the map's numbers are classes"));
            } else if format == Format::GeoTiff {
                // Bytes could pass for an image.
                options.zero_one = Some(ZeroOne::Times);
            }
        }
        let source = Source { name, bytes, text: &decoded.text, files: self.files };
        self.notes.file = Some(name.into());
        let read = || {
            let mut map = formats::parse(format, source, &options, &rules, &mut self.notes)?;
            if let Map::Symbols(symbols) = &mut map {
                if format == Format::Text {
                    self.refuse_doubtful_text(symbols, &rules, document)?;
                }
                symbols.translate(options.zero_one, &rules)?;
            }
            if let Some(path) = &options.reclass {
                map = reclass::apply(self.files, path, map)?;
            }
            if let Map::Grid(grid) = &mut map {
                grid.meaning = options.zero_one.map_or(grid.meaning, Meaning::from);
                grid.default_has_time = document.default_has_time();
            }
            finish(map, format, rules, self.notes)
        };
        read().map_err(|error| decoded.explain(error))
    }

    /// Refuses a text map whose symbols may not mean what the rules say, unless a setting settles it.
    fn refuse_doubtful_text(
        &self,
        map: &Symbols<'_>,
        rules: &Rules,
        document: &Document,
    ) -> Result<(), Error> {
        let options = self.settings.options_over(document);
        let are_digits_stated = options.zero_one.is_some()
            || options.rules.digits.is_some()
            || !document.terrains().is_empty();
        if !are_digits_stated && map.holds_only_zero_and_one() {
            return Err(ZeroOne::missing());
        }
        if self.settings.format.is_some() {
            return Ok(());
        }
        let hint = words![
            "give ",
            setting("delimiter", " "),
            " if they only stand between the cells, or ",
            setting("format", "text"),
            " if they are cells"
        ];
        text::refuse_spaced(map, rules).map_err(|error| error.with_hint(hint))
    }

    /// The rules for a map, unless the caller has set something that its format does not read.
    fn rules_for(&self, document: &Document, format: Format) -> Result<Rules, Error> {
        if let Some(idle) = self.settings.options.idle_for(format) {
            return Err(Error::new(words![
                key(idle),
                format!(" does not apply to the format {format}")
            ])
            .with_hint(words!["leave it out, or name the right format with ", key("format")]));
        }
        self.settings.build_rules(document, format)
    }

    fn rules_file(&self) -> Result<Document, Error> {
        let Some((path, text)) = &self.settings.rules else { return Ok(Document::default()) };
        let bytes = match text {
            Some(text) => Cow::from(text.as_bytes()),
            None => files::load(self.files, path)?.into(),
        };
        let encoding = self.settings.options.encoding.filter(|_| str::from_utf8(&bytes).is_err());
        let parse = || {
            let decoded = Decoded::new(encoding, &bytes)?;
            if decoded.is_lossy {
                document::refuse_undecoded(&decoded.text)?;
            }
            match Document::parse(path, &decoded.text)? {
                (document, None) => Ok(document),
                (document, Some(source)) => {
                    let error = Error::new("a rules file has no map of its own")
                        .with_hint("remove this key, or read the file as a scenario");
                    Err(document.outline.point(error, &[source.key()]))
                }
            }
        };
        parse().map_err(|error| error.in_file(path))
    }
}

/// A file's name without its folder and extension. A bare number would be taken for a position.
fn floor_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.parse::<usize>().is_ok() { format!("floor_{stem}") } else { stem.into() }
}
