//! Writes a matrix or an allocation, with the ids of its sites.

use std::io::{self, BufWriter, Write};

use inroad::{Answer, Field, Matrix};

use super::{FieldFormat, Report};
use crate::ids;

impl Report<'_> {
    /// Writes a matrix as a field is written. If its points have [ids](Self::ids), a CSV file has
    /// them in a first row and a first column.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the answer is no matrix with values.
    pub fn write_matrix(&self, format: FieldFormat, mut out: impl Write) -> io::Result<()> {
        let Answer::Matrix(matrix) = self.answer else {
            return Err(io::Error::other("the answer is no matrix"));
        };
        if let (FieldFormat::Csv, Some(names)) = (format, ids::names(&self.sites())) {
            return write_labelled(matrix, &names, &mut out);
        }
        let side = matrix.rows.len();
        let cells = (0..side * side).map(|index| (matrix.rows[index / side][index % side], None));
        let grid = Field::new(side, side, matrix.measure, cells).map_err(io::Error::other)?;
        format.write_values(&grid, out)
    }

    /// Writes the site of each cell's source, as the values of a field are written. A site is its
    /// [id](Self::ids) if all those are numbers, and otherwise its position from 0.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the answer is no field.
    pub fn write_allocation(&self, format: FieldFormat, out: impl Write) -> io::Result<()> {
        let Answer::Field(field) = self.answer else {
            return Err(io::Error::other("the answer is no field"));
        };
        let numbers = ids::numbers_by_cell(&self.sites());
        let (width, height) = (field.width(), field.height());
        let source = |index: usize| field.nearest_source([index % width, index / width]);
        let cells = (0..width * height).map(|index| (source(index).map(|it| numbers[it]), None));
        let grid = Field::new(width, height, field.measure, cells).map_err(io::Error::other)?;
        format.write_values_at(&grid, self.georeference, out)
    }
}

fn write_labelled(matrix: &Matrix, names: &[String], out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<_> = names.iter().map(|name| as_text(name)).collect();
    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(out, "id,{}", names.join(","))?;
    for (name, row) in names.iter().zip(&matrix.rows) {
        out.write_all(name.as_bytes())?;
        for value in row {
            match value {
                Some(value) => write!(out, ",{}", serde_json::to_string(value)?)?,
                None => out.write_all(b",inf")?,
            }
        }
        out.write_all(b"\n")?;
    }
    out.flush()
}

/// A field of a CSV file that no spreadsheet takes for a formula.
fn as_text(name: &str) -> String {
    let is_number = name.parse().is_ok_and(f64::is_finite);
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    let name = if is_formula { format!("'{name}") } else { name.into() };
    let needs_quotes = name.contains([',', ';', '"', '\t', '\n', '\r']);
    if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
