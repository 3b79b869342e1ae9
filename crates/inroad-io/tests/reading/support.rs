use std::fmt::Debug;
use std::io::Write;
use std::path::PathBuf;

use base64::Engine;
use inroad::{Place, Planner, World};
use inroad_io::{Error, Reader, Scenario};

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Scenario {
    read_with(&Reader::new(), name, bytes)
}

#[track_caller]
pub fn read_with(reader: &Reader, name: &str, bytes: impl AsRef<[u8]>) -> Scenario {
    match reader.read_bytes(name, bytes.as_ref()) {
        Ok(scenario) => scenario,
        Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

pub fn rules(text: &str) -> Reader {
    Reader::new().rules_text("rules.toml", text)
}

/// Asserts an error whose text has each of `parts`.
#[track_caller]
pub fn fails<T: Debug>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.expect_err(parts[0]).to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

#[track_caller]
pub fn refuses(name: &str, bytes: impl AsRef<[u8]>, parts: &[&str]) {
    fails(Reader::new().read_bytes(name, bytes.as_ref()), parts);
}

/// Asserts that there is one note for each of `parts`, in that order.
#[track_caller]
pub fn noted(scenario: &Scenario, parts: &[&str]) {
    let notes: Vec<_> = scenario.notes.iter().map(ToString::to_string).collect();
    let are_alike = notes.iter().zip(parts).all(|(note, part)| note.contains(part));
    assert!(are_alike && notes.len() == parts.len(), "{parts:?} are not the notes: {notes:#?}");
}

/// The map under the rules that `inspect` prints for it.
#[track_caller]
pub fn started(reader: Reader, name: &str, bytes: impl AsRef<[u8]>) -> Scenario {
    let printed = reader.inspect_bytes(name, bytes.as_ref()).unwrap().to_string();
    read_with(&rules(&printed), name, bytes)
}

/// The rows, with `/` between them.
fn each_cell(world: &World, between: &str, show: impl Fn((i32, i32)) -> String) -> String {
    let row = |y| (0..world.width() as i32).map(|x| show((x, y))).collect::<Vec<_>>().join(between);
    (0..world.height() as i32).map(row).collect::<Vec<_>>().join("/")
}

pub fn symbols(scenario: &Scenario) -> String {
    each_cell(&scenario.world, "", |cell| scenario.world.symbol(cell).unwrap_or('?').into())
}

pub fn terrains(scenario: &Scenario) -> String {
    each_cell(&scenario.world, " ", |cell| scenario.world.terrain(cell).unwrap().name.clone())
}

pub fn times(scenario: &Scenario) -> String {
    each_cell(&scenario.world, " ", |cell| {
        scenario.world.time(cell).map_or("#".into(), |it| it.to_string())
    })
}

pub fn place(scenario: &Scenario, name: &str) -> Vec<(i32, i32)> {
    scenario
        .world
        .cells_of(&Place::from(name))
        .unwrap()
        .iter()
        .map(|cell| (cell.x, cell.y))
        .collect()
}

/// The effort and time of the best route.
#[track_caller]
pub fn route(scenario: &Scenario) -> (u64, f64) {
    let plan = Planner::new().route(&scenario.world, &scenario.query).unwrap().plan.unwrap();
    (plan.effort(), plan.time().as_f64())
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

/// Tile 1 is plain, 2 collides, 3 is a door that collides, and 4 is of the class `floor`.
pub const TILESET: &str = r#"<tileset firstgid="1" name="base">
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="2" type="door"><properties><property name="solid" value="true"/></properties></tile>
  <tile id="3" class="floor"/>
</tileset>"#;

pub fn tmx(width: usize, height: usize, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="10" tileheight="10""#);
    format!("<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" {size}>\n{body}\n</map>\n")
}

pub fn layer(name: &str, ids: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">\n{ids}\n</data></layer>")
}

/// The JSON of an LDtk level of 3×2 cells with a player and a door.
pub fn ldtk_level(name: &str, values: &str) -> String {
    let grid = r#""__cWid": 3, "__cHei": 2, "__gridSize": 16"#;
    format!(
        r#"{{"identifier": "{name}", "layerInstances": [
  {{"__identifier": "Things", "__type": "Entities", {grid}, "entityInstances": [
    {{"__identifier": "Player", "__pivot": [0.5, 1], "px": [8, 16], "width": 20, "height": 20}},
    {{"__identifier": "Door", "__tags": ["oak"], "px": [16, 16], "width": 16, "height": 16,
      "fieldInstances": [{{"__identifier": "locked", "__value": true}}]}}]}},
  {{"__identifier": "Ground", "__type": "IntGrid", {grid}, "layerDefUid": 7, "intGridCsv": [{values}]}}]}}"#
    )
}

/// The JSON of an LDtk project in which 1 is `walls` and 2 is `water`.
pub fn ldtk(levels: &str) -> String {
    let values = r#"[{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "water"}]"#;
    let layers = format!(r#"[{{"uid": 7, "intGridValues": {values}}}]"#);
    format!(
        "{{\"jsonVersion\": \"1.5.3\",\n\"defs\": {{\"layers\": {layers}}},\n\"levels\": [{levels}]}}\n"
    )
}

/// Numbers from a seed, the same on every run.
pub fn random(mut state: u64) -> impl FnMut(usize) -> usize {
    move |below| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % below
    }
}
