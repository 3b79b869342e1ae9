//! A map with its rules, as a scenario file.

use std::fmt::Write;

use anyhow::Result;
use inroad::{Rules, Schedule};

use super::Map;

impl Map {
    /// It has the terrains that are on the map, and the keys of them that the benchmark uses.
    pub fn scenario(&self, rules: &Rules) -> Result<String> {
        let world = self.world(rules)?;
        let mut text = format!("map = '''\n{}'''\n", String::from_utf8(self.text())?);
        let item = |key, item: &Option<String>| {
            item.as_ref().map_or(String::new(), |item| format!("{key} = {item:?}\n"))
        };
        let terrains = (0..=u8::MAX).zip(rules.terrains());
        for (_, terrain) in terrains.filter(|&(id, _)| world.has_terrain(id)) {
            writeln!(text, "[terrain.{}]\nsymbols = {:?}", terrain.name, terrain.symbols)?;
            writeln!(text, "blocked = {}", terrain.blocked)?;
            let needs = terrain.needs.as_ref().map(ToString::to_string);
            text.extend([item("needs", &needs), item("gives", &terrain.gives)]);
            if let Some(Schedule { period, phase, open, .. }) = terrain.schedule {
                writeln!(text, "period = {period}\nphase = {phase}\nopen = {open}")?;
            }
        }
        let is_on_map =
            |name: &String| rules.terrain_id(name).is_some_and(|id| world.has_terrain(id));
        for tool in rules.tools().iter().filter(|tool| tool.on.iter().all(is_on_map)) {
            writeln!(text, "[tool.{}]\non = {:?}\ninto = {:?}", tool.name, tool.on, tool.into)?;
            writeln!(text, "size = {:?}\ntime = {}", <[u32; 2]>::from(tool.size), tool.time)?;
            text += &item("spends", &tool.spends);
            text.extend(tool.limit.map(|limit| format!("limit = {limit}\n")));
        }
        Ok(text)
    }
}
