//! The tilesets and templates of a map, with each file read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::project::Project;
use super::records::{self, Object};
use super::tileset::{Numbering, Tile, Tileset};
use super::xml::{self, FromXml};
use crate::map::level::Traits;
use crate::read::formats::json;
use crate::{Error, Files, encoding, files, meter};

/// Reads a map, a tileset or a template in either form.
pub(super) fn read<T: DeserializeOwned>(
    text: &str,
    what: &str,
    from_xml: FromXml<T>,
) -> Result<T, Error> {
    if text.trim_start().starts_with('<') {
        return xml::parse(text, what, from_xml);
    }
    json::parse(text, &format!("a Tiled {what}"))
}

pub(super) struct Template {
    pub object: Object,
    pub traits: Rc<Traits>,
    pub tile: Option<Tile>,
}

pub(super) struct Library<'a> {
    pub project: Project<'a>,
    files: &'a dyn Files,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

impl<'a> Library<'a> {
    pub fn new(files: &'a dyn Files, map: &'a Path) -> Self {
        let project = Project::new(files, map);
        Self { project, files, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    /// Numbers the tilesets that the file `from` lists.
    pub fn numbering(
        &mut self,
        from: &Path,
        records: Vec<records::Tileset>,
    ) -> Result<Numbering, Error> {
        let mut tilesets = Vec::new();
        for record in records {
            let first = record.firstgid;
            let tileset = match &record.source {
                Some(source) => self.tileset(from, source)?,
                None => Rc::new(Tileset::new(record, &mut self.project)?),
            };
            tilesets.push((first, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Numbering(tilesets))
    }

    fn tileset(&mut self, from: &Path, name: &str) -> Result<Rc<Tileset>, Error> {
        let (path, identity) = self.find(from, name);
        if let Some(known) = self.tilesets.get(&identity) {
            return Ok(known.clone());
        }
        let record = self.load(&path, "tileset", xml::tileset)?;
        if record.source.is_some()
            || record.tilesets.is_some()
            || !["", "tileset"].contains(&record.kind.as_str())
        {
            return Err(
                Error::new("this should be a tileset that holds its own tiles").in_file(path)
            );
        }
        let tileset = Rc::new(Tileset::new(record, &mut self.project)?);
        Ok(self.tilesets.entry(identity).or_insert(tileset).clone())
    }

    pub fn template(&mut self, from: &Path, name: &str) -> Result<Rc<Template>, Error> {
        let (path, identity) = self.find(from, name);
        if let Some(known) = self.templates.get(&identity) {
            return Ok(known.clone());
        }
        let records::Template { tileset, object } = self.load(&path, "template", xml::template)?;
        if object.template.is_some() {
            return Err(Error::new("a template cannot have a template of its own").in_file(path));
        }
        let numbering = self.numbering(&path, tileset.into_iter().collect())?;
        let tile = object.gid.and_then(|id| numbering.tile(id));
        let mut traits = self.traits(&object)?;
        traits.parent = tile.as_ref().and_then(Tile::traits);
        let template = Rc::new(Template { object, traits: Rc::new(traits), tile });
        Ok(self.templates.entry(identity).or_insert(template).clone())
    }

    /// What an object says of itself.
    pub fn traits(&mut self, object: &Object) -> Result<Traits, Error> {
        let name = object.name.as_deref().unwrap_or_default();
        self.project.traits("object", name, [&object.kind, &object.class], &object.properties)
    }

    /// The path of a linked file as it is written, and one that is the same for all links to it.
    fn find(&self, from: &Path, name: &str) -> (PathBuf, PathBuf) {
        let path = files::beside(self.files, from, name);
        let identity = self.files.locate(&path).unwrap_or_else(|_| path.clone());
        (path, identity)
    }

    fn load<T: DeserializeOwned>(
        &self,
        path: &Path,
        what: &str,
        from_xml: FromXml<T>,
    ) -> Result<T, Error> {
        let bytes = files::load_linked(self.files, path, what)?;
        meter::claim(bytes.len())?;
        let record = encoding::decode(&bytes).and_then(|text| read(&text, what, from_xml));
        record.map_err(|error| error.in_file(path))
    }
}
