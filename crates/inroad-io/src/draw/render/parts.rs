//! Scenes in parts, for a page that lays out the legend itself.

use serde_json::{Value, json};

use super::html::replay_data;
use super::svg::Svg;
use crate::draw::compose::{Drawing, Key, Margins, SWATCH, amount};
use crate::draw::palette::{PAPER, Ramp};
use crate::draw::scene::{Raster, Rect, Scene, printable};

/// Room for the column numbers above the map.
const RULER: f32 = 18.0;
const EDGE: f32 = 5.0;

pub fn render(drawing: Drawing) -> String {
    let replay = replay_data(&drawing);
    let Drawing { mut scene, margins, .. } = drawing;
    let Margins { keys, terrains, scale, notes, floor_names, .. } = margins;
    let Scene { bounds, map, .. } = scene;
    let width = if floor_names.is_empty() { map.width - bounds.x + EDGE } else { bounds.width };
    scene.bounds = Rect { x: bounds.x, y: -RULER, width, height: RULER + map.height + EDGE };
    let scale = scale.map(|scale| {
        let shares = (0..Ramp::LEVELS).map(|level| level as f32 / (Ramp::LEVELS - 1) as f32);
        json!({
            "label": scale.label,
            "least": amount(scale.least),
            "most": amount(scale.most),
            "colours": Vec::from_iter(shares.map(|share| scale.ramp.at(share))),
        })
    });
    let parts = json!({
        "map": Svg(&scene).to_string(),
        "keys": Value::from_iter(keys.iter().map(key)),
        "terrains": Value::from_iter(terrains.iter().map(key)),
        "scale": scale,
        "notes": Value::from_iter(notes.iter().map(|note| printable(note))),
        "replay": replay,
    });
    parts.to_string()
}

fn key(key: &Key) -> Value {
    let sign = Scene {
        title: String::new(),
        bounds: Rect::around((0.0, 0.0), key.width() + 4.0, SWATCH + 4.0),
        map: Rect::around((0.0, 0.0), 0.0, 0.0),
        ground: Raster { width: 1, height: 1, pixels: vec![PAPER] },
        base: key.shapes((0.0, 0.0)),
        answer: Vec::new(),
        labels: Vec::new(),
    };
    json!({ "label": printable(&key.label), "sign": Svg(&sign).to_string() })
}
