//! The keys of a scenario file, its version and its limits.

use inroad::interface::{
    ByName, Cause, Data, Form, Label, Mismatch, Record, Shape, Table, read_entries,
};
use inroad::{Place, Query, Tool, Unit, record};

use super::link::LinkTable;
use super::terrain::TerrainTable;
use crate::Error;
use crate::options::Options;

/// The newest format that can be read.
pub(crate) const FORMAT: i64 = 1;

record! {
    /// A map with its rules and a query. A rules file is one without a map.
    #[derive(Debug)]
    pub struct ScenarioFile {
        /// Files of format 1 will keep working. A newer one is refused as such.
        format: i64 = FORMAT,
        /// The rows, as in a text map. They may be indented.
        map: Option<String> = None,
        /// Instead of `map`: a map of any format, relative to this file.
        map_file: Option<String> = None,
        /// The names of floors that lie one below the other on the map, with a blocked row between
        /// them. A saved scenario has this.
        floors: Vec<String> = Vec::new(),
        /// The rules that are one value each, and how to read the map file.
        options: Options = Options::default() => inline(),
        /// The kinds of cell. With any of these, the built-in rules do not apply.
        terrain: ByName<TerrainTable> = ByName::default(),
        /// The ways in which the traveller may change the map.
        tool: ByName<Tool> = ByName::default(),
        /// The ways between cells that need not be neighbours.
        link: ByName<LinkTable> = ByName::default(),
        /// The kinds of traveller that share the map.
        unit: ByName<Unit> = ByName::default(),
        /// Instead of one map, that of each floor, in order.
        floor: ByName<FloorTable> = ByName::default(),
        /// Names for cells, or for lists of cells.
        places: NamedCells = NamedCells(Vec::new()),
        /// What is asked.
        query: QueryTable = QueryTable(Query::new()),
    }
}

record! {
    /// One floor of a scenario.
    #[derive(Debug)]
    pub struct FloorTable {
        /// What places call it.
        name: String = String::new() => required(),
        /// Its rows, as in a text map.
        map: Option<String> = None,
        /// Instead of `map`: a map of any format, relative to this file.
        map_file: Option<String> = None,
        /// If that is an LDtk project, the level: its name, or its position from 0.
        level: Option<Label> = None,
    }
}

/// The table `[places]`. Each place is one cell, which may name its floor.
#[derive(Debug)]
pub struct NamedCells(pub Vec<(String, Vec<Place>)>);

impl Form for NamedCells {
    const SHAPE: Shape = Shape::Map(&Shape::Either(&[Shape::Cell, Shape::List(&Shape::Cell)]));

    fn write(&self) -> Data {
        Data::Table(self.0.iter().map(|(name, cells)| (name, cells.write())).collect())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let cells = |_: &str, data: Data| match data {
            Data::List(items) if !data.is_cell() => {
                items.into_iter().map(Place::read_cell).collect()
            }
            cell => Place::read_cell(cell).map(|cell| vec![cell]),
        };
        read_entries(data, cells).map(Self)
    }
}

/// The table `[query]`, which lacks the keys that are for programs.
#[derive(Debug)]
pub struct QueryTable(pub Query);

fn is_in_files(key: &str) -> bool {
    Query::FORM.get(key).is_some_and(|key| !key.is_for_programs)
}

impl Form for QueryTable {
    const SHAPE: Shape = Query::SHAPE;

    fn write(&self) -> Data {
        self.0.to_table().split_off(is_in_files).into()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let table = Table::read(data)?;
        if let Some(key) = table.names().find(|key| !is_in_files(key)) {
            let known = Query::KEYS.iter().copied().filter(|key| is_in_files(key));
            return Err(Mismatch::new(Cause::UnknownKey(key.into(), known.collect())));
        }
        Query::read(table.into()).map(Self)
    }
}

/// Refuses a text whose syntax tree would take hundreds of megabytes.
pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    const MAX_BYTES: usize = 1 << 24;
    /// Each link may add so many tokens, which leaves room for 2^16 of them with every key.
    const LINK_TOKENS: usize = 64;
    let links = memchr::memmem::find_iter(text.as_bytes(), "from").take(1 << 16).count();
    let most = (1 << 20) + links * LINK_TOKENS;
    let tokens = || toml_parser::Source::new(text).lex();
    if text.len() > MAX_BYTES || text.len() > most && tokens().nth(most).is_some() {
        let message = "apart from its map, a scenario is limited to 16 MiB and 2^20 TOML tokens, \
                       with 64 more for each of 65,536 links";
        return Err(Error::new(message)
            .with_hint("put a large map between lines of ''', and mark many cells with a symbol"));
    }
    Ok(())
}
