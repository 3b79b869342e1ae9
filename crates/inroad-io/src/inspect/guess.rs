//! A first guess at what the things in a map stand for, from their names and looks.

use std::collections::BTreeMap;

use inroad::{Rules, Terrain};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::finding::Finding;
use super::starter::Starter;
use crate::map::Grid;
use crate::map::legend::Color;
use crate::map::level::names::{
    is_true, property_suggests_collision, suggests, suggests_collision,
};
use crate::map::level::{Layer, Level, Sheet, is_colliding};
use crate::{Error, Format};

/// With more distinct colours, an image is split by brightness.
const MOST_COLORS: usize = 24;
/// The grey of the cells that a robot has not seen, in the maps that ROS saves.
const ROS_UNKNOWN: [u8; 4] = [205, 205, 205, 255];
/// Words in a name, and the terrain that they suggest. The first that occurs decides.
const WORDS: &[(&str, &[&str])] = &[
    ("door", &["door", "gate"]),
    ("gap", &["water", "lava", "pit", "hole", "chasm", "gap"]),
    ("rock", &["rock", "bedrock"]),
    ("wall", &["fence", "tree"]),
];

fn named<'a>(findings: &'a [Finding], key: &str) -> impl Iterator<Item = &'a str> {
    findings.iter().filter(move |it| it.key == key).map(|it| it.name.as_str())
}

pub(super) fn for_symbols(findings: &[Finding], rules: &Rules, are_builtin: bool) -> Starter {
    let symbols = || named(findings, "symbols").flat_map(str::chars);
    let terrain = |symbol| rules.symbol_id(symbol).map(|id| &rules.terrains()[usize::from(id)]);
    let keys: Vec<_> = symbols().filter_map(|symbol| terrain(symbol)?.gives.as_ref()).collect();
    let lacks_key = |symbol| {
        let needs = terrain(symbol).and_then(|it| it.needs.as_ref());
        are_builtin && needs.is_some_and(|item| !keys.contains(&item))
    };
    let is_known = |&symbol: &char| terrain(symbol).is_some() && !lacks_key(symbol);
    let mut starter = Starter::from_rules(rules, symbols().filter(is_known));
    for symbol in symbols().filter(|symbol| !is_known(symbol)) {
        // Among other keys, a lock without its own stays shut. With none, it is only a letter.
        let looks_solid = lacks_key(symbol) && !keys.is_empty()
            || matches!(symbol, '─'..='■' | '|' | '-' | '=' | '%' | 'W' | 'T' | '⬛' | '🧱');
        starter.terrain(if looks_solid { "wall" } else { "floor" }).terrain.symbols.push(symbol);
        starter.remark = "Symbols with no terrain, and locks with no key, are guessed to be wall or floor: check them.";
    }
    starter
}

pub(super) fn for_grid(findings: &[Finding], grid: &Grid<'_>) -> Starter {
    let mut values: Vec<_> = named(findings, "values").collect();
    values.sort_unstable();
    match grid.is_image {
        true => for_image(findings, grid),
        false if values == ["0", "1"] => {
            let (remark, floor, wall) = match grid.is_mask {
                true => {
                    ("False is guessed to be a wall: swap the values if it is the floor.", "1", "0")
                }
                false => {
                    ("1 is guessed to be a wall: swap the values if it is the floor.", "0", "1")
                }
            };
            let mut starter = Starter::with_ground(remark);
            starter.terrain("floor").select("values", floor.into());
            starter.terrain("wall").select("values", wall.into());
            starter
        }
        false => Starter::new(
            "With no terrain tables, each value is its cell's time; one that is negative or missing is blocked.\n\
             To make terrains of the values, add tables such as these:\n  \
             [terrain.floor]\n  default = true\n  [terrain.wall]\n  blocked = true\n  values = [0, [100, inf]]",
        ),
    }
}

fn for_image(findings: &[Finding], grid: &Grid<'_>) -> Starter {
    let mut starter = Starter::with_ground("What is dark is guessed to be a wall: check it.");
    let unknown = Color::new(ROS_UNKNOWN);
    let count = |color| grid.samples().filter(|it| it.color == Some(color)).count();
    // In a photograph or a gradient, that grey is one among many.
    let least =
        if (1..=MOST_COLORS).contains(&findings.len()) { 0 } else { grid.width * grid.height / 20 };
    let is_lighter = |color: Color| color.brightness() >= 254;
    let is_ros =
        count(unknown) > least && grid.samples().any(|it| it.color.is_some_and(is_lighter));
    if is_ros {
        starter.remark = "What is dark is guessed to be a wall, and grey 205 to be unknown, as in a ROS map: check them.";
        let entry = starter.terrain("unknown");
        entry.terrain.blocked = true;
        entry.select("colors", unknown.to_string().to_toml_value());
    }
    if !(1..=MOST_COLORS).contains(&findings.len()) {
        let is_dark = |color: Color| color.brightness() < 128;
        let dark = grid.samples().filter(|it| it.color.is_some_and(is_dark)).map(|it| it.value);
        starter.terrain("floor").is_default = true;
        if let Some(lightest) = dark.reduce(f64::max) {
            starter.terrain("wall").select("values", format!("[0, {lightest}]"));
        }
        return starter;
    }
    for color in named(findings, "colors").filter_map(Color::parse) {
        let name = match color.brightness() {
            _ if is_ros && color == unknown => continue,
            _ if !color.is_grey() => format!("color_{}", &color.to_string()[1..]),
            ..128 => "wall".into(),
            _ => "floor".into(),
        };
        starter.terrain(&name).select("colors", color.to_string().to_toml_value());
    }
    starter
}

pub(super) fn for_level(findings: &[Finding], level: &Level) -> Result<Starter, Error> {
    let mut starter =
        Starter::with_ground("The terrains are guessed from the names in the file: check them.");
    starter.terrain("floor").is_default = true;
    for key in ["classes", "entities"] {
        for name in named(findings, key) {
            if let Some(terrain) = terrain_for(name) {
                starter.terrain(&terrain).select(key, name.to_toml_value());
            }
        }
    }
    let properties = named(findings, "properties").filter_map(|it| it.split_once(" = "));
    for (name, value) in properties {
        let blocks =
            property_suggests_collision(name, value) || is_true(value) && is_colliding(name);
        let terrain =
            terrain_for(name).filter(|_| is_true(value)).or(blocks.then(|| "wall".into()));
        if let Some(terrain) = terrain {
            let value = match value {
                _ if is_true(value) => "true".into(),
                "false" | "0" => value.into(),
                _ => value.to_toml_value(),
            };
            let item = format!("{} = {value}", name.to_toml_key());
            starter.terrain(&terrain).select_once("properties", name, item);
        }
    }
    if level.sheet == Sheet::Values {
        unnamed_values(level, &mut starter);
    }
    // A layer's name says less than the marks on its tiles.
    if starter.terrain("wall").is_unselected() {
        for name in named(findings, "layers") {
            if let Some(terrain) = terrain_for(name) {
                starter.terrain(&terrain).select("layers", name.to_toml_value());
            }
        }
    }
    let (rules, document) = starter.parsed(Format::Tiled)?;
    for name in level.unselected_layers(&rules, &document.legend)? {
        let terrain = terrain_for(name).unwrap_or_else(|| "wall".into());
        starter.terrain(&terrain).select("layers", name.to_toml_value());
    }
    if starter.terrain("wall").is_unselected() {
        starter.remark = "Nothing in this file says what is a wall, so under these rules none is.\n\
            List the walls under [terrain.wall], as in `tiles = [5, [10, 20]]` or `layers = [\"Trees\"]`.";
    }
    Ok(starter)
}

/// A value without a name is what its layer's name suggests. Where no layer's name suggests walls,
/// it is a wall unless it is the ground.
fn unnamed_values(level: &Level, starter: &mut Starter) {
    let layers =
        || level.layers.iter().filter(|layer| layer.kinds.values().any(|it| it.id.is_some()));
    let has_walls = layers().any(|layer| suggests_collision(&layer.traits.name));
    for layer in layers() {
        let name = &*layer.traits.name;
        let is_ground = has_walls
            || layers().nth(1).is_some() && suggests(name, &["ground", "floor", "background"]);
        let Some(terrain) = terrain_for(name).or((!is_ground).then(|| "wall".into())) else {
            continue;
        };
        let ground = filling_value(layer, level.width * level.height);
        let unnamed = layer.kinds.values().filter(|kind| kind.traits.classes.is_empty());
        for value in unnamed.filter_map(|kind| kind.id).filter(|&value| Some(value) != ground) {
            starter.terrain(&terrain).select_value(name, value);
        }
    }
}

/// The commonest value of a layer that leaves no cell empty, since something must be the ground.
fn filling_value(layer: &Layer, area: usize) -> Option<u32> {
    let mut counts = BTreeMap::new();
    layer.cells().for_each(|(_, value)| *counts.entry(value).or_insert(0) += 1);
    let is_full = counts.values().sum::<usize>() == area;
    counts.into_iter().filter(|_| is_full).max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// The built-in terrain that a name is, or that one of its words suggests.
fn terrain_for(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let is_builtin = |terrain: &Terrain| terrain.name == lower && terrain.name != "floor";
    if Rules::default().terrains().iter().any(is_builtin) {
        return Some(lower);
    }
    let suggested =
        WORDS.iter().find(|(_, hints)| suggests(name, hints)).map(|&(terrain, _)| terrain);
    suggested.or(suggests_collision(name).then_some("wall")).map(String::from)
}
