//! Lines in longitudes and latitudes, as RFC 7946 has them.

use crate::geo::Point;

/// The parts of a line, cut where it crosses 180°, with all longitudes from -180 to 180. Each
/// segment goes the shorter way round.
pub(super) fn cut(line: &[Point]) -> Vec<Vec<Point>> {
    let (mut parts, mut part) = (Vec::new(), Vec::<Point>::new());
    for &(longitude, y) in line {
        let x = if longitude.abs() <= 180.0 { longitude } else { turned(longitude) };
        let Some(&(last_x, last_y)) = part.last().filter(|last| (x - last.0).abs() > 180.0) else {
            part.push((x, y));
            continue;
        };
        let edge = 180_f64.copysign(last_x);
        if x == -edge {
            part.push((edge, y));
            continue;
        }
        let crossing = last_y + (y - last_y) * (edge - last_x) / (x + 2.0 * edge - last_x);
        if last_x != edge {
            part.push((edge, crossing));
        }
        parts.push(std::mem::replace(&mut part, vec![(-edge, crossing), (x, y)]));
    }
    parts.push(part);
    parts.retain(|part| part.len() > 1);
    parts
}

fn turned(longitude: f64) -> f64 {
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

#[cfg(test)]
mod tests {
    use super::cut;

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
