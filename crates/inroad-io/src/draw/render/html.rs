//! Scenes as a page that replays their plans, and needs nothing else.

use quick_xml::escape::escape;
use serde_json::json;

use super::svg::Svg;
use crate::draw::compose::Drawing;
use crate::draw::marker::CHANGE;
use crate::draw::scene::printable;
use crate::draw::view::Axis;

pub fn render(Drawing { scene, view, floors, tracks }: &Drawing) -> String {
    let axis = |axis: Axis| json!({ "first": axis.first, "cells": axis.cells, "step": axis.step });
    let data = json!({
        "x": axis(view.x),
        "y": axis(view.y),
        "lineWidth": view.line_width(),
        "change": { "edge": CHANGE.1, "fill": CHANGE.inside() },
        "tracks": tracks,
        "floors": floors,
        "floorPitch": view.floor_pitch,
    });
    format!(
        include_str!("page.html"),
        title = escape(printable(&scene.title)),
        style = include_str!("page.css"),
        picture = Svg(scene),
        // Without this sign, no name can end the element or open a comment.
        data = data.to_string().replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}
