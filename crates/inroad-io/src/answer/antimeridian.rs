//! Lines on a map whose left and right edges are one meridian.

use crate::geo::Point;

/// The edges at which RFC 7946 cuts a line.
pub(super) const LONGITUDES: [f64; 2] = [-180.0, 180.0];

/// The parts of a line, cut where it crosses the edges, with each x between those. Each segment goes
/// the shorter way round.
pub(super) fn cut(line: &[Point], [left, right]: [f64; 2]) -> Vec<Vec<Point>> {
    let (mut parts, mut part, turn) = (Vec::new(), Vec::<Point>::new(), right - left);
    for &(x, y) in line {
        let x = if (left..=right).contains(&x) { x } else { left + (x - left).rem_euclid(turn) };
        let Some(&(last_x, last_y)) = part.last().filter(|last| (x - last.0).abs() > turn / 2.0)
        else {
            part.push((x, y));
            continue;
        };
        let (exit, entry) = if x < last_x { (right, left) } else { (left, right) };
        if x == entry {
            part.push((exit, y));
            continue;
        }
        let crossing = last_y + (y - last_y) * (exit - last_x) / (x - entry + exit - last_x);
        if last_x != exit {
            part.push((exit, crossing));
        }
        parts.push(std::mem::replace(&mut part, vec![(entry, crossing), (x, y)]));
    }
    parts.push(part);
    parts.retain(|part| part.len() > 1);
    parts
}

#[cfg(test)]
mod tests {
    use super::{LONGITUDES, Point};

    fn cut(line: &[Point]) -> Vec<Vec<Point>> {
        super::cut(line, LONGITUDES)
    }

    #[test]
    fn a_line_is_cut_where_it_crosses_either_way() {
        assert_eq!(
            cut(&[(170.0, 0.0), (190.0, 10.0), (175.0, 40.0)]),
            [
                vec![(170.0, 0.0), (180.0, 5.0)],
                vec![(-180.0, 5.0), (-170.0, 10.0), (-180.0, 30.0)],
                vec![(180.0, 30.0), (175.0, 40.0)]
            ]
        );
    }

    #[test]
    fn a_point_on_the_antimeridian_makes_no_empty_part() {
        assert_eq!(cut(&[(180.0, 0.0), (190.0, 1.0)]), [[(-180.0, 0.0), (-170.0, 1.0)]]);
        assert_eq!(cut(&[(190.0, 1.0), (180.0, 0.0)]), [[(-170.0, 1.0), (-180.0, 0.0)]]);
    }
}
