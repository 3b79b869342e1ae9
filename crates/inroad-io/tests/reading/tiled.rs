use std::io::Write;

use inroad_io::Reader;

use crate::support::*;

fn map(width: usize, height: usize, body: &str) -> String {
    tmx(width, height, &format!("{TILESET}\n{body}"))
}

fn json(rest: &str) -> String {
    format!(r#"{{"width": 3, "height": 1, "tilewidth": 10, "tileheight": 10, {rest}}}"#)
}

#[test]
fn every_encoding_gives_the_same_map() {
    let ids = [1, 0xf000_0002u32, 3];
    let raw: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed =
        [("", raw.clone()), ("zlib", zlib(&raw)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let tiles = r#""tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "class": "wall"}, {"id": 2, "type": "Door"}]}]"#;
    for (compression, bytes) in packed {
        let data = base64(&bytes);
        let xml = format!(
            "<layer><data encoding='base64' compression='{compression}'>\n {data}\n</data></layer>"
        );
        assert_eq!(symbols(&read("a.tmx", map(3, 1, &xml))), ".#+", "{compression}");
        let layers = format!(
            r#""layers": [{{"encoding": "base64", "compression": "{compression}", "data": "{data}"}}]"#
        );
        assert_eq!(symbols(&read("a.tmj", json(&format!("{tiles}, {layers}")))), ".#+");
    }
    let elements = "<layer><data><tile/><tile gid='2'/><tile gid='3'/></data></layer>";
    assert_eq!(symbols(&read("a.tmx", map(3, 1, elements))), ".#+");
}

#[test]
fn the_json_of_old_versions_is_read() {
    let tiles = r#""tilesets": [{"firstgid": 1, "tiles": {"2": {"type": "door"}}, "tileproperties": {"1": {"solid": true}}}]"#;
    assert_eq!(
        symbols(&read("a.json", json(&format!(r#"{tiles}, "layers": [{{"data": [1, 2, 3]}}]"#)))),
        ".#+"
    );
}

#[test]
fn a_wall_on_any_layer_counts_unless_a_door_is_on_top() {
    let layers = format!("{}<group>{}</group>", layer("low", "2,2,1,2"), layer("high", "1,4,2,3"));
    assert_eq!(symbols(&read("a.tmx", map(4, 1, &layers))), "###+");
}

#[test]
fn rules_select_by_tile_class_property_and_layer() {
    let body = format!(
        "{}<group name='Sea'>{}</group>",
        layer("low", "1,2,3,0,9,9"),
        layer("deep", "0,0,0,0,1,7")
    );
    let text = "[terrain.floor]\n[terrain.void]\ntiles = [0]\n[terrain.sea]\nlayers = ['sea']\n\
        [terrain.pier]\ntiles = [[6, 8]]\n[terrain.hedge]\nproperties = { collides = true }\n[terrain.gate]\nclasses = ['door']";
    assert_eq!(
        terrains(&read_with(&rules(text), "a.tmx", map(6, 1, &body))),
        "floor hedge gate void sea pier"
    );
}

#[test]
fn a_map_is_never_all_floor_by_accident() {
    let plain = map(2, 1, &layer("Walls", "1,1"));
    refuses("a.tmx", &plain, &["the layer \"Walls\"", "inroad inspect"]);
    refuses("a.tmx", plain.replace("Walls", "Decor"), &["nothing is marked", "inroad inspect"]);
    let typo = "[terrain.wall]\nlayers = ['Wals']\n[terrain.floor]\n";
    fails(rules(typo).read_bytes("a.tmx", plain.as_bytes()), &["nothing in the file matches"]);
    fails(
        rules(&format!("{typo}tiles = [1]")).read_bytes("a.tmx", plain.as_bytes()),
        &["did you mean \"Walls\""],
    );
}

#[test]
fn objects_are_places_with_their_shapes() {
    let objects = r#"<objectgroup offsetx="10">
        <object name="point" x="5" y="15"><point/></object>
        <object name="box" type="zone" x="-10" y="0" width="21" height="9"/>
        <object name="thin" x="11" y="10" width="2" height="20"/>
        <object name="tile" gid="3" x="20" y="40" width="10" height="10"/>
        <object name="turned" x="0" y="10" width="20" height="10" rotation="90"/>
        <object name="wedge" x="-10" y="0"><polygon points="0,0 21,0 0,21"/></object>
        <object name="line" x="-5" y="5"><polyline points="0,0 12,8"/></object>
        <object name="round" x="-10" y="0" width="40" height="40"><ellipse/></object>
        <object name="edge" x="20" y="-50" width="90" height="60"/>
    </objectgroup>"#;
    let scenario = read("a.tmx", map(4, 4, objects));
    let places: [(&str, &[_]); 9] = [
        ("point", &[(1, 1)]),
        ("box", &[(0, 0), (1, 0)]),
        ("zone", &[(0, 0), (1, 0)]),
        ("thin", &[(2, 1), (2, 2)]),
        ("door", &[(3, 3)]),
        ("turned", &[(0, 1), (0, 2)]),
        ("wedge", &[(0, 0), (1, 0), (0, 1)]),
        ("line", &[(0, 0), (1, 0), (1, 1)]),
        ("edge", &[(3, 0)]),
    ];
    for (name, cells) in places {
        assert_eq!(place(&scenario, name), cells, "{name}");
    }
    assert_eq!(place(&scenario, "round").len(), 12);
}

#[test]
fn an_isometric_map_measures_objects_in_tile_heights() {
    let body = format!(
        "{}<objectgroup><object name='S' x='25' y='5'/></objectgroup>",
        layer("a", "2,1,1")
    );
    let text = map(3, 1, &body)
        .replace("orthogonal", "isometric")
        .replace("tilewidth=\"10", "tilewidth=\"20");
    assert_eq!(place(&read("a.tmx", text), "S"), [(2, 0)]);
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles() {
    let body = "<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,0,2</chunk>\
        <chunk x='0' y='0' width='2' height='2'>1,2,0,0</chunk></data></layer>\
        <objectgroup><object name='here' x='5' y='5'/></objectgroup>";
    let scenario = read("a.tmx", map(1, 1, body).replace("<map", "<map infinite='1'"));
    assert_eq!((symbols(&scenario).as_str(), place(&scenario, "here")), ("#../..#", vec![(1, 1)]));
}

#[test]
fn tilesets_and_templates_may_be_files_of_either_form() {
    let folder = Folder::new();
    folder.write("sets/a.tsx", TILESET);
    folder.write("sets/b.tsj", r#"{"type": "tileset", "tiles": [{"id": 0, "type": "rock"}]}"#);
    folder.write(
        "sets/door.tx",
        "<template><tileset firstgid='5' source='a.tsx'/><object name='gate' gid='7'/></template>",
    );
    let body = format!(
        "<tileset firstgid='1' source='sets/a.tsx'/><tileset firstgid='50' source='sets/b.tsj'/>{}\
         <objectgroup><object template='sets/door.tx' x='20' y='10'/></objectgroup>",
        layer("a", "2,50,1")
    );
    let scenario = Reader::new().read(folder.write("a.tmx", tmx(3, 1, &body))).unwrap();
    assert_eq!((symbols(&scenario).as_str(), place(&scenario, "gate")), ("#*+", vec![(2, 0)]));
    fails(
        Reader::new().read(folder.write("sets/a.tmx", tmx(3, 1, &body))),
        &["cannot read the tileset", "a.tsx"],
    );
}

#[test]
fn what_is_no_square_map_is_refused_by_name() {
    refuses("a.tmx", map(1, 1, "").replace("orthogonal", "staggered"), &["staggered"]);
    refuses("a.json", "// level\n{}", &["a.json:1:1:", "JSON object"]);
    refuses("a.json", "[[1, 2], [3, 4]]", &["JSON object"]);
    refuses("a.tsx", TILESET, &["<tileset>"]);
    refuses("a.json", r#"{"type": "tileset"}"#, &["\"tileset\""]);
    refuses("a.json", "{\"width\":\n \"wide\"}", &["a.json:2:", "not a Tiled map"]);
    refuses("a.tmx", tmx(2, 1, &layer("Ground", "1")), &["a.tmx:3:1:", "\"Ground\"", "only 1"]);
    refuses("a.tmx", tmx(2, 1, "<layer></group>"), &["a.tmx:3:", "XML"]);
}
