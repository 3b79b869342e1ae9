//! The C header.

use inroad::{Status, Stop};
use inroad_c::declaration::{Item, Named, Type};

use crate::keys::NOTICE;
use crate::names::snake_case;

const WIDTH: usize = 100;

const PREAMBLE: &str = "\
/* Inroad: an exact planner for grids that the traveller may change.
 *
 * Errors. A call that can fail returns a code, and inroad_last_error() then says why. It checks
 * each pointer for null, and each length against the map. It cannot tell that a pointer is stale,
 * or that a buffer is shorter than its length. No panic leaves the library.
 *
 * Memory. What a call gives through a pointer to a pointer is the caller's, and is null if the
 * call fails. Free each once, with the _free function of its type, in any order; those take null.
 * Buffers are the caller's, and must not overlap. The library keeps no pointer after a call.
 * A length counts items. A buffer of length 0 may be null; other pointers only where it says so.
 *
 * Threads. Any handle may be used by several threads at once, until it is freed. A world may be
 * edited while others search it, which costs a copy of its map. Calls with one planner or one search
 * take turns, so threads that are to work at once need a planner each.
 *
 * Text. Strings are UTF-8, and end with NUL.
 */

#ifndef INROAD_H
#define INROAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
";

pub fn header() -> String {
    let all = inroad_c::declarations();
    let mut text = format!("/* {NOTICE} */\n\n{PREAMBLE}\n");
    text += &format!("#define INROAD_VERSION \"{}\"\n\n", env!("CARGO_PKG_VERSION"));
    text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";

    let code = |(value, code): (usize, &Named)| {
        comment(code.doc, "    ") + &constant(&snake_case(code.name), value)
    };
    let codes = all.codes.iter().enumerate().map(code).collect();
    text += &enumeration("Code", "How a call ended.", codes);
    let statuses = Status::ALL.iter().map(|&status| constant(status.name(), status as i32));
    text += &enumeration("Status", "What is proven. It is never a guess.", statuses.collect());
    let stops = Stop::ALL.iter().map(|&stop| constant(&format!("stop_{stop}"), stop as i32));
    let stops = [constant("stop_none", -1)].into_iter().chain(stops).collect();
    text += &enumeration("Stop", "The limit that ended a search before it had a proof.", stops);

    text.extend(all.structs.iter().map(structure));
    for Named { name, doc } in &all.handles {
        text += &format!("\n{}typedef struct {1} {1};\n", comment(doc, ""), prefixed(name));
    }
    for section in &all.sections {
        text += &format!("\n/* ---- {} ---- */\n", section.title);
        text.extend(section.functions.iter().map(|(item, reply)| function(item, *reply)));
    }
    text + "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
}

fn prefixed(name: &str) -> String {
    format!("inroad_{}", snake_case(name))
}

fn comment(lines: &[&str], indent: &str) -> String {
    format!("{indent}/**{} */\n", lines.join(&format!("\n{indent} *")))
}

fn constant(name: &str, value: impl std::fmt::Display) -> String {
    format!("    INROAD_{} = {value}", name.to_uppercase())
}

fn enumeration(name: &str, doc: &str, constants: Vec<String>) -> String {
    let (name, constants) = (prefixed(name), constants.join(",\n"));
    format!("\n/** {doc} */\ntypedef enum {name} {{\n{constants}\n}} {name};\n")
}

fn structure(Item { named, parts }: &Item) -> String {
    let field = |(field, kind): &(Named, Type)| {
        format!("{}    {}{};\n", comment(field.doc, "    "), spell(*kind), field.name)
    };
    let (name, fields) = (prefixed(named.name), String::from_iter(parts.iter().map(field)));
    format!("\n{}typedef struct {name} {{\n{fields}}} {name};\n", comment(named.doc, ""))
}

fn function(Item { named, parts }: &Item, reply: Type) -> String {
    let head = format!("{}{}(", spell(reply), named.name);
    let parameters = Vec::from_iter(parts.iter().map(|(part, kind)| spell(*kind) + part.name));
    let mut list = if parts.is_empty() { "void".into() } else { parameters.join(", ") };
    if head.len() + list.len() + ");".len() > WIDTH {
        list = format!("\n    {}", parameters.join(",\n    "));
    }
    format!("\n{}{head}{list});\n", comment(named.doc, ""))
}

/// A type, as it stands before a name.
fn spell(kind: Type) -> String {
    match kind {
        Type::Builtin(name) => format!("{name} "),
        Type::Enum(name) | Type::Struct(name) | Type::Opaque(name) => prefixed(name) + " ",
        // Rust shares a handle even to change it, so `const` would mislead.
        Type::Const(inner @ Type::Opaque(_)) | Type::Mut(inner) => spell(*inner) + "*",
        Type::Const(inner) => format!("const {}*", spell(*inner)),
    }
}
