//! Writes a plan as the letters that Sokoban programs read.

use inroad::{Action, Answer, Moves, Plan};

use super::Report;
use super::hindrances::seen;
use crate::Error;

impl Report<'_> {
    /// A route's plan as LURD letters: `l`, `u`, `r` and `d` for left, up, right and down, in
    /// capitals where a block is pushed. It is `None` if the answer is no route with a plan.
    ///
    /// ```
    /// use inroad::{Planner, Question};
    /// use inroad_io::{Reader, answer::Report};
    ///
    /// let level = Reader::new().read_bytes("level.xsb", b"######\n#@ $.#\n######\n")?;
    /// let answer = Planner::new().ask(Question::Route, &level.world, &level.query)?;
    /// assert_eq!(Report::new(&level.world, &level.query, &answer).lurd()?.unwrap(), "rR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan has any action but those four moves.
    pub fn lurd(&self) -> Result<Option<String>, Error> {
        let Answer::Route(route) = self.answer else { return Ok(None) };
        route.plan.as_ref().map(|plan| self.letters(plan)).transpose()
    }

    fn letters(&self, plan: &Plan) -> Result<String, Error> {
        let is_square = seen(self.world, self.query).rules().moves() != Moves::Hex;
        let (mut here, mut letters) = (plan.start(), Vec::new());
        for (index, action) in plan.actions().enumerate() {
            let to = action.destination().unwrap_or(here);
            letters.push(match (action, to.x - here.x, to.y - here.y) {
                (Action::Move(_), -1, 0) if is_square => b'l',
                (Action::Move(_), 0, -1) if is_square => b'u',
                (Action::Move(_), 1, 0) if is_square => b'r',
                (Action::Move(_), 0, 1) if is_square => b'd',
                _ => {
                    return Err(Error::new(format!(
                        "LURD has letters only for moves left, up, right and down on squares, and action {} is none",
                        index + 1
                    )));
                }
            });
            here = to;
        }
        let replay = self.replay(plan).ok_or_else(|| Error::new("the plan breaks a rule"))?;
        replay.pushes().iter().for_each(|push| letters[push.action].make_ascii_uppercase());
        Ok(letters.into_iter().map(char::from).collect())
    }
}
