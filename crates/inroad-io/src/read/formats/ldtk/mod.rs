//! A project or a level from LDtk.

mod layers;
mod records;

use self::layers::Names;
use self::records::Node;
use super::json;
use super::pick::pick;
use super::source::Source;
use crate::error::excerpt;
use crate::map::level::{Choice, Level};
use crate::note::Notes;
use crate::options::Options;
use crate::{Error, encoding, files, meter};

/// Of several levels that the options leave open, this gives the first.
pub(super) fn parse(source: Source<'_>, options: &Options, _: &mut Notes) -> Result<Level, Error> {
    let mut root: Node = json::parse(source.text, "an LDtk file")?;
    let is_project = !(root.levels.is_empty() && root.worlds.is_empty());
    let definitions =
        if is_project { std::mem::take(&mut root.defs) } else { project_beside(source).defs };
    let mut levels = if is_project { all_levels(root) } else { vec![root] };
    let names: Vec<_> = levels.iter().map(|level| level.identifier.clone()).collect();
    let picked = pick(&names, options.level.as_deref())?;
    let node = load_external(source, levels.swap_remove(picked[0]))?;

    let name = node.identifier;
    let in_level = |error: Error| error.context(format!("level {:?}", excerpt(&name)));
    let mut level =
        layers::build(node.layer_instances, &Names::of(&definitions)).map_err(in_level)?;
    if names.len() > 1 {
        let all = names.join(", ");
        level.remarks.push(format!("This is the level {name:?}. --level picks one of: {all}."));
    }
    level.candidates = picked.into_iter().map(|at| names[at].clone()).collect();
    level.choice = Choice::of(options);
    Ok(level)
}

/// Where there are several worlds, a level is named `World/Level`.
fn all_levels(project: Node) -> Vec<Node> {
    let (mut levels, are_several) = (project.levels, project.worlds.len() > 1);
    for world in project.worlds {
        let prefix =
            if are_several { format!("{}/", excerpt(&world.identifier)) } else { String::new() };
        let named = |level: Node| Node { identifier: prefix.clone() + &level.identifier, ..level };
        levels.extend(world.levels.into_iter().map(named));
    }
    levels
}

/// The project that a level file belongs to, which has the names of the values. LDtk keeps the
/// levels of `game.ldtk` in the folder `game`. Without it, the values have only their numbers.
fn project_beside(Source { name, files, .. }: Source<'_>) -> Node {
    let read = || {
        let level = files.locate(name).unwrap_or_else(|_| name.into());
        let mut project = level.parent()?.as_os_str().to_owned();
        project.push(".ldtk");
        let bytes = files::load_linked(files, project.as_ref(), "project").ok()?;
        json::parse(&encoding::decode(&bytes).ok()?, "an LDtk project").ok()
    };
    read().unwrap_or_default()
}

fn load_external(project: Source<'_>, level: Node) -> Result<Node, Error> {
    let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_empty())
    else {
        return Ok(level);
    };
    let path = files::beside(project.files, project.name, name);
    let bytes = files::load_linked(project.files, &path, "level")?;
    meter::claim(bytes.len())?;
    let external =
        encoding::decode(&bytes).and_then(|text| json::parse::<Node>(&text, "an LDtk level"));
    let external = external.map_err(|error| error.in_file(&path))?;
    if external.layer_instances.is_empty() {
        return Err(Error::new(format!(
            "{name:?} should hold the layers of a level, and has none"
        )));
    }
    Ok(Node { identifier: level.identifier, ..external })
}
