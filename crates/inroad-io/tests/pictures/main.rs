//! Pictures of each kind of answer, in each format.

mod browser;
mod formats;
mod geometry;
mod modes;
mod puzzles;
mod units;

use inroad::{
    Action, Answer, Cell, Digits, Plan, Query, Route, Rules, Status, Terrain, Tool, Use, World,
};

/// A name that would run, or break the document, if it were taken for markup.
const MARKUP: &str = "</script><b id='x'>&\"\u{1}";

fn route(plan: Plan) -> Answer {
    let mut route = Route::new(Status::Optimal);
    route.plan = Some(plan);
    Answer::Route(route)
}

/// A traveller opens a door, then waits for a ferry.
fn ferry() -> (World, Query, Answer) {
    let rules = Rules::builtin().digits(Digits::Periods).build().unwrap();
    let world = World::from_text("S+4G", rules).unwrap();
    let [door, ferry, goal] = [1, 2, 3].map(|x| Cell::new(x, 0));
    let actions = [
        Action::Use(Use::new(0, door, door)),
        Action::Move(door),
        Action::Wait(2),
        Action::Move(ferry),
        Action::Move(goal),
    ];
    (world, Query::new(), route(Plan::new(Cell::new(0, 0), actions, 1, 5.into())))
}

/// A terrain and a tool that are both named [`MARKUP`].
fn oddly_named() -> (World, Query, Answer) {
    let rules = Rules::builder()
        .terrain(Terrain::new("floor").symbols(".SG"))
        .terrain(Terrain::new(MARKUP).symbols("<").blocked(true))
        .tool(Tool::new(MARKUP, [MARKUP], "floor"));
    let world = World::from_text("S<G<", rules.build().unwrap()).unwrap();
    let [wall, goal] = [1, 2].map(|x| Cell::new(x, 0));
    let actions = [Action::Use(Use::new(0, wall, wall)), Action::Move(wall), Action::Move(goal)];
    (world, Query::new(), route(Plan::new(Cell::new(0, 0), actions, 1, 2.into())))
}
