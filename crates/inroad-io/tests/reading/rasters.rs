//! Map coordinates, points and reclass tables. The Python tests compare GeoTIFFs with GDAL.

use inroad::{Moves, Place, Planner, StepTime};
use inroad_io::{Error, InMemory, Reader, Scenario, write_geotiff};

use crate::support::*;

const ASC: &str = "ncols 3\nnrows 2\nxllcenter 505\nyllcenter 910\ndx 10\ndy 20\n1 2 3\n4 5 -9999";

/// Reads a scenario about `ASC` with these keys, and one more file beside it.
fn with_file(keys: &str, text: &str) -> Result<Scenario, Error> {
    let files = InMemory::from_iter([("in/a.asc", ASC), ("in/file", text)]);
    let scenario = format!("map_file = 'a.asc'\nno_data = -9999\n{keys}");
    Reader::new().read_linked("in/a.toml", scenario.as_bytes(), &files)
}

fn points(text: &str) -> Result<Place, Error> {
    Ok(with_file("query.join = '@file'", text)?.query.join)
}

#[test]
fn a_cell_holds_its_top_and_left_sides() {
    let start = |point| with_file(&format!("query.start = '{point}'"), "").map(|it| it.query.start);
    assert_eq!(start("@500,940").unwrap(), (0, 0).into());
    assert_eq!(start("@ 510, 920").unwrap(), (1, 1).into());
    for point in ["@530,930", "@505,900", "@nan,930", "@505,inf"] {
        fails(start(point), &["a.toml:3", "x from 500 to 530 and y from 900 to 940"]);
    }
    fails(start("@505;930"), &["no point"]);
    refuses("a.toml", "map = 'SG'\nquery.start = '@0,0'", &["no georeference"]);
}

#[test]
fn points_as_programs_and_people_save_them() {
    for text in [
        "525.5,930\n505,910",
        "\u{feff}name,Y,X\r\n\"Mill, old\",930,525.5\r\nB,910,505\r\n\r\n",
        "Sites\nid;Easting;Northing\n1;525,5;930\n2;505;910\n;;",
        "# by hand\n525.5\t930\n505\t910",
        "x y\n525.5   930\n505 910",
        "east|north|cat\n525.5|930|1\n505|910|2",
        "name,x,y\n\"#1\",525.5,930\n# C,1,2\nB; south,505,910",
        r#"{"type": "MultiPoint", "coordinates": [[525.5, 930, 12], [505, 910]]}"#,
    ] {
        assert_eq!(points(text).unwrap(), [(2, 0), (0, 1)].into(), "{text}");
    }
    let stops = with_file("query.via = ['@file', 'S']", "525,930\n505,910").unwrap().query.via;
    assert_eq!(stops, [(2, 0).into(), (0, 1).into(), Place::from('S')]);
}

#[test]
fn a_fault_among_points_is_named_with_its_place() {
    fails(points("x,y\n505,910\n\n1,2"), &["file:4", "off the raster"]);
    fails(points("x,y\n505,"), &["file:2", "expected a number"]);
    fails(points("1,505,910"), &["which two columns"]);
    fails(points("V1,V2\n505,910"), &["which two columns"]);
    fails(points("name,x,y\n#1,505,910\nB,505,910"), &["file:2", "a comment or a row"]);
    fails(points("x,y"), &["no points"]);
    let shape = |kind: &str, coordinates: &str| {
        points(&format!(r#"{{"type": "{kind}", "coordinates": {coordinates}}}"#))
    };
    fails(
        shape("LineString", "[[900, 900], [950, 950]]"),
        &["none of its shapes is on the raster"],
    );
    fails(shape("Polygon", "[[505, 910]]"), &["feature 1", "[x, y]"]);
    fails(shape("Circle", "[505, 910]"), &["\"Circle\" is no geometry"]);
}

#[test]
fn reclass_tables_of_pairs_and_of_grass_rules() {
    for table in [
        "1\t1000\n2\t1000\n3\tmissing\n4\t0.5\n5\t1000",
        "sep=,\nCost,Name,Code\nblocked,Lake,3\n0.5,Road,4\n1000,Other,*",
        "class;cost\r\n3;NA\r\n4;0,5\r\n*;1000\r\n",
        "3 blocked # lake\n4 0.5\n* 1000 # woods, fields",
        "# a = b\n1 thru 2 5 = 1000 woods\n3 = NULL\n* = 0.5\nend",
    ] {
        let scenario = with_file("reclass = 'file'", table).unwrap();
        assert_eq!(times(&scenario), "1000 1000 #/0.5 1000 #", "{table}");
    }
    let reclass = |table| with_file("reclass = 'file'", table);
    fails(reclass("1 1\n2 1\n3 1\n5 1"), &["no class 4", "(0, 1)"]);
    fails(reclass("1 thru 5 = 1\n3 = 2"), &["file:2", "also on line 1"]);
    fails(reclass("1,3,7"), &["file:1", "two fields"]);
    fails(reclass("*\t1,000"), &["file:1", "may mean"]);
}

#[test]
fn a_geotiff_whose_header_lies_is_refused() {
    let mut file = Vec::new();
    write_geotiff((3, 1), [1.0, f64::INFINITY, 2.5], None, &mut file).unwrap();
    assert_eq!(times(&read("a.tif", &file)), "1 # 2.5");
    refuses("a.tif", &file[..file.len() - 1], &["cut short"]);
    // The entry of the width: its tag, its type, a count and its value.
    let entry = [&256_u16.to_ne_bytes()[..], &4_u16.to_ne_bytes(), &1_u32.to_ne_bytes()].concat();
    let at = file.windows(8).position(|bytes| bytes == entry).unwrap() + 8;
    for (width, cause) in [(1 << 30, "cannot hold"), (u32::MAX, "limit of 2^30")] {
        file[at..at + 4].copy_from_slice(&width.to_ne_bytes());
        refuses("a.tif", &file, &[cause]);
    }
}

#[test]
fn a_raster_of_grass_may_lie_in_degrees_and_minutes() {
    let text = "north: 0:30N\nsouth: 0:30S\neast: 10W\nwest: 11W\nrows: 2\ncols: 2\n1 1\n1 1";
    let mut scenario = read_with(&Reader::new().cell_size(1.0, 1.0), "a.asc", text);
    scenario.query.start = "@-10.4,-0.1".into();
    scenario.resolve_points().unwrap();
    assert_eq!(scenario.query.start, (1, 1).into());
}

/// A raster of these cells with its lower left corner at 500, 900.
fn asc(width: usize, cell: &str, cells: &str) -> String {
    let height = cells.split_whitespace().count() / width;
    format!("ncols {width}\nnrows {height}\nxllcorner 500\nyllcorner 900\n{cell}\n{cells}")
}

fn time_to(mut scenario: Scenario, goal: (i32, i32)) -> f64 {
    scenario.query = scenario.query.start((0, 0)).goal(goal);
    route(&scenario).1
}

#[test]
fn a_raster_is_measured_as_grass_measures_it_unless_a_setting_says_otherwise() {
    let square = asc(2, "cellsize 30", "1 -1\n-1 3");
    assert_eq!(time_to(read("a.asc", &square), (1, 1)), 2.0 * 2_f64.sqrt());
    let entered = Reader::new().step_time(StepTime::Entered);
    assert_eq!(time_to(read_with(&entered, "a.asc", &square), (1, 1)), 3.0 * 2_f64.sqrt());

    let tall = asc(2, "dx 10\ndy 40", "1 3\n3 9");
    assert_eq!(time_to(read("a.asc", &tall), (1, 0)), 2.0);
    assert_eq!(time_to(read("a.asc", &tall), (0, 1)), 8.0);
    assert_eq!(
        time_to(read_with(&Reader::new().cell_size_of_file(), "a.asc", &tall), (0, 1)),
        80.0
    );
    fails(Reader::new().moves(Moves::Eight).read_bytes("a.asc", tall.as_bytes()), &["--cell-size"]);

    let folder = Folder::new();
    for name in ["b.asc", "b.tif"] {
        read("a.asc", &tall).save(folder.path(name)).unwrap();
        assert_eq!(time_to(Reader::new().read(folder.path(name)).unwrap(), (0, 1)), 8.0, "{name}");
    }
    let unplaced = "ncols 2\nnrows 2\n1 3\n3 9";
    assert_eq!(time_to(read("a.asc", unplaced), (1, 1)), 12.0);
}

#[test]
fn a_schedule_keeps_the_moves_of_other_maps_and_a_refusal_says_how_to_get_them() {
    let ferry = "[terrain.land]\nvalues = [2]\n[terrain.ferry]\nvalues = [3]\nperiod = 4";
    let raster = asc(3, "cellsize 30", "2 3 2");
    assert_eq!(time_to(read_with(&rules(ferry), "a.asc", &raster), (2, 0)), 5.0);

    let mut scenario =
        read_with(&Reader::new().breaking(1, 1, None), "a.asc", asc(3, "cellsize 30", "2 -1 2"));
    scenario.query.join = [(0, 0), (2, 0)].into();
    let refusal = Planner::new().connect(&scenario.world, &scenario.query).unwrap_err();
    assert!(scenario.locate(refusal).to_string().contains("--step-time entered --moves four"));
}

const WGS_84: &str =
    r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]]]"#;
const UTM_11: &str = r#"PROJCS["WGS_1984_UTM_Zone_11N",GEOGCS["GCS_WGS_1984"],UNIT["Meter",1.0]]"#;

/// A scenario that starts from `points`, on two cells of 20 from 0, 50 in the system of `prj`.
fn starting_from(prj: &str, keys: &str, points: &str) -> Result<Scenario, Error> {
    let raster = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 50\ncellsize 20\n2 3";
    let files = InMemory::from_iter([("a.asc", raster), ("a.prj", prj), ("points", points)]);
    let scenario = format!("map_file = 'a.asc'\nquery.start = '@points'\n{keys}");
    Reader::new().read_linked("a.toml", scenario.as_bytes(), &files)
}

#[test]
fn a_raster_in_degrees_is_measured_in_metres_if_it_names_its_system() {
    for keys in ["", "cell_size = 'file'", "moves = 'four'"] {
        for prj in [WGS_84, "Projection GEOGRAPHIC\nUnits DD"] {
            let time = time_to(starting_from(prj, keys, "30,60").unwrap(), (1, 0));
            // Twenty degrees at 60° north, by GeographicLib in Python.
            assert!((time - 2.5 * 1_111_742.542).abs() < 0.01, "{time}");
        }
    }
    assert_eq!(
        time_to(starting_from(WGS_84, "cell_size = [4, 8]", "30,60").unwrap(), (1, 0)),
        10.0
    );
    let unnamed = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 50\ncellsize 0.01\n2 3";
    refuses("a.asc", unnamed, &["may be degrees", "--cell-size"]);
    Reader::new().inspect_bytes("a.asc", unnamed.as_bytes()).unwrap();
    read("a.asc", unnamed.replace("corner 10", "corner 0").replace("corner 50", "corner 0"));
}

#[test]
fn points_are_taken_as_they_are_only_in_the_system_of_the_raster() {
    let geojson = |crs: &str| format!(r#"{{"type": "Point", "coordinates": [30, 60]{crs}}}"#);
    let named =
        |name: &str| geojson(&format!(r#", "crs": {{"properties": {{"name": "{name}"}}}}"#));
    let start = |prj, points: &str| starting_from(prj, "cell_size = [1, 1]", points);
    let coded =
        r#"PROJCS["Any",UNIT["metre",1,AUTHORITY["EPSG","9001"]],AUTHORITY["EPSG","2193"]]"#;
    for (prj, points) in [
        (WGS_84, geojson("")),
        (WGS_84, named("urn:ogc:def:crs:OGC:1.3:CRS84")),
        (WGS_84, "lon,lat\n30,60".into()),
        (UTM_11, named("urn:ogc:def:crs:EPSG::32611")),
        (UTM_11, "x,y\n30,60".into()),
        (coded, named("EPSG:2193")),
        ("", named("EPSG:2193")),
    ] {
        assert_eq!(start(prj, &points).unwrap().query.start, (1, 0).into(), "{points}");
    }
    for (prj, points, system) in [
        (UTM_11, geojson(""), "WGS 84"),
        (UTM_11, named("urn:ogc:def:crs:OGC:1.3:CRS84"), "WGS 84"),
        (UTM_11, named("urn:ogc:def:crs:EPSG::32612"), "EPSG:32612"),
        (UTM_11, named("ESRI:102003"), "ESRI:102003"),
        (UTM_11, "lon,lat\n30,60".into(), "WGS 84"),
        (coded, named("EPSG:9001"), "EPSG:2193"),
        ("", geojson(""), "does not name"),
    ] {
        fails(start(prj, &points), &["points:", system, "ogr2ogr"]);
    }
}

#[test]
fn a_point_without_data_is_refused_unless_blocked_cells_may_be_left() {
    for key in ["start", "goal", "join", "points"] {
        let mut scenario =
            with_file(&format!("query.{key} = '@file'"), "505,930\n525,910").unwrap();
        fails(scenario.clone().resolve_points(), &[key, "@525,910", "(2, 1)", "--leave-blocked"]);
        scenario.query.leave_blocked = true;
        scenario.resolve_points().unwrap();
        let query = scenario.query;
        assert!(
            [query.start, query.goal, query.join, query.points].contains(&[(0, 0), (2, 1)].into())
        );
    }
    let dig = "[tool.dig]\non = ['wall']\ninto = 'floor'";
    for keys in ["query.within = 1", dig] {
        let scenario = with_file(&format!("query.goal = '@525,910'\n{keys}"), "").unwrap();
        assert_eq!(scenario.query.goal, (2, 1).into());
    }
}
