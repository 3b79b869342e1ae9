//! The trait [`Form`], and the forms of the standard types.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::PathBuf;

use super::{Data, Mismatch, Shape, Step, Table};

/// A type that is written the same way in every interface.
pub trait Form: Sized {
    /// What its data looks like.
    const SHAPE: Shape;

    /// Its data, which [`read`](Self::read) turns back into an equal value.
    fn write(&self) -> Data;

    /// The value that some data stands for.
    ///
    /// # Errors
    ///
    /// If the data does not have the shape. Whether the value makes sense is judged when it is used.
    fn read(data: Data) -> Result<Self, Mismatch>;
}

impl Form for bool {
    const SHAPE: Shape = Shape::Flag;

    fn write(&self) -> Data {
        Data::Flag(*self)
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let Data::Flag(flag) = data else {
            return Err(Mismatch::wrong_type("true or false", data));
        };
        Ok(flag)
    }
}

macro_rules! whole_forms {
    ($($type:ty: $shape:ident),+) => {$(
        impl Form for $type {
            const SHAPE: Shape = Shape::$shape;

            fn write(&self) -> Data {
                Data::Whole(*self as i128)
            }

            fn read(data: Data) -> Result<Self, Mismatch> {
                read_whole(data, Self::MIN as i128, Self::MAX as i128).map(|whole| whole as Self)
            }
        }
    )+};
}

whole_forms!(u32: Count, u64: Count, usize: Count, i32: Whole, i64: Whole);

fn read_whole(data: Data, least: i128, most: i128) -> Result<i128, Mismatch> {
    match data {
        Data::Whole(whole) if (least..=most).contains(&whole) => Ok(whole),
        Data::Whole(..0) if least == 0 => Err(Mismatch::wrong_value("0 or more", data)),
        Data::Whole(whole) => {
            let bits = most.count_ones();
            Err(Mismatch::invalid(format!("{whole} is past the limit: it must be below 2^{bits}")))
        }
        other => Err(Mismatch::wrong_type("a whole number", other)),
    }
}

impl Form for f64 {
    const SHAPE: Shape = Shape::Number;

    fn write(&self) -> Data {
        let whole = *self as i64;
        if whole as Self == *self { Data::Whole(whole.into()) } else { Data::Real(*self) }
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Real(real) => Ok(real),
            Data::Whole(whole) => Ok(whole as Self),
            other => Err(Mismatch::wrong_type("a number", other)),
        }
    }
}

impl Form for String {
    const SHAPE: Shape = Shape::Text;

    fn write(&self) -> Data {
        Data::Text(self.clone())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let Data::Text(text) = data else {
            return Err(Mismatch::wrong_type("a string in quotes", data));
        };
        Ok(text)
    }
}

impl Form for char {
    const SHAPE: Shape = Shape::Character;

    fn write(&self) -> Data {
        Data::Text(self.to_string())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let symbol = if let Data::Text(text) = &data { text.parse().ok() } else { None };
        symbol.ok_or_else(|| Mismatch::wrong_type("one character", data))
    }
}

impl Form for PathBuf {
    const SHAPE: Shape = Shape::Path;

    fn write(&self) -> Data {
        Data::Path(self.clone())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Path(path) => Ok(path),
            Data::Text(path) => Ok(path.into()),
            other => Err(Mismatch::wrong_type("the path of a file", other)),
        }
    }
}

/// A name that may be given as a number, such as that of a floor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label(pub String);

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Form for Label {
    const SHAPE: Shape = Shape::Label;

    fn write(&self) -> Data {
        self.0.write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Text(text) => Ok(Self(text)),
            Data::Whole(whole) => Ok(Self(whole.to_string())),
            Data::Real(real) => Ok(Self(real.to_string())),
            other => Err(Mismatch::wrong_type("a string in quotes, or a number", other)),
        }
    }
}

impl<T: Form> Form for Option<T> {
    const SHAPE: Shape = Shape::Optional(&T::SHAPE);

    fn write(&self) -> Data {
        self.as_ref().map_or(Data::Null, T::write)
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        if matches!(data, Data::Null) { Ok(None) } else { T::read(data).map(Some) }
    }
}

impl<T: Form> Form for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn write(&self) -> Data {
        Data::list(self.iter().map(T::write))
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let items = data.into_items();
        let items = items.map_err(|other| Mismatch::wrong_type("a list in [brackets]", other))?;
        let read = |(index, item)| T::read(item).map_err(|fault| fault.within(Step::Index(index)));
        items.into_iter().enumerate().map(read).collect()
    }
}

/// A width and a height.
impl<T: Form> Form for (T, T) {
    const SHAPE: Shape = Shape::Pair(&T::SHAPE);

    fn write(&self) -> Data {
        Data::List(vec![self.0.write(), self.1.write()])
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        const EXPECTED: &str = "[width, height]";
        let Ok(Ok([width, height])) = data.clone().into_items().map(<[Data; 2]>::try_from) else {
            return Err(Mismatch::wrong_type(EXPECTED, data));
        };
        let both = T::read(width).and_then(|width| Ok((width, T::read(height)?)));
        both.map_err(|fault| fault.of_whole(EXPECTED, || data))
    }
}

impl<T: Form> Form for BTreeMap<String, T> {
    const SHAPE: Shape = Shape::Map(&T::SHAPE);

    fn write(&self) -> Data {
        Data::Table(self.iter().map(|(name, value)| (name, value.write())).collect())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let mut map = Self::new();
        // Collecting would sort, and a sort for each type of value is much code.
        map.extend(read_entries(data, |_, value| T::read(value))?);
        Ok(map)
    }
}

impl Form for Table {
    const SHAPE: Shape = Shape::Map(&Shape::Any);

    fn write(&self) -> Data {
        Data::Table(self.clone())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let Data::Table(table) = data else { return Err(Mismatch::wrong_type("a table", data)) };
        Ok(table)
    }
}

/// Reads each value of a table whose names are the user's own, in order.
///
/// # Errors
///
/// If it is no table, or `read` fails.
pub fn read_entries<T>(
    data: Data,
    read: impl Fn(&str, Data) -> Result<T, Mismatch>,
) -> Result<Vec<(String, T)>, Mismatch> {
    let entry = |(name, value): (String, Data)| match read(&name, value) {
        Ok(value) => Ok((name, value)),
        Err(fault) => Err(fault.within(Step::Name(name))),
    };
    Table::read(data)?.0.into_iter().map(entry).collect()
}
