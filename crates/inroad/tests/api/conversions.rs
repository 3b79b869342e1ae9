//! Worlds from closures, cells from pairs, costs beside numbers, and `Display`.

use inroad::{
    Action, Cell, Cost, ErrorKind, Origin, Place, Plan, Planner, Query, Rules, Terrain, Use, World,
};

#[test]
fn a_closure_is_asked_once_for_each_cell_in_reading_order() {
    let rules = Rules::builtin().terrain(Terrain::new("tree").symbols("木")).build().unwrap();
    let (mut symbols, mut asked) = ("S木#.+G".chars(), Vec::new());
    let world = World::from_fn(3, 2, rules, |cell| {
        asked.push(<[i32; 2]>::from(cell));
        symbols.next().unwrap()
    });
    assert_eq!(world.unwrap().to_string(), "S木#\n.+G");
    assert_eq!(asked, [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]]);
}

#[test]
fn a_faulty_closure_or_size_is_an_error() {
    let symbol = |cell: Cell| if cell == (1, 2).into() { '\n' } else { '.' };
    let error =
        |width, height| World::from_fn(width, height, Rules::default(), symbol).unwrap_err();
    assert_eq!(error(3, 3).origin(), &Origin::Cell(Cell::new(1, 2)));
    assert_eq!(error(0, 3).kind(), ErrorKind::Invalid);
    assert_eq!(error(usize::MAX, 2).kind(), ErrorKind::TooLarge);
}

#[test]
fn an_array_of_any_integers_is_a_cell_and_a_place() {
    let cell = Cell::new(3, 4);
    let cells: [Cell; 4] =
        [[3, 4].into(), [3_u8, 4].into(), [3_i64, 4].into(), [3_usize, 4].into()];
    assert_eq!(cells, [cell; 4]);
    assert_eq!(Place::from([3_u32, 4]), Place::Cell(cell));
    assert_eq!(Cell::from([-1_i8, 0]), Cell::new(-1, 0));
    assert!(<[usize; 2]>::try_from(Cell::new(-1, 0)).is_err());
    assert!(<[u8; 2]>::try_from(Cell::new(0, 256)).is_err());
}

#[test]
fn a_tuple_of_any_integers_is_a_cell_and_a_place() {
    let world = World::from_text("S+G", Rules::default()).unwrap();
    let doors = [world.symbol((1, 0)), world.symbol((1_usize, 0)), world.symbol((1_u8, 0))];
    assert_eq!(doors, [Some('+'); 3]);
    assert_eq!(world.symbol((1_u64 << 32, 0)), None);
    assert_eq!(Query::new().start((1_usize, 0_usize)).start, Place::Cell(Cell::new(1, 0)));
}

#[test]
fn an_array_of_two_places_is_a_list() {
    let pair = |one: Place, other: Place| Place::Any(vec![one, other]);
    assert_eq!(Place::from([(0, 1), (2, 3)]), pair((0, 1).into(), (2, 3).into()));
    assert_eq!(Place::from(["a", "outside"]), pair('a'.into(), Place::Outside));
}

#[test]
fn a_cost_compares_exactly_with_a_number() {
    let five = Cost::from(5);
    assert!(five == 5 && five == 5.0 && five != 6 && five < 5.5 && five > 4);
    assert!(Cost::from((1 << 60) + 1) > 1 << 60);
    assert_ne!(Cost::from(0.1 + 0.2), 0.3);
}

#[test]
fn a_huge_coordinate_does_not_wrap_onto_the_map() {
    let world = World::from_text("SG", Rules::default()).unwrap();
    let huge: [Cell; 3] = [[1_u64 << 32, 0].into(), [u32::MAX, 0].into(), [i64::MIN, 0].into()];
    for cell in huge {
        let query = Query::new().start("outside").goal(cell);
        let error = Planner::new().route(&world, &query).unwrap_err();
        assert!(error.message().contains("off the 2x1 map"), "{error}");
    }
}

#[test]
fn whole_costs_compare_exactly_and_others_within_the_tolerance() {
    let big = Cost::from(1 << 60);
    assert!(big.equals(1 << 60) && big.at_most(1 << 60) && big.at_least(1 << 60));
    assert!(!big.equals((1 << 60) + 1) && !big.at_least((1 << 60) + 1));
    assert!(big.at_most(f64::INFINITY) && !big.at_most(f64::NAN) && !big.at_least(f64::NAN));
    let nearly_one = Cost::from((0..10).map(|_| 0.1).sum::<f64>());
    assert!(nearly_one < 1 && nearly_one.at_least(1) && !nearly_one.at_least(1.001));
}

#[test]
fn a_terrain_without_a_symbol_is_a_question_mark() {
    let rules = Rules::builtin().bridging(3, None).build().unwrap();
    let mut world = World::from_text("S~G", rules).unwrap();
    world.set_terrain((1, 0), "crossing").unwrap();
    assert_eq!(world.to_string(), "S?G");
}

#[test]
fn a_plan_shows_each_kind_of_action() {
    let to = |x, y| Action::Move(Cell::new(x, y));
    let bomb = Action::Use(Use::new(1, Cell::new(2, -1), Cell::new(3, 0)));
    let actions = [to(1, 1), to(2, 0), Action::Wait(2), bomb, to(2, 1), to(2, 2), to(9, 9)];
    assert_eq!(
        Plan::new(Cell::new(0, 0), actions, 1, 7.5.into()).to_string(),
        "effort 1, time 7.5: start on (0, 0), southeast 1, northeast 1, wait 2, \
         use tool 1 at (2, -1) aimed at (3, 0), south 2, move to (9, 9)"
    );
}
