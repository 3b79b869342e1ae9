//! The XML form of Tiled's files: `.tmx`, `.tsx` and `.tx`.

use super::element::Element;
use super::records::{
    Chunk, Data, Layer, Map, Object, Properties, Property, Template, Tile, Tileset, Vertex,
};
use crate::read::formats::json::Loose;
use crate::{Error, memory};

fn each<'a, 'b: 'a, T>(
    elements: impl Iterator<Item = &'a Element<'b>>,
    read: fn(&Element<'b>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut records = Vec::new();
    for element in elements {
        memory::push(&mut records, read(element)?)?;
    }
    Ok(records)
}

pub(super) fn map(element: &Element<'_>) -> Result<Map, Error> {
    Ok(Map {
        kind: String::new(),
        orientation: element.get("orientation")?,
        infinite: element.get::<u8>("infinite")? != 0,
        width: element.get("width")?,
        height: element.get("height")?,
        tilewidth: element.get("tilewidth")?,
        tileheight: element.get("tileheight")?,
        tilesets: each(element.all("tileset"), tileset)?,
        layers: layers(element)?,
    })
}

pub(super) fn tileset(element: &Element<'_>) -> Result<Tileset, Error> {
    Ok(Tileset {
        firstgid: element.get("firstgid")?,
        source: element.attribute("source")?,
        name: element.get("name")?,
        objectalignment: element.get("objectalignment")?,
        tiles: Loose::List(each(element.all("tile"), tile)?),
        ..Tileset::default()
    })
}

pub(super) fn template(element: &Element<'_>) -> Result<Template, Error> {
    let inner =
        element.child("object").ok_or_else(|| element.error("the template has no object"))?;
    Ok(Template {
        tileset: element.child("tileset").map(tileset).transpose()?,
        object: object(inner)?,
    })
}

fn tile(element: &Element<'_>) -> Result<Tile, Error> {
    let (id, kind, class) = (element.get("id")?, element.get("type")?, element.get("class")?);
    Ok(Tile { id, kind, class, properties: properties(element)? })
}

fn properties(owner: &Element<'_>) -> Result<Properties, Error> {
    let property = |element: &Element<'_>| {
        let value = element.attribute("value")?.unwrap_or_else(|| element.text.trim().to_owned());
        Ok(Property { name: element.get("name")?, value: Loose::Text(value) })
    };
    each(owner.all("properties").flat_map(|list| list.all("property")), property).map(Loose::List)
}

fn layers(owner: &Element<'_>) -> Result<Vec<Layer>, Error> {
    let is_layer = |child: &&Element<'_>| ["layer", "objectgroup", "group"].contains(&child.name());
    each(owner.children.iter().filter(is_layer), layer)
}

fn layer(element: &Element<'_>) -> Result<Layer, Error> {
    let mut layer = Layer {
        offset_in_file: Some(element.offset),
        name: element.get("name")?,
        class: element.get("class")?,
        properties: properties(element)?,
        offsetx: element.get("offsetx")?,
        offsety: element.get("offsety")?,
        width: element.get("width")?,
        height: element.get("height")?,
        objects: each(element.all("object"), object)?,
        layers: layers(element)?,
        ..Layer::default()
    };
    if let Some(element) = element.child("data") {
        (layer.encoding, layer.compression) =
            (element.get("encoding")?, element.get("compression")?);
        (layer.data, layer.chunks) = (data(element)?, each(element.all("chunk"), chunk)?);
    }
    Ok(layer)
}

fn chunk(element: &Element<'_>) -> Result<Chunk, Error> {
    let (x, y) = (element.get("x")?, element.get("y")?);
    Ok(Chunk {
        x,
        y,
        width: element.get("width")?,
        height: element.get("height")?,
        data: data(element)?,
    })
}

fn data(element: &Element<'_>) -> Result<Data, Error> {
    if element.text.is_empty() {
        return each(element.all("tile"), |tile| tile.get("gid")).map(Loose::List);
    }
    Ok(Loose::Text(element.text.to_string()))
}

fn object(element: &Element<'_>) -> Result<Object, Error> {
    Ok(Object {
        name: element.attribute("name")?,
        kind: element.get("type")?,
        class: element.get("class")?,
        properties: properties(element)?,
        template: element.attribute("template")?,
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.attribute("width")?,
        height: element.attribute("height")?,
        rotation: element.attribute("rotation")?,
        gid: element.attribute("gid")?,
        ellipse: element.child("ellipse").is_some(),
        polygon: element.child("polygon").map_or(Ok(Vec::new()), vertices)?,
        polyline: element.child("polyline").map_or(Ok(Vec::new()), vertices)?,
    })
}

fn vertices(element: &Element<'_>) -> Result<Vec<Vertex>, Error> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let vertices: Option<_> =
        element.get::<String>("points")?.split_whitespace().map(vertex).collect();
    vertices.ok_or_else(|| element.error("`points` must be pairs of x,y"))
}
