//! AtCoder ABC213 E: `height width`, then rows of `.` and `#`.

use inroad::{Rules, Terrain, Tool};

use super::contest::{Contest, corner_to_corner};
use super::tokens::Tokens;
use crate::{Error, Scenario};

pub(super) fn read(tokens: &mut Tokens<'_>) -> Result<Scenario, Error> {
    let rules = Rules::builder()
        .terrain(Terrain::new("floor").symbols("."))
        .terrain(Terrain::new("wall").symbols("#").blocked(true))
        .tool(Tool::new("punch", ["wall"], "floor").size(2, 2));
    let (world, first_line) = tokens.map(rules.build()?)?;
    if world.time((0, 0)).is_none() {
        return Err(
            Error::new("the top left cell is the start, and cannot be a wall").at(first_line, 1)
        );
    }
    Ok(corner_to_corner(world, Contest::Abc213e))
}
