//! Plans and networks from JSON, and their check against a world.

use std::path::Path;

use inroad::check::{self, FaultKind, Rejection};
use inroad::interface::json::{Point, Whole};
use inroad::{Action, Cost, Network, Plan, Query, Question, Rules, Seal, Status, Use, World};

use super::parse::{self, NamedUse, NetworkUse, Object, Step};
use super::seal_claim::{self, SealClaim};
use super::verdict::{Flaw, Verdict};
use crate::answer::text;
use crate::{Error, encoding};

/// What the JSON of an [answer](crate::answer::Report::write_json) says can be done: a plan, the plans of
/// some trade-offs, a `nearest` plan, a network, a soft-lock's witness, or a seal.
///
/// A plan needs only `start` and `actions`. Its `effort`, `time`, `line` and `line_time` are checked if it
/// gives them.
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
    /// Those that stand beside the plan of an impossible seal.
    chokepoints: Option<Vec<Point>>,
    /// That of a plan, with the time that it claims, if any.
    line: Option<(Vec<Point>, Option<Cost>)>,
}

#[derive(Debug, Clone)]
enum Shape {
    Plan(Point, Vec<Step>),
    Network(Vec<Point>, Vec<NetworkUse>, Vec<(Point, Point)>),
    Seal(SealClaim),
}

impl Claim {
    /// Reads JSON in time linear in its length. `name` is for messages.
    ///
    /// # Errors
    ///
    /// If it is not JSON, is of a newer [format](super::FORMAT), or holds no plan or network.
    pub fn read_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let read = || Self::read_text(&encoding::decode(bytes)?);
        read().map_err(|error| error.in_file(name))
    }

    /// Like [`read_bytes`](Self::read_bytes), for text. A program that calls only this carries no
    /// tables of encodings.
    ///
    /// # Errors
    ///
    /// As for [`read_bytes`](Self::read_bytes).
    pub fn read_text(text: &str) -> Result<Self, Error> {
        Self::of(parse::parse(text)?)
    }

    fn of(mut object: Object) -> Result<Self, Error> {
        let claim = |question, is_nearest, parts| Ok(Self { question, is_nearest, parts });
        if object.start.is_some() || object.actions.is_some() {
            let is_witness = object.status.as_deref() == Some(Status::Stuck.name());
            let question = if is_witness { Question::Softlock } else { Question::Route };
            claim(question, false, vec![Part::plan(object)?])
        } else if object.walls.is_some() {
            claim(Question::Seal, false, vec![Part::seal(object)])
        } else if let Some(breach) = object.plan.take() {
            claim(
                Question::Seal,
                false,
                vec![Part { chokepoints: object.chokepoints, ..Part::plan(*breach)? }],
            )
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

    /// Its one plan, to carry on [`after`](Query::after). The measures are not read.
    ///
    /// # Errors
    ///
    /// If it holds no plan or several, or names a tool or link that the world lacks.
    pub fn plan(&self, world: &World) -> Result<Plan, Error> {
        let [Part { shape: shape @ Shape::Plan(start, steps), .. }] = &self.parts[..] else {
            return Err(Error::new("to carry on takes one plan, with `start` and `actions`"));
        };
        let rules = world.rules();
        if let Some((index, message)) =
            (0..steps.len()).find_map(|it| Some((it, shape.unknown_name(rules, it)?)))
        {
            return Err(Error::new(format!("actions[{index}]: {message}")));
        }
        Ok(Plan::new(
            start.cell(world),
            steps.iter().map(|step| action(world, step)),
            0,
            Cost::default(),
        ))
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
            let checked = part.check(world, query, self.question);
            match checked.and_then(|()| part.check_line(world, query)) {
                Ok(()) => {}
                Err(Rejection::BadInput(error)) => return Err(error),
                Err(Rejection::Fault(fault)) => {
                    let plan = (self.question == Question::Tradeoffs).then_some(index);
                    let is_unknown =
                        matches!(fault.kind(), FaultKind::UnknownTool | FaultKind::UnknownLink);
                    let index = fault.index().filter(|_| is_unknown);
                    let unknown =
                        index.and_then(|index| part.shape.unknown_name(world.rules(), index));
                    let message = unknown.unwrap_or_else(|| fault.message().to_owned());
                    let cell = fault.cell().map(|cell| Point::new(world, cell));
                    return Ok(Verdict(Err(Flaw { cell, fault, plan, message })));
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
            Question::Softlock => {
                "a plan that does not finish (`route --after` shows whether it is stuck)"
            }
            Question::Seal => match &self.parts[0].shape {
                Shape::Seal(seal) if seal.certificate.is_some() => {
                    "a seal that its certificate proves cheapest"
                }
                Shape::Seal(_) => "a seal",
                _ => "a plan that gets through with a wall on every site",
            },
            _ if self.is_nearest => "a `nearest` plan, which need not reach the goal",
            _ if self.parts[0].line.is_some() => "a plan and its line",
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
        Self { effort, time: object.time, shape, chokepoints: None, line: None }
    }

    fn plan(mut object: Object) -> Result<Self, Error> {
        let both = object.start.zip(object.actions.take());
        let (start, steps) =
            both.ok_or_else(|| Error::new("a plan needs `start` and `actions`"))?;
        if object.line.is_none() && object.line_time.is_some() {
            return Err(Error::new("a `line_time` needs its `line`"));
        }
        let line = object.line.take().map(|cells| (cells, object.line_time));
        Ok(Self { line, ..Self::new(&object, Shape::Plan(start, steps)) })
    }

    fn network(mut object: Object) -> Self {
        let cells = object.cells.take().unwrap_or_default();
        let uses = object.uses.take().unwrap_or_default();
        let edges = object.edges.take().unwrap_or_default();
        Self::new(&object, Shape::Network(cells, uses, edges))
    }

    fn seal(mut object: Object) -> Self {
        let shape = Shape::Seal(SealClaim::take(&mut object));
        Self::new(&object, shape)
    }

    fn check_line(&self, world: &World, query: &Query) -> Result<(), Rejection> {
        let (Shape::Plan(start, steps), Some((cells, time))) = (&self.shape, &self.line) else {
            return Ok(());
        };
        let actions = steps.iter().map(|step| action(world, step));
        let plan = Plan::new(start.cell(world), actions, 0, Cost::default());
        check::line(world, query, &plan, &seal_claim::cells(world, cells), *time).map(drop)
    }

    fn check(&self, world: &World, query: &Query, question: Question) -> Result<(), Rejection> {
        let rules = world.rules();
        let true_effort = self.shape.effort(rules);
        let (effort, time) = (self.effort.unwrap_or(true_effort), self.time.unwrap_or_default());
        let replay = match &self.shape {
            Shape::Plan(start, steps) => {
                let actions = steps.iter().map(|step| action(world, step));
                let plan = Plan::new(start.cell(world), actions, effort, time);
                match question {
                    Question::Seal => {
                        let mut seal = Seal::new(Status::Impossible);
                        seal.plan = Some(plan);
                        seal.chokepoints = self
                            .chokepoints
                            .as_deref()
                            .map(|points| seal_claim::cells(world, points));
                        check::seal(world, query, &seal)
                    }
                    Question::Softlock => check::witness(world, query, &plan).map(drop),
                    _ if query.nearest => check::partial_plan(world, query, &plan).map(drop),
                    _ => check::plan(world, query, &plan).map(drop),
                }
            }
            Shape::Seal(seal) => seal.check(world, query, effort, self.time),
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
                check::network(world, query, &network.with_edges(edges.collect())).map(drop)
            }
        };
        // Totals are checked last, so a plan that fails only on a time it never gave is valid.
        let is_excused = self.time.is_none() && effort == true_effort;
        match replay {
            Err(Rejection::Fault(it)) if it.kind() == FaultKind::WrongTotal && is_excused => Ok(()),
            other => other,
        }
    }
}

impl Shape {
    fn len(&self) -> usize {
        match self {
            Self::Plan(_, steps) => steps.len(),
            Self::Network(_, uses, _) => uses.len(),
            Self::Seal(..) => 0,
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
            Self::Seal(..) => None,
        }
    }

    fn named_link(&self, index: usize) -> Option<&str> {
        let Self::Plan(_, steps) = self else { return None };
        if let Step::Link(name, _) = steps.get(index)? { Some(name) } else { None }
    }

    /// What is wrong with the name of the tool or link at a position, if the rules lack it.
    fn unknown_name(&self, rules: &Rules, index: usize) -> Option<String> {
        let tool =
            self.named_use(index).map(|used| &used.tool).filter(|it| rules.tool_id(it).is_none());
        let link = self.named_link(index).filter(|name| rules.link_id(name).is_none());
        let link = link.map(|name| format!("no link is named {name:?}"));
        tool.map(|name| format!("no tool is named {name:?}")).or(link)
    }

    fn effort(&self, rules: &Rules) -> u64 {
        if let Self::Seal(seal) = self {
            return seal.walls.len() as u64;
        }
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
