//! A world that threads can search while another edits it.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use inroad::{Cell, Place, Query, Rules};
use inroad_io::given::require_floors;
use inroad_io::{Error, Georeference, Locator, Scenario};

use crate::Result;
use crate::inputs::Inputs;

/// A map with its rules, and all that is known of where it came from.
#[derive(Debug)]
pub struct World {
    current: Mutex<Arc<inroad::World>>,
    /// What a question's options override: the query of a scenario file.
    pub(crate) query: Query,
    /// The file's scenario without its map. It knows how the file spelt things, and on which lines.
    origin: Option<Scenario>,
    /// What the map's editor calls cell (0, 0).
    pub(crate) offset: (i32, i32),
    pub(crate) georeference: Option<Georeference>,
    pub(crate) inputs: Inputs,
}

impl From<inroad::World> for World {
    fn from(map: inroad::World) -> Self {
        Self::new(map, Query::new(), Inputs::default())
    }
}

impl World {
    pub(crate) fn new(world: impl Into<Arc<inroad::World>>, query: Query, inputs: Inputs) -> Self {
        let current = Mutex::new(world.into());
        Self { current, query, origin: None, offset: (0, 0), georeference: None, inputs }
    }

    pub(crate) fn of_scenario(mut scenario: Scenario, inputs: Inputs) -> Result<Self> {
        let stand_in = inroad::World::from_text(".", Rules::default())?;
        let world = std::mem::replace(&mut scenario.world, stand_in);
        let made = Self::new(world, std::mem::take(&mut scenario.query), inputs);
        let (offset, georeference) = (scenario.offset, scenario.georeference.take());
        Ok(Self { offset, georeference, origin: Some(scenario), ..made })
    }

    /// A world that is edited apart from this one.
    #[must_use]
    pub fn copy(&self) -> Self {
        Self {
            origin: self.origin.clone(),
            offset: self.offset,
            georeference: self.georeference.clone(),
            ..Self::new(self.snapshot(), self.query.clone(), self.inputs.clone())
        }
    }

    /// The map as it is now, which no later edit changes.
    pub fn snapshot(&self) -> Arc<inroad::World> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Changes the map. `change` must not call into the host's language, which could come back here.
    pub fn change<T>(&self, change: impl FnOnce(&mut inroad::World) -> T) -> T {
        change(Arc::make_mut(&mut self.current.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// The map as it is now, with a query.
    pub(crate) fn scenario(&self, query: &Query) -> Scenario {
        let (world, query) = (inroad::World::clone(&self.snapshot()), query.clone());
        let mut scenario = match self.origin.clone() {
            Some(mut scenario) => {
                (scenario.world, scenario.query) = (world, query);
                scenario
            }
            None => Scenario::new(world, query),
        };
        scenario.offset = self.offset;
        scenario.georeference.clone_from(&self.georeference);
        scenario
    }

    /// Gives an error of the planner a hint, and the line of the scenario that caused it, if one did.
    pub fn locate(&self, query: &Query, error: inroad::Error) -> Error {
        self.scenario(query).locate(error)
    }

    /// What turns map coordinates into the cells of a snapshot.
    pub(crate) fn locator<'a>(&'a self, map: &'a inroad::World) -> Locator<'a> {
        Locator::new(map, self.georeference.as_ref()).beside(Path::new(""), self.inputs.files())
    }

    /// The cells of a place that was given under a key. Here an empty list is no error.
    pub fn cells_of(&self, key: &'static str, mut place: Place) -> Result<Vec<Cell>> {
        let map = self.snapshot();
        require_floors(&map, key, &place)?;
        self.locator(&map).place(&mut place)?;
        match place {
            Place::Any(places) if places.is_empty() => Ok(Vec::new()),
            place => Ok(map.cells_of(&place)?),
        }
    }

    /// The one cell of a place that was given under a key.
    pub fn cell_of(&self, key: &'static str, place: Place) -> Result<Cell> {
        let is_cell = match &place {
            Place::OnFloor(inner, _) => matches!(**inner, Place::Cell(_)),
            other => matches!(other, Place::Cell(_)),
        };
        if !is_cell {
            return Err(
                crate::wrong_type(format!("it must be one cell, not {place}")).about_key(key)
            );
        }
        Ok(self.cells_of(key, place)?[0])
    }
}
