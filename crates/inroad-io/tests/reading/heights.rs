//! Elevation: as rows, as a file of its own, and as the map itself.

use inroad::{Planner, Walk};
use inroad_io::{Error, InMemory, Reader, Scenario};

use crate::support::*;

const HEADER: &str =
    "ncols 3\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 100\nnodata_value -9999\n";
const TRIP: &str = "\nquery = { start = [0, 0], goal = [2, 0] }";

fn scenario(keys: &str, heights: &str) -> Result<Scenario, Error> {
    let costs = format!("{HEADER}1 1 1");
    let files =
        [("in/costs.asc", &*costs), ("in/heights.asc", heights), ("in/heights.csv", heights)];
    let text = keys.to_owned() + TRIP;
    Reader::new().read_linked("in/a.toml", text.as_bytes(), &InMemory::from_iter(files))
}

#[test]
fn a_grid_of_numbers_is_itself_the_heights() {
    let time = |keys: &str, heights: &str| route(&scenario(keys, heights).unwrap()).1;
    let below_the_sea = format!("{HEADER}-30 -20 0");
    assert_eq!(time("map_file = 'heights.asc'\nwalk = 'naismith'", &below_the_sea), 324.0);
    assert_eq!(time("map_file = 'heights.asc'\nmax_slope = 0.2", &below_the_sea), 200.0);
    assert_eq!(time("map_file = 'heights.csv'\nmax_slope = 1", "0,1,0"), 2.0);
    let gap = read_with(&Reader::new().walk(Walk::Tobler), "a.asc", format!("{HEADER}5 -9999 5"));
    assert_eq!(times(&gap), "1 # 1");
    fails(gap.save("a.asc"), &["elevation model"]);
}

#[test]
fn heights_may_lie_in_a_file_beside_the_costs() {
    let keys = "map_file = 'costs.asc'\nwalk = 'naismith'\nelevation_file = ";
    let rising = format!("{HEADER}0 10 30");
    for (name, heights) in [("'heights.asc'", &*rising), ("'heights.csv'", "0;10;30")] {
        assert_eq!(route(&scenario(&format!("{keys}{name}"), heights).unwrap()).1, 524.0);
    }
    let (asc, csv) = (format!("{keys}'heights.asc'"), format!("{keys}'heights.csv'"));
    fails(scenario(&asc, &rising.replace("500", "600")), &["a.toml:3", "lie elsewhere"]);
    fails(scenario(&csv, "0,1"), &["a.toml:3", "2x1 heights", "map 3x1"]);
    fails(scenario(&csv, "a,b,c"), &["heights.csv"]);
    fails(scenario(&format!("{csv}\nelevation = [[1, 2, 3]]"), "1,2,3"), &["not both"]);
    let symbols = scenario("map = '...'\nwalk = 'tobler'\nelevation_file = 'heights.asc'", &rising);
    noted(&symbols.unwrap(), &["the cells are 1 long"]);
}

#[test]
fn rules_for_slopes_need_heights_that_fit() {
    fails(scenario("map = '...'\nwalk = 'tobler'", ""), &["need an elevation"]);
    fails(scenario("map = '...'\nelevation = [[1, 2, 3], [4]]", ""), &["a.toml:2", "row 1"]);
    fails(scenario("map = '...'\nelevation = [[1, 2, 1e30]]", ""), &["past the limit"]);
    fails(scenario("map = '...'\nmax_slope = -1", ""), &["max_slope"]);
}

#[test]
fn a_saved_scenario_keeps_its_heights() {
    let keys = "map = '....'\nmoves = 'sixteen'\nwalk = 'tobler'\nmax_slope = 2\n\
                elevation = [[0, 0.1, -1, nan]]";
    let first = scenario(keys, "").unwrap();
    let again = read("b.toml", first.to_toml().unwrap());
    assert_eq!((route(&again), times(&again)), (route(&first), "1 1 1 #".into()));
    assert_eq!(again.world.rules(), first.world.rules());
}

#[test]
fn a_raster_round_the_globe_has_its_edges_side_by_side() {
    let globe = |south: i32, columns: usize| {
        let header =
            format!("ncols {columns}\nnrows 1\nxllcorner 0\nyllcorner {south}\ncellsize 60\n");
        let files = InMemory::from_iter([("a.prj", "EPSG:4326")]);
        Reader::new().read_linked("a.asc", (header + &"1 ".repeat(columns)).as_bytes(), &files)
    };
    let moves = |Scenario { world, query, .. }| {
        let query = query.start((0, 0)).goal((4, 0));
        Planner::new().route(&world, &query).unwrap().plan.unwrap().actions().count()
    };
    assert_eq!([5, 6].map(|columns| moves(globe(-30, columns).unwrap())), [4, 2]);
    fails(globe(-30, 6).unwrap().to_toml(), &["in degrees"]);
    fails(globe(90, 6), &["beyond a pole"]);
}
