//! Places that are taken to a raster's system, and lines that are taken from it.

use inroad::{Planner, Question};
use inroad_io::answer::{Crs, GeoJson, Report};
use inroad_io::{Error, InMemory, Reader, Scenario};
use serde_json::{Value, json};

use crate::support::*;

type Point = (f64, f64);

const BRITISH_GRID: &str = r#"PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",
DATUM["D_OSGB_1936",SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],
UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],
PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],
PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],
PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]"#;

/// A system, a point in WGS 84, and the same in that system as PROJ has it.
const KNOWN: [(&str, Point, Point); 8] = [
    ("EPSG:32611", (-117.2, 36.4), (482_065.932, 4_028_334.359)),
    ("EPSG:5070", (-100.0, 40.0), (-338_390.588, 1_894_100.14)),
    ("EPSG:2154", (2.35, 48.85), (652_301.565, 6_861_302.726)),
    ("EPSG:2263", (-73.98, 40.75), (989_791.457, 212_522.519)),
    ("EPSG:3857", (30.0, 50.0), (3_339_584.724, 6_446_275.841)),
    ("EPSG:3413", (-40.0, 75.0), (142_401.981, -1_627_662.093)),
    ("EPSG:27700", (-0.1276, 51.5072), (530_043.195, 180_358.209)),
    (BRITISH_GRID, (-0.1276, 51.5072), (530_043.195, 180_358.209)),
];

/// Three by three cells of this size around a point, with a `query` that may name the file `points`.
fn around(
    crs: &str,
    (x, y): Point,
    size: f64,
    query: &str,
    points: &str,
) -> Result<Scenario, Error> {
    let (west, south) = (x - 1.5 * size, y - 1.5 * size);
    let header =
        format!("ncols 3\nnrows 3\nxllcorner {west}\nyllcorner {south}\ncellsize {size}\n");
    let raster = header + &"2 2 2\n".repeat(3);
    let files = InMemory::from_iter([("a.asc", &*raster), ("a.prj", crs), ("points", points)]);
    let scenario = format!("map_file = 'a.asc'\ncell_size = [1, 1]\n[query]\n{query}");
    Reader::new().read_linked("a.toml", scenario.as_bytes(), &files)
}

fn lines(scenario: &Scenario, crs: Crs) -> Result<Value, Error> {
    let Scenario { world, query, georeference, .. } = scenario;
    let answer = Planner::new().ask(Question::Route, world, query)?;
    let (mut file, mut text) = (GeoJson::new(georeference.as_ref(), crs)?, Vec::new());
    file.add(&Report::new(world, query, &answer))?;
    file.write(&mut text)?;
    Ok(serde_json::from_slice(&text).unwrap())
}

#[test]
fn points_come_and_go_within_a_few_centimetres_of_where_proj_puts_them() {
    for (crs, (lon, lat), centre) in KNOWN {
        let geojson = json!({ "type": "Point", "coordinates": [lon, lat] }).to_string();
        for points in [geojson, format!("lat,lon\n{lat},{lon}")] {
            let query = "start = '@points'\ngoal = [0, 0]";
            let scenario = around(crs, centre, 0.05, query, &points).unwrap();
            assert_eq!(scenario.query.start, (1, 1).into(), "{crs}");
            let file = lines(&scenario, Crs::Wgs84).unwrap();
            let first = &file["features"][0]["geometry"]["coordinates"][0];
            let [x, y] = [0, 1].map(|axis| first[axis].as_f64().unwrap());
            assert!((x - lon).hypot(y - lat) < 2e-7 && file["crs"].is_null(), "{crs}: {file}");
        }
    }
}

#[test]
fn points_of_the_next_zone_are_reprojected() {
    let start = |point: Point| {
        let crs = json!({ "properties": { "name": "urn:ogc:def:crs:EPSG::32612" } });
        let points = json!({ "type": "Point", "coordinates": point, "crs": crs }).to_string();
        around("EPSG:32611", KNOWN[0].2, 1.0, "start = '@points'", &points)
    };
    assert_eq!(start((-56_278.448, 4_046_216.703)).unwrap().query.start, (1, 1).into());
    fails(start(KNOWN[0].2), &["reprojected", "off the raster"]);
}

#[test]
fn a_system_that_could_misplace_a_point_is_refused_both_ways() {
    let unheard_of = BRITISH_GRID.replace("D_OSGB_1936", "D_Unheard_Of");
    let nested = "PROJCS[".repeat(5000);
    for (crs, cause) in [
        ("EPSG:26711", "shift of its datum"),
        ("EPSG:29187", "shift of its datum"),
        (&unheard_of, "shift of its datum"),
        ("EPSG:4807", "Greenwich"),
        ("EPSG:5513", "not known"),
        ("EPSG:1234", "not known"),
        (&nested, "not known"),
        ("Projection UTM\nZone 11", "not known"),
    ] {
        let point = r#"{"type": "Point", "coordinates": [10, 20]}"#;
        fails(around(crs, (10.0, 20.0), 1.0, "start = '@points'", point), &[cause, "ogr2ogr"]);
        let scenario = around(crs, (10.0, 20.0), 1.0, "start = [1, 1]\ngoal = [2, 1]", "").unwrap();
        fails(lines(&scenario, Crs::Wgs84), &[cause, "--crs raster"]);
        let file = lines(&scenario, Crs::Raster).unwrap();
        assert_eq!(
            file["features"][0]["geometry"]["coordinates"],
            json!([[10.0, 20.0], [11.0, 20.0]])
        );
    }
}

#[test]
fn longitudes_may_run_to_360_and_lines_are_cut_at_180() {
    let query = "start = '@170,0'\ngoal = '@-170,10'\nvia = ['@-175,10']";
    let scenario = around("EPSG:4326", (175.0, 0.0), 20.0, query, "").unwrap();
    assert_eq!((&scenario.query.start, &scenario.query.goal), (&(1, 1).into(), &(2, 1).into()));
    let geometry =
        |crs| lines(&scenario, crs).unwrap()["features"][0]["geometry"]["coordinates"].take();
    let cut = json!([[[175.0, 0.0], [180.0, 0.0]], [[-180.0, 0.0], [-165.0, 0.0]]]);
    assert_eq!(geometry(Crs::Wgs84), cut);
    assert_eq!(geometry(Crs::Raster), json!([[175.0, 0.0], [195.0, 0.0]]));

    let line = r#"{"type": "LineString", "coordinates": [[-170, 20], [-170, 0]]}"#;
    let scenario = around("EPSG:4326", (175.0, 0.0), 20.0, "start = '@points'", line).unwrap();
    assert_eq!(scenario.query.start, [(2, 0), (2, 1)].into());
}

#[test]
fn a_projected_line_is_cut_at_the_antimeridian() {
    let query = "start = [0, 1]\ngoal = [2, 1]";
    let scenario = around("EPSG:32660", (828_873.867, 1_106_908.355), 100.0, query, "").unwrap();
    let parts = &lines(&scenario, Crs::Wgs84).unwrap()["features"][0]["geometry"]["coordinates"];
    assert_eq!((&parts[0][2][0], &parts[1][0][0]), (&json!(180.0), &json!(-180.0)));
    assert_eq!(parts[0][2][1], parts[1][0][1]);
}
