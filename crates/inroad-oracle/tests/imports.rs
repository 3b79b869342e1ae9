//! No files or folders of a crate import each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::Path;

/// The folders that are checked, from the root of the repository.
const SOURCES: &[&str] = &[
    "bench/src",
    "crates/inroad/src",
    "crates/inroad-io/src",
    "crates/inroad-cli/src",
    "crates/inroad-binding/src",
    "crates/inroad-c/src",
    "crates/inroad-py/src",
    "crates/inroad-wasm/src",
    "crates/inroad-schema/src",
];

/// The segments of a path such as `crate::map::Grid`. A module's are counted from the root.
type Name = Vec<String>;

/// The paths that the code of each module names.
#[derive(Default)]
struct Modules(BTreeMap<Name, Vec<Name>>);

impl Modules {
    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let mut name = module.to_vec();
            if !["lib", "mod"].contains(&stem) {
                name.push(stem.into());
            }
            if path.is_dir() {
                self.add_folder(&path, &name);
            } else if path.extension().is_some_and(|suffix| suffix == "rs") && stem != "tests" {
                self.0.insert(name, paths_in(&fs::read_to_string(&path).unwrap()));
            }
        }
    }

    /// The module that defines what `from` calls `path`, through any re-exports. A macro may name
    /// its own module's items by way of one, so the way ends before a module that it has `passed`.
    fn home(&self, from: &[String], path: &[String], mut passed: Vec<Name>) -> Name {
        let mut module = from.to_vec();
        for segment in path {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if module == from => break,
                _ if passed.contains(&module) => return from.into(),
                _ => {
                    passed.push(module.clone());
                    let import = self.0[&module].iter().find(|used| used.last() == Some(segment));
                    return import.map_or(module.clone(), |used| self.home(&module, used, passed));
                }
            }
        }
        module
    }

    /// The imports that lie on a cycle. One that leaves a folder counts as the folder's own.
    fn cycles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, paths) in &self.0 {
            for to in
                paths.iter().map(|path| self.home(from, path, Vec::new())).filter(|to| to != from)
            {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let part = |name: &Name| match name.get(..=shared) {
                    Some(part) => part.join("/"),
                    None => name.join("/") + "/mod.rs",
                };
                edges.insert((part(from), part(&to)));
            }
        }
        // Edges that nothing leads to, or that lead nowhere, fall away until only cycles are left.
        loop {
            let (froms, tos): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            if froms == tos {
                return edges.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
            edges.retain(|(from, to)| tos.contains(from) && froms.contains(to));
        }
    }
}

/// The paths in a file, apart from its comments and its tests.
fn paths_in(text: &str) -> Vec<Name> {
    // A visibility such as `pub(in crate::a)` imports nothing.
    let text = text.replace("(in crate::", "(");
    let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
    let letters = lines.flat_map(|line| line.split("//").next().unwrap().chars().chain(['\n']));
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let spaced: String = letters
        .map(|letter| if is_in_word(letter) { letter.into() } else { format!(" {letter} ") })
        .collect();
    let spaced = spaced.replace(":  :", "::");
    let (mut tokens, mut paths) = (spaced.split_whitespace().peekable(), Vec::new());
    while tokens.peek().is_some() {
        expand(&mut tokens, Vec::new(), &mut paths);
    }
    paths
}

/// Takes one token, or a whole tree such as `a::{b, c::d}`.
fn expand<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Name,
    paths: &mut Vec<Name>,
) {
    let Some(token) = tokens.next() else { return };
    if token == "{" && !path.is_empty() {
        while tokens.peek().is_some() && tokens.next_if_eq(&"}").is_none() {
            expand(tokens, path.clone(), paths);
            tokens.next_if_eq(&",");
        }
        return;
    }
    path.push(token.into());
    if tokens.next_if_eq(&"::").is_some() {
        expand(tokens, path, paths);
    } else if path.len() > 1 {
        paths.push(path);
    }
}

#[test]
fn no_crate_has_an_import_cycle() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for source in SOURCES {
        let mut modules = Modules::default();
        modules.add_folder(&repository.join(source), &[]);
        assert_eq!(modules.cycles(), [""; 0], "in {source}");
    }
}

#[test]
fn a_cycle_through_a_folder_and_a_re_export_is_found() {
    let files = [
        ("", "pub use a::A;"),
        ("a", "use crate::{b::c::C, d};"),
        ("b", ""),
        ("b/c", ""),
        ("b/e", "fn f(_: crate::A) {}"),
        ("d", "// crate::A"),
    ];
    let name = |path: &str| path.split_terminator('/').map(String::from).collect();
    let modules = Modules(files.map(|(path, text)| (name(path), paths_in(text))).into());
    assert_eq!(modules.cycles(), ["a -> b", "b -> a"]);
}
