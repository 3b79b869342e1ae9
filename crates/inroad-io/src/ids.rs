//! The sites of the files that a query names, and what those files call them.

use inroad::{Answer, Cell, Cost, Direction, Place, Query, World};

/// One point, line or polygon of a file, or one value of a raster.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// What its file calls it.
    pub id: Option<String>,
    /// Its cells, in reading order. There is at least one.
    pub cells: Vec<Cell>,
}

impl Site {
    /// Its cells as a place.
    pub fn place(&self) -> Place {
        match self.cells[..] {
            [cell] => cell.into(),
            _ => self.cells.iter().copied().collect(),
        }
    }

    /// Its id, or else its first cell as `X,Y`.
    pub fn name(&self) -> String {
        self.id.clone().unwrap_or_else(|| format!("{},{}", self.cells[0].x, self.cells[0].y))
    }
}

/// For each key of a query that named a file with `@`, the sites of that file.
#[derive(Debug, Clone, Default)]
pub struct Ids(Vec<(&'static str, Vec<Site>)>);

impl Ids {
    pub(crate) fn add(&mut self, key: &'static str, sites: Vec<Site>) {
        if !sites.is_empty() {
            self.0.push((key, sites));
        }
    }

    /// Takes on `newer` ones, and drops those of each key that has been given another place.
    #[doc(hidden)] // For the command alone.
    pub fn update(&mut self, newer: Self, is_replaced: impl Fn(&str) -> bool) {
        self.0.retain(|&(key, _)| !is_replaced(key) && newer.0.iter().all(|it| it.0 != key));
        self.0.extend(newer.0);
    }

    /// The sites of the `place` that a `key` of the query has, in the order given. A cell that no
    /// file gave is a site of its own.
    ///
    /// # Errors
    ///
    /// If the world does not have the place.
    pub fn sites(
        &self,
        key: &str,
        world: &World,
        place: &Place,
    ) -> Result<Vec<Site>, inroad::Error> {
        let (mut cells, mut pending) = (Vec::new(), vec![place]);
        while let Some(place) = pending.pop() {
            match place {
                Place::Any(parts) => pending.extend(parts.iter().rev()),
                place => cells.extend(world.cells_of(place)?),
            }
        }
        Ok(self.group(key, &cells))
    }

    /// The sites that the points of a matrix, or the sources of an allocation, belong to.
    pub(crate) fn of_answer(&self, query: &Query, answer: &Answer) -> Vec<Site> {
        match answer {
            Answer::Matrix(matrix) => self.group("points", &matrix.points),
            Answer::Field(field) if !query.source.is_empty() => {
                self.group("source", field.sources())
            }
            Answer::Field(field) if query.direction == Direction::To => {
                self.group("goal", field.sources())
            }
            Answer::Field(field) => self.group("start", field.sources()),
            _ => Vec::new(),
        }
    }

    /// Goes by position and not by cell, since two sites may share a cell.
    fn group(&self, key: &str, mut cells: &[Cell]) -> Vec<Site> {
        let mut known = self.0.iter().filter(|it| it.0 == key).flat_map(|it| &it.1).peekable();
        let mut sites = Vec::new();
        while let [cell, ..] = *cells {
            let site = known.next_if(|site| cells.starts_with(&site.cells)).cloned();
            let site = site.unwrap_or_else(|| Site { id: None, cells: vec![cell] });
            cells = &cells[site.cells.len()..];
            sites.push(site);
        }
        sites
    }
}

/// The name of the site of each cell, unless none of them has an id.
pub(crate) fn names(sites: &[Site]) -> Option<Vec<String>> {
    let names = sites.iter().flat_map(|site| vec![site.name(); site.cells.len()]);
    sites.iter().any(|site| site.id.is_some()).then(|| names.collect())
}

/// What stands for each site in a grid: its id if all are numbers that a grid holds, or else its
/// position from 0.
pub(crate) fn numbers(sites: &[Site]) -> Vec<Cost> {
    /// Whole numbers below it are exact in an `f64`.
    const LIMIT: f64 = (1_u64 << 53) as f64;
    let of_id = |site: &Site| {
        let number = site.id.as_ref()?.parse::<f64>().ok();
        number.filter(|it| it.abs() < LIMIT).map(Cost::from)
    };
    let ids: Option<Vec<_>> = sites.iter().map(of_id).collect();
    ids.unwrap_or_else(|| (0..sites.len() as u64).map(Cost::from).collect())
}

/// The same for each cell of the sites.
pub(crate) fn numbers_by_cell(sites: &[Site]) -> Vec<Cost> {
    sites.iter().zip(numbers(sites)).flat_map(|(site, it)| vec![it; site.cells.len()]).collect()
}
