//! Plans and networks from JSON, and their check against a world.

use std::path::Path;

use inroad::check::{self, FaultKind, Rejection};
use inroad::{Action, Cost, Network, Plan, Query, Question, Rules, Use, World};

use super::parse::{self, Amount, NamedUse, NetworkUse, Object, Step, Whole};
use super::point::Point;
use super::verdict::{Flaw, Verdict};
use crate::answer::text;
use crate::{Error, encoding};

/// What the JSON of an [answer](crate::answer::Report::write_json) says can be done: a plan, the plans of
/// some trade-offs, a `nearest` plan, or a network.
///
/// A plan needs only `start` and `actions`. Its `effort` and `time` are checked if it gives them.
///
/// ```
/// use inroad::{Query, Rules, World};
/// use inroad_io::answer::Claim;
///
/// let json = br#"{"start": [0, 0], "actions": [{"move": [1, 0]}, {"move": [2, 0]}]}"#;
/// let world = World::from_text("S+G", Rules::default())?;
/// let verdict = Claim::read_bytes("plan.json", json)?.check(&world, &Query::new())?;
/// assert_eq!(verdict.fault().unwrap().index(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Claim {
    question: Question,
    is_nearest: bool,
    parts: Vec<Part>,
}

#[derive(Debug, Clone)]
struct Part {
    effort: Option<u64>,
    time: Option<Cost>,
    shape: Shape,
}

#[derive(Debug, Clone)]
enum Shape {
    Plan(Point, Vec<Step>),
    Network(Vec<Point>, Vec<NetworkUse>, Vec<(Point, Point)>),
}

impl Claim {
    /// Reads JSON in time linear in its length. `name` is for messages.
    ///
    /// # Errors
    ///
    /// If it is not JSON, is of a newer [format](super::FORMAT), or holds no plan or network.
    pub fn read_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let read = || Self::of(parse::parse(&encoding::decode(bytes)?)?);
        read().map_err(|error| error.in_file(name))
    }

    fn of(mut object: Object) -> Result<Self, Error> {
        let claim = |question, is_nearest, parts| Ok(Self { question, is_nearest, parts });
        if object.start.is_some() || object.actions.is_some() {
            claim(Question::Route, false, vec![Part::plan(object)?])
        } else if object.cells.is_some() || object.uses.is_some() || object.edges.is_some() {
            claim(Question::Connect, false, vec![Part::network(object)])
        } else if let Some(plans) = object.plans.take().filter(|plans| !plans.is_empty()) {
            let parts = plans.into_iter().map(Part::plan).collect::<Result<_, _>>()?;
            claim(Question::Tradeoffs, false, parts)
        } else if let Some(nearest) = object.nearest.take().filter(|it| it.actions.is_some()) {
            claim(Question::Route, true, vec![Part::plan(*nearest)?])
        } else {
            let why = match (object.values, object.status) {
                (Some(_), _) => "it is a field".to_owned(),
                (None, Some(status)) => format!("its status is {status:?}"),
                (None, None) => "it has neither `actions` nor `cells`".to_owned(),
            };
            Err(Error::new(format!("there is no plan or network to check: {why}")))
        }
    }

    /// The question that it answers.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Replays all of it, as far as the first fault, at the cost of [`inroad::check`]. It does not
    /// say whether something better exists.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn check(&self, world: &World, query: &Query) -> Result<Verdict, inroad::Error> {
        let query = &query.clone().nearest(self.is_nearest);
        for (index, part) in self.parts.iter().enumerate() {
            match part.check(world, query) {
                Ok(()) => {}
                Err(Rejection::BadInput(error)) => return Err(error),
                Err(Rejection::Fault(fault)) => {
                    let plan = (self.question == Question::Tradeoffs).then_some(index);
                    let unknown = fault.index().and_then(|index| match fault.kind() {
                        FaultKind::UnknownTool => Some(format!(
                            "no tool is named {:?}",
                            part.shape.named_use(index)?.tool
                        )),
                        FaultKind::UnknownLink => {
                            Some(format!("no link is named {:?}", part.shape.named_link(index)?))
                        }
                        _ => None,
                    });
                    let message = unknown.unwrap_or_else(|| fault.message().to_owned());
                    let list = if self.question == Question::Connect { "uses" } else { "actions" };
                    return Ok(Verdict(Err(Flaw {
                        cell: fault.cell().map(|cell| Point::new(world, cell)),
                        fault,
                        plan,
                        list,
                        message,
                    })));
                }
                Err(_) => unreachable!("this crate is pinned to one version of the planner"),
            }
        }
        Ok(Verdict(Ok(self.describe())))
    }

    fn describe(&self) -> String {
        let what = match self.question {
            Question::Tradeoffs => return text::count(self.parts.len() as u64, "plan"),
            Question::Connect => "a network",
            _ if self.is_nearest => "a `nearest` plan, which need not reach the goal",
            _ => "a plan",
        };
        match self.parts.first().and_then(|part| part.effort.zip(part.time)) {
            Some((effort, time)) => format!("{what}, with {}", text::measures(effort, time)),
            None => what.to_owned(),
        }
    }
}

impl Part {
    fn new(object: &Object, shape: Shape) -> Self {
        let effort = object.effort.map(|Whole(effort)| effort);
        Self { effort, time: object.time.map(|Amount(time)| time), shape }
    }

    fn plan(mut object: Object) -> Result<Self, Error> {
        let both = object.start.zip(object.actions.take());
        let (start, steps) =
            both.ok_or_else(|| Error::new("a plan needs `start` and `actions`"))?;
        Ok(Self::new(&object, Shape::Plan(start, steps)))
    }

    fn network(mut object: Object) -> Self {
        let cells = object.cells.take().unwrap_or_default();
        let uses = object.uses.take().unwrap_or_default();
        let edges = object.edges.take().unwrap_or_default();
        Self::new(&object, Shape::Network(cells, uses, edges))
    }

    fn check(&self, world: &World, query: &Query) -> Result<(), Rejection> {
        let rules = world.rules();
        let true_effort = self.shape.effort(rules);
        let (effort, time) = (self.effort.unwrap_or(true_effort), self.time.unwrap_or_default());
        let replay = match &self.shape {
            Shape::Plan(start, steps) => {
                let actions = steps.iter().map(|step| action(world, step));
                let check = if query.nearest { check::partial_plan } else { check::plan };
                check(world, query, &Plan::new(start.cell(world), actions, effort, time))
            }
            Shape::Network(cells, uses, edges) => {
                let uses = uses
                    .iter()
                    .map(|NetworkUse(from, used)| (from.cell(world), resolve(world, used)));
                let network = Network::new(
                    cells.iter().map(|it| it.cell(world)).collect(),
                    uses.collect(),
                    effort,
                    time,
                );
                let edges = edges.iter().map(|(from, to)| (from.cell(world), to.cell(world)));
                check::network(world, query, &network.with_edges(edges.collect()))
            }
        };
        // Totals are checked last, so a plan that fails only on a time it never gave is valid.
        let is_excused = self.time.is_none() && effort == true_effort;
        match replay {
            Err(Rejection::Fault(it)) if it.kind() == FaultKind::WrongTotal && is_excused => Ok(()),
            other => other.map(drop),
        }
    }
}

impl Shape {
    fn len(&self) -> usize {
        match self {
            Self::Plan(_, steps) => steps.len(),
            Self::Network(_, uses, _) => uses.len(),
        }
    }

    /// The use at a position of the list of actions or uses.
    fn named_use(&self, index: usize) -> Option<&NamedUse> {
        match self {
            Self::Plan(_, steps) => match steps.get(index)? {
                Step::Use(used) => Some(used),
                _ => None,
            },
            Self::Network(_, uses, _) => uses.get(index).map(|NetworkUse(_, used)| used),
        }
    }

    fn named_link(&self, index: usize) -> Option<&str> {
        let Self::Plan(_, steps) = self else { return None };
        if let Step::Link(name, _) = steps.get(index)? { Some(name) } else { None }
    }

    fn effort(&self, rules: &Rules) -> u64 {
        let tools = (0..self.len()).filter_map(|index| rules.tool_id(&self.named_use(index)?.tool));
        tools.map(|id| u64::from(rules.tools()[id].effort)).sum()
    }
}

fn action(world: &World, step: &Step) -> Action {
    match step {
        Step::Move(to) => Action::Move(to.cell(world)),
        Step::Wait(ticks) => Action::Wait(*ticks),
        Step::Use(used) => Action::Use(resolve(world, used)),
        Step::Link(name, to) => Action::Link {
            link: world.rules().link_id(name).unwrap_or(usize::MAX),
            to: to.cell(world),
        },
    }
}

/// An unknown name gets an id that no tool has, so that an earlier fault is still reported first.
fn resolve(world: &World, used: &NamedUse) -> Use {
    Use::new(
        world.rules().tool_id(&used.tool).unwrap_or(usize::MAX),
        used.at.cell(world),
        used.aim.cell(world),
    )
}
