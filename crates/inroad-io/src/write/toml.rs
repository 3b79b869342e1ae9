//! A world and a query as a scenario file.

use inroad::{Cost, CutCorners, Link, Moves, Query, Side, Sides, StepTime, Terrain, Tool, World};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::symbols::Spelling;
use crate::Error;
use crate::scenario::query::{query_entries, spell};
use crate::scenario::schema::{FORMAT, check_size};

pub(super) fn scenario(world: &World, query: &Query) -> Result<String, Error> {
    let (rules, spelling) = (world.rules(), Spelling::extending_rules(world)?);
    let mut text = format!("format = {FORMAT}\n");
    text += &lines([
        ("moves", unless(rules.moves(), Moves::Four).map(|it| it.name().to_toml_value())),
        (
            "cut_corners",
            unless(rules.cut_corners(), CutCorners::Never).map(|it| it.name().to_toml_value()),
        ),
        (
            "step_time",
            unless(rules.step_time(), StepTime::Entered).map(|it| it.name().to_toml_value()),
        ),
        (
            "cell_size",
            unless(rules.cell_size().into(), [1.0, 1.0]).map(|it: [f64; 2]| it.to_toml_value()),
        ),
    ]);

    text += &lines([("floors", unless(world.floors(), &[]).map(|it| it.to_toml_value()))]);

    let mut tables = String::new();
    for (terrain, stand_in) in rules.terrains().iter().zip(&spelling.stand_ins) {
        let mut terrain = terrain.clone();
        terrain.symbols.extend(stand_in);
        tables += &terrain_table(&terrain);
    }
    tables.extend(rules.tools().iter().map(tool_table));
    tables.extend(rules.links().iter().map(link_table));
    let places = world.places().map(|(name, cells)| {
        let cells: Vec<_> = cells.iter().map(|cell| [cell.x, cell.y]).collect();
        (name, Some(cells.to_toml_value()))
    });
    tables += &table("places", lines(places));
    tables += &table(
        "query",
        lines(query_entries(query).into_iter().map(|(key, value)| (key, Some(value)))),
    );
    check_size(&tables)?;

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

/// A `[terrain.*]` table, after a blank line.
pub(crate) fn terrain_table(terrain: &Terrain) -> String {
    let schedule = terrain.schedule;
    let keys = lines([
        ("symbols", unless(terrain.symbols.as_str(), "").map(|it| it.to_toml_value())),
        ("blocked", unless(terrain.blocked, false).map(|it| it.to_string())),
        ("time", unless(terrain.time, 1.0).map(time)),
        ("period", schedule.map(|it| it.period.to_string())),
        ("phase", schedule.and_then(|it| unless(it.phase, 0)).map(|it| it.to_string())),
        ("open", schedule.and_then(|it| unless(it.open, 1)).map(|it| it.to_string())),
        ("fragile", unless(terrain.fragile, false).map(|it| it.to_string())),
        ("needs", terrain.needs.as_ref().map(String::to_toml_value)),
        ("gives", terrain.gives.as_ref().map(String::to_toml_value)),
        ("exits", unless(terrain.exits, Sides::ALL).map(sides)),
        ("entries", unless(terrain.entries, Sides::ALL).map(sides)),
    ]);
    format!("\n[terrain.{}]\n{keys}", terrain.name.to_toml_key())
}

/// A `[tool.*]` table, after a blank line.
pub(crate) fn tool_table(tool: &Tool) -> String {
    let keys = lines([
        ("on", Some(tool.on.to_toml_value())),
        ("into", Some(tool.into.to_toml_value())),
        ("size", unless(tool.size, (1, 1)).map(|(width, height)| [width, height].to_toml_value())),
        ("effort", unless(tool.effort, 1).map(|it| it.to_string())),
        ("time", unless(tool.time, 0.0).map(time)),
        ("limit", tool.limit.map(|it| it.to_string())),
        ("spends", tool.spends.as_ref().map(String::to_toml_value)),
    ]);
    format!("\n[tool.{}]\n{keys}", tool.name.to_toml_key())
}

/// A `[link.*]` table, after a blank line.
pub(crate) fn link_table(link: &Link) -> String {
    let keys = lines([
        ("from", Some(spell(&link.from))),
        ("to", Some(spell(&link.to))),
        ("both_ways", unless(link.both_ways, true).map(|it| it.to_string())),
        ("time", unless(link.time, 1.0).map(time)),
        ("needs", link.needs.as_ref().map(String::to_toml_value)),
        ("next_floor", unless(link.next_floor, false).map(|it| it.to_string())),
        ("aligned", unless(link.aligned, false).map(|it| it.to_string())),
    ]);
    format!("\n[link.{}]\n{keys}", link.name.to_toml_key())
}

fn sides(sides: Sides) -> String {
    Vec::from_iter(sides.iter().map(Side::name)).to_toml_value()
}

fn time(time: f64) -> String {
    Cost::from(time).to_string()
}

fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

pub(crate) fn lines<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let line = |(key, value): (&str, Option<String>)| {
        Some(format!("{} = {}\n", key.to_toml_key(), value?))
    };
    entries.into_iter().filter_map(line).collect()
}

/// A table that is left out when it is empty.
pub(crate) fn table(name: &str, lines: String) -> String {
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}
