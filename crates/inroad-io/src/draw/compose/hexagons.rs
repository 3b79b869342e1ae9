//! The ground and the signs of a map of hexagons.

use std::collections::BTreeMap;

use crate::draw::marker::grid_paint;
use crate::draw::palette::{Colour, PAPER};
use crate::draw::scene::{Figure, Paint, Raster, Shape};
use crate::draw::view::View;

/// A hexagon of its colour for each cell of the ground, which is left blank.
pub(super) fn honeycomb(view: View, ground: &mut Raster) -> Vec<Shape> {
    let colours = std::mem::replace(ground, Raster { width: 1, height: 1, pixels: vec![PAPER] });
    let mut by_colour: BTreeMap<Colour, Vec<Figure>> = BTreeMap::new();
    // They overlap a little, or the paper would show between them.
    let share = 1.0 + 0.5 / view.cell_size();
    for (cell, colour) in view.cells().zip(colours.pixels) {
        by_colour.entry(colour).or_default().extend(view.hexagon(view.centre(cell), share));
    }
    let fills = by_colour.into_iter().map(|(colour, all)| Shape::Figures(all, Paint::Fill(colour)));
    let outlines =
        || view.cells().filter_map(|cell| view.hexagon(view.centre(cell), 1.0)).collect();
    fills.chain(view.is_legible().then(|| Shape::Figures(outlines(), grid_paint()))).collect()
}

/// A sign with a hexagon in place of each square, where the cells are hexagons.
pub(super) fn fitted(view: View, mut sign: Shape) -> Shape {
    let Shape::Figures(figures, _) = &mut sign else { return sign };
    for figure in figures {
        if let Figure::Rect(square) = *figure {
            let centre = (square.x + square.width / 2.0, square.y + square.height / 2.0);
            let hexagon = view.hexagon(centre, square.width / view.cell_size());
            *figure = hexagon.unwrap_or(Figure::Rect(square));
        }
    }
    sign
}
