//! Python's values as data, and back.

use inroad::interface::{Data, Table};
use inroad_binding::Part;
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::array;
use crate::handles::{Answer, Error, World};

/// A little past the library's limit for places. It ends the descent into a list that holds itself.
const DEEPEST: usize = 72;

/// Converts values, and collects what travels beside them.
#[derive(Default)]
pub struct Packer {
    pub parts: Vec<Part>,
    depth: usize,
}

impl Packer {
    pub fn arguments(&mut self, arguments: Option<&Bound<'_, PyDict>>) -> PyResult<Table> {
        let mut table = Table::default();
        // A list of the entries, since reading a value may run code that changes the dictionary.
        for (name, value) in Vec::from_iter(arguments.into_iter().flatten()) {
            table.push(name.cast::<PyString>()?.to_str()?, self.data(&value)?);
        }
        Ok(table)
    }

    pub fn data(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Data> {
        if let Some(plain) = plain(value)? {
            return Ok(plain);
        }
        if self.depth == DEEPEST {
            return Err(Error::new_err("lists are nested past the limit of 64"));
        }
        self.depth += 1;
        let data = self.compound(value);
        self.depth -= 1;
        data
    }

    fn compound(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Data> {
        let py = value.py();
        let part = if let Ok(world) = value.cast::<World>() {
            Part::World(world.get().0.clone())
        } else if let Ok(answer) = value.cast::<Answer>() {
            Part::Answer(answer.get().0.clone())
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Part::Bytes(bytes.as_bytes().into())
        } else if is_index(value) {
            return Ok(Table::from_iter([("$axes", self.items(value)?)]).into());
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            return self.items(value);
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            return self.table(mapping);
        } else if let Some(array) = array::from_numpy(value)? {
            Part::Array(array)
        } else if value.is(py.import("numpy.ma")?.getattr("masked")?) {
            return Ok(Data::Real(f64::NAN));
        } else if value.hasattr(intern!(py, "dtype"))? && value.hasattr(intern!(py, "tolist"))? {
            return self.data(&value.call_method0("tolist")?);
        } else {
            return self.other(value);
        };
        self.parts.push(part);
        Ok(Data::Part(self.parts.len() - 1))
    }

    fn other(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Data> {
        if let (Ok(place), Ok(floor)) = (value.getattr("place"), value.getattr("floor")) {
            Ok(Table::from_iter([("place", self.data(&place)?), ("floor", self.data(&floor)?)])
                .into())
        } else if let Ok(path) = value.extract() {
            Ok(Data::Path(path))
        } else if let Ok(whole) = value.extract() {
            Ok(Data::Whole(whole))
        } else if let Ok(real) = value.extract() {
            Ok(Data::Real(real))
        } else if value.try_iter().is_ok() {
            self.items(value)
        } else {
            Ok(foreign(value))
        }
    }

    fn items(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Data> {
        let items = value.try_iter()?.map(|item| self.data(&item?));
        items.collect::<PyResult<_>>().map(Data::List)
    }

    fn table(&mut self, mapping: &Bound<'_, PyMapping>) -> PyResult<Data> {
        let mut table = Table::default();
        for entry in mapping.items()? {
            let (name, value): (Bound<PyAny>, Bound<PyAny>) = entry.extract()?;
            let Ok(name) = name.extract::<String>() else { return Ok(foreign(mapping)) };
            table.push(name, self.data(&value)?);
        }
        Ok(table.into())
    }
}

/// The numbers of a tuple of two small whole ones, as most cells are written.
pub fn pair(value: &Bound<'_, PyAny>) -> Option<(i32, i32)> {
    let tuple = value.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 2)?;
    let whole = |position| {
        tuple.get_borrowed_item(position).ok()?.cast_exact::<PyInt>().ok()?.extract().ok()
    };
    Some((whole(0)?, whole(1)?))
}

/// The value, if it is one that holds no others, or a cell.
fn plain(value: &Bound<'_, PyAny>) -> PyResult<Option<Data>> {
    Ok(Some(if value.is_instance_of::<PyTuple>() {
        return Ok(pair(value).map(|(x, y)| Data::Pair(x, y)));
    } else if let Ok(text) = value.cast::<PyString>() {
        // Only the name of a file has a use for text that is not Unicode.
        text.to_str().map(Data::from).or_else(|_| value.extract().map(Data::Path))?
    } else if value.is_none() {
        Data::Null
    } else if let Ok(flag) = value.cast::<PyBool>() {
        Data::Flag(flag.is_true())
    } else if value.is_instance_of::<PyInt>() {
        let small = value.extract::<i64>().map(i128::from);
        small
            .or_else(|_| value.extract())
            .map(Data::Whole)
            .or_else(|_| value.extract().map(Data::Real))?
    } else if let Ok(real) = value.cast::<PyFloat>() {
        Data::Real(real.value())
    } else {
        return Ok(None);
    }))
}

/// Whether it has the form that `np.where` returns.
fn is_index(value: &Bound<'_, PyAny>) -> bool {
    let is_axis =
        |axis: Bound<PyAny>| axis.cast::<PyUntypedArray>().is_ok_and(|axis| axis.ndim() == 1);
    value.cast::<PyTuple>().is_ok_and(|axes| axes.len() >= 2 && axes.iter().all(is_axis))
}

fn foreign(value: &Bound<'_, PyAny>) -> Data {
    Data::Foreign(format!("{value:?}"))
}

/// The value of a reply. A list that begins with a number, such as a cell, becomes a tuple.
pub fn to_python<'py>(
    py: Python<'py>,
    data: Data,
    parts: &mut [Part],
) -> PyResult<Bound<'py, PyAny>> {
    let is_cell = data.is_cell();
    match data {
        Data::Null => py.None().into_bound_py_any(py),
        Data::Flag(flag) => flag.into_bound_py_any(py),
        Data::Whole(whole) => match i64::try_from(whole) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => whole.into_bound_py_any(py),
        },
        Data::Real(real) => real.into_bound_py_any(py),
        Data::Text(text) | Data::Foreign(text) => text.into_bound_py_any(py),
        Data::Path(path) => path.into_bound_py_any(py),
        Data::Pair(x, y) => (x, y).into_bound_py_any(py),
        Data::List(items) => {
            let items = items.into_iter().map(|item| to_python(py, item, parts));
            let items = items.collect::<PyResult<Vec<_>>>()?;
            if is_cell {
                PyTuple::new(py, items)?.into_bound_py_any(py)
            } else {
                items.into_bound_py_any(py)
            }
        }
        Data::Table(table) => {
            let is_place =
                matches!(table.get("floor"), Some(Data::Text(_))) && table.get("place").is_some();
            let entries = PyDict::new(py);
            for (name, value) in table.0 {
                entries.set_item(name, to_python(py, value, parts)?)?;
            }
            if is_place {
                py.import("inroad")?.call_method("OnFloor", (), Some(&entries))
            } else {
                Ok(entries.into_any())
            }
        }
        Data::Part(position) => {
            let part = parts
                .get_mut(position)
                .ok_or_else(|| PyValueError::new_err("a part is missing"))?;
            match std::mem::replace(part, Part::Bytes(Vec::new())) {
                Part::World(world) => World(world).into_bound_py_any(py),
                Part::Answer(answer) => Answer(answer).into_bound_py_any(py),
                Part::Array(array) => array::to_numpy(py, array),
                Part::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
            }
        }
    }
}
