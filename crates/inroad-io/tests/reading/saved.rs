//! Each way of saving a file, on each text format that it applies to.

use inroad_io::judge::{Cases, Contest};
use inroad_io::{Reader, scen};

use crate::support::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn ways(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("clean", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("byte order mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("CR", text.replace('\n', "\r").into()),
        ("no final newline", text.trim_end().into()),
        ("blank lines", format!("\n \n{text}\n  \n\n").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("a trailing tab", text.replacen('\n', "\t\n", 1).into()),
    ]
}

const MAP: &str = "1 # 1/1 2.5 1";

/// Name, text, and the times of its cells.
fn samples() -> Vec<(&'static str, String, &'static str)> {
    let json = r#"{"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "wall"}]}],
        "layers": [{"name": "é", "data": [1, 2, 1, 1, 1, 1]}]}"#;
    let plain = "1 # 1/1 1 1";
    vec![
        ("a.txt", "S#G\n...\n".into(), plain),
        ("a.toml", "# é\nmap = '''\nS#G\n...\n'''\n[query]\ndepart = 1\n".into(), plain),
        ("a.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n".into(), plain),
        ("a.csv", "1,-1,1\n1,2.5,1\n".into(), MAP),
        ("a.csv", "S,#,G\n.,.,.\n".into(), plain),
        ("a.tsv", "1\t-1\t1\n1\t2.5\t1\n".into(), MAP),
        ("a.asc", "ncols 3\nnrows 2\nNODATA_value 9\n1 9 1\n1 2.5 1\n".into(), MAP),
        ("a.pgm", "P2\n# é\n3 2\n9\n9 0 9\n9 9 9\n".into(), plain),
        ("a.tmx", tmx(3, 2, &format!("{TILESET}{}", layer("é", "1,2,1,\n1,1,1"))), plain),
        ("a.tmj", format!("{json}\n"), plain),
        ("a.json", format!("{json}\n"), plain),
        ("a.ldtk", ldtk(&ldtk_level("é", "0,1,0,\n0,0,0")), "1 # 1/1 # 1"),
    ]
}

#[test]
fn every_map_format_reads_the_same_however_it_is_saved_or_named() {
    for (name, text, expected) in samples() {
        for (way, bytes) in ways(&text) {
            for name in [name, &name.to_uppercase(), "-"] {
                let scenario = Reader::new().read_bytes(name, &bytes);
                let found = scenario.map(|it| times(&it)).map_err(|error| error.to_string());
                assert_eq!(found.as_deref(), Ok(expected), "{name}, {way}:\n{text}");
            }
        }
    }
}

#[test]
fn utf16_with_no_byte_order_mark_is_read_once_it_is_named() {
    for (name, text, expected) in samples() {
        for (label, order) in
            [("utf-16le", u16::to_le_bytes as fn(_) -> _), ("UTF-16-BE", u16::to_be_bytes)]
        {
            refuses(name, utf16(&text, order), &["--encoding"]);
            let reader = Reader::new().encoding(label.parse().unwrap());
            assert_eq!(times(&read_with(&reader, name, utf16(&text, order))), expected, "{name}");
        }
    }
}

#[test]
fn a_symbol_that_cannot_be_decoded_names_the_flag_that_settles_it() {
    let reader =
        rules("[terrain.floor]\nsymbols = '·.'\n[terrain.wall]\nsymbols = '§é'\nblocked = true");
    let named = reader.clone().encoding("cp1252".parse().unwrap());
    for (name, map) in
        [("a.txt", &b"...\n\xb7\xa7\xe9\n"[..]), ("a.csv", b".,.,.\n\xb7,\xa7,\xe9\n")]
    {
        fails(reader.read_bytes(name, map), &[":2:", "--encoding"]);
        assert_eq!(symbols(&read_with(&named, name, map)), ".../·§é");
    }
    refuses("a.csv", b"1;2\n1\xa0234;5\n", &["a.csv:2:", "--encoding"]);
    refuses("a.tmj", b"{\"name\": \"W\xe4nde\"}", &["a.tmj:1:12:", "--encoding"]);

    let text = b"[terrain.floor]\nsymbols = '\xb7'\n";
    refuses("a.toml", [b"map = '.'\n", &text[..]].concat(), &["a.toml:3:12:", "--encoding"]);
    let folder = Folder::new();
    let reader = Reader::new().rules(folder.write("rules.toml", text));
    fails(reader.read_bytes("a.txt", b"\xa7"), &["rules.toml:2:12:", "--encoding"]);
    let named = reader.encoding("cp1252".parse().unwrap());
    assert_eq!(symbols(&read_with(&named, "a.txt", b"\xb7")), "·");
}

#[test]
fn a_stray_byte_in_a_comment_or_a_title_does_no_harm() {
    assert_eq!(symbols(&read("a.toml", b"# caf\xe9\nmap = 'SG' # \xa7\n")), "SG");
    assert_eq!(symbols(&read("a.txt", b"The north caf\xe9\nS.G\n")), "S.G");
    assert_eq!(symbols(&read("a.pgm", b"P2\n# caf\xe9\n2 1 1 0 1")), "#.");
}

#[test]
fn a_clean_file_gets_no_note() {
    for (name, text, _) in samples() {
        noted(&read(name, &text), &[]);
        noted(&read(name, format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))), &[]);
    }
}

#[test]
fn a_file_of_another_kind_is_named_whatever_it_is_called() {
    for name in ["a.tif", "a.asc", "a.png", "-"] {
        for start in [b"II*\0", b"MM\0*", b"II+\0"] {
            refuses(name, [&start[..], b"\x08\0\0\0\n\0"].concat(), &["TIFF"]);
        }
    }
    refuses("a.txt", b"SQLite format 3\0", &["GeoPackage", "gdal_translate"]);
    refuses("a.ppm", b"P6\n1 1\n255\nabc", &["PPM", "PNG"]);
    refuses("a.xlsx", b"PK\x03\x04\0\0", &["ZIP", "CSV"]);
}

#[test]
fn a_rules_file_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let text =
        "[terrain.floor]\nsymbols = \"·\"\n[terrain.wall]\nsymbols = \"█🧱\"\nblocked = true\n";
    for (way, rules) in ways(text) {
        let reader = Reader::new().rules(folder.write("rules.toml", rules));
        for (_, map) in ways("·█·\n·🧱·\n").into_iter().filter(|it| it.0 == way) {
            assert_eq!(symbols(&read_with(&reader, "a.txt", map)), "·█·/·🧱·", "{way}");
        }
    }
}

#[test]
fn contest_input_reads_the_same_however_it_is_saved() {
    let inputs = [
        (Contest::Abc213e, "2 3\n.#.\n...\n", ".#./..."),
        (Contest::Boj9376, "1\n2 3\n*#*\n$.$\n", "*#*/$.$"),
        (Contest::Boj16137, "2 5\n1 0\n3 1\n", ".~/3."),
    ];
    for (contest, text, expected) in inputs {
        for (way, bytes) in ways(text) {
            let cases: Vec<_> =
                Cases::new(contest, "in", &bytes[..]).map(|it| symbols(&it.unwrap())).collect();
            assert_eq!(cases, [expected], "{contest}, {way}");
        }
    }
}

#[test]
fn a_query_file_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    folder.write("é.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    for (way, bytes) in ways("version 1\n0\té.map\t3\t1\t0\t0\t2\t0\t2.00\n") {
        let trial = scen::read(folder.write("A.SCEN", bytes)).unwrap()[0].trials[0];
        assert_eq!((trial.goal.x, trial.length), (2, 2.0), "{way}");
    }
}

#[test]
fn a_title_above_any_grid_is_passed() {
    for (name, text, expected) in samples() {
        if ["a.txt", "a.map", "a.csv", "a.tsv", "a.asc"].contains(&name) {
            for name in [name, "-"] {
                let titled = format!("The north field\nexported on Monday, 2024\n\n{text}");
                assert_eq!(times(&read(name, titled)), expected, "{name}");
            }
        }
    }
}

#[test]
fn sheets_read_the_same_in_every_dialect() {
    let sheets = [
        "1;-1;1\n1;2,5;1\n",
        "1;-1;1\n1;2.5;1\n",
        "1\t-1\t1\n1\t2,5\t1\n",
        "1|-1|1\n1|2.5|1\n",
        "1   -1  1\n 1 2.5 1\n",
        "1, -1, 1\n1, 2.5, 1\n",
        "sep=;\n1;-1;1\n1;2,5;1\n",
        "\"1\",\"-1\",\"1\"\n\"1\",\"2.5\",\"1\"\n",
        "1,-1,1\n1,\"2,5\",1\n",
        "1,-1,1\n\n1,2.5,1\n,,\n",
        "1,-1,1,\n1,2.5,1,\n",
        ",,,\n,1,-1,1\n,1,2.5,1\n",
        "Costs,,\n,,\nwest,middle,east\n1,-1,1\n1,2.5,1\n",
        "A,B,C\n1,-1,1\n1,2.5,1\n",
        "# x y z\n1.0e+00 nan 1.0e+00\n1.0e+00 2.5e+00 1.0e+00\n",
        ",0,1,2\n0,1,-1,1\n1,1,2.5,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,NA,1\n\"2\",1,2.5,1\n",
        "row,c1,c2,c3\nnorth,1,inf,1\nsouth,1,2.5,1\n",
        "+1,−1,1\n1,2.50,1\n",
    ];
    for sheet in sheets {
        for name in ["a.csv", "a.tsv"] {
            assert_eq!(times(&read(name, sheet)), MAP, "{sheet}");
        }
    }
    assert_eq!(times(&read("a.csv", b"H\xf6he;Stra\xdfe;\x80\n1;-1;1\n1;2,5;1\n")), MAP);
    assert_eq!(times(&read("a.asc", "NCOLS\t3\nNROWS\t2\n\n1\t-1\t1\n\n1\t2,5\t1\n")), MAP);
    assert_eq!(symbols(&read("a.csv", "\"S\";\"#\";G\n.;.;.\n;;\n")), "S#G/...");
}
