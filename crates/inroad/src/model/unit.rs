//! Kinds of traveller that share one map.

use std::collections::BTreeMap;

use super::{CutCorners, Moves, setters};
use crate::form::{Record, record};

record! {
    /// A kind of traveller.
    ///
    /// A [query](crate::Query::unit) that names it is answered as if the rules had its values in
    /// place of their own.
    ///
    /// ```
    /// use inroad::{Rules, Unit};
    ///
    /// let ghost = Unit::new("ghost").time("wall", 3.0).blocked(["door"]);
    /// let rules = Rules::builtin().unit(ghost).build()?;
    /// assert_eq!(rules.units()[0].name, "ghost");
    /// # Ok::<(), inroad::Error>(())
    /// ```
    #[derive(Debug, Clone, PartialEq)]
    #[non_exhaustive]
    pub struct Unit {
        /// What queries call it.
        name: String = String::new() => required(),
        /// Its time for some terrains, whatever their cells' own times. It walks on these even if
        /// they are blocked for others, and none of its tools works on them.
        times: BTreeMap<String, f64> = BTreeMap::new(),
        /// The terrains that are blocked for it, and that none of its tools works on or makes.
        blocked: Vec<String> = Vec::new(),
        /// The tools that it may use.
        tools: Option<Vec<String>> = None => usually("all"),
        /// The links that it may take.
        links: Option<Vec<String>> = None => usually("all"),
        /// The steps that it may take.
        moves: Option<Moves> = None => usually("the world's"),
        /// When it may step diagonally.
        cut_corners: Option<CutCorners> = None => usually("the world's"),
        /// The width and height of the cells that it covers.
        body: Option<(u32, u32)> = None => usually("the world's"),
        /// The time that it takes to turn by one notch.
        turn_time: Option<f64> = None => usually("the world's"),
    }
}

impl Unit {
    /// A unit that travels as the rules say.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::blank() }
    }

    /// Lets it walk on a terrain, in this time: 0 or more, and below 2³².
    #[must_use]
    pub fn time(mut self, terrain: impl Into<String>, time: f64) -> Self {
        self.times.insert(terrain.into(), time);
        self
    }

    setters! {
        /// Sets the terrains that are blocked for it.
        blocked(terrains: impl IntoIterator<Item = impl Into<String>>) = names(terrains);
        /// Sets the only tools that it may use.
        tools(tools: impl IntoIterator<Item = impl Into<String>>) = Some(names(tools));
        /// Sets the only links that it may take.
        links(links: impl IntoIterator<Item = impl Into<String>>) = Some(names(links));
        /// Sets the steps that it may take.
        moves(moves: Moves) = Some(moves);
        /// Sets when it may step diagonally.
        cut_corners(cut_corners: CutCorners) = Some(cut_corners);
        /// Sets how many cells it covers.
        body(width: u32, height: u32) = Some((width, height));
        /// Sets the time that it takes to turn by one notch.
        turn_time(time: f64) = Some(time);
    }
}

fn names(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}
