//! Files that are made to exhaust memory, the stack or patience.

use inroad_io::Reader;
use inroad_io::answer::Claim;
use inroad_io::judge::Contest;

use crate::judge::cases;
use crate::support::*;

/// Runs the tests of this file again, in a process with 1 GiB of address space and 30 seconds
/// of processor time.
#[cfg(target_os = "linux")]
#[test]
fn all_are_refused_under_a_cap() {
    if std::env::var_os("CAPPED").is_some() {
        return data_that_inflates_past_the_memory();
    }
    let script = "ulimit -v 1048576 && ulimit -t 30 && exec \"$0\" hostile:: --test-threads 1";
    let run = std::process::Command::new("sh")
        .args(["-c", script])
        .arg(std::env::current_exe().unwrap())
        .env("CAPPED", "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&run.stdout) + String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && report.contains("6 passed"), "{report}");
}

/// A one-bit image with any header.
pub fn png_claiming(width: u32, height: u32, data: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], body: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(&[kind, body].concat());
        [&(body.len() as u32).to_be_bytes(), kind, body, &crc.sum().to_be_bytes()].concat()
    };
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[1, 0, 0, 0, 0]].concat();
    [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunk(b"IHDR", &header),
        chunk(b"IDAT", data),
        chunk(b"IEND", &[]),
    ]
    .concat()
}

/// A layer of Zstandard data that inflates to this many times 128 KiB.
fn inflating_layer(blocks: usize) -> String {
    let frame =
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0x38][..], &[2, 0, 0x10, 0].repeat(blocks), &[1, 0, 0]]
            .concat();
    format!("<layer><data encoding='base64' compression='zstd'>{}</data></layer>", base64(&frame))
}

#[test]
fn a_header_that_lies() {
    refuses("a.map", "type octile\nheight 32768\nwidth 32768\nmap\n..", &["header", "32768"]);
    refuses("a.asc", "ncols 32768\nnrows 32768\n1 1", &["header", "only 2"]);
    refuses("a.npy", npy("<f8", "False", "32768, 32768", &[0; 8]), &["header", "there are 8"]);
    refuses("a.npy", b"\x93NUMPY\x02\0\xff\xff\xff\xff{", &["header"]);
    refuses("a.pgm", "P5 32768 32768 255\n..", &["header", "there are 2"]);
    refuses("a.pgm", "P2 32768 32768 255\n1", &["header", "there are 1"]);
    refuses("a.png", png_claiming(32768, 32768, &zlib(&[0; 9])), &["header", "cannot hold"]);
    refuses("a.tmx", tmx(32768, 32768, &layer("a", "1")), &["only 1"]);
    refuses(
        "a.ldtk",
        ldtk(&ldtk_level("a", "0")).replace("Wid\": 3", "Wid\": 500000000"),
        &["1 values"],
    );
    refuses("a.txt", ".".repeat(32768) + &"\n.".repeat(32767), &["a.txt:1:", "32768 cells"]);
    fails(cases(Contest::Abc213e, "1 800000000\n.."), &["ends after 2"]);
    fails(cases(Contest::Boj9376, "4000000000\n1 1\n."), &["ends"]);
    fails(cases(Contest::Boj16137, "28000 2\n1 1"), &["ends"]);
    let chunks = "<chunk x='-2000000000' width='1' height='1'>2</chunk><chunk x='2000000000' width='1' height='1'>2</chunk>";
    let far = tmx(1, 1, &format!("<layer><data encoding='csv'>{chunks}</data></layer>"));
    refuses("a.tmx", far.replace("<map", "<map infinite='1'"), &["2^30"]);
}

#[test]
fn data_that_inflates_past_its_header() {
    refuses("a.tmx", tmx(4, 4, &inflating_layer(1 << 16)), &["16 tiles", "more"]);
    let data = base64(&zlib(&vec![0; 1 << 22]));
    let layer = format!("<layer><data encoding='base64' compression='zlib'>{data}</data></layer>");
    refuses("a.tmx", tmx(4, 4, &layer), &["16 tiles", "more"]);
}

#[cfg(target_os = "linux")]
fn data_that_inflates_past_the_memory() {
    refuses("a.tmx", tmx(32768, 32768, &inflating_layer(1 << 15)), &["not enough memory"]);
    refuses("a.tmx", tmx(32768, 32768, ""), &["not enough memory"]);
    refuses("a.png", png_claiming(32768, 32768, &[0; 200_000]), &["not enough memory"]);
    fails(cases(Contest::Abc213e, "32768 32768\n."), &["not enough memory"]);
    fails(Reader::new().read("/dev/zero"), &["/dev/zero", "memory"]);
}

#[test]
fn deep_nesting() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    refuses(
        "a.toml",
        format!("map = 'S'\n[query]\ngoal = {}", deep("[", "]")),
        &["a.toml:3:", "limit"],
    );
    refuses("a.toml", format!("a = {}", deep("{a=", "}")), &["limit"]);
    refuses("a.toml", format!("{}a = 1", deep("a.", "")), &["limit"]);
    refuses("a.tmx", tmx(1, 1, &deep("<group>", "</group>")), &["limit of 64"]);
    refuses("a.tmj", deep("{\"layers\":[", "]}"), &["limit of 128"]);
    refuses("a.ldtk", deep("{\"worlds\":[", "]}"), &["limit of 128"]);
    refuses("a.tmj", format!("{{\"other\":{}}}", deep("[", "]")), &["not a Tiled map"]);
    let plan = |json: String| Claim::read_bytes("a.json", json.as_bytes());
    fails(plan(deep("{\"nearest\":", "}")), &["a.json:1:", "limit"]);
    fails(plan(format!("{{\"other\":{}}}", deep("[", "]"))), &["no plan"]);
    let entities = "<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]><map>&b;</map>";
    refuses("a.tmx", entities, &["entities"]);
}

#[test]
fn very_many_small_things() {
    refuses("a.toml", format!("a = [{}]", "0,".repeat(1 << 19)), &["2^20"]);
    refuses("a.csv", "1,".repeat(30_000) + &"1\n".repeat(30_000), &["a.csv:2:", "30001"]);
    refuses("a.toml", "#".repeat((1 << 24) + 1), &["16 MiB"]);
    refuses("a.tmx", tmx(1, 1, &"<a/>".repeat(1 << 21)), &["2^21"]);
    refuses("a.tmx", format!("<map {}/>", "a = '>' ".repeat(1025)), &["2^10 in one tag"]);
    refuses("a.tmx", tmx(1, 1, &"=".repeat(1 << 23)), &["2^23"]);
    refuses("a.tmx", tmx(1, 1, &"<a xmlns:b='c'/>".repeat(65)), &["64 namespaces"]);
    refuses("a.tmj", format!("{{\"layers\":[{}{{}}]}}", "{},".repeat(1 << 20)), &["2^20"]);
    let objects = "<object name='a' width='99999' height='99999'/>".repeat(33);
    refuses("a.tmx", tmx(1024, 1024, &format!("<objectgroup>{objects}</objectgroup>")), &["2^25"]);
}

#[test]
fn a_file_that_includes_itself() {
    let folder = Folder::new();
    let read = |name, text: &str| Reader::new().read(folder.write(name, text));
    fails(read("a.toml", "map_file = 'a.toml'"), &["must name a map"]);
    fails(read("a", "map_file = 'a'"), &["must name a map"]);
    fails(read("a.toml", "map_file = '.'"), &["not an ordinary file"]);
    fails(read("a.tmx", &tmx(1, 1, "<tileset source='a.tmx'/>")), &["<tileset>", "<map>"]);
    folder.write("a.tsx", "<tileset source='a.tsx'/>");
    fails(read("a.tmx", &tmx(1, 1, "<tileset source='a.tsx'/>")), &["a.tsx", "its own tiles"]);
    let json = r#"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "tilesets": [{"source": "a.tmj"}]}"#;
    fails(read("a.tmj", json), &["its own tiles"]);
    folder.write("a.tx", "<template><object template='a.tx'/></template>");
    fails(
        read("a.tmx", &tmx(1, 1, "<objectgroup><object template='a.tx'/></objectgroup>")),
        &["template of its own"],
    );
    fails(read("a.ldtk", &ldtk(r#"{"externalRelPath": "a.ldtk"}"#)), &["should hold the layers"]);
}
