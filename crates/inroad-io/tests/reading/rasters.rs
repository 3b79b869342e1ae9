//! Map coordinates, points and reclass tables. The Python tests compare GeoTIFFs with GDAL.

use inroad::Place;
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
    let line = r#"{"type": "Feature", "geometry": {"type": "LineString", "coordinates": []}}"#;
    fails(points(line), &["LineString is no point"]);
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
fn the_files_beside_a_geotiff_are_read_or_noted() {
    let tiff = |values: [f64; 2]| {
        let mut file = Vec::new();
        write_geotiff((2, 1), values, None, &mut file).map(|()| file).unwrap()
    };
    let beside = |name: &str, bytes: &[u8]| {
        Reader::new().read_linked("a.tif", &tiff([1.0, 9.0]), &InMemory::from_iter([(name, bytes)]))
    };
    assert_eq!(times(&beside("a.tif.msk", &tiff([255.0, 0.0])).unwrap()), "1 #");
    fails(beside("a.tif.msk", b"II"), &[".msk"]);
    noted(
        &beside("a.tif.aux.xml", b"<NoDataValue>9.0E+00</NoDataValue>").unwrap(),
        &["--no-data 9"],
    );
    noted(&beside("a.tif.aux.xml", b"<PAMDataset/>").unwrap(), &[]);
    let mut placed = beside("a.tfw", b"10\r\n0\r\n0\r\n-20\r\n505\r\n910\r\n").unwrap();
    placed.query.start = "@510.1,919.9".into();
    placed.resolve_points().unwrap();
    assert_eq!(placed.query.start, (1, 0).into());
}

#[test]
fn a_raster_of_grass_may_lie_in_degrees_and_minutes() {
    let text = "north: 0:30N\nsouth: 0:30S\neast: 10W\nwest: 11W\nrows: 2\ncols: 2\n1 1\n1 1";
    let mut scenario = read("a.asc", text);
    scenario.query.start = "@-10.4,-0.1".into();
    scenario.resolve_points().unwrap();
    assert_eq!(scenario.query.start, (1, 1).into());
}
