//! Writes a field as a grid of numbers.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use inroad::{Cell, Cost, Field};

use crate::{Error, Georeference, npy_header, write_geotiff};

/// A file format for a [`Field`]. Writing takes time linear in the map, and constant memory but
/// for a GeoTIFF.
///
/// ```
/// use inroad::{Planner, Query, Rules, World};
/// use inroad_io::answer::FieldFormat;
///
/// let world = World::from_text("S2*", Rules::default())?;
/// let field = Planner::new().field(&world, &Query::new())?;
/// let mut csv = Vec::new();
/// FieldFormat::Csv.write_values(&field, &mut csv)?;
/// assert_eq!(csv, b"0,2,inf\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldFormat {
    /// NumPy's array file.
    Npy,
    /// Comma-separated text, a line for each row, with no header.
    Csv,
    /// A GeoTIFF of `float64`, in which -9999 marks a cell without a value.
    GeoTiff,
}

impl FieldFormat {
    /// The format that a file's extension names.
    ///
    /// # Errors
    ///
    /// If it is not `.npy`, `.csv` or `.tif`.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("npy") => Ok(Self::Npy),
            Some("csv") => Ok(Self::Csv),
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            _ => Err(Error::new("a field is written as .npy, .csv or .tif")
                .with_hint("for another format of a GIS, convert a .tif with `gdal_translate`")
                .in_file(path)),
        }
    }

    /// Writes each cell's value, or infinity where there is none. An array is of `float64`, and
    /// so rounds whole numbers beyond 2⁵³; text is exact.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_values(self, field: &Field, out: impl Write) -> io::Result<()> {
        self.write_values_at(field, None, out)
    }

    /// Like [`write_values`](Self::write_values), with a georeference for a format that holds one.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_values_at(
        self,
        field: &Field,
        georeference: Option<&Georeference>,
        mut out: impl Write,
    ) -> io::Result<()> {
        match self {
            Self::GeoTiff => {
                let values = field.values().map(|value| value.map_or(f64::NAN, |it| it.as_f64()));
                write_geotiff((field.width(), field.height()), values, georeference, out)
            }
            Self::Npy => {
                let values = field.values().map(|it| it.map_or(f64::INFINITY, Cost::as_f64));
                npy(field, "<f8", &[], &mut out, values.map(f64::to_le_bytes))
            }
            Self::Csv => csv(field, &mut out, |cell, out| match field.get(cell) {
                Some(value) => Ok(serde_json::to_writer(out, &value)?),
                None => out.write_all(b"inf"),
            }),
        }
    }

    /// Writes each cell's [next step](Field::next_step). An array is of `int8`, with a last axis
    /// for `dx` and `dy`, both 0 where there is no step. Text has compass points such as `NE`, with
    /// north at the top, and `-` where there is none. Where a [link](Field::next_link) comes next,
    /// an array has no step, and text has `L`. A GeoTIFF has degrees anticlockwise from east, up
    /// to 360, as GRASS does.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_flow(self, field: &Field, out: impl Write) -> io::Result<()> {
        self.write_flow_at(field, None, out)
    }

    /// Like [`write_flow`](Self::write_flow), with a georeference for a format that holds one. Angles
    /// and compass points are then those on the ground.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_flow_at(
        self,
        field: &Field,
        georeference: Option<&Georeference>,
        mut out: impl Write,
    ) -> io::Result<()> {
        const COMPASS: [&str; 16] = [
            "E", "ENE", "NE", "NNE", "N", "NNW", "NW", "WNW", "W", "WSW", "SW", "SSW", "S", "SSE",
            "SE", "ESE",
        ];
        let angles = angles(georeference);
        let angle = |cell| {
            let [dx, dy] = field.next_offset(cell).filter(|&step| step != [0, 0])?;
            Some(angles[(dy.clamp(-2, 2) + 2) as usize][(dx.clamp(-2, 2) + 2) as usize])
        };
        match self {
            Self::GeoTiff => {
                let degrees = cells(field).map(|cell| angle(cell).unwrap_or(f64::NAN));
                write_geotiff((field.width(), field.height()), degrees, georeference, out)
            }
            Self::Npy => {
                let steps = cells(field).map(|cell| field.next_offset(cell).unwrap_or_default());
                npy(field, "|i1", &[2], &mut out, steps.map(|step| step.map(|delta| delta as u8)))
            }
            Self::Csv => csv(field, &mut out, |cell, out| {
                let point =
                    angle(cell).map_or("-", |it| COMPASS[(it / POINT).round() as usize % 16]);
                out.write_all(field.next_link(cell).map_or(point, |_| "L").as_bytes())
            }),
        }
    }
}

/// The degrees between two points of the compass.
const POINT: f64 = 22.5;

/// The angle on the ground of each step of up to two cells, laid out as the steps are. As in GRASS,
/// it is above 0 and up to 360, and a step is at a point of the compass whatever the cells' shape.
fn angles(georeference: Option<&Georeference>) -> [[f64; 5]; 5] {
    let angle = |dx: f64, dy: f64| {
        let on_grid = ((-dy).atan2(dx).to_degrees() / POINT).round() * POINT;
        360.0 - (-georeference.map_or(on_grid, |it| it.bearing(on_grid))).rem_euclid(360.0)
    };
    let offsets = [-2.0, -1.0, 0.0, 1.0, 2.0];
    offsets.map(|dy| offsets.map(|dx| angle(dx, dy)))
}

/// The entry of a table that is laid out as the steps are, around its middle.
pub(super) fn by_step<T: Copy>(table: &[[T; 3]; 3], [dx, dy]: [i32; 2]) -> T {
    table[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
}

/// Every cell of the field, in reading order.
pub(super) fn cells(field: &Field) -> impl Iterator<Item = Cell> {
    let (width, height) = (field.width() as i32, field.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

type Buffered<'a> = BufWriter<&'a mut dyn Write>;

fn npy<const N: usize>(
    field: &Field,
    dtype: &str,
    cell_shape: &[usize],
    out: &mut dyn Write,
    mut cells: impl Iterator<Item = [u8; N]>,
) -> io::Result<()> {
    let shape = [&[field.height(), field.width()], cell_shape].concat();
    let mut out = BufWriter::with_capacity(1 << 16, out);
    npy_header::write(dtype, &shape, &mut out)?;
    cells.try_for_each(|bytes| out.write_all(&bytes))?;
    out.flush()
}

fn csv(
    field: &Field,
    out: &mut dyn Write,
    write_cell: impl Fn(Cell, &mut Buffered) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    cells(field).try_for_each(|cell| {
        write_cell(cell, &mut out)?;
        out.write_all(if cell.x as usize + 1 == field.width() { b"\n" } else { b"," })
    })?;
    out.flush()
}
