//! The outline of an object, in pixels.

use std::f64::consts::TAU;

use super::records::{Object, Vertex};
use crate::map::level::{Point, Shape};

/// The sides of the polygon that stands for an ellipse.
const ELLIPSE_SIDES: u8 = 32;

/// The size of an object. `base` has what the object leaves out.
pub(super) fn size(object: &Object, base: &Object) -> Point {
    (object.width.or(base.width).unwrap_or(0.0), object.height.or(base.height).unwrap_or(0.0))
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

/// The outline of an object that is no tile, counted from its position. An ellipse that is not
/// larger than `least` is taken for its box.
pub(super) fn outline(object: &Object, base: &Object, least: Point) -> Shape {
    let path = |own: &[Vertex], inherited: &[Vertex]| -> Vec<Point> {
        let vertices = if own.is_empty() { inherited } else { own };
        vertices.iter().map(|vertex| (vertex.x, vertex.y)).collect()
    };
    let (polygon, line) =
        (path(&object.polygon, &base.polygon), path(&object.polyline, &base.polyline));
    let (width, height) = size(object, base);
    if !polygon.is_empty() {
        Shape::Polygon(polygon)
    } else if !line.is_empty() {
        Shape::Line(line)
    } else if (object.ellipse || base.ellipse) && width > least.0 && height > least.1 {
        let angles =
            (0..ELLIPSE_SIDES).map(|side| TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
        let point =
            |angle: f64| (width * (1.0 + angle.cos()) / 2.0, height * (1.0 + angle.sin()) / 2.0);
        Shape::Polygon(angles.map(point).collect())
    } else {
        Shape::Rectangle((0.0, 0.0), (width, height))
    }
}
