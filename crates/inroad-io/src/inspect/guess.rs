//! A first guess at what the things in a map stand for, from their names and looks.

use inroad::{Rules, Terrain};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::Finding;
use super::starter::Starter;
use crate::map::legend::Color;
use crate::map::{COLLIDING, Grid, Level, Sheet, is_true};

/// With more distinct colours, an image is split by brightness.
const MOST_COLORS: usize = 24;
/// Words in a name, and the terrain that they suggest. The first that occurs decides.
const WORDS: &[(&str, &[&str])] = &[
    ("door", &["door", "gate"]),
    ("gap", &["water", "lava", "pit", "hole", "chasm", "gap"]),
    ("rock", &["rock", "bedrock"]),
    (
        "wall",
        &[
            "wall",
            "collision",
            "collide",
            "collider",
            "solid",
            "block",
            "blocked",
            "obstacle",
            "fence",
            "tree",
        ],
    ),
];

fn named<'a>(findings: &'a [Finding], key: &str) -> impl Iterator<Item = &'a str> {
    findings.iter().filter(move |it| it.key == key).map(|it| it.name.as_str())
}

pub(super) fn for_symbols(findings: &[Finding], rules: &Rules) -> Starter {
    let mut starter =
        Starter::from_rules(rules, named(findings, "symbols").filter_map(|it| it.parse().ok()));
    for symbol in
        named(findings, "symbols").flat_map(str::chars).filter(|&it| rules.symbol_id(it).is_none())
    {
        let looks_solid =
            matches!(symbol, '─'..='■' | '|' | '-' | '=' | '%' | 'W' | 'T' | '⬛' | '🧱');
        starter.terrain(if looks_solid { "wall" } else { "floor" }).terrain.symbols.push(symbol);
        starter.remark =
            "The symbols that had no terrain are guessed to be wall or floor: check them.";
    }
    starter
}

pub(super) fn for_grid(findings: &[Finding], grid: &Grid<'_>) -> Starter {
    let mut values: Vec<_> = named(findings, "values").collect();
    values.sort_unstable();
    match grid.is_image {
        true => for_image(findings, grid),
        false if values == ["0", "1"] => {
            let mut starter = Starter::with_ground(
                "1 is guessed to be a wall: swap the values if it is the floor.",
            );
            starter.terrain("floor").select("values", "0".into());
            starter.terrain("wall").select("values", "1".into());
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
            _ if !color.is_grey() => format!("color_{}", &color.to_string()[1..]),
            ..128 => "wall".into(),
            _ => "floor".into(),
        };
        starter.terrain(&name).select("colors", color.to_string().to_toml_value());
    }
    starter
}

pub(super) fn for_level(findings: &[Finding], level: &Level) -> Starter {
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
    for (name, _) in properties.filter(|(_, value)| is_true(value)) {
        if let Some(terrain) =
            terrain_for(name).or(COLLIDING.contains(&name).then(|| "wall".into()))
        {
            starter
                .terrain(&terrain)
                .select("properties", format!("{} = true", name.to_toml_key()));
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
    if starter.terrain("wall").is_unselected() {
        starter.remark = "Nothing in this file says what is a wall, so under these rules none is.\n\
            List the walls under [terrain.wall], as in `tiles = [5, [10, 20]]` or `layers = [\"Trees\"]`.";
    }
    starter
}

fn unnamed_values(level: &Level, starter: &mut Starter) {
    let numbers = level.layers.iter().flat_map(|layer| &layer.numbers);
    let mut unnamed: Vec<_> =
        numbers.filter(|(_, traits)| traits.classes.is_empty()).map(|(&value, _)| value).collect();
    unnamed.sort_unstable();
    unnamed
        .into_iter()
        .for_each(|value| starter.terrain("wall").select("values", value.to_string()));
}

/// The built-in terrain that a name is, or that one of its words suggests.
fn terrain_for(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let is_builtin = |terrain: &Terrain| terrain.name == lower && terrain.name != "floor";
    if Rules::default().terrains().iter().any(is_builtin) {
        return Some(lower);
    }
    let words = words(name);
    let has = |word: &&str| words.iter().any(|it| it == word || it.strip_suffix('s') == Some(word));
    if ["key", "no", "not", "spawn", "switch", "button"].iter().any(has) {
        return None;
    }
    WORDS.iter().find(|(_, hints)| hints.iter().any(has)).map(|&(terrain, _)| terrain.into())
}

/// The words of a name such as `SecretWall` or `wall_tops`, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in name.chars() {
        if was_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
