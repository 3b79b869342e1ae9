//! Counts the things in a map that rules can refer to.

use std::cmp::Reverse;
use std::hash::Hash;

use inroad::Cell;
use rustc_hash::FxHashMap;

use super::finding::Finding;
use crate::map::level::{COLLISION_SHAPE, Level, Sheet, Traits};
use crate::map::{Grid, Map, Symbols};

/// A grid with more distinct values or colours than this is described by its range.
const MOST_DISTINCT: usize = 256;
const KEYS: [&str; 8] =
    ["symbols", "colors", "layers", "entities", "classes", "properties", "values", "tiles"];

/// How often something occurs, and where first.
#[derive(Clone, Copy, Default)]
struct Count(usize, Option<Cell>);

struct Tally<K>(FxHashMap<K, Count>);

impl<K: Hash + Eq> Tally<K> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn add(&mut self, key: K, Count(more, cell): Count) {
        let Count(count, first) = self.0.entry(key).or_default();
        *count += more;
        *first = [*first, cell].into_iter().flatten().min();
    }

    fn findings(self, label: impl Fn(K) -> (&'static str, String)) -> Vec<Finding> {
        let finding = |(thing, Count(count, first))| {
            let (key, name) = label(thing);
            Finding { key, name, count, first }
        };
        self.0.into_iter().map(finding).collect()
    }
}

/// The findings, and notes on the map.
pub(super) fn survey(map: &Map<'_>) -> (Vec<Finding>, Vec<String>) {
    let (mut findings, notes) = match map {
        Map::Symbols(symbols) => (of_symbols(symbols), Vec::new()),
        Map::Grid(grid) => {
            (of_grid(grid).unwrap_or_default(), range_of(grid).into_iter().collect())
        }
        Map::Level(level) => (of_level(level), level.remarks.clone()),
    };
    let rank =
        |it: &Finding| (KEYS.iter().position(|&key| key == it.key), Reverse(it.count), it.first);
    findings.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| a.name.cmp(&b.name)));
    (findings, notes)
}

fn one_at(x: usize, y: usize) -> Count {
    Count(1, Some(Cell::new(x as i32, y as i32)))
}

fn of_symbols(symbols: &Symbols<'_>) -> Vec<Finding> {
    let mut tally = Tally::new();
    for (y, row) in symbols.rows().enumerate() {
        row.chars().enumerate().for_each(|(x, symbol)| tally.add(symbol, one_at(x, y)));
    }
    tally.findings(|symbol| ("symbols", symbol.into()))
}

fn of_grid(grid: &Grid<'_>) -> Option<Vec<Finding>> {
    let mut tally = Tally::new();
    for (index, sample) in grid.samples().enumerate() {
        let value = if grid.is_missing(sample.value) { f64::NAN } else { sample.value + 0.0 };
        tally.add(
            sample.color.ok_or(value.to_bits()),
            one_at(index % grid.width, index / grid.width),
        );
        if tally.0.len() > MOST_DISTINCT {
            return None;
        }
    }
    Some(tally.findings(|sample| match sample {
        Ok(color) => ("colors", color.to_string()),
        Err(bits) => ("values", f64::from_bits(bits).to_string().to_lowercase()),
    }))
}

fn range_of(grid: &Grid<'_>) -> Option<String> {
    let values = grid.samples().map(|it| it.value).filter(|&value| !grid.is_missing(value));
    let (count, low, high) = values
        .fold((0, f64::INFINITY, f64::NEG_INFINITY), |(count, low, high), value| {
            (count + 1, value.min(low), value.max(high))
        });
    let what = if grid.is_image { "grey levels" } else { "values" };
    let missing = match grid.width * grid.height - count {
        0 => String::new(),
        missing => format!(" {missing} cells have no data."),
    };
    (count > 0).then(|| format!("The {what} run from {low} to {high}.{missing}"))
}

fn of_level(level: &Level) -> Vec<Finding> {
    let mut names = Tally::<(&str, &str, Option<&str>)>::new();
    let mut numbers = Tally::new();
    let mut things = Vec::new();
    let numbered =
        level.layers.iter().filter(|it| it.kinds.values().any(|it| it.id.is_some())).count();
    for layer in &level.layers {
        let mut here = Tally::new();
        layer.cells().for_each(|(cell, number)| here.add(number, Count(1, Some(cell))));
        // Flipped copies of a tile are one tile, and an IntGrid value belongs to its layer.
        let owner = (level.sheet == Sheet::Values && numbered > 1).then_some(&*layer.traits.name);
        let shaped = ("properties", COLLISION_SHAPE, Some("true"));
        for (kind, &count) in here.0.iter().map(|(number, count)| (&layer.kinds[number], count)) {
            kind.id.into_iter().for_each(|id| numbers.add((owner, id), count));
            if kind.has_footprint() {
                names.add(shaped, count);
            }
        }
        for entity in layer.entities.iter().filter(|it| !it.colliders.is_empty()) {
            names.add(shaped, Count(1, entity.shape.anchor()));
        }
        let tiles = here.0.iter().map(|(number, &count)| (&layer.kinds[number].traits, count));
        let entities = layer.entities.iter().map(|it| (&it.traits, Count(1, it.shape.anchor())));
        let mut total = Tally::new();
        for (traits, count) in tiles.chain(entities) {
            total.add((), count);
            if !traits.name.is_empty() {
                names.add(("entities", &traits.name, None), count);
            }
            things.push((&**traits, count));
        }
        let total = total.0.into_values().next().unwrap_or_default();
        layer.traits.lineage().for_each(|group| names.add(("layers", &group.name, None), total));
        things.push((&layer.traits, total));
    }
    add_traits(&mut names, things.into_iter());

    let key = if level.sheet == Sheet::Tiles { "tiles" } else { "values" };
    let mut findings = numbers.findings(|(layer, id)| {
        (key, layer.map_or_else(|| id.to_string(), |layer| format!("{layer} = {id}")))
    });
    findings.extend(names.findings(|(key, name, value)| {
        (key, value.map_or_else(|| name.into(), |value| format!("{name} = {value}")))
    }));
    findings
}

/// Many cells and entities share their traits, which are gone through once for them all.
fn add_traits<'a>(
    names: &mut Tally<(&'static str, &'a str, Option<&'a str>)>,
    things: impl Iterator<Item = (&'a Traits, Count)>,
) {
    let (mut inherited, mut by_address) = (Tally::new(), FxHashMap::default());
    for (traits, count) in
        things.flat_map(|(traits, count)| traits.sources().map(move |it| (it, count)))
    {
        inherited.add(std::ptr::from_ref(traits), count);
        by_address.insert(std::ptr::from_ref(traits), traits);
    }
    for (address, count) in inherited.0 {
        let Traits { name, classes, properties, .. } = by_address[&address];
        classes
            .iter()
            .filter(|&class| class != name)
            .for_each(|class| names.add(("classes", class, None), count));
        for (name, property) in properties.iter().filter(|(_, property)| !property.is_reference) {
            let values = property.values.iter();
            values.for_each(|value| names.add(("properties", name, Some(value)), count));
        }
    }
}
