//! The XML form of Tiled's files: `.tmx`, `.tsx` and `.tx`.

use std::borrow::Cow;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::records::{
    Chunk, Data, Layer, Map, Object, Properties, Property, Template, Tile, TileGrid, Tileset,
    Value, Vertex,
};
use crate::error::excerpt;
use crate::read::formats::json::Loose;
use crate::{Error, meter};

/// About what `roxmltree` takes for a node or an attribute.
const NODE_BYTES: usize = 72;

pub(super) type FromXml<T> = fn(Node<'_, '_>) -> Result<T, Error>;

/// Reads a file whose root is named `root`.
pub(super) fn parse<T>(text: &str, root: &str, read: FromXml<T>) -> Result<T, Error> {
    check_limits(text)?;
    // Nothing may stand before the declaration, but blank lines do no harm.
    let text = &match text.starts_with(char::is_whitespace) {
        true => Cow::from(text.replacen("<?xml", "<?old", 1)),
        false => text.into(),
    };
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|fault| {
        let cause: String = fault.to_string().chars().take(200).collect();
        Error::new(format!("this is not valid XML: {cause}"))
            .at(fault.pos().row as usize, fault.pos().col as usize)
    })?;
    match document.root_element() {
        node if node.has_tag_name(root) => read(node),
        node => Err(error(
            node,
            format!("expected a Tiled <{root}>, found <{}>", excerpt(node.tag_name().name())),
        )),
    }
}

/// `roxmltree` makes room for each `<` and `=` at once, and compares all pairs of a tag's attributes
/// and of the namespaces.
fn check_limits(text: &str) -> Result<(), Error> {
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    let is_value = |rest: &&str| rest.trim_start().starts_with(['"', '\'']);
    let is_crowded = |tag: &str| tag.len() > 4096 && tag.split('=').filter(is_value).count() > 1024;
    let (tags, attributes) = (count(b'<'), count(b'='));
    Err(Error::new(if text.contains("<!ENTITY") {
        "the file defines XML entities, which are never expanded"
    } else if tags > 1 << 21 {
        "the file is past the limit of 2^21 tags; save its layers as CSV or Base64"
    } else if attributes > 1 << 23 || text.split('<').any(is_crowded) {
        "the file is past the limit of 2^23 attributes, or of 2^10 in one tag"
    } else if memchr::memmem::find_iter(text.as_bytes(), "xmlns").nth(64).is_some() {
        "the file is past the limit of 64 namespaces"
    } else {
        // A tag may come with a node of text, and the text is copied once.
        return meter::claim(NODE_BYTES * (2 * tags + attributes) + text.len());
    }))
}

fn error(node: Node<'_, '_>, message: impl Into<String>) -> Error {
    Error::new(message.into()).at_offset(node.document().input_text(), node.range().start)
}

fn attribute<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>, Error> {
    let wrong = |value| error(node, format!("`{name}` cannot be {:?}", excerpt(value)));
    let parse = |value: &'_ str| value.parse().or_else(|_| value.trim().parse()).ok();
    node.attribute(name).map(|value| parse(value).ok_or_else(|| wrong(value))).transpose()
}

/// Reads the children that have one of the `names`.
fn each<T>(node: Node<'_, '_>, names: &[&str], read: FromXml<T>) -> Result<Vec<T>, Error> {
    if node.ancestors().nth(64).is_some() {
        return Err(error(node, "elements nest past the limit of 64"));
    }
    node.children().filter(|child| names.contains(&child.tag_name().name())).map(read).collect()
}

fn child<T>(node: Node<'_, '_>, name: &str, read: FromXml<T>) -> Result<Option<T>, Error> {
    each(node, &[name], read).map(|all| all.into_iter().next())
}

/// Fills a record from the attributes that are named like its fields, then from the other
/// expressions. The fields after `optional` are `None` without their attribute.
macro_rules! record {
    ($node:ident => $record:ident { $($field:ident)* $(; optional $($optional:ident)+)? $(, $other:ident: $value:expr)* $(,)? }) => {{
        let mut record = $record::default();
        $(record.$field = attribute($node, stringify!($field))?.unwrap_or_default();)*
        $($(record.$optional = attribute($node, stringify!($optional))?;)+)?
        $(record.$other = $value;)*
        Ok(record)
    }};
}

const LAYERS: &[&str] = &["layer", "objectgroup", "imagelayer", "group"];

pub(super) fn map(node: Node<'_, '_>) -> Result<Map, Error> {
    record!(node => Map {
        orientation width height tilewidth tileheight hexsidelength staggeraxis staggerindex,
        infinite: attribute(node, "infinite")?.is_some_and(|it: u8| it != 0),
        tilesets: each(node, &["tileset"], tileset)?,
        layers: each(node, LAYERS, layer)?,
    })
}

pub(super) fn tileset(node: Node<'_, '_>) -> Result<Tileset, Error> {
    record!(node => Tileset {
        firstgid name class objectalignment tilerendersize; optional source tilewidth tileheight,
        tileoffset: child(node, "tileoffset", |it| record!(it => Vertex { x y }))?.unwrap_or_default(),
        grid: child(node, "grid", |it| record!(it => TileGrid { orientation height }))?.unwrap_or_default(),
        properties: properties(node)?,
        tiles: Loose::List(each(node, &["tile"], tile)?),
    })
}

pub(super) fn template(node: Node<'_, '_>) -> Result<Template, Error> {
    let object =
        child(node, "object", object)?.ok_or_else(|| error(node, "the template has no object"))?;
    Ok(Template { tileset: child(node, "tileset", tileset)?, object })
}

fn tile(node: Node<'_, '_>) -> Result<Tile, Error> {
    record!(node => Tile {
        id class; optional width height,
        kind: node.attribute("type").unwrap_or_default().into(),
        imagewidth: child(node, "image", |it| attribute(it, "width"))?.flatten(),
        imageheight: child(node, "image", |it| attribute(it, "height"))?.flatten(),
        objectgroup: child(node, "objectgroup", layer)?.map(Box::new),
        properties: properties(node)?,
    })
}

fn properties(owner: Node<'_, '_>) -> Result<Properties, Error> {
    let list = owner.children().find(|it| it.has_tag_name("properties"));
    list.map_or(Ok(Loose::Absent), |list| each(list, &["property"], property).map(Loose::List))
}

fn property(node: Node<'_, '_>) -> Result<Property, Error> {
    let value = match (properties(node)?, each(node, &["item"], property)?) {
        (Loose::List(members), _) => Loose::List(members),
        (_, items) if !items.is_empty() => Loose::List(items),
        _ => Loose::Text(
            node.attribute("value").or(node.text().map(str::trim)).unwrap_or_default().into(),
        ),
    };
    record!(node => Property {
        name propertytype,
        kind: node.attribute("type").unwrap_or_default().into(),
        value: Value(value),
    })
}

fn layer(node: Node<'_, '_>) -> Result<Layer, Error> {
    let tiles = node.children().find(|it| it.has_tag_name("data"));
    let setting = |name| tiles.and_then(|it| it.attribute(name)).unwrap_or_default().into();
    let chunk: FromXml<_> = |it| record!(it => Chunk { x y width height, data: data(it)? });
    record!(node => Layer {
        name class offsetx offsety width height,
        offset_in_file: Some(node.range().start),
        properties: properties(node)?,
        image: child(node, "image", |it| attribute(it, "source"))?.flatten(),
        objects: each(node, &["object"], object)?,
        layers: each(node, LAYERS, layer)?,
        encoding: setting("encoding"),
        compression: setting("compression"),
        data: tiles.map_or(Ok(Loose::Absent), data)?,
        chunks: tiles.map_or(Ok(Vec::new()), |it| each(it, &["chunk"], chunk))?,
    })
}

fn data(node: Node<'_, '_>) -> Result<Data, Error> {
    let text: String = node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
    if text.trim_start().is_empty() {
        return each(node, &["tile"], |it| Ok(attribute(it, "gid")?.unwrap_or(0))).map(Loose::List);
    }
    Ok(Loose::Text(text))
}

fn object(node: Node<'_, '_>) -> Result<Object, Error> {
    let has = |tag| node.children().any(|child| child.has_tag_name(tag));
    record!(node => Object {
        class x y; optional id name template width height rotation gid,
        kind: node.attribute("type").unwrap_or_default().into(),
        properties: properties(node)?,
        ellipse: has("ellipse"),
        capsule: has("capsule"),
        text: has("text").then_some(IgnoredAny),
        polygon: child(node, "polygon", vertices)?.unwrap_or_default(),
        polyline: child(node, "polyline", vertices)?.unwrap_or_default(),
    })
}

fn vertices(node: Node<'_, '_>) -> Result<Vec<Vertex>, Error> {
    let vertex = |(x, y): (&str, &str)| Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? });
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    let vertices: Option<_> = pairs.map(|pair| vertex(pair.split_once(',')?)).collect();
    vertices.ok_or_else(|| error(node, "`points` must be pairs of x,y"))
}
