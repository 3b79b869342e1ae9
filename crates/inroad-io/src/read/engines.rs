//! The maps of other game engines and editors, which are refused by name.

use crate::Error;

/// How each kind of file begins, a mark near its top, and what it is.
const KINDS: &[(&str, &str, &str)] = &[
    ("{", "\"ogmoVersion\"", "a level from Ogmo Editor"),
    ("{", "\"tilesetId\"", "a map from RPG Maker"),
    ("{", "GMRoom\"", "a room from GameMaker"),
    ("[gd_scene", "", "a scene from Godot"),
    ("[gd_resource", "", "a resource from Godot"),
    ("%YAML", "tag:unity3d.com", "a scene from Unity"),
];

pub(super) fn refuse_other_engines(text: &str) -> Result<(), Error> {
    let text = text.trim_start();
    let top = &text.as_bytes()[..text.len().min(4096)];
    let has = |mark: &str| memchr::memmem::find(top, mark.as_bytes()).is_some();
    let found = KINDS.iter().find(|(start, mark, _)| text.starts_with(start) && has(mark));
    // A custom property of Tiled or LDtk may have any name.
    let is_read = || ["\"tilewidth\"", "\"layerInstances\""].iter().any(|key| text.contains(key));
    match found {
        Some((.., what)) if !is_read() => {
            let error = Error::new(format!("this is {what}, which cannot be read"));
            Err(error.with_hint("export it as a Tiled map, or export its walls as CSV or PNG"))
        }
        _ => Ok(()),
    }
}
