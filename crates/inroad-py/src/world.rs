//! A world that threads can search while another edits it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use inroad::{Cell, Query, Rules};

use inroad_io::draw::Picture;
use inroad_io::given_place::floorless;
use inroad_io::{Georeference, Locator, Scenario};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::answer::Answer;
use crate::convert::{Argument, Pair, pairs};
use crate::error::{Error, OrRaise, warn};
use crate::inputs::Inputs;
use crate::rules::{Keywords, TerrainTable};
use crate::{array, pickle, query, rules};

/// Searches and answers hold snapshots, and an edit copies the map if one is alive.
#[derive(Debug)]
#[pyclass(frozen, module = "inroad._native")]
pub struct World {
    current: Mutex<Arc<inroad::World>>,
    /// What a question's keywords override: the query of a scenario file.
    pub query: Query,
    /// The file's scenario without its map. It knows how the file spelt things, for saving.
    origin: Option<Scenario>,
    /// What the map's editor calls cell (0, 0).
    #[pyo3(get)]
    offset: Pair,
    pub georeference: Option<Georeference>,
    pub inputs: Inputs,
}

impl World {
    pub fn new(world: impl Into<Arc<inroad::World>>, query: Query) -> Self {
        Self {
            current: Mutex::new(world.into()),
            query,
            origin: None,
            offset: (0, 0),
            georeference: None,
            inputs: Inputs::default(),
        }
    }

    pub fn of_scenario(mut scenario: Scenario, inputs: Inputs) -> PyResult<Self> {
        let stand_in = inroad::World::from_text(".", Rules::default()).or_raise()?;
        let world = std::mem::replace(&mut scenario.world, stand_in);
        let query = std::mem::take(&mut scenario.query);
        let (offset, georeference) = (scenario.offset, scenario.georeference.take());
        Ok(Self { offset, georeference, origin: Some(scenario), inputs, ..Self::new(world, query) })
    }

    /// Turns the places of a query that are in map coordinates into cells of a snapshot.
    pub fn resolve_points(&self, world: &inroad::World, query: &mut Query) -> PyResult<()> {
        self.locator(world).query(query).map_err(|(_, error)| error).or_raise()
    }

    fn locator<'a>(&'a self, world: &'a inroad::World) -> Locator<'a> {
        self.inputs.serving(Locator::new(world, self.georeference.as_ref()))
    }

    /// A new world under the rules of some keywords.
    fn make(
        keywords: &Bound<'_, PyDict>,
        make: impl FnOnce(Rules) -> PyResult<inroad::World>,
    ) -> PyResult<Self> {
        let inputs = Inputs::default();
        let rules = noted(keywords.py(), rules::new(keywords, &*inputs.files)?)?;
        Ok(Self { inputs, ..Self::new(make(rules)?, Query::new()) })
    }

    pub fn snapshot(&self) -> Arc<inroad::World> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// `change` must not call into Python, which could come back here.
    fn edit(
        &self,
        change: impl FnOnce(&mut inroad::World) -> Result<(), inroad::Error>,
    ) -> PyResult<()> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        change(Arc::make_mut(&mut current)).or_raise()
    }

    fn edit_each(
        &self,
        cells: Vec<Cell>,
        change: impl Fn(&mut inroad::World, Cell) -> Result<(), inroad::Error>,
    ) -> PyResult<()> {
        self.edit(|world| cells.into_iter().try_for_each(|cell| change(world, cell)))
    }

    /// The cells of a place. Here an empty mask or list is no error, as it is in a query.
    fn resolve(&self, place: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
        let world = self.snapshot();
        let mut place = query::place_in(Argument::new("place", place), &world)?;
        self.locator(&world).place(&mut place).or_raise()?;
        match place {
            inroad::Place::Any(places) if places.is_empty() => Ok(Vec::new()),
            place => world.cells_of(&place).or_raise(),
        }
    }

    fn on_map(&self, cell: &Bound<'_, PyAny>) -> PyResult<(Arc<inroad::World>, Cell)> {
        let (world, argument) = (self.snapshot(), Argument::new("cell", cell));
        let place =
            query::cell_on_floor(cell).map_or_else(|| argument.cell().map(Into::into), Ok)?;
        if let Some(cell) = floorless(&world, &place) {
            return Err(query::floor_needed(argument.key, &world, cell));
        }
        let cell = world.cells_of(&place).or_raise()?[0];
        Ok((world, cell))
    }
}

#[pymethods]
impl World {
    #[staticmethod]
    fn from_text(text: &Bound<'_, PyAny>, rules: &Bound<'_, PyDict>) -> PyResult<Self> {
        let text = Argument::new("text", text).text()?;
        Self::make(rules, |rules| inroad::World::from_text(&text, rules).or_raise())
    }

    #[staticmethod]
    fn from_costs(costs: &Bound<'_, PyAny>, rules: &Bound<'_, PyDict>) -> PyResult<Self> {
        Self::make(rules, |rules| array::world_of_costs(costs, rules))
    }

    #[staticmethod]
    fn from_terrain_ids(
        width: usize,
        height: usize,
        ids: &[u8],
        rules: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        Self::make(rules, |rules| {
            inroad::World::from_terrain_ids(width, height, ids.into(), rules).or_raise()
        })
    }

    #[staticmethod]
    fn from_floors(floors: Vec<(String, Bound<'_, Self>)>) -> PyResult<Self> {
        let inputs = Inputs::default();
        floors.iter().try_for_each(|(_, floor)| inputs.add(&floor.get().inputs))?;
        let own = |(name, floor): (String, Bound<Self>)| {
            (name, Arc::unwrap_or_clone(floor.get().snapshot()))
        };
        let world = inroad::World::from_floors(floors.into_iter().map(own)).or_raise()?;
        Ok(Self { inputs, ..Self::new(world, Query::new()) })
    }

    /// Refuses links whose ends do not fit. A new world takes its rules before it has a shape.
    fn check_links(&self, links: Vec<Bound<'_, PyDict>>) -> PyResult<()> {
        let world = self.snapshot();
        links.iter().try_for_each(|link| rules::link(link, Some(&world)).map(drop))
    }

    #[staticmethod]
    fn from_state(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (world, query) = pickle::world::load(state)?;
        let (offset, georeference) =
            (pickle::world::load_offset(state)?, pickle::world::load_georeference(state)?);
        Ok(Self { offset, georeference, ..Self::new(world, query) })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        pickle::world::with_offset(
            pickle::world::dump(py, &self.snapshot(), &self.query)?,
            self.offset,
        )
    }

    /// The state for a pickle. Worlds are equal if they answer alike, so `state` leaves out where
    /// they lie and what only edits can show.
    fn full_state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let world = self.snapshot();
        let state = pickle::world::dump(py, &world, &self.query)?;
        let state = pickle::world::with_offset(state, self.offset)?;
        let state = pickle::world::with_own_times(state, &world)?;
        pickle::world::with_georeference(state, self.georeference.as_ref())
    }

    fn georeference(&self) -> Option<([f64; 6], Option<String>)> {
        self.georeference.as_ref().map(|it| (it.transform(), it.crs()))
    }

    fn write_geotiff(&self, path: PathBuf, values: PyReadonlyArray2<'_, f64>) -> PyResult<()> {
        self.inputs.spare(&path)?;
        let (values, georeference) = (values.as_array(), self.georeference.as_ref());
        let size = (values.ncols(), values.nrows());
        inroad_io::write_file(path, |out| {
            inroad_io::write_geotiff(size, values.iter().copied(), georeference, out)
        })
        .or_raise()
    }

    fn write_geojson(&self, path: PathBuf, answer: &Answer) -> PyResult<()> {
        self.inputs.spare(&path).and(answer.inputs.spare(&path))?;
        let (report, georeference) = (answer.report(), self.georeference.as_ref());
        inroad_io::write_file(path, |out| report.write_geojson(georeference, out).map(drop))
            .or_raise()
    }

    fn copy(&self) -> Self {
        Self {
            georeference: self.georeference.clone(),
            origin: self.origin.clone(),
            offset: self.offset,
            inputs: self.inputs.clone(),
            ..Self::new(self.snapshot(), self.query.clone())
        }
    }

    fn shape(&self) -> (usize, usize) {
        let world = self.snapshot();
        (world.height(), world.width())
    }

    fn floors(&self) -> (Vec<String>, usize) {
        let world = self.snapshot();
        (world.floors().into(), world.floor_height())
    }

    fn rules(&self) -> Keywords {
        Keywords::of(self.snapshot().rules())
    }

    fn query<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        query::keywords(py, &self.snapshot(), &self.query)
    }

    fn places(&self) -> BTreeMap<String, Vec<Pair>> {
        self.snapshot().places().map(|(name, cells)| (name.into(), pairs(cells))).collect()
    }

    fn terrain_ids<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.snapshot().terrain_ids())
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let world = self.snapshot();
        array::grid(py, &world, |costs| {
            let cells = array::reading_order(world.width(), world.height());
            for (cost, cell) in costs.iter_mut().zip(cells) {
                *cost = world.time(cell).unwrap_or(f64::INFINITY);
            }
        })
    }

    fn text(&self) -> String {
        self.snapshot().to_string()
    }

    fn terrain(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<TerrainTable>> {
        self.on_map(cell).map(|(world, cell)| world.terrain(cell).map(TerrainTable::from))
    }

    fn symbol(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<char>> {
        self.on_map(cell).map(|(world, cell)| world.symbol(cell))
    }

    fn time(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
        self.on_map(cell).map(|(world, cell)| world.time(cell))
    }

    fn cells_of<'py>(&self, place: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        array::of_cells(place.py(), self.resolve(place)?)
    }

    fn set_terrain(&self, place: &Bound<'_, PyAny>, name: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = Argument::new("name", name).text()?;
        self.edit_each(self.resolve(place)?, |world, cell| world.set_terrain(cell, &name))
    }

    fn set_symbol(&self, place: &Bound<'_, PyAny>, symbol: &Bound<'_, PyAny>) -> PyResult<()> {
        let symbol = Argument::new("symbol", symbol).character()?;
        self.edit_each(self.resolve(place)?, |world, cell| world.set_symbol(cell, symbol))
    }

    fn set_time(&self, place: &Bound<'_, PyAny>, time: &Bound<'_, PyAny>) -> PyResult<()> {
        let (mut cells, time) = (self.resolve(place)?, Argument::new("time", time).cost()?);
        self.edit(|world| {
            // A cell that will be refused goes first, so that nothing is left half done.
            cells
                .sort_by_key(|&cell| (world.time(cell).is_some(), is_blocked_by_cost(world, cell)));
            cells.into_iter().try_for_each(|cell| world.set_time(cell, time))
        })
    }

    fn set_place(&self, name: &Bound<'_, PyAny>, place: &Bound<'_, PyAny>) -> PyResult<()> {
        let (name, cells) = (Argument::new("name", name).text()?, self.resolve(place)?);
        self.edit(|world| world.set_place(name, cells))
    }

    fn set_rules(&self, rules: &Bound<'_, PyDict>) -> PyResult<()> {
        let amend =
            |world: &inroad::World| rules::amend(world.rules().to_builder(), rules, Some(world));
        let rules = noted(rules.py(), amend(&self.snapshot())?)?;
        self.edit(|world| world.set_rules(rules))
    }

    fn apply(&self, answer: &Answer) -> PyResult<()> {
        if let Some(seal) = answer.found_seal() {
            let refused = |fault| Error::new_err(format!("it is not valid in this world: {fault}"));
            // Its walls may still do where an edit has changed what they enclose.
            let mut walls = seal.clone();
            (walls.enclosed, walls.chokepoints) = (Vec::new(), None);
            inroad::check::seal(&self.snapshot(), &answer.query, &walls).map_err(refused)?;
            return self.edit(|world| seal.apply(world));
        }
        let replay = answer.replay(&self.snapshot())?;
        let replay =
            replay.ok_or_else(|| Error::new_err("there is no plan, network or seal to apply"))?;
        self.edit(|world| replay.apply(world))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.inputs.spare_all_but_map(&path)?;
        let (world, query) = (inroad::World::clone(&self.snapshot()), self.query.clone());
        let mut scenario = match self.origin.clone() {
            Some(mut scenario) => {
                (scenario.world, scenario.query) = (world, query);
                scenario
            }
            None => Scenario::new(world, query),
        };
        scenario.georeference.clone_from(&self.georeference);
        py.detach(|| scenario.save(path)).or_raise()
    }

    fn draw(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.inputs.spare(&path)?;
        let world = self.snapshot();
        py.detach(|| Picture::new(&world).save(path)).or_raise()
    }

    fn picture<'py>(&self, py: Python<'py>, format: &str) -> Bound<'py, PyBytes> {
        render(py, Picture::new(&self.snapshot()), format)
    }
}

/// Whether a cell is a wall that a time makes floor again.
fn is_blocked_by_cost(world: &inroad::World, cell: Cell) -> bool {
    let id = world.terrain(cell).and_then(|terrain| world.rules().terrain_id(&terrain.name));
    world.own_time(cell) == id.map(|id| (id, f64::INFINITY))
}

/// Warns of what looks like a slip in rules that the caller has just given.
fn noted(py: Python<'_>, rules: Rules) -> PyResult<Rules> {
    warn(py, inroad_io::items::misspelt(&rules)).map(|()| rules)
}

/// The bytes of a picture as `png`, `svg` or else `html`.
pub fn render<'py>(py: Python<'py>, picture: Picture, format: &str) -> Bound<'py, PyBytes> {
    let bytes = py.detach(|| match format {
        "png" => picture.png(),
        "svg" => picture.svg().into_bytes(),
        _ => picture.html().into_bytes(),
    });
    PyBytes::new(py, &bytes)
}
