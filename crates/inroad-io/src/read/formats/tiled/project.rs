//! Custom properties, with the classes and enums that a map's `.tiled-project` file defines.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;

use super::records::{self, Properties};
use crate::map::level::{Property, Traits};
use crate::read::formats::json::{self, Loose, list};
use crate::{Error, Files, encoding, files};

/// Of the members that classes give, which classes within classes multiply.
const MAX_DEFAULTS: usize = 1 << 18;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectFile {
    #[serde(default, deserialize_with = "list")]
    property_types: Vec<Type>,
}

/// A class or an enum.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Type {
    name: String,
    #[serde(deserialize_with = "list")]
    members: Vec<records::Property>,
    /// The kinds of thing that may have the class. Before Tiled 1.9 there was no such list.
    use_as: Option<Vec<String>>,
    #[serde(deserialize_with = "list")]
    values: Vec<String>,
    storage_type: String,
    values_as_flags: bool,
}

impl Type {
    /// The names for the value of an enum, which may be stored as a position, or as flags.
    fn names(&self, value: &str) -> Vec<String> {
        let number = value.parse::<u32>().ok().filter(|_| self.storage_type == "int");
        match (number, self.values_as_flags) {
            (Some(at), false) => self.values.get(at as usize).cloned().into_iter().collect(),
            (Some(flags), true) => {
                let set = (0..u32::BITS).zip(&self.values).filter(|(bit, _)| flags >> bit & 1 == 1);
                set.map(|(_, name)| name.clone()).collect()
            }
            (None, true) => value.split(',').map(String::from).collect(),
            (None, false) => Vec::new(),
        }
    }
}

/// Properties under dotted names, such as `physics.solid`.
#[derive(Default)]
struct Flat {
    properties: Vec<(String, Property)>,
    /// The name and the class of each class property.
    classes: Vec<(String, String)>,
}

pub(super) struct Project<'a> {
    files: &'a dyn Files,
    map: &'a Path,
    /// `None` until something has a class or a custom type, since most maps need no project.
    types: Option<HashMap<String, Type>>,
    /// By the name of a class property, which is empty for a thing's own class, and by the class.
    defaults: HashMap<(String, String), Rc<Traits>>,
    defaults_left: usize,
}

impl<'a> Project<'a> {
    pub fn new(files: &'a dyn Files, map: &'a Path) -> Self {
        Self { files, map, types: None, defaults: HashMap::new(), defaults_left: MAX_DEFAULTS }
    }

    /// The traits of a `tile`, an `object`, a `layer` or a `tileset`, as `usage` says.
    pub fn traits(
        &mut self,
        usage: &str,
        name: &str,
        classes: [&str; 2],
        properties: &Properties,
    ) -> Result<Traits, Error> {
        let class = classes.into_iter().find(|class| !class.is_empty());
        let is_typed = |all: &[records::Property]| all.iter().any(|it| !it.propertytype.is_empty());
        let needs_types =
            class.is_some() || matches!(properties, Loose::List(all) if is_typed(all));
        if needs_types && self.types.is_none() {
            self.types = Some(self.load()?);
        }
        let mut flat = Flat::default();
        match properties {
            Loose::List(all) => all.iter().for_each(|it| self.add(&mut flat, "", it)),
            Loose::Table(all) => {
                all.iter().for_each(|(name, it)| self.flatten(&mut flat, name.clone(), None, it));
            }
            Loose::Absent | Loose::Text(_) => {}
        }
        let mut traits = Traits::new(name, classes, flat.properties);
        let applies = |class: &&str| {
            let uses = self.get(class).map(|class| class.use_as.as_ref());
            uses.is_some_and(|uses| uses.is_none_or(|uses| uses.iter().any(|it| it == usage)))
        };
        let own = class.filter(applies).map(|class| (String::new(), class.into()));
        traits.class_defaults = own.map(|key| self.defaults(key)).transpose()?;
        traits.member_defaults =
            flat.classes.into_iter().map(|key| self.defaults(key)).collect::<Result<_, _>>()?;
        Ok(traits)
    }

    fn get(&self, name: &str) -> Option<&Type> {
        self.types.as_ref()?.get(name)
    }

    fn add(&self, flat: &mut Flat, owner: &str, property: &records::Property) {
        self.flatten(flat, dotted(owner, &property.name), Some(property), &property.value);
    }

    /// Adds a value, or its members. `declared` gives its type.
    fn flatten(
        &self,
        flat: &mut Flat,
        name: String,
        declared: Option<&records::Property>,
        value: &records::Value,
    ) {
        let (kind, custom) =
            declared.map_or(("", None), |it| (&it.kind, self.get(&it.propertytype)));
        if let Some(class) = custom.filter(|_| kind == "class") {
            flat.classes.push((name.clone(), class.name.clone()));
        }
        match &value.0 {
            Loose::Text(text) if kind != "class" => {
                let mut values = custom.map(|custom| custom.names(text)).unwrap_or_default();
                values.push(text.clone());
                flat.properties.push((name, Property { values, is_reference: kind == "object" }));
            }
            Loose::List(items) if items.iter().all(|item| item.name.is_empty()) => {
                let values = items.iter().filter_map(|item| item.value.0.text()).map(String::from);
                let is_reference = items.iter().all(|item| item.kind == "object");
                flat.properties.push((name, Property { values: values.collect(), is_reference }));
            }
            Loose::List(members) => members.iter().for_each(|member| self.add(flat, &name, member)),
            Loose::Table(members) => {
                let declared = custom.map_or(&[][..], |class| &class.members);
                for (member, value) in members {
                    let declared = declared.iter().find(|declared| declared.name == *member);
                    self.flatten(flat, dotted(&name, member), declared, value);
                }
            }
            Loose::Text(_) | Loose::Absent => {}
        }
    }

    /// All the members of a class. Tiled does not save those that a thing leaves as they are.
    fn defaults(&mut self, key: (String, String)) -> Result<Rc<Traits>, Error> {
        if let Some(known) = self.defaults.get(&key) {
            return Ok(known.clone());
        }
        let mut flat = Flat { properties: Vec::new(), classes: vec![key.clone()] };
        // Outer classes come first, so what they set overrides the defaults of those within.
        let mut done = 0;
        while let Some((owner, class)) = flat.classes.get(done).cloned() {
            let members = self.get(&class).map_or(&[][..], |class| &class.members);
            members.iter().for_each(|member| self.add(&mut flat, &owner, member));
            if flat.properties.len() + flat.classes.len() > self.defaults_left {
                return Err(Error::new("the project's classes are past the limit of 2^18 members"));
            }
            done += 1;
        }
        self.defaults_left -= flat.properties.len() + flat.classes.len();
        let traits = Rc::new(Traits::new("", [""], flat.properties));
        Ok(self.defaults.entry(key).or_insert(traits).clone())
    }

    /// The types of the project in the map's folder, or else in the nearest above it.
    fn load(&self) -> Result<HashMap<String, Type>, Error> {
        let map = self.files.locate(self.map).unwrap_or_else(|_| self.map.into());
        let folders = map.ancestors().skip(1);
        let mut projects =
            folders.map(|folder| self.files.list(folder, "tiled-project").unwrap_or_default());
        let mut found: Option<(PathBuf, Vec<Type>)> = None;
        for path in projects.find(|paths| !paths.is_empty()).unwrap_or_default() {
            let bytes = files::load_linked(self.files, &path, "project")?;
            let project = encoding::decode(&bytes)
                .and_then(|text| json::parse::<ProjectFile>(&text, "a Tiled project"));
            let types = project.map_err(|error| error.in_file(&path))?.property_types;
            match &found {
                _ if types.is_empty() => {}
                Some((other, _)) => {
                    let (one, other) = (other.display(), path.display());
                    let error =
                        Error::new(format!("both {one} and {other} may define its classes"));
                    return Err(error.with_hint("keep only one project in that folder"));
                }
                None => found = Some((path, types)),
            }
        }
        let types = found.into_iter().flat_map(|(_, types)| types);
        Ok(types.map(|custom| (custom.name.clone(), custom)).collect())
    }
}

/// Every member repeats its owner's name, so a long one is cut.
fn dotted(owner: &str, member: &str) -> String {
    let end = owner.char_indices().nth(256).map_or(owner.len(), |(end, _)| end);
    if owner.is_empty() { member.into() } else { format!("{}.{member}", &owner[..end]) }
}
