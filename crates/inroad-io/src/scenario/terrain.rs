//! The `[terrain.*]` tables: a terrain, and what stands for it in a map file.

use inroad::interface::{Data, Form, Label, Mismatch, Shape, read_entries};
use inroad::{Terrain, record};

use crate::map::legend::{Color, Selectors, Span};

record! {
    /// A kind of cell, and what stands for it in a map file.
    #[derive(Debug)]
    pub struct TerrainTable {
        /// All that the rules know of it.
        terrain: Terrain = Terrain::blank() => inline(),
        /// The ids of tiles, each alone or in a range `[low, high]`.
        tiles: Vec<Span> = Vec::new(),
        /// The numbers of a grid, in the same form. For LDtk it may be a table of them by layer.
        values: Values = Values::All(Vec::new()),
        /// The colours of an image, as `"#rrggbb"` or `"#rrggbbaa"`.
        colors: Vec<Color> = Vec::new(),
        /// The classes of tiles, and LDtk's tags and names of values.
        classes: Vec<String> = Vec::new(),
        /// The properties of tiles, layers and objects, each with its value.
        properties: Properties = Properties(Vec::new()),
        /// The layers of an editor's map.
        layers: Vec<String> = Vec::new(),
        /// The objects or entities of an editor's map.
        entities: Vec<String> = Vec::new(),
        /// Whether it is the terrain of the cells that nothing selects. Without a `time`, it keeps
        /// each cell's value in a grid of numbers.
        default: bool = false,
    }
}

impl TerrainTable {
    pub(super) fn split(self) -> (Terrain, Selectors) {
        let Self { terrain, tiles, values, colors, classes, properties, layers, entities, .. } =
            self;
        let (values, layer_values) = match values {
            Values::All(values) => (values, Vec::new()),
            Values::ByLayer(layers) => (Vec::new(), layers),
        };
        let properties = properties.0;
        (
            terrain,
            Selectors {
                tiles,
                values,
                layer_values,
                classes,
                properties,
                layers,
                entities,
                colors,
            },
        )
    }
}

impl Form for Span {
    const SHAPE: Shape = Shape::Either(&[Shape::Number, Shape::Pair(&Shape::Number)]);

    fn write(&self) -> Data {
        (self.low, self.high).write()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        const EXPECTED: &str = "a number, or a range as [low, high]";
        if !matches!(data, Data::List(_) | Data::Pair(..)) {
            return f64::read(data).map(|value| Self { low: value, high: value });
        }
        match <(f64, f64)>::read(data.clone()) {
            Ok((low, high)) if low <= high => Ok(Self { low, high }),
            Ok(_) => Err(Mismatch::wrong_value("a range with its lower end first", data)),
            Err(fault) => Err(fault.of_whole(EXPECTED, || data)),
        }
    }
}

impl Form for Color {
    const SHAPE: Shape = Shape::Text;

    fn write(&self) -> Data {
        self.to_string().into()
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let text = String::read(data)?;
        Self::parse(&text)
            .ok_or_else(|| Mismatch::wrong_value("\"#rrggbb\" or \"#rrggbbaa\"", text.into()))
    }
}

/// The numbers that stand for a terrain.
#[derive(Debug)]
pub enum Values {
    All(Vec<Span>),
    ByLayer(Vec<(String, Vec<Span>)>),
}

impl Form for Values {
    const SHAPE: Shape = Shape::Either(&[Vec::<Span>::SHAPE, Shape::Map(&Vec::<Span>::SHAPE)]);

    fn write(&self) -> Data {
        match self {
            Self::All(spans) => spans.write(),
            Self::ByLayer(layers) => {
                Data::Table(layers.iter().map(|(name, spans)| (name, spans.write())).collect())
            }
        }
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        match data {
            Data::Table(_) => read_entries(data, |_, spans| Vec::read(spans)).map(Self::ByLayer),
            _ => Vec::read(data).map(Self::All),
        }
    }
}

/// Names with their values. The members of a class property have dotted names, as `physics.solid`.
#[derive(Debug)]
pub struct Properties(Vec<(String, String)>);

impl Form for Properties {
    const SHAPE: Shape = Shape::Map(&Shape::Any);

    fn write(&self) -> Data {
        Data::Table(self.0.iter().map(|(name, value)| (name, value.write())).collect())
    }

    fn read(data: Data) -> Result<Self, Mismatch> {
        let flatten = |name: &str, value| match value {
            Data::Table(_) => {
                let members = Self::read(value)?.0.into_iter();
                Ok(members.map(|(member, value)| (format!("{name}.{member}"), value)).collect())
            }
            Data::Flag(truth) => Ok(vec![(name.to_owned(), truth.to_string())]),
            _ => Ok(vec![(name.to_owned(), Label::read(value)?.0)]),
        };
        Ok(Self(read_entries(data, flatten)?.into_iter().flat_map(|(_, all)| all).collect()))
    }
}
