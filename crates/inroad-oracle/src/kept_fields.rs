//! Holds each other way to get a field against one plain call, which the brute force judges: sparse
//! fields, the routes to their cells, slices and repairs.

use inroad::{
    Cell, Cost, Direction, Engine, Field, FieldSearch, Limits, Planner, Question, Status, World,
    check,
};

use crate::brute::same;
use crate::case::Case;
use crate::judge::{Verdict, ensure};
use crate::{Random, Tally};

/// Enough for most small worlds. It keeps the edits from making a hard one take long.
const WORK: u64 = 200_000;

pub fn compare(
    planner: &mut Planner,
    random: &mut Random,
    case: &Case,
    tally: &mut Tally,
) -> Verdict {
    let Case { world, question, query } = case;
    if *question != Question::Field {
        return Ok(());
    }
    planner.set_limits(Limits::new().work(WORK)).set_disabled(&[]);
    let query = query.clone().sparse(false);
    let Ok(whole) = planner.field(world, &query) else { return Ok(()) };
    let is_easy = planner.stages().iter().all(|stage| stage.engine == Engine::Weighted);
    let sparse = planner.field(world, &query.clone().sparse(true));
    let sparse = sparse.map_err(|error| format!("a sparse field fails with: {error}"))?;
    compare_sparse(case, &whole, &sparse).map_err(|words| format!("sparse: {words}"))?;
    if whole.status == Status::Optimal {
        let cell = any_cell(random, world);
        judge_route(planner, case, &whole, cell)
            .map_err(|words| format!("the route of {cell}: {words}"))?;
    }
    let query = query.sparse(random.chance(25));
    let mut kept = Kept {
        planner,
        world: world.clone(),
        search: FieldSearch::new(query),
        history: Vec::new(),
    };
    let verdict = kept.follow(random, if is_easy { 6 } else { 1 }, tally);
    verdict.map_err(|words| format!("a kept field: {words}\n# {}", kept.history.join("; ")))
}

fn compare_sparse(case: &Case, whole: &Field, sparse: &Field) -> Verdict {
    ensure!(sparse.is_sparse() && !whole.is_sparse(), "it is not sparse");
    ensure!(sparse.status == whole.status, "it is {}", sparse.status);
    ensure!(sparse.cells().eq(whole.cells()), "its cells are {:?}", Vec::from_iter(sparse.cells()));
    ensure!(sparse.values().eq(whole.values()), "its values differ from its cells");
    ensure!(sparse.sources() == whole.sources(), "its sources are {:?}", sparse.sources());
    ensure!(sparse.next_links().eq(whole.next_links()), "it takes other links");
    for cell in case.cells() {
        ensure!(entry(sparse, cell) == entry(whole, cell), "{cell} has {:?}", entry(sparse, cell));
    }
    let arrays = |field: &Field| {
        let area = field.width() * field.height();
        let mut arrays = (vec![7.0; area], vec![[7; 2]; area], vec![7; area]);
        field.write_f64(&mut arrays.0);
        field.write_flow(&mut arrays.1);
        field.write_allocation(&mut arrays.2);
        arrays
    };
    ensure!(arrays(sparse) == arrays(whole), "it writes other arrays");
    Ok(())
}

fn judge_route(planner: &mut Planner, case: &Case, field: &Field, cell: Cell) -> Verdict {
    let Case { world, query, .. } = case;
    let route = match planner.field_route(world, query, cell) {
        Ok(route) => route,
        // Between floors.
        Err(_) if world.terrain(cell).is_none() => return Ok(()),
        Err(error) => return Err(error.to_string()),
    };
    if route.stopped.is_some() {
        return Ok(());
    }
    let value = field.get(cell);
    ensure!(route.plan.is_some() == value.is_some(), "it is {}, for {value:?}", route.status);
    let (Some(plan), Some(value)) = (route.plan, value) else { return Ok(()) };
    let (cost, value) = (plan.cost(field.measure).as_f64(), value.as_f64());
    let (asked, has_sources) =
        (query.as_read_by(Question::Field), Question::Field.reads("source", query));
    let mut own_values: Vec<f64> = asked.source.iter().map(|(_, value)| value).collect();
    let is_plain = own_values.is_empty() || !has_sources;
    own_values.extend(is_plain.then_some(0.0));
    let adds_up = |own: &f64| same(cost + own.abs(), value - own + own.abs());
    ensure!(own_values.iter().any(adds_up), "it costs {cost}, for {value}");
    // No query for a route says the same as these keys of a field.
    if is_plain && !asked.no_pickup && !(asked.leave_blocked && query.direction == Direction::To) {
        let asked = match query.direction {
            Direction::From => asked.goal(cell),
            Direction::To => asked.start(cell),
            _ => asked.via(cell),
        };
        check::plan(world, &asked, &plan).map_err(|fault| format!("check: {fault}"))?;
    }
    Ok(())
}

/// A search, and the world that it follows.
struct Kept<'k> {
    planner: &'k mut Planner,
    world: World,
    search: FieldSearch,
    history: Vec<String>,
}

impl Kept<'_> {
    /// Finishes the field, and then repairs it after so many rounds of edits.
    fn follow(&mut self, random: &mut Random, rounds: u32, tally: &mut Tally) -> Verdict {
        let area = (self.world.width() * self.world.height()) as u32;
        for round in 0..=rounds {
            for _ in 0..if round == 0 { 0 } else { random.range(1..=3) } {
                self.edit(random);
            }
            let truth = self.planner.field(&self.world, self.search.query());
            let steps = match random.range(0..=2) {
                0 => u64::MAX,
                _ => random.range(area / 100..=2 * area).into(),
            };
            // Now and then the next edits come before the search is done.
            let slices =
                if round < rounds && random.chance(30) { random.range(1..=5) } else { u32::MAX };
            self.history.push(format!("up to {slices} slices of {steps}"));
            for _ in 0..slices {
                let before = self.search.field().clone();
                let given =
                    self.planner.advance_field(&self.world, &mut self.search, steps).map(drop);
                ensure!(given.is_ok() == truth.is_ok(), "it gives {given:?}");
                let Ok(truth) = &truth else { break };
                self.judge_slice(&before, truth, round == 0)?;
                tally.field_slices += u64::from(!self.search.is_done());
                if self.search.is_done() {
                    tally.repairs += u64::from(round > 0 && self.search.changed().is_some());
                    break;
                }
            }
        }
        Ok(())
    }

    fn judge_slice(&self, before: &Field, truth: &Field, is_unedited: bool) -> Verdict {
        let (field, is_done) = (self.search.field(), self.search.is_done());
        let mut changed = self.search.changed().map(<[Cell]>::to_vec);
        changed.iter_mut().for_each(|cells| cells.sort_unstable());
        for cell in every_cell(&self.world) {
            let (given, right) = (entry(field, cell), entry(truth, cell));
            let is_final = is_done || is_unedited && given.0.is_some();
            ensure!(!is_final || given == right, "{cell} has {given:?}, not {right:?}");
            let is_told = changed.as_ref().map(|cells| cells.binary_search(&cell).is_ok());
            ensure!(is_told != Some(given == entry(before, cell)), "`changed` is wrong of {cell}");
        }
        ensure!(!is_done || field == truth, "it is done, but differs from a new one");
        ensure!(is_done || field.status == Status::Unknown, "it is {} too soon", field.status);
        Ok(())
    }

    /// Makes an edit, unless the world refuses it.
    fn edit(&mut self, random: &mut Random) {
        let (world, cell) = (&self.world, any_cell(random, &self.world));
        let elsewhere = world.terrain(any_cell(random, world)).map(|terrain| terrain.name.clone());
        let any_terrain = random.pick(world.rules().terrains()).name;
        let places: Vec<String> = world.places().map(|(name, _)| name.into()).collect();
        let (words, made) = match random.range(0..=11) {
            0 if !places.is_empty() => {
                let (name, cells) = (random.pick(&places), [cell, any_cell(random, world)]);
                (format!("{name} is {cells:?}"), self.world.set_place(name, cells))
            }
            1 => {
                let symbol = random.pick(&['S', 'G', 'V']);
                (format!("{cell} is {symbol}"), self.world.set_symbol(cell, symbol))
            }
            2 | 3 => {
                let time = random.pick(&[0.0, 1.0, 2.0, 3.0, 7.0, 0.3, 4e9]);
                (format!("{cell} takes {time}"), self.world.set_time(cell, time))
            }
            choice => {
                let name = match choice {
                    4 => any_terrain,
                    5 | 6 => "wall".into(),
                    _ => elsewhere.unwrap_or(any_terrain),
                };
                (format!("{cell} is {name}"), self.world.set_terrain(cell, &name))
            }
        };
        self.history.extend(made.ok().map(|()| words));
    }
}

/// A cell's value, next step, next link and source.
fn entry(field: &Field, cell: Cell) -> (Option<Cost>, Option<Cell>, Option<usize>, Option<usize>) {
    (field.get(cell), field.next_step(cell), field.next_link(cell), field.nearest_source(cell))
}

fn every_cell(world: &World) -> impl Iterator<Item = Cell> {
    let (width, height) = (world.width() as i32, world.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

fn any_cell(random: &mut Random, world: &World) -> Cell {
    let mut below = |bound: usize| random.range(0..=bound as u32 - 1) as i32;
    Cell::new(below(world.width()), below(world.height()))
}
