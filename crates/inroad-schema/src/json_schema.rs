//! The JSON Schema of a scenario file, with which editors complete and check one.

use inroad::interface::{Data, Key, Keys, Record, Shape};
use inroad_io::ScenarioFile;
use serde_json::{Map, Value, json};

use crate::keys::NOTICE;

pub fn scenario() -> String {
    let place = json!({ "$ref": "#/definitions/place" });
    let mut schema = record(ScenarioFile::FORM, |_| true);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["$comment"] = NOTICE.into();
    schema["title"] = "Inroad scenario".into();
    schema["definitions"] = json!({
        "cell": {
            "type": "array",
            "items": [of(Shape::Whole), of(Shape::Whole), of(Shape::Label)],
            "minItems": 2,
            "maxItems": 3,
        },
        "place": {
            "anyOf": [
                of(Shape::Text),
                of(Shape::Cell),
                { "type": "array", "items": place },
                {
                    "type": "object",
                    "properties": { "place": place, "floor": of(Shape::Label) },
                    "required": ["place", "floor"],
                    "additionalProperties": false,
                },
            ],
        },
    });
    // Another crate may have turned on the feature that keeps the order of insertion.
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

fn of(shape: Shape) -> Value {
    let any_of = |shapes: &[Value]| json!({ "anyOf": shapes });
    match shape {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Count => json!({ "type": "integer", "minimum": 0 }),
        Shape::Whole => json!({ "type": "integer" }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Text | Shape::Path => json!({ "type": "string" }),
        Shape::Character => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
        Shape::Label => json!({ "type": ["string", "number"] }),
        Shape::Choice(choices) => json!({ "enum": choices.values }),
        Shape::Cell => json!({ "$ref": "#/definitions/cell" }),
        // Beside a reference, a description would be ignored.
        Shape::Place => json!({ "allOf": [{ "$ref": "#/definitions/place" }] }),
        Shape::CellSize => any_of(&[of(Shape::Pair(&Shape::Number)), json!({ "const": "file" })]),
        Shape::Needs => any_of(&[of(Shape::Text), of(Shape::Map(&Shape::Count))]),
        Shape::Pair(item) => {
            json!({ "type": "array", "items": of(*item), "minItems": 2, "maxItems": 2 })
        }
        Shape::List(item) => json!({ "type": "array", "items": of(*item) }),
        Shape::Map(value) => json!({ "type": "object", "additionalProperties": of(*value) }),
        Shape::Optional(value) => of(*value),
        Shape::Either(shapes) => any_of(&Vec::from_iter(shapes.iter().copied().map(of))),
        Shape::Record(keys) => record(keys, |key| !key.is_for_programs),
        Shape::ByName(keys) => {
            json!({ "type": "object", "additionalProperties": record(keys, |key| key.name != "name") })
        }
        Shape::Any | Shape::Plan | Shape::Action => json!({}),
    }
}

fn record(keys: &Keys, is_in_file: fn(&Key) -> bool) -> Value {
    let property = |(key, default): (&Key, Data)| {
        let mut schema = of(key.shape);
        schema["description"] = key.doc.into();
        if !key.is_required && default != Data::Null {
            schema["default"] = json!(default);
        }
        (key.name.to_owned(), schema)
    };
    let properties: Map<_, _> =
        keys.all().into_iter().filter(|(key, _)| is_in_file(key)).map(property).collect();
    let mut schema = json!({
        "type": "object",
        "description": keys.summary,
        "properties": properties,
        "additionalProperties": false,
    });
    // The keys of an inline record may be left out together, so only the table's own are required.
    let required = keys.fields.iter().filter(|key| key.is_required && is_in_file(key));
    let required: Vec<_> = required.map(|key| key.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}
