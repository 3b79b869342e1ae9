//! The flag that a declared key has. Its name, its help and its parser all follow from the key.

use clap::builder::{
    BoolValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser, ValueParser,
};
use clap::{Arg, ArgAction, ArgMatches, ValueHint};
use inroad::interface::{Data, Form, Key, Keys, Shape, Table};
use inroad_io::Dialect;

use super::values;

/// Some keys are for programs, and a grid is too much for a command line.
fn has_flag(key: &Key) -> bool {
    !key.is_for_programs && !matches!(key.shape.if_given(), Shape::List(Shape::List(_)))
}

/// A flag for each key that has one.
pub fn declare_all(keys: &Keys) -> impl Iterator<Item = Arg> {
    let with_flags = keys.all().into_iter().filter(|(key, _)| has_flag(key));
    with_flags.map(|(key, default)| declare(key, &default))
}

fn declare(key: &'static Key, default: &Data) -> Arg {
    let flag = Arg::new(key.name).long(Dialect::Command.name(key.name).split_off("--".len()));
    let (summary, _) = key.doc.split_once(". ").unwrap_or((key.doc, ""));
    let mut help = summary.trim_end_matches('.').to_owned();
    let flag = match (key.shape.if_given(), repeated(key.shape)) {
        (Shape::Flag, _) => {
            let optional = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
            let parser = BoolValueParser::new().map(Data::Flag);
            optional.value_name("BOOL").value_parser(parser).hide_possible_values(true)
        }
        (_, Some(each)) => {
            help += "; repeat for more";
            with_value(flag, each).action(ArgAction::Append)
        }
        (shape, None) => with_value(flag, shape),
    };
    if let Data::Text(default) = default {
        help += &format!(" [default: {default}]");
    }
    flag.help(help)
}

/// The shape of one value, if a flag may be repeated.
fn repeated(shape: Shape) -> Option<Shape> {
    match shape.if_given() {
        Shape::List(item) | Shape::Either([item, Shape::List(_)]) => Some(*item),
        shape @ (Shape::Place | Shape::Map(_)) => Some(shape),
        _ => None,
    }
}

fn with_value(flag: Arg, shape: Shape) -> Arg {
    fn parser<T: Form + 'static>(parse: fn(&str) -> Result<T, String>) -> ValueParser {
        ValueParser::new(move |text: &str| parse(text).map(|value| value.write()))
    }
    let (name, parser) = match shape {
        Shape::Choice(choices) => {
            let parser = PossibleValuesParser::new(choices.values).map(Data::Text);
            return flag.value_name("WHICH").value_parser(parser);
        }
        Shape::Path => {
            let parser = PathBufValueParser::new().map(Data::Path);
            return flag.value_name("FILE").value_parser(parser).value_hint(ValueHint::FilePath);
        }
        Shape::Text => return flag.value_name("NAME").value_parser(parser(values::text)),
        Shape::Label => ("VALUE", parser(values::text)),
        Shape::Count => ("COUNT", parser(values::count)),
        Shape::Whole => ("NUMBER", parser(values::whole)),
        Shape::Number => ("NUMBER", parser(values::cost)),
        Shape::Character => ("CHAR", parser(values::character)),
        Shape::Cell | Shape::Place => ("PLACE", parser(values::place)),
        Shape::Pair(_) | Shape::CellSize => ("W[,H]", ValueParser::new(values::size)),
        Shape::Map(_) => ("ITEM[=COUNT]", ValueParser::new(values::counted)),
        Shape::Record(Keys { name: "Breaking", .. }) => ("WxH[:LIMIT]", parser(values::breaking)),
        Shape::Record(Keys { name: "Bridging", .. }) => {
            ("PERIOD[:LIMIT]", parser(values::bridging))
        }
        Shape::Record(Keys { fields: [at, number], .. }) => {
            let parse = move |text: &str| values::valued_place(text, at, number);
            ("PLACE=NUMBER", ValueParser::new(parse))
        }
        _ => unreachable!("{} has a shape that no flag can spell", flag.get_id()),
    };
    // A value that begins with a hyphen reaches its parser, which knows what to advise.
    flag.value_name(name).value_parser(parser).allow_hyphen_values(true)
}

/// The value of each of these keys whose flag was given.
pub fn given(keys: &Keys, matches: &ArgMatches) -> Table {
    let entry = |(key, _): (&'static Key, Data)| {
        let values = matches.try_get_many::<Data>(key.name).ok()??;
        Some((key.name, join(key.shape, values.cloned().collect())))
    };
    keys.all().into_iter().filter(|(key, _)| has_flag(key)).filter_map(entry).collect()
}

/// Makes one value of those of a flag that may have been repeated.
fn join(shape: Shape, mut values: Vec<Data>) -> Data {
    match shape.if_given() {
        Shape::Map(_) => add_counts(values),
        Shape::Place if values.len() == 1 => values.remove(0),
        _ if repeated(shape).is_some() => Data::List(values),
        _ => values.remove(0),
    }
}

fn add_counts(tables: Vec<Data>) -> Data {
    let mut sums = Table::default();
    for (item, count) in tables.into_iter().flat_map(Table::read).flat_map(|table| table.0) {
        let counts = sums.remove(&item).into_iter().chain([count]).flat_map(u32::read);
        sums.push(item, counts.fold(0, u32::saturating_add).write());
    }
    sums.into()
}
