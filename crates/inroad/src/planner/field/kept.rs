//! One call's work on a field that is kept: it begins a search, or tells one of the edits since.

use super::seeds::Listing;
use super::whole::{answer, unknown, with_task};
use crate::engine::report::Engine;
use crate::engine::weighted::{self, Frame, Search};
use crate::graph::Weight;
use crate::model::{
    Cell, Error, Field, LinkFlow, NO_SOURCE, Query, Question, Status, Stop, Values, World,
};
use crate::planner::dispatch::Dispatcher;
use crate::planner::outset::Outset;
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Seed, Task, Wanted};

/// A search that can go on from where it is.
#[derive(Debug)]
pub(in crate::planner) struct Live {
    search: Search,
    terms: Terms,
    /// In reading order.
    sources: Vec<(Cell, Seed)>,
}

/// All by which an edit of one cell can bear on the edges of another, far away. A search is
/// repaired only while they stay the same.
#[derive(Debug, PartialEq)]
struct Terms {
    frame: Frame,
    is_real: bool,
    counts_moves: bool,
    budget: Weight,
    /// What is added to every value.
    base: f64,
    /// A new place may hide a terrain of its name.
    places: usize,
    /// Each direction of a link: its id, and its ends on both sides.
    links: Vec<Option<(usize, [Vec<Cell>; 2])>>,
}

impl Terms {
    fn of(task: &Task, base: f64) -> Self {
        let grid = &task.grid;
        let link =
            |id| grid.link(id as u32).map(|link| (link.link, [link.from.into(), link.to.into()]));
        Self {
            frame: if task.query.sparse { Frame::within_budget(task) } else { Frame::whole(grid) },
            is_real: task.has_real_values(),
            counts_moves: task.counts_moves(),
            budget: task.order.first_budget(),
            base,
            places: grid.world.places().count(),
            links: (0..grid.link_count()).map(link).collect(),
        }
    }
}

impl Live {
    pub fn is_done(&self) -> bool {
        self.search.is_done()
    }

    /// Tells the search of the edited cells, and of those that start with another value than before.
    fn hear(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        edits: &[Cell],
        sources: Vec<(Cell, Seed)>,
    ) -> Result<(), Stop> {
        let earlier = std::mem::replace(&mut self.sources, sources);
        for (own, other) in [(&earlier, &self.sources), (&self.sources, &earlier)] {
            for (cell, _) in own.iter().filter(|source| other.binary_search(source).is_err()) {
                self.search.note_edit(meter, task, *cell)?;
            }
        }
        edits.iter().try_for_each(|&cell| self.search.note_edit(meter, task, cell))
    }
}

/// A search, and the cells that have been edited since its latest call.
type Kept = (Box<Live>, Vec<Cell>);

/// One call of [`Planner::advance_field`](crate::Planner::advance_field).
pub(in crate::planner) struct Call<'c, 'p> {
    pub dispatcher: &'c mut Dispatcher<'p>,
    pub steps: u64,
    pub field: &'c mut Field,
    pub changed: &'c mut Option<Vec<Cell>>,
}

impl Call<'_, '_> {
    /// Returns the search to keep, if there is one.
    pub fn run(
        &mut self,
        world: &World,
        query: &Query,
        kept: Option<Kept>,
    ) -> Result<Option<Box<Live>>, Error> {
        if let Err(stop) = self.dispatcher.charge_places(world, query, Question::Field) {
            self.replace(unknown(world, query, stop));
            return Ok(None);
        }
        let outset = Outset::new(world, query, Question::Field)?;
        with_task(&outset.view, query, |task, listing| self.run_task(task, listing, kept))
    }

    fn run_task(&mut self, task: &Task, listing: Listing, kept: Option<Kept>) -> Option<Box<Live>> {
        let field = match self.resume(task, &listing, kept) {
            Ok(Some(live)) => return Some(live),
            Ok(None) => answer(self.dispatcher, task, listing),
            Err(stop) => unknown(task.grid.world, task.query, stop),
        };
        self.replace(field);
        None
    }

    /// Goes on with the search that was kept, or begins one, unless the task has none that can pause.
    fn resume(
        &mut self,
        task: &Task,
        listing: &Listing,
        kept: Option<Kept>,
    ) -> Result<Option<Box<Live>>, Stop> {
        let is_barred = self.dispatcher.disabled.contains(&Engine::Weighted);
        let Some(base) = listing.common_base(task).filter(|_| !is_barred) else { return Ok(None) };
        let meter = &mut self.dispatcher.context.meter;
        let task = &*listing.seed(meter, task)?;
        if !weighted::takes(task) {
            return Ok(None);
        }
        let (terms, mut sources) =
            (Terms::of(task, base), meter.with_capacity(task.sources.len())?);
        sources
            .extend((0..).zip(&task.sources).map(|(position, &cell)| (cell, task.seed(position))));
        let mut live = match kept.filter(|(live, _)| live.terms == terms) {
            Some((mut live, edits)) => {
                live.hear(meter, task, &edits, sources)?;
                live
            }
            None => {
                let mut live = Box::new(Live { search: Search::default(), terms, sources });
                if !self.take_over_from_kernels(task, listing, &mut live)? {
                    live.search.begin(
                        &mut self.dispatcher.context.meter,
                        task,
                        live.terms.frame,
                        true,
                    )?;
                    let blank = blank(&mut self.dispatcher.context.meter, task, base)?;
                    self.replace(blank);
                }
                live
            }
        };
        self.work(task, listing, &mut live)?;
        self.dispatcher.stages.push(weighted::stage(self.dispatcher.context.meter.steps()));
        Ok(Some(live))
    }

    fn work(&mut self, task: &Task, listing: &Listing, live: &mut Live) -> Result<(), Stop> {
        if self.steps < u64::MAX {
            live.search.advance(&mut self.dispatcher.context.meter, task, self.steps)?;
        } else {
            // By then, a new field by the kernels would have taken about as long.
            let worth_trying = 8192 + task.grid.area() as u64;
            live.search.hurry(&mut self.dispatcher.context.meter, task, worth_trying)?;
            if !live.search.is_done() && !self.take_over_from_kernels(task, listing, live)? {
                live.search.hurry(&mut self.dispatcher.context.meter, task, u64::MAX)?;
            }
        }
        let meter = &mut self.dispatcher.context.meter;
        let changed =
            self.field.update(&live.search.take_changes(meter, task, live.terms.base)?)?;
        if let Some(cells) = self.changed {
            *cells = changed;
        }
        if task.wants_allocation() {
            self.field.set_sources(listing.cells.clone());
        }
        (self.field.status, self.field.stopped) = match live.search.is_done() {
            true => (Status::Optimal, None),
            false => (Status::Unknown, Some(Stop::Work)),
        };
        Ok(())
    }

    /// Makes a new field by the kernels, and returns whether it could. They cannot pause.
    fn take_over_from_kernels(
        &mut self,
        task: &Task,
        listing: &Listing,
        live: &mut Live,
    ) -> Result<bool, Stop> {
        let (context, mut whole) =
            (&mut self.dispatcher.context, PartialField::wanting(Wanted::MapAndRanks));
        if self.steps < u64::MAX
            || task.query.sparse
            || !weighted::by_kernels(context, task, &mut whole)?
        {
            return Ok(false);
        }
        live.search.take_over(&mut context.meter, task, &whole)?;
        self.replace(whole.into_field(task, live.terms.base, listing.cells.clone()));
        Ok(true)
    }

    fn replace(&mut self, field: Field) {
        (*self.field, *self.changed) = (field, None);
    }
}

/// A field in which no cell has a value yet.
fn blank(meter: &mut Meter, task: &Task, base: f64) -> Result<Field, Stop> {
    let (world, is_sparse) = (task.grid.world, task.query.sparse);
    let slots = if is_sparse { 0 } else { world.width() * world.height() };
    let values = match task.has_real_values() || base != 0.0 {
        true => Values::Real(meter.filled(slots, f64::INFINITY)?),
        false => Values::Small(meter.filled(slots, u32::MAX)?),
    };
    let mut field = Field::solved((world.width(), world.height()), task.order.first(), values);
    if task.has(Feature::Flow) {
        field.set_flow(meter.filled(slots, None)?, LinkFlow::new(), task.grid.wraps());
    }
    if task.wants_allocation() {
        field.set_allocation(Vec::new(), meter.filled(slots, NO_SOURCE)?);
    }
    Ok(if is_sparse { field.listing(Vec::new()) } else { field })
}
