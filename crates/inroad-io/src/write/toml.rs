//! A world and a query as a scenario file.

use inroad::interface::{Data, Form, Record, RuleSet, RuleSettings, Table};
use inroad::{Query, Rules, World};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::symbols::Spelling;
use crate::scenario::schema::{FORMAT, QueryTable, check_size};
use crate::{Dialect, Error};

pub(super) fn scenario(world: &World, query: &Query) -> Result<String, Error> {
    if world.globe().is_some() {
        let error = Error::new("a scenario cannot hold the lengths of a raster in degrees");
        return Err(error.with_hint("write a .tif, and name that as a scenario's `map_file`"));
    }
    let spelling = Spelling::extending_rules(world)?;
    let mut rules = RuleSet::of(&world.rules().to_builder());
    let terrains = rules.terrain.iter_mut().flat_map(|terrains| &mut terrains.0);
    for (terrain, stand_in) in terrains.zip(&spelling.stand_ins) {
        terrain.symbols.extend(stand_in);
    }

    let usual = RuleSettings::of(&Rules::builder()).to_table();
    let mut keys = std::mem::take(&mut rules.settings).to_table();
    keys.0.retain(|entry| !usual.0.contains(entry));
    if !world.floors().is_empty() {
        keys.push("floors", world.floors().to_vec().write());
    }
    let mut text = format!("format = {FORMAT}\n{}", lines(&keys.into()));
    if let Some(heights) = world.elevation() {
        let row = |row: &[f64]| format!("    {},\n", Dialect::File.spell(&row.to_vec().write()));
        text += &format!(
            "elevation = [\n{}]\n",
            String::from_iter(heights.chunks(world.width()).map(row))
        );
    }

    let places =
        world.places().map(|(name, cells)| (name, Data::list(cells.iter().map(Form::write))));
    let tables = rule_tables(&rules)
        + &table("places", &Data::Table(places.collect()))
        + &table("query", &QueryTable(query.clone()).write());
    check_size(&[&*text, &*tables].concat())?;

    let rows: String = spelling.rows().map(|row| row + "\n").collect();
    if rows.contains("'''") || rows.contains(|c: char| c.is_control() && c != '\n') {
        let map = format!("map = {}\n", rows.to_toml_value());
        check_size(&map)?;
        text += &map;
    } else {
        text.extend(["map = '''\n", &rows, "'''\n"]);
    }
    Ok(text + &tables)
}

/// A table for each terrain, tool, link and unit, after a blank line.
pub(crate) fn rule_tables(rules: &RuleSet) -> String {
    let mut text = String::new();
    for (kind, named) in rules.to_table().0 {
        for (name, keys) in Table::read(named).unwrap_or_default().0 {
            text += &format!("\n[{kind}.{}]\n{}", name.to_toml_key(), lines(&keys));
        }
    }
    text
}

/// A line for each entry of a table.
pub(crate) fn lines(table: &Data) -> String {
    let Data::Table(table) = table else { return String::new() };
    let line = |(key, value): &(String, Data)| Dialect::File.setting(&key.to_toml_key(), value);
    table.0.iter().map(|entry| line(entry) + "\n").collect()
}

/// A table that is left out when it is empty.
fn table(name: &str, entries: &Data) -> String {
    let lines = lines(entries);
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}
