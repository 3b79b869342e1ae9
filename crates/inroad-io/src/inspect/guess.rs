//! The lines of the starter rules that the user may turn on. Each is one whole key.

use std::collections::{BTreeMap, BTreeSet};

use inroad::Rules;
use toml_writer::{ToTomlKey, ToTomlValue};

use super::finding::Finding;
use super::starter::Starter;
use crate::ZeroOne;
use crate::map::Grid;
use crate::map::legend::Color;
use crate::map::level::{Layer, Level, Sheet, Traits};
use crate::zero_one::Meaning;

/// The most lines of one sort.
const MOST: usize = 24;
/// The grey of the cells that a robot has not seen, in the maps that ROS saves.
const ROS_UNKNOWN: [u8; 4] = [205, 205, 205, 255];

fn named<'a>(findings: &'a [Finding], key: &str) -> impl Iterator<Item = &'a str> {
    findings.iter().filter(move |it| it.key == key && it.count > 0).map(|it| it.name.as_str())
}

fn terrain(name: &str, is_blocked: bool, selector: &str) -> String {
    format!("terrain.{} = {{ blocked = {is_blocked}, {selector} }}", name.to_toml_key())
}

pub(super) fn for_symbols(findings: &[Finding], rules: &Rules, are_builtin: bool) -> Starter {
    let symbols = || named(findings, "symbols").flat_map(str::chars);
    let terrain_of = |symbol| rules.symbol_id(symbol).map(|id| &rules.terrains()[usize::from(id)]);
    let keys: Vec<_> = symbols().filter_map(|symbol| terrain_of(symbol)?.gives.as_ref()).collect();
    // In a map with a legend of its own, a lock that has no key is likely just a letter.
    let has_own_legend = are_builtin && symbols().any(|symbol| terrain_of(symbol).is_none());
    let is_known = |&symbol: &char| {
        terrain_of(symbol).is_some_and(|terrain| {
            !has_own_legend
                || terrain
                    .needs
                    .iter()
                    .flat_map(|needs| needs.iter())
                    .all(|(item, _)| keys.iter().any(|key| *key == item))
        })
    };
    let known = symbols().filter(is_known).filter_map(|symbol| rules.symbol_id(symbol));
    let mut starter = Starter::from_rules(rules, known, "");
    let guess = |symbol: char| {
        let looks_solid =
            matches!(symbol, '─'..='■' | '|' | '-' | '=' | '%' | 'W' | 'T' | '⬛' | '🧱');
        let selector = format!("symbols = {}", symbol.to_toml_value());
        terrain(&format!("symbol_{symbol}"), looks_solid, &selector)
    };
    let unknown = symbols().filter(|symbol| !is_known(symbol));
    starter.offer("These symbols have no terrain; `blocked` is a guess.", unknown.map(guess));
    starter
}

pub(super) fn for_grid(findings: &[Finding], grid: &Grid<'_>) -> Starter {
    let mut starter = Starter::default();
    if matches!(grid.meaning, Meaning::Mask { .. }) {
        return starter;
    }
    let two =
        |floor: &str, wall: &str| [terrain("floor", false, floor), terrain("wall", true, wall)];
    if grid.is_image && (1..=MOST).contains(&findings.len()) {
        let heading = "A terrain for each colour; that dark ones are walls is a guess.";
        starter.offer(heading, by_color(findings));
    } else if grid.is_image {
        let is_dark = |color: Color| color.brightness() < 128;
        let dark = grid.samples().filter(|it| it.color.is_some_and(is_dark)).map(|it| it.value);
        let values = format!("values = [[0, {}]]", dark.fold(0.0, f64::max));
        starter.offer("That the dark pixels are walls is a guess.", two("default = true", &values));
    } else if grid.meaning == Meaning::Unstated
        && BTreeSet::from_iter(named(findings, "values")) == ["0", "1"].into()
    {
        let lines = ZeroOne::ALL.iter().map(|meaning| format!("zero_one = {:?}", meaning.name()));
        starter.offer("What 0 and 1 stand for. Turn on one line at most.", lines);
    } else {
        let heading =
            "With no terrains, each value is its cell's time. To block some, for example:";
        starter.offer(heading, two("default = true", "values = [0, [100, inf]]"));
    }
    starter
}

fn by_color(findings: &[Finding]) -> Vec<String> {
    let mut colors = BTreeMap::<_, Vec<_>>::new();
    for color in named(findings, "colors").filter_map(Color::parse) {
        let terrain = match color.brightness() {
            _ if color == Color::new(ROS_UNKNOWN) => ("unknown".into(), true),
            _ if !color.is_grey() => (format!("color_{}", &color.to_string()[1..]), false),
            ..128 => ("wall".into(), true),
            _ => ("floor".into(), false),
        };
        colors.entry(terrain).or_default().push(color.to_string());
    }
    let line = |((name, is_blocked), colors): ((String, bool), Vec<String>)| {
        terrain(&name, is_blocked, &format!("colors = {}", colors.to_toml_value()))
    };
    colors.into_iter().map(line).collect()
}

/// Nothing is guessed from a name. Each thing that could be a wall or a link is offered as one.
pub(super) fn for_level(findings: &[Finding], level: &Level) -> Starter {
    let rules = Rules::default();
    let builtin = |class: &str| {
        let name = class.to_ascii_lowercase();
        rules.terrain_id(&name).or_else(|| rules.terrain_id(name.strip_suffix('s')?))
    };
    let things = || level.layers.iter().flat_map(things_in);
    let classes = things().chain(level.layers.iter().map(|layer| &*layer.traits));
    let classes = classes.flat_map(Traits::effective_classes).filter_map(|class| builtin(class));
    // The other levels of a project may have terrains that this one lacks.
    let others = (0..=u8::MAX).zip(rules.terrains()).filter(|(_, terrain)| {
        level.candidates.len() > 1 && (!terrain.is_plain() || terrain.gives.is_some())
    });
    let on_floor = "## If all that is neither marked nor selected is floor:\n# default = true\n";
    let mut starter =
        Starter::from_rules(&rules, classes.chain(others.map(|(id, _)| id)), on_floor);

    let layers = || named(findings, "layers").take(MOST).map(|name| [name].to_toml_value());
    if level.choice.walls.is_empty() {
        let lines = layers().map(|list| format!("walls = {list}"));
        starter.offer("The layer that is the walls. One list may name several.", lines);
    }
    if level.choice.walkable.is_empty() {
        let lines = layers().map(|list| format!("walkable = {list}"));
        starter.offer("Or the layer outside which all is wall.", lines);
    }
    let mut selectors = BTreeMap::new();
    for key in ["classes", "entities"] {
        for name in named(findings, key).filter(|name| builtin(name).is_none()).take(MOST) {
            selectors
                .insert(format!("{name}_cells"), format!("{key} = {}", [name].to_toml_value()));
        }
    }
    let properties = named(findings, "properties").filter_map(|it| it.split_once(" = "));
    for (name, value) in properties.filter(|(_, it)| ["true", "false"].contains(it)).take(MOST) {
        let selector = format!("properties = {{ {} = {value} }}", name.to_toml_key());
        selectors.insert(format!("{name}_{value}"), selector);
    }
    for layer in level.layers.iter().filter(|_| level.sheet == Sheet::Values) {
        let (name, kinds) = (&layer.traits.name, layer.kinds.values());
        let unnamed = kinds.filter(|kind| kind.traits.classes.is_empty());
        for value in unnamed.filter_map(|kind| kind.id).take(MOST) {
            let selector = format!("values = {{ {} = [{value}] }}", name.to_toml_key());
            selectors.insert(format!("{name}_{value}"), selector);
        }
    }
    let heading = "Or terrains for things, blocked or not. With any of these, the tiles and objects \
        that nothing selects are floor.";
    starter.offer(heading, selectors.iter().map(|(name, selector)| terrain(name, true, selector)));

    let properties = things().flat_map(|traits| traits.lineage()).flat_map(|it| &it.properties);
    let references = properties.filter(|(_, it)| it.is_reference).map(|(name, _)| name);
    let link = |name: &String| {
        let (key, value) = (name.to_toml_key(), name.to_toml_value());
        format!("link.{key} = {{ property = {value}, both_ways = false }}")
    };
    let links = BTreeSet::from_iter(references).into_iter().take(MOST).map(link);
    starter.offer("The references between entities, if they are ways to travel.", links);
    starter
}

fn things_in(layer: &Layer) -> impl Iterator<Item = &Traits> {
    let tiles = layer.kinds.values().map(|kind| &*kind.traits);
    tiles.chain(layer.entities.iter().map(|entity| &*entity.traits))
}
