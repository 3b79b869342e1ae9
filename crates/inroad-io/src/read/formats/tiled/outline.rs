//! The outline of an object, in pixels.

use std::f64::consts::FRAC_PI_2;

use super::records::{Object, Vertex};
use crate::map::level::{Point, Shape};

/// The sides that stand for a quarter of an ellipse.
const ARC_SIDES: u8 = 8;

/// The size of an object. `base` has what the object leaves out.
pub(super) fn size(object: &Object, base: &Object) -> Point {
    (object.width.or(base.width).unwrap_or(0.0), object.height.or(base.height).unwrap_or(0.0))
}

/// Whether an object is a point or a text, which has no outline.
pub(super) fn is_marker(object: &Object, base: &Object) -> bool {
    let has_corners = |it: &Object| !(it.polygon.is_empty() && it.polyline.is_empty());
    object.text.or(base.text).is_some()
        || size(object, base) == (0.0, 0.0) && !has_corners(object) && !has_corners(base)
}

/// From a point that is counted from an object's position, to the pixels of its layer.
pub(super) fn placement(object: &Object, base: &Object) -> impl Fn(Point) -> Point + use<> {
    let (sin, cos) = match object.rotation.or(base.rotation).unwrap_or(0.0) {
        // Right angles must be exact, or an edge on a cell's border would cross it.
        angle if angle % 90.0 == 0.0 => {
            (angle.to_radians().sin().round(), angle.to_radians().cos().round())
        }
        angle => angle.to_radians().sin_cos(),
    };
    let (left, top) = (object.x, object.y);
    move |(x, y)| (left + x * cos - y * sin, top + x * sin + y * cos)
}

/// The outline of an object that is no tile, counted from its position. A round one that is
/// not larger than `least` is taken for its box.
pub(super) fn outline(object: &Object, base: &Object, least: Point) -> Shape {
    let path = |own: &[Vertex], inherited: &[Vertex]| -> Vec<Point> {
        let vertices = if own.is_empty() { inherited } else { own };
        vertices.iter().map(|vertex| (vertex.x, vertex.y)).collect()
    };
    let (polygon, line) =
        (path(&object.polygon, &base.polygon), path(&object.polyline, &base.polyline));
    let (width, height) = size(object, base);
    let is_large = width > least.0 && height > least.1;
    if !polygon.is_empty() {
        Shape::Polygon(polygon)
    } else if !line.is_empty() {
        Shape::Line(line)
    } else if (object.ellipse || base.ellipse) && is_large {
        rounded((width, height), (width / 2.0, height / 2.0))
    } else if (object.capsule || base.capsule) && is_large {
        let radius = width.min(height) / 2.0;
        rounded((width, height), (radius, radius))
    } else {
        Shape::Rectangle((0.0, 0.0), (width, height))
    }
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
fn rounded((width, height): Point, radii: Point) -> Shape {
    let (right, bottom) = (width - radii.0, height - radii.1);
    let centres = [(right, bottom), (radii.0, bottom), radii, (right, radii.1)];
    let arc = |(quarter, (x, y)): (u8, Point)| {
        (0..=ARC_SIDES).map(move |step| {
            let turn = f64::from(quarter) + f64::from(step) / f64::from(ARC_SIDES);
            let (sin, cos) = (turn * FRAC_PI_2).sin_cos();
            (x + radii.0 * cos, y + radii.1 * sin)
        })
    };
    Shape::Polygon((0..4).zip(centres).flat_map(arc).collect())
}
