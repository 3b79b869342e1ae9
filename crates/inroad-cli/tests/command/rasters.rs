//! What analysts bring to the command, and what they take from it to a GIS.

use inroad_io::Reader;
use serde_json::{Value, json};

use crate::support::{Folder, pipe};

/// `a.asc` has these rows, in cells of 100 metres whose lower left corner is at 500000, 4000000.
fn with_raster(rows: &str) -> Folder {
    let (height, width) = (rows.lines().count(), rows.lines().next().unwrap().split(' ').count());
    let position = "xllcorner 500000\nyllcorner 4000000\ncellsize 100";
    let raster = format!("ncols {width}\nnrows {height}\n{position}\n{rows}");
    Folder::new().with("a.asc", raster).with("a.prj", "EPSG:32611")
}

fn features(folder: &Folder) -> Vec<Value> {
    let mut file: Value = serde_json::from_str(&folder.read("out.geojson")).unwrap();
    serde_json::from_value(file["features"].take()).unwrap()
}

#[test]
fn each_end_gets_a_route_and_a_line() {
    let landings = "name,x,y\nfar,500450,4000150\nnear,500250,4000050";
    let folder = with_raster("1 1 1 1 1\n1 1 1 1 1").with("landings.csv", landings);
    for ends in [
        "--start 0,0 --goal @landings.csv --each goal",
        "--goal 0,0 --start @landings.csv --each start",
    ] {
        let ran = folder.run(&format!("route a.asc {ends} --moves four -o out.geojson")).exits(0);
        assert_eq!(ran.out, "far: optimal: effort 0, time 4\nnear: optimal: effort 0, time 3\n");
        let found = features(&folder)
            .into_iter()
            .map(|it| json!([it["properties"]["id"], it["properties"]["time"]]));
        assert_eq!(Value::from_iter(found), json!([["far", 4], ["near", 3]]));
    }
    let lines = pipe("G*S.G", "route - --each goal --json").exits(1).json_lines();
    let found = lines.iter().map(|line| json!([line["id"], line["status"]]));
    assert_eq!(Value::from_iter(found), json!([["0,0", "unreachable"], ["4,0", "optimal"]]));
    pipe("SG", "route - --each goal --goal nowhere").refuses("--goal");
    pipe("SG", "route - --each goal --draw a.png").refuses("--draw");
    pipe("SG", "route - --each goal -o a.lurd").refuses(".geojson");
}

#[test]
fn ids_name_a_matrix_and_number_an_allocation() {
    let folder = with_raster("2 2 2 2 2")
        .with("named.csv", "name,x,y\n\"Mill, old\",500450,4000050\n=1+1,500050,4000050")
        .with("numbered.csv", "id,x,y\n17,500450,4000050\n5,500150,4000050");
    folder.run("matrix a.asc --points @named.csv -o out.csv").exits(0).prints("Mill, old");
    assert_eq!(folder.read("out.csv"), "id,\"Mill, old\",'=1+1\n\"Mill, old\",0,8\n'=1+1,8,0\n");
    let matrix = folder.run("matrix a.asc --points 2,0 --points @numbered.csv --json").json();
    assert_eq!(matrix["ids"], json!(["2,0", "17", "5"]));

    let field = "--allocation --allocation-output out.csv";
    folder.run(&format!("field a.asc --start @numbered.csv {field}")).prints("17 is (4, 0)");
    assert_eq!(folder.read("out.csv"), "5,5,5,17,17\n");
    let folder = folder.with("a.toml", "map_file = 'a.asc'\nquery.start = '@named.csv'");
    folder.run(&format!("field a.toml {field}")).prints("0 is Mill, old");
    let replaced = folder.run("field a.toml --start 4,0 --allocation --json").json();
    assert_eq!(replaced["ids"], Value::Null);
}

#[test]
fn a_bridge_and_a_link_are_features_of_their_own() {
    let rules = "[terrain.land]\nvalues = [2]\n[terrain.water]\nvalues = [-1]\nblocked = true\n\
                 [terrain.hill]\nvalues = [-2]\nblocked = true\n\
                 [tool.bridge]\non = ['water']\ninto = 'land'\n";
    let ferry = format!("{rules}[link.tunnel]\nfrom = [4, 0]\nto = [6, 0]");
    let folder = with_raster("2 2 -1 -1 2 -2 2").with("rules.toml", rules).with("link.toml", ferry);
    let bridge = json!({ "tool": "bridge", "terrain": "water", "cells": 2 });
    let network = "--join 0,0 --join 4,0 --step-time entered --moves four --cell-size 1";
    for command in ["route --start 0,0 --goal 4,0", &format!("connect {network}")] {
        folder
            .run(&format!("{command} a.asc --rules rules.toml -o out.geojson --crs raster"))
            .exits(0);
        let [_, span] = &features(&folder)[..] else { panic!("{}", folder.read("out.geojson")) };
        let points = &span["geometry"]["coordinates"];
        assert_eq!(
            (&span["properties"], &points[0][0], &points[3][0]),
            (&bridge, &json!(500150.0), &json!(500450.0))
        );
    }
    folder.run("route a.asc --rules link.toml --start 4,0 --goal 6,0 -o out.geojson").exits(0);
    assert_eq!(features(&folder)[1]["properties"], json!({ "link": "tunnel" }));
}

#[test]
fn a_system_that_is_not_known_is_refused_before_the_search() {
    let folder = with_raster("2 2").with("a.prj", "EPSG:26711");
    let route = "route a.asc --start 0,0 --goal 1,0 -o out.geojson";
    folder.run(route).refuses("--crs raster");
    folder.run(&format!("{route} --crs raster")).exits(0);
    assert!(folder.read("out.geojson").contains("urn:ogc:def:crs:EPSG::26711"));
}

#[test]
fn slack_keeps_the_routes_within_a_share_of_the_best() {
    let corridor =
        |flags| pipe("S...G\n.....\n.....", &format!("corridor - --json {flags}")).json();
    for (slack, budget) in [("0%", 4), ("49%", 5), ("50%", 6), ("100%", 8), ("50% --sparse", 6)] {
        let rest = slack.split_once(' ').unwrap_or_default().1;
        assert_eq!(
            corridor(format!("--slack {slack}")),
            corridor(format!("--max-time {budget} {rest}"))
        );
    }
    for slack in ["10", "-5%", "inf%"] {
        pipe("SG", &format!("corridor - --slack {slack}")).refuses("10%");
    }
}

#[test]
fn the_text_names_the_unit_of_time() {
    let (folder, route) = (with_raster("2 2"), "route a.asc --start 0,0 --goal 1,0");
    folder.run(route).prints("cell widths (100 metres)");
    let folder = folder.with("a.prj", "EPSG:2263");
    folder.run(&format!("{route} --cell-size file")).prints("distance in US survey feet");
    assert!(!pipe("SG", "route -").out.contains("distance"));
}

#[test]
fn a_flow_points_the_way_on_the_ground() {
    // The second row of the first raster is north of the first row, and that of the other east.
    for (transform, compass, second_row) in [
        ("500000, 30, 0, 4000000, 0, 30", "-,W\nS,SW\n", 270.0),
        ("500000, 0, 30, 4000000, 30, 0", "-,S\nW,SW\n", 180.0),
    ] {
        let position = format!("<PAMDataset><GeoTransform>{transform}</GeoTransform></PAMDataset>");
        let folder = Folder::new()
            .with("a.asc", "ncols 2\nnrows 2\n2 2\n2 2")
            .with("a.asc.aux.xml", position);
        for name in ["flow.csv", "flow.tif"] {
            folder
                .run(&format!("field a.asc --goal 0,0 --direction to --flow --flow-output {name}"))
                .exits(0);
        }
        assert_eq!(folder.read("flow.csv"), compass);
        let angles = Reader::new().read(folder.path("flow.tif")).unwrap().world;
        assert_eq!(angles.time((0, 1)), Some(second_row));
    }
}

#[test]
fn a_geotiff_is_compressed_and_loses_nothing() {
    let row = ["2"; 300].join(" ") + "\n";
    let folder = with_raster(&row.repeat(150));
    for (flags, most_bytes) in [("--max-time 20", 10_000), ("", 370_000)] {
        let field =
            folder.run(&format!("field a.asc --start 0,0 {flags} -o out.tif --json")).json();
        assert!(folder.path("out.tif").metadata().unwrap().len() < most_bytes);
        let written = Reader::new().read(folder.path("out.tif")).unwrap().world;
        for (x, y) in [(3, 5), (299, 108), (0, 109), (299, 149)] {
            assert_eq!(written.time((x, y)), field["values"][y][x].as_f64());
        }
    }
}

#[test]
fn a_step_across_the_edge_of_the_globe_draws_no_line_round_it() {
    let globe = "ncols 6\nnrows 1\nxllcorner -180\nyllcorner -30\ncellsize 60\n2 2 2 2 2 2";
    let folder = Folder::new().with("a.asc", globe).with("a.prj", "EPSG:4326");
    let cut = json!([[[-150.0, 0.0], [-180.0, 0.0]], [[180.0, 0.0], [150.0, 0.0]]]);
    for crs in ["wgs84", "raster"] {
        let route = format!("route a.asc --start @210,0 --goal @150,0 -o out.geojson --crs {crs}");
        folder.run(&route).exits(0).prints("metres");
        assert_eq!(features(&folder)[0]["geometry"]["coordinates"], cut, "{crs}");
    }
}

#[test]
fn a_knights_move_is_one_segment_and_has_a_compass_point() {
    let folder = with_raster("2 2 2\n2 2 2");
    folder.run("route a.asc --moves sixteen --start 0,0 --goal 2,1 -o out.geojson --crs raster");
    let line = json!([[500050.0, 4000150.0], [500250.0, 4000050.0]]);
    assert_eq!(features(&folder)[0]["geometry"]["coordinates"], line);
    folder.run("field a.asc --moves sixteen --goal 2,1 --direction to --flow --flow-output a.csv");
    assert_eq!(folder.read("a.csv"), "ESE,SE,S\nE,E,-\n");
}
