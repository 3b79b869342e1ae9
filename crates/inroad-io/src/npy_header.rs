//! The header of a NumPy array, for maps and fields alike.
//!
//! It has the bytes that NumPy itself writes, which that of `npyz` has not.

use std::io::{self, Write};

/// With the ten bytes before it, a multiple of 64, so that the values are aligned.
const LENGTH: u16 = 118;

/// Begins an array of two or more axes. Its values must follow in reading order.
pub(crate) fn write(dtype: &str, shape: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let shape = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&LENGTH.to_le_bytes())?;
    writeln!(out, "{header:0$}", usize::from(LENGTH) - 1)
}
