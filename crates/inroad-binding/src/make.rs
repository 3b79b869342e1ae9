//! New worlds, from text, arrays and other worlds.

use std::path::PathBuf;

use inroad::interface::{Data, Form, Step, Table};
use inroad::{Query, Rules};
use inroad_io::Reader;
use inroad_io::items::misspelt;

use crate::edit::{read_rules, split_tables};
use crate::inputs::Inputs;
use crate::{Array, Part, Request, Result, Values, World, invalid, wrong_type};

/// The rules that need a map: the ends of a link may be a mask of it, a unit may name a link, and
/// the heights are those of its cells.
const NEED_A_MAP: &[&str] = &["links", "units", "elevation"];

/// What the numbers of a grid stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// The time to enter each cell.
    Costs,
    /// The height of each cell, since the rules need that and nothing else gives it.
    Heights,
}

impl Numbers {
    /// The map of such numbers, which are in reading order.
    pub fn world(
        self,
        (width, height): (usize, usize),
        numbers: impl Iterator<Item = f64>,
        rules: Rules,
    ) -> std::result::Result<inroad::World, inroad::Error> {
        match self {
            Self::Costs => inroad::World::from_costs(width, height, numbers, rules),
            Self::Heights => inroad::World::from_heights(width, height, numbers.collect(), rules),
        }
    }
}

/// A new world under the rules that a request's options state. `floor` makes the map, or if a number
/// of `floors` is given, each of them by its position.
pub fn make(
    request: &mut Request,
    floors: Option<usize>,
    mut floor: impl FnMut(usize, Rules, Numbers) -> Result<inroad::World>,
) -> Result<World> {
    let (mut options, inputs) = (request.options()?, Inputs::default());
    let later = split_tables(&mut options, NEED_A_MAP);
    let rules = first_rules(options, &inputs, request)?;
    let is_heights = rules.has_slopes() && later.get("elevation").is_none();
    let numbers = if is_heights { Numbers::Heights } else { Numbers::Costs };
    let map = match floors {
        Some(count) => {
            let named = |position: usize| {
                Ok((position.to_string(), floor(position, rules.clone(), numbers)?))
            };
            inroad::World::from_floors((0..count).map(named).collect::<Result<Vec<_>>>()?)?
        }
        None => floor(0, rules, numbers)?,
    };
    finish(World::new(map, Query::new(), inputs), later, request)
}

/// As in a scenario, terrains of its own replace the built-in rules.
fn first_rules(mut options: Table, inputs: &Inputs, request: &mut Request) -> Result<Rules> {
    if options.0.is_empty() {
        return Ok(Rules::default());
    }
    let file = Option::<PathBuf>::read(options.remove("rules").unwrap_or_default());
    let file = file.map_err(|mismatch| request.error(mismatch.within(Step::Key("rules"))))?;
    let stated = read_rules(options, None, request)?;
    let rules = match file {
        Some(path) => {
            stated.apply(Reader::new().rules(path).read_rules_linked(inputs.files())?.to_builder())
        }
        None => stated.into_builder(),
    };
    let rules = rules.build()?;
    request.warnings = misspelt(&rules);
    Ok(rules)
}

pub(crate) fn finish(world: World, later: Table, request: &mut Request) -> Result<World> {
    if !later.0.is_empty() {
        world.set_rules(later, request)?;
    }
    Ok(world)
}

pub(crate) fn from_text(request: &mut Request) -> Result<World> {
    let text = request.bytes("text")?;
    let text = String::from_utf8_lossy(&text);
    make(request, None, |_, rules, _| Ok(inroad::World::from_text(&text, rules)?))
}

/// A world from a `grid` of costs or of terrain ids, which has floors if it has three axes. Ids may
/// also come as bytes with a `shape`.
pub(crate) fn from_grid(request: &mut Request) -> Result<World> {
    let Array { shape, values } = match request.take::<Option<Vec<usize>>>("shape")? {
        Some(shape) => Array { shape, values: Values::Bytes(request.bytes("grid")?) },
        None => request.array("grid")?,
    };
    let (floors, height, width) = match shape[..] {
        [height, width] => (None, height, width),
        [floors, height, width] => (Some(floors), height, width),
        _ => return Err(invalid(format!("a grid has two or three axes, not the shape {shape:?}"))),
    };
    fn on_floor<T>(all: &[T], floor: usize, floors: Option<usize>) -> &[T] {
        let area = all.len() / floors.unwrap_or(1);
        &all[floor * area..][..area]
    }
    make(request, floors, |floor, rules, numbers| match &values {
        Values::Numbers(costs) => {
            let costs = on_floor(costs, floor, floors).iter().copied();
            Ok(numbers.world((width, height), costs, rules)?)
        }
        Values::Bytes(ids) => Ok(inroad::World::from_terrain_ids(
            width,
            height,
            on_floor(ids, floor, floors).into(),
            rules,
        )?),
        _ => Err(wrong_type("a grid holds costs or terrain ids")),
    })
}

/// One world of several `floors`, each a text or a world, which have these `names`.
pub(crate) fn from_floors(request: &mut Request) -> Result<World> {
    let (mut options, inputs) = (request.options()?, Inputs::default());
    let later = split_tables(&mut options, NEED_A_MAP);
    let names: Vec<String> = request.take("names")?;
    let maps =
        request.arguments.remove("floors").unwrap_or_default().into_items().unwrap_or_default();
    let mut floors = Vec::new();
    for (name, map) in names.into_iter().zip(maps) {
        let map = match (request.part(&map), map) {
            (Some(Part::World(world)), _) => {
                let copy = world.copy();
                inputs.add(&copy.inputs)?;
                copy.set_rules(options.clone(), request)?;
                inroad::World::clone(&copy.snapshot())
            }
            (_, Data::Text(text)) => {
                inroad::World::from_text(&text, first_rules(options.clone(), &inputs, request)?)?
            }
            _ => return Err(wrong_type("a floor must be a text or a world")),
        };
        floors.push((name, map));
    }
    finish(World::new(inroad::World::from_floors(floors)?, Query::new(), inputs), later, request)
}
