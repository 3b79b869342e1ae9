//! Gives each cell of a level its terrain: that of the topmost thing there that the rules know.

use std::collections::BTreeMap;
use std::rc::Rc;

use inroad::{Cell, Rules, World};
use rustc_hash::FxHashMap;

use super::shape::Tracer;
use super::{COLLIDING, Layer, Level, Sheet, Traits, is_true};
use crate::error::excerpt;
use crate::map::legend::{INSPECT_HINT, Legend, Selectors, Span};
use crate::{Error, memory};

type Places = BTreeMap<Rc<str>, Vec<Cell>>;

impl Level {
    pub fn to_world(&self, rules: Rules, legend: &Legend) -> Result<World, Error> {
        let ground = legend.default.or(rules.terrain_id("floor")).ok_or_else(|| {
            Error::new("no terrain is for the cells that the rules do not select")
                .with_hint("name one \"floor\", or give one `default = true`")
        })?;
        let cells = memory::filled(ground, memory::area(self.width, self.height)?)?;
        let matcher = Matcher::new(&rules, legend, ground, self.sheet);
        let mut canvas = Canvas { width: self.width, cells, matcher, is_recognised: false };
        canvas.paint_void(&self.layers);
        self.layers.iter().try_for_each(|layer| canvas.paint_numbers(layer))?;

        let (mut tracer, mut places) = (Tracer::new(self.width, self.height), Places::new());
        for layer in &self.layers {
            canvas.paint_entities(layer, &mut tracer, &mut places)?;
        }
        legend.check_recognised(canvas.is_recognised)?;
        self.check_layer_names(legend, canvas.cells.iter().all(|&id| id == ground))?;
        let mut world =
            World::from_terrain_ids(self.width, self.height, canvas.cells, rules.clone())?;
        for (name, cells) in places {
            world.set_place(&*name, cells)?;
        }
        Ok(world)
    }

    /// Rules may be shared by levels with other layers, so a missing one is a fault only when the
    /// map has come out as nothing but ground.
    fn check_layer_names(&self, legend: &Legend, is_all_ground: bool) -> Result<(), Error> {
        let names =
            || self.layers.iter().flat_map(|layer| layer.traits.lineage()).map(|it| &*it.name);
        let mut wanted =
            legend.selectors.iter().flat_map(|it| &it.layers).filter(|_| is_all_ground);
        wanted
            .find(|name| !names().any(|it| it.eq_ignore_ascii_case(name)))
            .map_or(Ok(()), |name| {
                Err(Error::new(format!("no layer is named {name:?}")).suggest(name, names()))
            })
    }
}

struct Canvas<'a> {
    width: usize,
    cells: Vec<u8>,
    matcher: Matcher<'a>,
    is_recognised: bool,
}

impl Canvas<'_> {
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    fn paint(&mut self, cell: Cell, id: u8) {
        let index = self.index(cell);
        self.cells[index] = id;
        self.is_recognised = true;
    }

    /// The number 0 selects the cells that are empty in every layer.
    fn paint_void(&mut self, layers: &[Layer]) {
        let Some(void) = self.matcher.by_number(0) else { return };
        self.cells.fill(void);
        for (cell, _) in layers.iter().flat_map(Layer::cells) {
            let index = self.index(cell);
            self.cells[index] = self.matcher.ground;
        }
        self.is_recognised = self.cells.contains(&void);
    }

    fn paint_numbers(&mut self, layer: &Layer) -> Result<(), Error> {
        let matcher = &self.matcher;
        let of_layer = matcher.of_layer(&layer.traits);
        let terrain = |(&number, traits): (&u32, &Rc<Traits>)| {
            (number, matcher.decide(matcher.by_number(number), traits, of_layer))
        };
        let terrains: FxHashMap<_, _> = layer.numbers.iter().map(terrain).collect();
        let must_match = matcher.sheet == Sheet::Values && matcher.legend.default.is_none();
        for (cell, number) in layer.cells() {
            match terrains[&number] {
                Verdict::Terrain(id) => self.paint(cell, id),
                Verdict::Ground => self.is_recognised = true,
                Verdict::Unknown if must_match => return Err(unknown_value(layer, number, cell)),
                Verdict::Unknown => {}
            }
        }
        Ok(())
    }

    fn paint_entities(
        &mut self,
        layer: &Layer,
        tracer: &mut Tracer,
        places: &mut Places,
    ) -> Result<(), Error> {
        let of_layer = self.matcher.of_layer(&layer.traits);
        for entity in &layer.entities {
            let (traits, matcher) = (&*entity.traits, &self.matcher);
            let by_name = matcher.legend.find(|it| names_any(&it.entities, [&*traits.name]));
            let verdict = matcher.decide(by_name, traits, of_layer);
            // A place would hide the terrain of its name, which has these cells and maybe more.
            let is_terrain = |name: &str| {
                matcher.rules.terrain_id(name).is_some_and(|id| verdict == Verdict::Terrain(id))
            };
            let names = [&traits.name]
                .into_iter()
                .chain(traits.effective_classes().first().filter(|&it| *it != traits.name));
            let names: Vec<_> =
                names.filter(|name| !name.is_empty() && !is_terrain(name)).collect();
            if names.is_empty() && !matches!(verdict, Verdict::Terrain(_)) {
                continue;
            }
            let cells = tracer.cells(&entity.shape)?;
            for name in names {
                let place = places.entry(name.clone()).or_default();
                place.try_reserve(cells.len())?;
                place.extend(&cells);
            }
            if let Verdict::Terrain(id) = verdict {
                cells.into_iter().for_each(|cell| self.paint(cell, id));
            }
        }
        Ok(())
    }
}

fn unknown_value(layer: &Layer, number: u32, cell: Cell) -> Error {
    let class = layer.numbers[&number].classes.first().map(|it| format!(" ({:?})", excerpt(it)));
    let (class, layer) = (class.unwrap_or_default(), excerpt(&layer.traits.name));
    let message =
        format!("cell {cell}: no terrain has the value {number}{class} of the layer {layer:?}");
    Error::new(message).with_hint(INSPECT_HINT)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Terrain(u8),
    /// Named like the ground. That is what lies under everything, so it covers nothing.
    Ground,
    Unknown,
}

/// The terrain that the rules state for something, and the one that it implies by itself.
#[derive(Clone, Copy)]
struct Match {
    stated: Option<u8>,
    implied: Option<u8>,
}

struct Matcher<'a> {
    rules: &'a Rules,
    legend: &'a Legend,
    ground: u8,
    sheet: Sheet,
    /// The terrains that state no selectors, by name in lower case.
    open: FxHashMap<String, u8>,
}

impl<'a> Matcher<'a> {
    fn new(rules: &'a Rules, legend: &'a Legend, ground: u8, sheet: Sheet) -> Self {
        let terrains = (0..=u8::MAX).zip(rules.terrains());
        let open = terrains.filter(|&(id, _)| {
            legend.selectors.get(usize::from(id)).is_none_or(Selectors::is_empty)
        });
        let open = open.map(|(id, terrain)| (terrain.name.to_ascii_lowercase(), id)).collect();
        Self { rules, legend, ground, sheet, open }
    }

    fn by_number(&self, number: u32) -> Option<u8> {
        self.legend.find(|it| {
            Span::any_holds(
                if self.sheet == Sheet::Tiles { &it.tiles } else { &it.values },
                number.into(),
            )
        })
    }

    fn of_traits(&self, traits: &Traits) -> Match {
        let classes = || traits.effective_classes().iter().map(|it| &**it);
        let has = |(name, value): &(String, String)| {
            traits.property(name).is_some_and(|it| is_same(it, value))
        };
        let stated = self.legend.find(|it| names_any(&it.classes, classes()));
        let stated = stated.or_else(|| self.legend.find(|it| it.properties.iter().any(has)));

        let named = classes().find_map(|class| {
            let name = Some(class).filter(|it| it.len() < 256)?.to_ascii_lowercase();
            self.open.get(&name).or_else(|| self.open.get(name.strip_suffix('s')?)).copied()
        });
        let collides = COLLIDING.iter().any(|name| traits.property(name).is_some_and(is_true));
        let wall = self.open.get("wall").copied().filter(|_| collides);
        Match { stated, implied: named.filter(|&id| id != self.ground).or(wall).or(named) }
    }

    fn of_layer(&self, layer: &Traits) -> Match {
        let by_name = layer
            .lineage()
            .find_map(|group| self.legend.find(|it| names_any(&it.layers, [&*group.name])));
        let found = self.of_traits(layer);
        Match { stated: by_name.or(found.stated), ..found }
    }

    /// What the rules state goes before what is implied, and a thing itself before its layer.
    fn decide(&self, direct: Option<u8>, traits: &Traits, layer: Match) -> Verdict {
        let own = self.of_traits(traits);
        match (direct.or(own.stated).or(layer.stated), own.implied.or(layer.implied)) {
            (None, Some(id)) if id == self.ground => Verdict::Ground,
            (Some(id), _) | (None, Some(id)) => Verdict::Terrain(id),
            (None, None) => Verdict::Unknown,
        }
    }
}

fn names_any<'a>(wanted: &[String], names: impl IntoIterator<Item = &'a str>) -> bool {
    !wanted.is_empty()
        && names.into_iter().any(|name| wanted.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// Whether two values of a property are the same word, number or truth.
fn is_same(found: &str, wanted: &str) -> bool {
    found.eq_ignore_ascii_case(wanted)
        || wanted == "true" && is_true(found)
        || wanted.parse::<f64>().is_ok_and(|number| found.parse() == Ok(number))
}
