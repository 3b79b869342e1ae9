//! Checks that the public API of a release is still there, with the same signatures.
//!
//! `inroad-api-check CRATE.json` prints the API in rustdoc's JSON, an item on each line. With a
//! file of such lines as a second argument, it fails if one of them is gone. Additions pass: each
//! public type is `#[non_exhaustive]` or has a private field.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let json = args.next().ok_or("usage: inroad-api-check CRATE.json [RELEASED.txt]")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let items: Vec<_> = api.items().map(|item| normalized(&item.to_string())).collect();
    let Some(path) = args.next() else {
        items.iter().filter(|item| is_promised(item)).for_each(|item| println!("{item}"));
        return Ok(());
    };
    let released = fs::read_to_string(&path)?;
    let gone = released.lines().filter(|&item| !items.iter().any(|other| other == item));
    match gone.inspect(|item| eprintln!("changed or removed: {item}")).count() {
        0 => Ok(()),
        count => Err(format!("{count} of the items in {path} are gone").into()),
    }
}

/// Users cannot name an unstable trait, nor rely on the lack of one.
fn is_promised(item: &str) -> bool {
    let marks = ["::Freeze ", "::UnsafeUnpin ", "::StructuralPartialEq ", " !"];
    !(item.starts_with("impl") && marks.iter().any(|mark| item.contains(mark)))
}

/// Drops what is free to change: the name of an `impl`'s lifetime, and the private modules by
/// which rustdoc names a type of another crate.
fn normalized(item: &str) -> String {
    let shorten = |path: &str| {
        let segments: Vec<_> = path.split("::").collect();
        match segments.iter().position(|segment| segment.starts_with(char::is_uppercase)) {
            Some(name @ 1..) if segments[0] != "inroad_io" => {
                let public = if segments[1] == "check" { 2 } else { 1 };
                [&segments[..public], &segments[name..]].concat().join("::")
            }
            _ => path.to_owned(),
        }
    };
    let is_apart = |symbol: char| !symbol.is_alphanumeric() && !"_:".contains(symbol);
    item.replace("<'a>::", "<'_>::").split_inclusive(is_apart).map(shorten).collect()
}

#[test]
fn a_type_may_move_between_private_modules_alone() {
    assert_eq!(
        normalized("fn inroad_io::draw::P<'a>::f(inroad::model::World, inroad::check::fault::F)"),
        "fn inroad_io::draw::P<'_>::f(inroad::World, inroad::check::F)"
    );
}
