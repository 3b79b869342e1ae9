//! Hexagons on maps that are larger than the brute force takes.

use inroad::{
    Cell, Direction, Engine, ErrorKind, Moves, Objective, Origin, Plan, Planner, Query, Rules,
    RulesBuilder, Stagger, Status, World,
};

use crate::support::{Random, decide, world};

fn hexagons(stagger: Stagger) -> RulesBuilder {
    Rules::builtin().moves(Moves::Hex).stagger(stagger)
}

fn distance(stagger: Stagger, from: Cell, to: Cell) -> u64 {
    let (from, to) = (stagger.to_axial(from), stagger.to_axial(to));
    let (q, r) = (to.0 - from.0, to.1 - from.1);
    u64::from(q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
}

fn turns(stagger: Stagger, plan: &Plan) -> usize {
    let cells: Vec<_> = plan.cells().map(|cell| stagger.to_axial(cell)).collect();
    let steps: Vec<_> =
        cells.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)).collect();
    steps.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn axial_coordinates_go_there_and_back_and_count_the_steps() {
    for &stagger in Stagger::ALL {
        let world = Random(1).world((9, 8), ".", hexagons(stagger));
        let start = Cell::new(4, 3);
        let field = Planner::new().field(&world, &Query::new().start(start)).unwrap();
        for (cell, time) in field.cells() {
            assert_eq!(time, distance(stagger, start, cell), "{stagger}, {cell}");
        }
        for cell in [(0, 0), (-1, -1), (-3, 4), (5, -2), (i32::MAX, i32::MIN)] {
            assert_eq!(stagger.from_axial(stagger.to_axial(cell)), cell.into(), "{stagger}");
        }
    }
    assert_eq!(Stagger::EvenQ.to_axial((3, 2)), (3, 0));
    assert_eq!(Stagger::OddR.to_axial((0, -1)), (1, -1));
}

#[test]
fn open_ground_takes_one_turn_at_most() {
    let (mut planner, mut random) = (Planner::new(), Random(2));
    for &stagger in Stagger::ALL {
        let world = random.world((70, 60), ".", hexagons(stagger));
        // Away from the edges, where a straight line would leave the map.
        let mut inner = || Cell::new(15 + random.below(40) as i32, 15 + random.below(30) as i32);
        for disabled in [&[][..], &[Engine::Near, Engine::Buckets]].repeat(20) {
            let (start, goal) = (inner(), inner());
            let query = Query::new().start(start).goal(goal);
            let plan = decide(planner.set_disabled(disabled), &world, &query).unwrap();
            assert_eq!(plan.time(), distance(stagger, start, goal));
            assert!(turns(stagger, &plan) <= 1, "{stagger}, {disabled:?}: {plan}");
        }
    }
}

#[test]
fn routes_with_landmarks_agree_with_fields_and_their_flows() {
    let (mut planner, mut random) = (Planner::new(), Random(3));
    for &stagger in Stagger::ALL {
        let world = random.world((131, 90), "..12359**", hexagons(stagger));
        planner.prepare(&world, &Query::new()).unwrap();
        let goal = random.floor(&world);
        let query = Query::new().goal(goal).direction(Direction::To).flow(true);
        let field = planner.field(&world, &query).unwrap();
        for start in [(); 30].map(|()| random.floor(&world)) {
            let query = Query::new().start(start).goal(goal).minimize(Objective::Time);
            let time = decide(&mut planner, &world, &query).map(|plan| plan.time());
            assert_eq!(time, field.get(start), "{stagger}, {start} to {goal}");
            let next = field.next_step(start);
            assert!(next.is_none_or(|next| distance(stagger, start, next) == 1));
        }
    }
}

#[test]
fn a_softlock_flood_crosses_the_words_of_a_row_by_a_slant() {
    for (&stagger, x) in Stagger::ALL.iter().flat_map(|stagger| (60..68).map(move |x| (stagger, x)))
    {
        for (start, goal) in
            [(Cell::new(x, 0), Cell::new(x + 1, 1)), (Cell::new(x, 1), Cell::new(x + 1, 0))]
        {
            let mut world = world(&vec!["*".repeat(130); 2].join("/"), hexagons(stagger));
            // A corridor on each side keeps the two cells away from the start and the goal.
            (0..=start.x).for_each(|x| world.set_symbol((x, start.y), '.').unwrap());
            (goal.x..130).for_each(|x| world.set_symbol((x, goal.y), '.').unwrap());
            let query = Query::new().start((0, start.y)).goal((129, goal.y));
            let touch = distance(stagger, start, goal) == 1;
            let status = Planner::new().softlock(&world, &query).unwrap().status;
            assert_eq!(
                status,
                if touch { Status::Safe } else { Status::Unreachable },
                "{stagger}, {x}"
            );
        }
    }
}

#[test]
fn each_floor_shifts_its_own_odd_rows() {
    let floor = || world("S*/*G", hexagons(Stagger::EvenR));
    let world = World::from_floors([("lower", floor()), ("upper", floor())]).unwrap();
    for floor in 0..2 {
        let [start, goal] = [(0, 0), (1, 1)].map(|cell| world.floor_cell(floor, cell).unwrap());
        let plan = decide(&mut Planner::new(), &world, &Query::new().start(start).goal(goal));
        assert_eq!(plan.map(|plan| plan.time()), Some(1.into()), "floor {floor}");
    }
}

#[test]
fn what_hexagons_refuse_is_named_beside_them() {
    let rules = || hexagons(Stagger::OddR);
    let cases = [
        ("S#G", rules().breaking(2, 1, None), false, Origin::Tool("break".into(), "size")),
        ("S>G", rules(), false, Origin::Terrain("arrow_east".into(), "exits")),
        ("S.G", rules().cell_size(2.0, 3.0), false, Origin::Query("cell_size")),
        ("S.G", rules(), true, Origin::Query("moves")),
    ];
    for (map, rules, smooth, origin) in cases {
        let query = Query::new().smooth(smooth);
        let error = Planner::new().route(&world(map, rules), &query).unwrap_err();
        assert_eq!((error.kind(), error.origin()), (ErrorKind::Refused, &origin));
        assert!(error.message().contains("\"hex\" `moves`"), "{error}");
    }
    let idle = world("S.G", rules().breaking(2, 1, None).cell_size(3.0, 3.0));
    assert_eq!(decide(&mut Planner::new(), &idle, &Query::new()).unwrap().time(), 6);
}
