//! The tilesets and templates of a map, with each file read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::data::ID_BITS;
use super::records::{self, Object, Tileset};
use super::{read, xml};
use crate::map::Traits;
use crate::read::formats::json::Loose;
use crate::{Error, files};

#[derive(Default)]
pub(super) struct Tiles {
    pub name: String,
    pub alignment: String,
    by_id: HashMap<u32, Rc<Traits>>,
}

impl Tiles {
    fn new(record: Tileset) -> Self {
        let tiles = match record.tiles {
            Loose::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            table => by_id(table),
        };
        let mut tiles: HashMap<_, _> = tiles.into_iter().collect();
        for (id, properties) in by_id(record.tileproperties) {
            tiles.entry(id).or_default().properties = properties;
        }
        let by_id = tiles.into_iter().map(|(id, tile)| {
            (id, Rc::new(records::traits("", [&tile.kind, &tile.class], tile.properties)))
        });
        Self { name: record.name, alignment: record.objectalignment, by_id: by_id.collect() }
    }
}

fn by_id<L, T>(table: Loose<L, T>) -> Vec<(u32, T)> {
    let Loose::Table(entries) = table else { return Vec::new() };
    entries.into_iter().filter_map(|(id, entry)| Some((id.parse().ok()?, entry))).collect()
}

/// A tile, and the tileset that it is from.
#[derive(Clone)]
pub(super) struct Tile {
    pub traits: Option<Rc<Traits>>,
    pub tileset: Rc<Tiles>,
}

/// Tilesets in the order of the first id that each has in some file.
#[derive(Default)]
pub(super) struct Numbering(pub Vec<(u32, Rc<Tiles>)>);

impl Numbering {
    pub fn tile(&self, id: u32) -> Option<Tile> {
        let id = id & ID_BITS;
        let (first, tileset) =
            self.0[..self.0.partition_point(|&(first, _)| first <= id)].last()?;
        Some(Tile { traits: tileset.by_id.get(&(id - first)).cloned(), tileset: tileset.clone() })
    }
}

pub(super) struct Template {
    pub object: Object,
    pub traits: Rc<Traits>,
    pub tile: Option<Tile>,
}

#[derive(Default)]
pub(super) struct Library {
    tilesets: HashMap<PathBuf, Rc<Tiles>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

impl Library {
    /// Numbers the tilesets that the file `from` lists.
    pub fn numbering(&mut self, from: &Path, records: Vec<Tileset>) -> Result<Numbering, Error> {
        let mut tilesets = Vec::new();
        for record in records {
            tilesets.push((
                record.firstgid,
                match &record.source {
                    Some(source) => self.tileset(&files::beside(from, source))?,
                    None => Rc::new(Tiles::new(record)),
                },
            ));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Numbering(tilesets))
    }

    fn tileset(&mut self, path: &Path) -> Result<Rc<Tiles>, Error> {
        if let Some(known) = self.tilesets.get(&identity(path)) {
            return Ok(known.clone());
        }
        let record = load(path, "tileset", xml::tileset)?;
        if record.source.is_some()
            || record.tilesets.is_some()
            || !["", "tileset"].contains(&record.kind.as_str())
        {
            return Err(
                Error::new("this should be a tileset that holds its own tiles").in_file(path)
            );
        }
        Ok(self.tilesets.entry(identity(path)).or_insert(Rc::new(Tiles::new(record))).clone())
    }

    pub fn template(&mut self, path: &Path) -> Result<Rc<Template>, Error> {
        if let Some(known) = self.templates.get(&identity(path)) {
            return Ok(known.clone());
        }
        let records::Template { tileset, mut object } = load(path, "template", xml::template)?;
        if object.template.is_some() {
            return Err(Error::new("a template cannot have a template of its own").in_file(path));
        }
        let numbering = self.numbering(path, tileset.into_iter().collect())?;
        let tile = object.gid.and_then(|id| numbering.tile(id));
        let name = object.name.as_deref().unwrap_or_default();
        let mut traits = records::traits(
            name,
            [&object.kind, &object.class],
            std::mem::take(&mut object.properties),
        );
        traits.parent = tile.as_ref().and_then(|tile| tile.traits.clone());
        let template = Rc::new(Template { object, traits: Rc::new(traits), tile });
        Ok(self.templates.entry(identity(path)).or_insert(template).clone())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn load<T: serde::de::DeserializeOwned>(
    path: &Path,
    what: &str,
    from_xml: super::FromXml<T>,
) -> Result<T, Error> {
    let bytes = files::load_linked(path, what)?;
    crate::text::decode(&bytes)
        .and_then(|text| read(&text, what, from_xml))
        .map_err(|error| error.in_file(path))
}
