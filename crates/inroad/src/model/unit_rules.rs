//! The rules as a unit sees them. Terrains, tools, links and items keep their ids.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::TerrainRefs;
use super::times::check_time;
use super::{Body, Error, ErrorKind, Origin, Place, RulesBuilder, Terrain, Unit};

impl Unit {
    /// Checks it against the other parts of its rules.
    pub(super) fn validate(
        &self,
        rules: &RulesBuilder,
        link_ids: &FxHashMap<String, usize>,
    ) -> Result<(), Error> {
        let error =
            |key, kind, message| Error::new(kind, Origin::Unit(self.name.clone(), key), message);
        let known = |key, what: &str, name: &str, is_known: bool| match is_known {
            true => Ok(()),
            false => Err(error(key, ErrorKind::Unknown, format!("no {what} is named {name:?}"))),
        };
        let RulesBuilder { terrains, tools, cell_size, .. } = rules;
        let is_terrain = |name: &str| terrains.iter().any(|terrain| terrain.name == name);
        for (name, &time) in &self.times {
            known("times", "terrain", name, is_terrain(name))?;
            check_time(time)
                .map_err(|(kind, message)| error("times", kind, format!("{name:?}: {message}")))?;
        }
        for name in &self.blocked {
            known("blocked", "terrain", name, is_terrain(name))?;
            if self.times.contains_key(name) {
                let message = format!("{name:?} is in `times` too, which makes it walkable");
                return Err(error("blocked", ErrorKind::Invalid, message));
            }
        }
        for name in self.tools.iter().flatten() {
            known("tools", "tool", name, tools.iter().any(|tool| tool.name == *name))?;
        }
        for name in self.links.iter().flatten() {
            known("links", "link", name, link_ids.contains_key(name))?;
        }
        if let Some((width, height)) = self.body {
            let fits = Body(width, height).validate();
            fits.map_err(|(kind, message)| error("body", kind, message))?;
        }
        check_time(self.turn_time.unwrap_or(0.0))
            .map_err(|(kind, message)| error("turn_time", kind, message))?;
        let fits = self.moves.map_or(Ok(()), |moves| cell_size.validate(moves));
        fits.map_err(|fault| {
            error("moves", fault.kind(), format!("`cell_size`: {}", fault.message()))
        })
    }

    /// Puts its values in place of those of the rules. A tool that it lacks works on nothing, and a
    /// link that it lacks has no ends.
    pub(super) fn apply_to(&self, parts: &mut RulesBuilder, terrain_refs: &mut [TerrainRefs]) {
        let Self { name: _, times, blocked, tools, links, moves, cut_corners, body, turn_time } =
            self;
        parts.units.clear();
        parts.moves = moves.unwrap_or(parts.moves);
        parts.cut_corners = cut_corners.unwrap_or(parts.cut_corners);
        parts.body = body.map_or(parts.body, |(width, height)| Body(width, height));
        parts.turn_time = turn_time.unwrap_or(parts.turn_time);

        let mut usable = 0;
        for (id, tool) in parts.tools.iter_mut().enumerate() {
            let is_usable = tools.as_ref().is_none_or(|tools| tools.contains(&tool.name))
                && !blocked.contains(&tool.into);
            tool.on
                .retain(|name| is_usable && !times.contains_key(name) && !blocked.contains(name));
            usable |= u16::from(is_usable) << id;
        }
        for (terrain, refs) in parts.terrains.iter_mut().zip(terrain_refs) {
            refs.tools &= usable;
            if let Some(&time) = times.get(&terrain.name) {
                (terrain.blocked, terrain.time) = (false, time);
                (refs.tools, refs.filled, refs.has_fixed_time) = (0, None, true);
            } else if blocked.contains(&terrain.name) {
                *terrain = Terrain::new(&terrain.name).symbols(&terrain.symbols).blocked(true);
                (refs.tools, refs.needs, refs.gives, refs.has_fixed_time) = (0, None, None, true);
            }
        }
        if let Some(names) = links {
            let names: FxHashSet<&String> = names.iter().collect();
            for link in parts.links.iter_mut().filter(|link| !names.contains(&link.name)) {
                (link.from, link.to) = (Place::Any(Vec::new()), Place::Any(Vec::new()));
            }
        }
    }
}
