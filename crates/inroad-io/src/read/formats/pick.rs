//! Picks among the levels of a file.

use crate::Error;

/// The positions of the levels that `wanted` may mean, of which there is at least one.
pub(super) fn pick(names: &[String], wanted: Option<&str>) -> Result<Vec<usize>, Error> {
    let those = |test: &dyn Fn(usize, &str) -> bool| {
        let found: Vec<_> = (0..names.len()).filter(|&at| test(at, &names[at])).collect();
        Some(found).filter(|found| !found.is_empty())
    };
    let Some(wanted) = wanted else {
        return those(&|_, _| true).ok_or_else(|| Error::new("the project has no levels"));
    };
    let found = those(&|_, name| name == wanted)
        .or_else(|| those(&|_, name| name.rsplit('/').next() == Some(wanted)))
        .or_else(|| those(&|at, _| wanted.parse() == Ok(at)));
    found.ok_or_else(|| {
        Error::new(format!("no level is named {wanted:?}"))
            .suggest(wanted, names.iter().map(String::as_str))
    })
}
