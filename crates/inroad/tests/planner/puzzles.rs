//! Switches, ice and blocks.

use inroad::{
    Action, Cell, Direction, ErrorKind, Limits, Objective, Plan, Planner, Query, Question, Rules,
    RulesBuilder, Status, Terrain, Unit, check,
};

use crate::support::{Random, decide, world};

fn rules() -> RulesBuilder {
    Rules::builder()
        .terrain(Terrain::new("floor").symbols(".SG$x"))
        .terrain(Terrain::new("wall").symbols('#').blocked(true))
        .terrain(Terrain::new("ice").symbols('=').slippery(true))
        .terrain(Terrain::new("lever").symbols('t').toggles("red"))
        .terrain(Terrain::new("plate").symbols('_').presses("red"))
        .terrain(Terrain::new("gate").symbols('|').needs("red"))
        .terrain(Terrain::new("pit").symbols('o').blocked(true).filled("floor"))
        .blocks('$')
}

#[test]
fn a_large_rink_is_decided_with_no_work() {
    let mut random = Random(3);
    let mut symbol = |_| char::from(b"==========#."[random.below(12)]);
    let mut rows: Vec<String> = (0..200).map(|_| (0..200).map(&mut symbol).collect()).collect();
    rows[0] = format!("S{}", ".".repeat(199));
    rows[199] = format!("{}G", ".".repeat(199));
    let (world, mut planner) = (world(&rows.join("/"), rules()), Planner::new());
    planner.set_limits(Limits::new().work(0));
    let time = decide(&mut planner, &world, &Query::new()).unwrap().time();
    for (direction, end) in [(Direction::From, (199, 199)), (Direction::To, (0, 0))] {
        let field = planner.field(&world, &Query::new().direction(direction)).unwrap();
        assert_eq!(field.get(end), Some(time));
    }
    assert_ne!(planner.softlock(&world, &Query::new()).unwrap().status, Status::Unknown);
}

#[test]
fn a_slide_that_is_past_the_budget_has_no_nearest_end() {
    let begun = Plan::new(Cell::new(0, 0), [Action::Move(Cell::new(1, 0))], 0, 1.into());
    let query = Query::new().after(begun).max_time(1).nearest(true);
    let route = Planner::new().route(&world("S==G", rules()), &query).unwrap();
    assert_eq!(route.nearest.unwrap().status, Status::Unreachable);
}

#[test]
fn a_sokoban_room_is_proven_by_moves_and_by_pushes() {
    let room = ".......#/.$....##/x.##.x.#/.####..#/...#...#/$$.#x.##/.#.#.$S#/.x....##";
    let (world, query) = (world(room, rules()), Query::new().goal("anywhere").cover('x'));
    let [by_moves, by_pushes] = [Objective::Time, Objective::EffortThenTime].map(|objective| {
        decide(&mut Planner::new(), &world, &query.clone().minimize(objective)).unwrap()
    });
    assert!(by_moves.time() <= by_pushes.time() && by_pushes.effort() <= by_moves.effort());
    let replay = check::plan(&world, &query, &by_pushes).unwrap();
    assert_eq!(replay.blocks_after(usize::MAX), world.cells_of(&'x'.into()).unwrap());
}

#[test]
fn blocks_in_a_wide_hall_get_a_plan() {
    let mut rows = vec![".".repeat(40); 40];
    for (y, row) in [(0, "S"), (9, "....$........_"), (19, "..$"), (29, "......$"), (39, "G|")] {
        rows[y].replace_range(..row.len(), row);
    }
    rows[38].replace_range(..1, "#");
    let (world, mut planner) = (world(&rows.join("/"), rules()), Planner::new());
    planner.set_limits(Limits::new().work(20_000_000));
    let plan = planner.route(&world, &Query::new()).unwrap().plan.unwrap();
    check::plan(&world, &Query::new(), &plan).unwrap();
    assert_eq!(plan.effort(), 9);
}

#[test]
fn a_block_that_is_pushed_past_its_plate_is_dead() {
    let (world, mut planner) = (world("._$S|G", rules()), Planner::new());
    let answer = planner.ask(Question::Softlock, &world, &Query::new()).unwrap();
    assert_eq!(answer.status(), Status::Stuck);
    let why = planner.explain(&world, &Query::new(), &answer).unwrap().unwrap();
    assert_eq!((why.dead_blocks, &*why.barriers[0].terrain), (vec![Cell::new(0, 0)], "gate"));
}

#[test]
fn a_replay_carries_blocks_pits_and_switches_on() {
    let mut world = world("St$o$G.", rules());
    let plan = decide(&mut Planner::new(), &world, &Query::new()).unwrap();
    let replay = check::plan(&world, &Query::new(), &plan).unwrap();
    replay.apply(&mut world).unwrap();
    assert_eq!((world.blocks().unwrap(), world.symbol((3, 0))), (vec![Cell::new(6, 0)], Some('.')));
    assert_eq!(replay.switches()["red"], 1);
}

#[test]
fn errors_name_the_key_at_fault() {
    let error = |map, rules, question, query: Query| {
        let error = Planner::new().ask(question, &world(map, rules), &query).unwrap_err();
        (error.kind(), error.to_string())
    };
    let mole = rules().unit(Unit::new("mole").blocked(["floor"]));
    let (route, to_goal) = (Question::Route, Query::new().direction(Direction::To));
    for ((kind, words), expected) in [
        (error("S#G", rules().blocks('#'), route, Query::new()), (ErrorKind::Invalid, "plain")),
        (error("S$G", rules(), route, Query::new().avoid('$')), (ErrorKind::Invalid, "blocks")),
        (error("S$G", rules(), route, Query::new().start('$')), (ErrorKind::Invalid, "a block")),
        (error("=o=", mole, route, Query::new().unit("mole")), (ErrorKind::Invalid, "filled")),
        (error("S$G", rules(), Question::Field, to_goal), (ErrorKind::Refused, "blocks")),
        (error("S=G", rules(), Question::Seal, Query::new()), (ErrorKind::Refused, "ice")),
        (error("StG", rules().body(2, 1), route, Query::new()), (ErrorKind::Refused, "switches")),
    ] {
        assert!(kind == expected.0 && words.contains(expected.1), "{kind:?}: {words}");
    }
    let odd = |terrain| rules().terrain(terrain).build().unwrap_err().to_string();
    assert!(odd(Terrain::new("hole").blocked(true).filled("lever")).contains("toggles"));
    assert!(odd(Terrain::new("hole").filled("floor")).contains("blocked"));
}

/// Halls of 15×15 side by side, each with one doorway to the next, and some symbols put in.
fn halls(count: usize, things: &[(usize, usize, char)]) -> String {
    let cell = |x: usize, y: usize| match things.iter().find(|thing| (thing.0, thing.1) == (x, y)) {
        Some(thing) => thing.2,
        None if x % 16 == 15 && y != 7 => '#',
        None => '.',
    };
    let row = |y| (0..16 * count - 1).map(|x| cell(x, y)).collect::<String>();
    (0..15).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn plates_and_levers_in_a_row_of_halls_are_proven_with_little_work() {
    let rules = (rules().terrain(Terrain::new("blue_plate").symbols('b').presses("blue")))
        .terrain(Terrain::new("blue_gate").symbols('B').needs("blue"))
        .terrain(Terrain::new("green_lever").symbols('c').toggles("green"))
        .terrain(Terrain::new("green_gate").symbols('C').needs("green"));
    let blocks = [(3, 3, '$'), (20, 10, '$'), (40, 4, '$')];
    let gates = [(15, 7, '|'), (31, 7, 'B'), (47, 7, 'C')];
    let others = [(0, 0, 'S'), (9, 5, '_'), (26, 12, 'b'), (2, 13, 'c'), (62, 14, 'G')];
    let world = world(&halls(4, &[&blocks[..], &gates, &others].concat()), rules);
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(10_000_000));
    assert_eq!(decide(&mut planner, &world, &Query::new()).unwrap().effort(), 16);
}

#[test]
fn two_blocks_jam_a_doorway() {
    let things = [(1, 1, 'S'), (3, 3, '$'), (9, 11, '$'), (38, 3, '|'), (39, 3, 'G')];
    // The goal is in a niche behind a lever's gate, where no block can come.
    let niche = [(39, 2, '#'), (39, 4, '#'), (40, 3, '#'), (36, 8, 't')];
    let world = world(&halls(3, &[&things[..], &niche].concat()), rules());
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(40_000_000));
    let mistake = planner.softlock(&world, &Query::new()).unwrap().plan.unwrap();
    let blocks = check::witness(&world, &Query::new(), &mistake).unwrap().blocks_after(usize::MAX);
    assert!(blocks.iter().any(|block| block.x % 16 == 15), "{blocks:?}");
}
