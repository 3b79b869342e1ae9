//! An XML document as a tree, within limits on its depth and size.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::error::excerpt;
use crate::{Error, memory};

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1 << 21;

pub(super) struct Element<'a> {
    document: &'a str,
    pub offset: usize,
    tag: BytesStart<'a>,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    /// The root, which must be named `root`.
    pub fn parse(document: &'a str, root: &str) -> Result<Self, Error> {
        let element = Self::parse_any(document)?;
        if element.name() != root {
            return Err(element
                .error(format!("expected a Tiled <{root}>, found <{}>", excerpt(element.name()))));
        }
        Ok(element)
    }

    fn parse_any(document: &'a str) -> Result<Self, Error> {
        let mut reader = quick_xml::Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        loop {
            let offset = reader.buffer_position() as usize;
            let error = |message: &str| Err(Error::new(message).at_offset(document, offset));
            let event = reader.read_event().map_err(|fault| {
                let cause: String = fault.to_string().chars().take(200).collect();
                Error::new(cause)
                    .context("this is not valid XML")
                    .at_offset(document, reader.error_position() as usize)
            })?;
            let depth = open.len();
            match (event, open.last_mut()) {
                (Event::Start(_), _) if depth == MAX_DEPTH => {
                    return error("elements nest past the limit of 64");
                }
                (Event::Start(_), _) if count == MAX_ELEMENTS => {
                    return error(
                        "the file is past the limit of 2^21 elements; save its layers as CSV or Base64",
                    );
                }
                (Event::Start(tag), _) => {
                    count += 1;
                    open.push(Self {
                        document,
                        offset,
                        tag,
                        text: Cow::default(),
                        children: Vec::new(),
                    });
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(mut done), Some(parent)) => {
                        done.children.shrink_to_fit();
                        memory::push(&mut parent.children, done)?;
                    }
                    (done, _) => return done.map_or_else(|| error("this closes no element"), Ok),
                },
                (Event::Text(text), Some(element)) => element.add_text(text.into_inner()),
                (Event::CData(text), Some(element)) => element.add_text(text.into_inner()),
                (Event::GeneralRef(name), Some(element)) => {
                    match quick_xml::escape::unescape(&format!("&{};", &*name)) {
                        Ok(text) => element.add_text(text.into_owned().into()),
                        Err(_) => return error("this is not one of XML's own entities"),
                    }
                }
                (Event::DocType(text), _) if text.contains("<!ENTITY") => {
                    return error("the file defines XML entities, which are never expanded");
                }
                (Event::Eof, _) => return error("this is not valid XML: the file ends early"),
                _ => {}
            }
        }
    }

    fn add_text(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() && !text.trim_start().is_empty() {
            self.text = text;
        } else if !self.text.is_empty() {
            self.text.to_mut().push_str(&text);
        }
    }

    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at_offset(self.document, self.offset)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    pub fn attribute<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let invalid = |fault: &dyn std::error::Error| {
            self.error(fault.to_string()).context("this is not valid XML")
        };
        let Some(attribute) = self.tag.try_get_attribute(name).map_err(|fault| invalid(&fault))?
        else {
            return Ok(None);
        };
        let value =
            attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|fault| invalid(&fault))?;
        let wrong = |_| self.error(format!("`{name}` cannot be {:?}", excerpt(&value)));
        value.parse().or_else(|_| value.trim().parse()).map(Some).map_err(wrong)
    }

    /// An attribute, or its type's default.
    pub fn get<T: FromStr + Default>(&self, name: &str) -> Result<T, Error> {
        self.attribute(name).map(Option::unwrap_or_default)
    }
}
