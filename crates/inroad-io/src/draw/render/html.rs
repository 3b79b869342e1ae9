//! Scenes as a page that replays their plans, and needs nothing else.

use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::svg::Svg;
use crate::draw::compose::Drawing;
use crate::draw::marker::CHANGE;
use crate::draw::scene::printable;
use crate::draw::view::Axis;

/// What `replay.js` reads.
pub fn replay_data(Drawing { view, floors, tracks, .. }: &Drawing) -> Value {
    let axis = |axis: Axis| json!({ "first": axis.first, "cells": axis.cells, "step": axis.step, "margin": axis.margin });
    json!({
        "x": axis(view.x),
        "y": axis(view.y),
        "stagger": view.hexagons.map(|hexagons| hexagons.stagger.name()),
        "lineWidth": view.line_width(),
        "change": { "edge": CHANGE.1, "fill": CHANGE.inside() },
        "tracks": tracks,
        "floors": floors,
        "floorPitch": view.floor_pitch,
    })
}

pub fn render(drawing: &Drawing) -> String {
    let (scene, data) = (&drawing.scene, replay_data(drawing));
    // Both modules stand in one element, where there is nothing to import.
    let page = include_str!("page.js").split_inclusive('\n');
    let page: String = page.filter(|line| !line.starts_with("import ")).collect();
    format!(
        include_str!("page.html"),
        title = escape(printable(&scene.title)),
        style = include_str!("page.css"),
        picture = Svg(scene),
        // Without this sign, no name can end the element or open a comment.
        data = data.to_string().replace('<', "\\u003c"),
        script = [include_str!("replay.js"), &page].concat(),
    )
}
