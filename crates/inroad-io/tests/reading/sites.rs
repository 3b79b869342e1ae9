//! Lines, polygons and second rasters as places, and the ids of their sites.

use inroad::Place;
use inroad_io::{Error, InMemory, Reader, Scenario};
use serde_json::{Value, json};

use crate::support::*;

/// Five by four cells of 10 from 1000, 1000.
fn raster(cells: &str) -> String {
    format!(
        "ncols 5\nnrows 4\nxllcorner 1000\nyllcorner 1000\ncellsize 10\nNODATA_value -9\n{cells}"
    )
}

/// Its bottom right cell has no data.
fn with_file(key: &str, file: impl AsRef<[u8]>) -> Result<Scenario, Error> {
    let map = raster(&("2 ".repeat(19) + "-9"));
    let files = InMemory::from_iter([("a.asc", map.as_bytes()), ("file", file.as_ref())]);
    let scenario = format!("map_file = 'a.asc'\nquery.{key} = '@file'");
    let mut scenario = Reader::new().read_linked("a.toml", scenario.as_bytes(), &files)?;
    scenario.resolve_points().map(|()| scenario)
}

/// A geometry whose points are given as columns and rows.
fn geometry(kind: &str, paths: &[&[(f64, f64)]]) -> String {
    let point = |&(column, row): &(f64, f64)| json!([1000.0 + 10.0 * column, 1040.0 - 10.0 * row]);
    let paths: Value = paths.iter().map(|path| Value::from_iter(path.iter().map(point))).collect();
    json!({ "type": kind, "coordinates": paths }).to_string()
}

fn picture(scenario: &Scenario, place: &Place) -> String {
    let cells = scenario.world.cells_of(place).unwrap();
    let mark = |x, y| if cells.contains(&(x, y).into()) { 'x' } else { '.' };
    (0..4).map(|y| String::from_iter((0..5).map(|x| mark(x, y)))).collect::<Vec<_>>().join("/")
}

fn starts(file: &str) -> String {
    let scenario = with_file("start", file).unwrap();
    picture(&scenario, &scenario.query.start)
}

/// The name of each site of the start, and how many cells it has.
fn sites(file: &str) -> String {
    let Scenario { world, query, ids, .. } = with_file("start", file).unwrap();
    let sites = ids.sites("start", &world, &query.start).unwrap();
    Vec::from_iter(sites.iter().map(|it| format!("{}:{}", it.name(), it.cells.len()))).join(" ")
}

#[test]
fn a_polygon_has_the_cells_whose_centres_it_holds() {
    let outline = [(-9.0, -9.0), (3.2, -9.0), (3.2, 3.2), (-9.0, 3.2), (-9.0, -9.0)];
    let hole = [(1.2, 1.2), (1.8, 1.2), (1.8, 1.8), (1.2, 1.8), (1.2, 1.2)];
    assert_eq!(starts(&geometry("Polygon", &[&outline, &hole])), "xxx../x.x../xxx../.....");
    let triangle = [(0.0, 0.0), (4.2, 0.0), (0.0, 4.2), (0.0, 0.0)];
    assert_eq!(starts(&geometry("Polygon", &[&triangle])), "xxxx./xxx../xx.../x....");
    let sliver = [(1.1, 1.1), (2.9, 1.1), (2.9, 1.2), (1.1, 1.1)];
    assert_eq!(starts(&geometry("Polygon", &[&sliver])), "...../.xx../...../.....");
    let beside = [(-2.0, 0.0), (0.0, 0.0), (0.0, 4.0), (-2.0, 0.0)];
    fails(with_file("start", geometry("Polygon", &[&beside])), &["none of its shapes"]);
}

#[test]
fn a_line_has_every_cell_that_it_passes_through() {
    let line = |points: &[(f64, f64)]| starts(&geometry("MultiLineString", &[points]));
    assert_eq!(line(&[(0.5, 0.5), (4.5, 2.0)]), "xx.../.xxxx/....x/.....");
    assert_eq!(line(&[(-1e12, 1.5), (2.5, 1.5), (2.5, 1e12)]), "...../xxx../..x../..x..");
    assert_eq!(line(&[(1.5, 1.5)]), "...../.x.../...../.....");
}

#[test]
fn a_shape_may_have_blocked_cells_but_not_only_those() {
    let partly = geometry("MultiLineString", &[&[(3.5, 3.5), (4.5, 3.5)]]);
    assert_eq!(starts(&partly), "...../...../...../...xx");
    assert_eq!(with_file("join", &partly).unwrap().query.join, (3, 3).into());
    fails(with_file("points", &partly), &["feature 1", "a matrix is between points"]);
    let wholly = geometry("MultiLineString", &[&[(4.2, 3.5), (4.8, 3.5)]]);
    fails(with_file("start", wholly), &["(4, 3)", "--leave-blocked"]);
}

#[test]
fn a_second_raster_has_a_site_for_each_value() {
    let on = |background: &str, rest: &str| raster(&(format!("{background} ").repeat(15) + rest));
    assert_eq!(sites(&on("-9", "7 3 7 -9 -9")), "3:1 7:2");
    assert_eq!(starts(&on("0", "7 3 7 0 0")), "...../...../...../xxx..");
    assert_eq!(sites(&on("-9", "0 0 -9 -9 -9")), "0:2");
    fails(with_file("start", on("-9", "0 1 -9 -9 -9")), &["0 may be a site", "gdal_calc"]);
    fails(with_file("start", on("0", "0 0 0 0 0")), &["marks no cell"]);
    let shifted = on("0", "1 0 0 0 0").replace("xllcorner 1000", "xllcorner 1005");
    fails(with_file("start", shifted), &["gdalwarp -te 1000 1000 1050 1040 -ts 5 4"]);

    let folder = Folder::new();
    read("a.asc", on("-9", "7 3 7 -9 -9")).save(folder.path("a.tif")).unwrap();
    let scenario = with_file("start", std::fs::read(folder.path("a.tif")).unwrap()).unwrap();
    assert_eq!(picture(&scenario, &scenario.query.start), "...../...../...../xxx..");
}

#[test]
fn ids_come_from_the_first_column_or_property_that_all_have() {
    assert_eq!(sites("name,x,y,ID\nMill,1005,1035,8\nFord,1005,1035,9"), "8:1 9:1");
    assert_eq!(sites("id,x,y,Name\n8,1005,1035,Mill\n,1015,1035,Ford"), "Mill:1 Ford:1");
    assert_eq!(sites("x,y\n1015,1035\n1005,1035"), "1,0:1 0,0:1");
    let line = geometry("MultiLineString", &[&[(0.5, 0.5), (2.5, 0.5)]]);
    let feature = |rest: &str| format!(r#"{{"type": "Feature", "geometry": {line}, {rest}}}"#);
    assert_eq!(sites(&feature(r#""id": "0", "properties": {"NAME": "A1"}"#)), "A1:3");
    assert_eq!(sites(&feature(r#""id": 12, "properties": null"#)), "12:3");
}

#[test]
fn the_formats_of_gdal_are_refused_with_the_command_that_converts_them() {
    let files: [(&[u8], &str, &str, &str); 4] = [
        (
            b"SQLite format 3\0",
            "GeoPackage",
            "gdal_translate \"a\"",
            "ogr2ogr out.geojson \"file\"",
        ),
        (b"\0\0\x27\x0a\0\0", "shapefile", "gdal_rasterize", "ogr2ogr"),
        (b"CDF\x05\0\0", "NetCDF", "gdal_translate NETCDF:\"a\":VARIABLE", "gdal_translate"),
        (b"<?xml version='1.0'?>\n<VRTDataset>", "VRT", "gdal_translate", "gdal_translate"),
    ];
    for (bytes, name, for_map, for_places) in files {
        refuses("a", bytes, &[name, for_map]);
        fails(with_file("start", bytes), &[name, for_places]);
    }
}
