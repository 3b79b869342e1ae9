//! One case of Baekjoon 9376: `height width`, then rows of `.`, `*`, `#` and `$`.

use inroad::{Place, Query, Rules, Terrain, Tool};

use super::contest::Contest;
use super::tokens::Tokens;
use crate::{Error, Scenario};

pub(super) fn read(tokens: &mut Tokens<'_>) -> Result<Scenario, Error> {
    let rules = Rules::builder()
        .terrain(Terrain::new("floor").symbols(".$"))
        .terrain(Terrain::new("rock").symbols("*").blocked(true))
        .terrain(Terrain::new("door").symbols("#").blocked(true))
        .tool(Tool::new("open", ["door"], "floor"));
    let (world, _) = tokens.map(rules.build()?)?;
    let query = Query::new().join([Place::Symbol('$'), Place::Outside]);
    Ok(Scenario::new(world, query.minimize(Contest::Boj9376.measure())))
}
