//! Walks a plan, one action at a time.

use super::fault::{Fault, Rejection, require};
use super::map_state::MapState;
use super::place_test::PlaceTest;
use super::replay::{Replay, Situation};
use super::sight::Sight;
use super::total;
use super::traveller::Traveller;
use crate::model::{
    Cell, Cost, Error, ErrorKind, Penalty, PenaltyTable, Place, Plan, Query, Question, World,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    AtGoal,
    Anywhere,
    /// Anywhere, and at no moment has it finished.
    Unfinished,
}

pub(super) fn replay(
    world: &World,
    query: &Query,
    plan: &Plan,
    ending: Ending,
) -> Result<Replay, Rejection> {
    let sight = Sight::new(world, query, Question::Route)?;
    let walked = Game::new(&sight, query, plan.start(), ending == Ending::Unfinished).and_then(
        |mut game| {
            let replay = game.play(plan, ending)?;
            total::verify(
                (plan.effort(), plan.time()),
                game.traveller.effort,
                game.traveller.time,
            )?;
            if let Some(cells) = plan.line() {
                replay_line(world, query, plan, (cells, plan.line_time()))?;
            }
            Ok(replay)
        },
    );
    // A place with no cell fails every plan, and is the query's fault. To find one may take a
    // search of the map, which a valid plan is spared.
    walked.or_else(|rejection| Err(find_places(world, query).map(|()| rejection)?))
}

pub(super) fn replay_line(
    world: &World,
    query: &Query,
    plan: &Plan,
    line: (&[Cell], Option<Cost>),
) -> Result<Cost, Rejection> {
    let query = &query.clone().smooth(true);
    let sight = Sight::new(world, query, Question::Route)?;
    super::line::verify(Game::new(&sight, query, plan.start(), false)?.traveller, plan, line)
}

/// The same actions, with their true measures.
///
/// # Errors
///
/// The first fault in the actions, or what is wrong with the query.
pub fn measured(world: &World, query: &Query, plan: &Plan) -> Result<Plan, Rejection> {
    let sight = Sight::new(world, query, Question::Route)?;
    let mut game = Game::new(&sight, query, plan.start(), false)?;
    game.play(plan, Ending::Anywhere)?;
    Ok(Plan::new(plan.start(), plan.actions(), game.traveller.effort, game.traveller.time.cost()))
}

/// The state that the actions of [`Query::after`] leave. A fault in them is an error.
pub(crate) fn situation(world: &World, query: &Query) -> Result<Situation, Error> {
    find_places(world, query)?;
    let end = query.after.as_ref().map(Plan::end).unwrap_or_default();
    let sight = Sight::new(world, query, Question::Route)?;
    let game = Game::new(&sight, query, end, true).map_err(blame_after)?;
    Ok(game.traveller.into_situation(game.has_finished))
}

fn find_places(world: &World, query: &Query) -> Result<(), Error> {
    let ring = query.has_ring(Question::Route);
    for (key, place) in query.places() {
        if Question::Route.reads(key, query) && !matches!(key, "avoid" | "penalty") {
            world.resolve(place, ring, key)?;
        }
    }
    Ok(())
}

fn blame_after(rejection: Rejection) -> Error {
    match rejection {
        Rejection::BadInput(error) => error,
        Rejection::Fault(fault) => Error::query(ErrorKind::Invalid, "after", fault.to_string()),
    }
}

/// A traveller with a goal.
struct Game<'a> {
    world: &'a World,
    traveller: Traveller<'a>,
    goal: PlaceTest<'a>,
    /// Whether to test each moment for being finished, and whether one has been.
    is_watched: bool,
    has_finished: bool,
}

impl<'a> Game<'a> {
    /// The moment at which a plan begins on `first`: after the actions so far, if there are any.
    fn new(
        sight: &'a Sight<'a>,
        query: &'a Query,
        first: Cell,
        is_watched: bool,
    ) -> Result<Self, Rejection> {
        let world = sight.world;
        let Some(earlier) = &query.after else {
            return Self::begin(sight, query, first, is_watched);
        };
        let mut game =
            Self::begin(sight, query, earlier.start(), is_watched).map_err(blame_after)?;
        game.play(earlier, Ending::Anywhere).map_err(blame_after)?;
        game.traveller.hand_over();
        let end = earlier.end();
        require!(
            first == end,
            WrongStart,
            first,
            "it begins on {}, but `after` ends on {}",
            world.label(first),
            world.label(end)
        );
        Ok(game)
    }

    fn begin(
        sight: &'a Sight<'a>,
        query: &'a Query,
        first: Cell,
        is_watched: bool,
    ) -> Result<Self, Rejection> {
        // Every key is named, so that a new one does not compile until the checker has been given it.
        #[rustfmt::skip]
        let Query {
            start, goal, via, visit, cover, leave_blocked, avoid, penalty,
            unit,
            // The traveller keeps these.
            within: _, max_effort: _, max_time: _, holding: _, depart: _, after: _, facing: _,
            // These are for fields and matrices.
            source: _, allocation: _, no_pickup: _, points: _, sparse: _,
            // These have no bearing on whether a plan is valid.
            nearest: _, minimize: _, direction: _, flow: _, join: _, cost_only: _, smooth: _,
            sites: _, enclose_most: _, certificate: _, chokepoints: _,
        } = query;
        let (world, ring) = (sight.world, query.has_ring(Question::Route));
        let test = |place: &Place, key| PlaceTest::new(world, place, ring, key);
        let test_any = |place: &Place, key| PlaceTest::of_any(world, place, ring, key);
        let avoided = match avoid {
            Some(place) => Some((test_any(place, "avoid")?, test(start, "start")?)),
            None => None,
        };
        // The planner's table is made only for its errors, which are the query's.
        PenaltyTable::new(world.seen_by(unit.as_deref())?, penalty, ring)?;
        let charge = |Penalty { at, time }: &Penalty| Ok((test_any(at, "penalty")?, *time));
        let penalties = penalty.iter().map(charge).collect::<Result<_, Error>>()?;
        let (start, goal) = (test(start, "start")?, test(goal, "goal")?);
        let waypoints =
            via.iter().map(|waypoint| test(waypoint, "via")).collect::<Result<_, _>>()?;
        let visits = visit.as_ref().map(|place| world.resolve_visits(place, ring)).transpose()?;
        require!(
            start.contains(first),
            WrongStart,
            first,
            "it begins on {}, which is no start",
            world.label(first)
        );

        let mut map = MapState::new(sight, ring);
        map.avoided = avoided;
        map.left_blocked = leave_blocked.then_some(start);
        let mut traveller = Traveller::new(world, query, map, waypoints, first);
        traveller.unvisited.extend(visits.into_iter().flatten());
        traveller.penalties = penalties;
        traveller.blocks.extend(world.seen_by(unit.as_deref())?.blocks()?);
        if let Some(&cell) = traveller.blocks.iter().find(|&&cell| traveller.map.is_avoided(cell)) {
            return Err(world.avoided_block(cell).into());
        }
        if let Some(place) = cover {
            traveller.cover = world.resolve(place, ring, "cover")?;
        }
        traveller.arrive()?;
        let has_finished = is_watched && traveller.has_finished(&goal);
        Ok(Self { world, traveller, goal, is_watched, has_finished })
    }

    fn play(&mut self, plan: &Plan, ending: Ending) -> Result<Replay, Rejection> {
        let (earlier, mut times) = (self.traveller.map.changes.len(), Vec::<Cost>::new());
        let mut facings = Vec::from_iter(self.traveller.shown_facing());
        let mut gates = self.traveller.gates();
        let mut swings =
            Vec::from_iter(gates.iter_mut().filter_map(|it| self.traveller.swing(it, 0)));
        let blocks = self.traveller.blocks.iter().copied().collect();
        self.keep_unfinished(ending)?;
        for (index, action) in plan.actions().enumerate() {
            let in_list = |fault: Fault| fault.in_list("actions", index);
            self.traveller.look_up_link(action)?;
            self.traveller.act(action, index).map_err(in_list)?;
            self.has_finished =
                self.has_finished || self.is_watched && self.traveller.has_finished(&self.goal);
            self.keep_unfinished(ending).map_err(in_list)?;
            times.try_reserve(1).map_err(|_| self.world.out_of_memory())?;
            times.push(self.traveller.time.cost());
            facings.extend(self.traveller.shown_facing());
            swings.extend(gates.iter_mut().filter_map(|it| self.traveller.swing(it, index + 1)));
        }
        if ending == Ending::AtGoal {
            self.traveller.finish(&self.goal)?;
        }
        Ok(Replay {
            changes: self.traveller.map.changes.clone(),
            earlier,
            earlier_time: self.traveller.earlier.1.cost(),
            times,
            facings,
            blocks,
            swings,
            pushes: std::mem::take(&mut self.traveller.pushes),
            switches: self.traveller.switches(),
        })
    }

    fn keep_unfinished(&self, ending: Ending) -> Result<(), Fault> {
        let (cell, is_wrong) =
            (self.traveller.cell, ending == Ending::Unfinished && self.has_finished);
        require!(
            !is_wrong,
            Finished,
            cell,
            "the level is finished by {}, so the game is over",
            self.world.label(cell)
        );
        Ok(())
    }
}
