//! The one table of keys that do not go together.
//!
//! A row has a [`Subject`], which each query is tested for, and the [`Rule`]s that it refuses, which
//! are looked for only then. The error stands at the rule's key, and names the subject's. Only what
//! is in play counts: terrain on the map, tools that have something to change, and links that lead
//! somewhere.

use super::{
    Direction, Error, ErrorKind, Globe, Measure, Moves, Origin, Query, Question, StepTime, Terrain,
    Tool, World,
};

/// A subject, and each rule that it refuses, with a reason or a remedy.
struct Row {
    subject: Subject,
    kind: ErrorKind,
    rules: &'static [(Rule, &'static str)],
}

const fn refuses(subject: Subject, rules: &'static [(Rule, &'static str)]) -> Row {
    Row { subject, kind: ErrorKind::Refused, rules }
}

/// A row whose pairs are bad values, whatever the question.
const fn forbids(subject: Subject, rules: &'static [(Rule, &'static str)]) -> Row {
    Row { subject, kind: ErrorKind::Invalid, rules }
}

const PAYS_FOR_CELLS: &str =
    "a network pays for its cells and not its steps, unless `step_time` is \"mean\"";
const ONE_VALUE: &str = "a cell has one value, whatever the clock says";
const TELL_ITEMS: &str = "for a traveller who has just those of `holding`, set `no_pickup`";
const BY_THE_WAY: &str = "which locks open would depend on the way there";
const BOTH_WAYS: &str = "a network has no direction";
const PROJECT: &str = "project it, or give all cells one size";

#[rustfmt::skip]
const TABLE: &[Row] = {
    use {Rule::*, Subject::*};
    &[
        forbids(Via, &[(Nearest, "")]),
        forbids(Visit, &[(Nearest, "")]),
        forbids(Cover, &[(Nearest, "")]),
        refuses(Floors, &[(Outside, "that is a ring around one map")]),
        refuses(Body, &[
            (Outside, "that is a ring of one cell"),
            (Links, "a link joins single cells"),
            (Schedules, ""),
            (Fragile, ""),
            (OneWay, ""),
            (MeanTimes, "a move takes the greatest time that the body covers"),
            (Switches, ""),
            (Gates, ""),
            (Ice, ""),
            (Blocks, ""),
            (BlockedStarts, "to keep other units out of its way, use `avoid`"),
            (Sixteen, ""),
            (Walk, ""),
            (MaxSlope, ""),
            (Degrees, PROJECT),
        ]),
        refuses(Flow, &[(Turning, "the next step depends on the direction that is faced")]),
        refuses(NetworkOfCells, &[
            (Octile, PAYS_FOR_CELLS),
            (CellSize, PAYS_FOR_CELLS),
            (Degrees, PAYS_FOR_CELLS),
        ]),
        refuses(NetworkOfSteps, &[
            (Tools, ""),
            (LeastEffort, "the network pays in time for its steps"),
        ]),
        refuses(NetworkByTime, &[(WideTools, "minimize \"effort\", or make the `size` one cell")]),
        refuses(Network, &[
            (UseLimits, "remove it"),
            (Items, "a network has no traveller to carry them"),
            (Links, "a network is made of neighbouring cells"),
            (OneWay, BOTH_WAYS),
            (LargeBody, "a network is one cell wide"),
            (Turning, BOTH_WAYS),
            (Ice, BOTH_WAYS),
            (Blocks, "a network has no traveller to push them"),
            (Sixteen, "a network is made of neighbouring cells"),
            (Walk, BOTH_WAYS),
            (MaxSlope, ""),
            (JoinedEdges, PROJECT),
        ]),
        refuses(Seal, &[
            (UseLimits, "remove it"),
            (Items, "with them a route depends on its past"),
            (WideTools, "make the `size` one cell"),
            (LargeBody, ""),
            (Schedules, ""),
            (Ice, "a wall would also be something to stop against"),
            (Blocks, "with them a route depends on its past"),
            (Walk, ""),
            (MaxSlope, ""),
            (JoinedEdges, PROJECT),
        ]),
        refuses(FieldToGoal, &[
            (Schedules, ONE_VALUE),
            (Switches, BY_THE_WAY),
            (Blocks, "where they stand would depend on the way there"),
            (FoundItems, TELL_ITEMS),
            (SpentKeys, BY_THE_WAY),
        ]),
        // A corridor adds two fields, so neither half may change the map for the other.
        refuses(Corridor, &[
            (Schedules, ONE_VALUE),
            (LeastEffort, "it takes no tools"),
            (Turning, "its two halves need not face the same way where they meet"),
            (Ice, "its two halves could not meet in a slide"),
            (Switches, BY_THE_WAY),
            (Blocks, "where they stand would depend on the way there"),
            (UsableTools, "set `max_effort` to 0 to do without"),
            (FoundItems, TELL_ITEMS),
            (SpentKeys, BY_THE_WAY),
        ]),
        refuses(Hexagons, &[
            (WideTools, "make the `size` one cell"),
            (OneWay, ""),
            (LargeBody, ""),
            (OblongCells, "each step is as long as a cell is wide"),
            (Degrees, PROJECT),
        ]),
        refuses(KnightMoves, &[(Turning, ""), (Ice, ""), (Blocks, "")]),
        refuses(Slopes, &[(Outside, "the ring has no heights")]),
        refuses(OnGlobe, &[
            (Outside, PROJECT),
            (Eight, "they need square cells, so use \"octile\""),
        ]),
        refuses(RoundGlobe, &[(Blocks, PROJECT), (WideTools, PROJECT)]),
        refuses(Smooth, &[
            (HexMoves, "a line runs over squares"),
            (LargeBody, "a line has no width"),
            (Turning, "a line turns by any angle"),
            (Switches, ""),
            (Gates, ""),
            (Ice, "a slide keeps its direction"),
            (Blocks, ""),
            (Walk, ""),
            (MaxSlope, ""),
            (Degrees, PROJECT),
        ]),
        forbids(Schedule, &[
            (MeanTimes, "it needs whole times"),
            (CellSize, "it needs whole times"),
            (Octile, "it needs whole times, so use \"eight\""),
            (Sixteen, "it needs whole times, so use \"eight\""),
            (Walk, "it needs whole times"),
            (MaxSlope, ""),
            (Degrees, "it needs whole times"),
        ]),
    ]
};

/// A question or a key that refuses some rules.
#[derive(Debug, Clone, Copy)]
enum Subject {
    Via,
    Visit,
    Cover,
    Floors,
    Body,
    Flow,
    Network,
    NetworkOfCells,
    NetworkOfSteps,
    NetworkByTime,
    Seal,
    FieldToGoal,
    Corridor,
    Hexagons,
    KnightMoves,
    Slopes,
    OnGlobe,
    /// One whose edges are joined.
    RoundGlobe,
    Smooth,
    Schedule,
}

/// What a subject may refuse.
#[derive(Debug, Clone, Copy)]
enum Rule {
    Nearest,
    Outside,
    LeastEffort,
    Eight,
    Octile,
    Sixteen,
    HexMoves,
    Walk,
    MaxSlope,
    Degrees,
    JoinedEdges,
    CellSize,
    OblongCells,
    MeanTimes,
    Schedules,
    Fragile,
    OneWay,
    LargeBody,
    Turning,
    BlockedStarts,
    Switches,
    /// Terrain with `unless`.
    Gates,
    Ice,
    Blocks,
    Links,
    Items,
    /// Items of which the query does not say that the traveller has just those that it holds.
    FoundItems,
    /// Items of which it does, but which a lock needs and a tool spends.
    SpentKeys,
    Tools,
    /// Tools that the query's budgets and items leave a use of.
    UsableTools,
    WideTools,
    UseLimits,
}

/// What is left of the rules once a query has been compiled, which a world alone cannot tell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Remainder {
    /// The id of a tool that can be used.
    pub tool: Option<usize>,
    /// Whether the locks that open can change on the way.
    pub has_items: bool,
}

/// A question as it is put to the world that its unit sees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Posed<'a> {
    pub world: &'a World,
    pub query: &'a Query,
    pub question: Question,
    /// Without it, the rules that depend on it are not looked for.
    pub remainder: Option<Remainder>,
}

impl Posed<'_> {
    /// Fails at the first two keys that do not go together.
    #[inline]
    pub fn check_pairs(&self) -> Result<(), Error> {
        // The shortest routes pay for this, so it is a loop that unrolls into a few tests.
        let mut rows = 0_u32;
        for (position, row) in TABLE.iter().enumerate() {
            rows |= u32::from(self.has(row.subject)) << position;
        }
        while rows != 0 {
            self.check_row(&TABLE[rows.trailing_zeros() as usize])?;
            rows &= rows - 1;
        }
        Ok(())
    }

    fn check_row(&self, row: &Row) -> Result<(), Error> {
        for &(rule, advice) in row.rules {
            if let Some(origin) = self.find(rule) {
                let (subject, colon) =
                    (self.words_for(row.subject), if advice.is_empty() { "" } else { ": " });
                let message =
                    format!("{subject} cannot be combined with {}{colon}{advice}", rule.words());
                return Err(Error::new(row.kind, origin, message));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn has(&self, subject: Subject) -> bool {
        let Self { world, query, question, .. } = *self;
        let is_network = question == Question::Connect;
        let is_field = |direction| question == Question::Field && query.direction == direction;
        match subject {
            Subject::Via => !query.via.is_empty(),
            Subject::Visit => query.visit.is_some(),
            Subject::Cover => query.cover.is_some(),
            Subject::Floors => !world.floors().is_empty(),
            Subject::Body => world.rules().parts().body.is_large(),
            Subject::Flow => query.flow && is_field(Direction::To),
            Subject::Network => is_network,
            Subject::NetworkOfCells => is_network && !self.has_mean_times(),
            Subject::NetworkOfSteps => is_network && self.has_mean_times(),
            Subject::NetworkByTime => is_network && self.measure() == Measure::Time,
            Subject::Seal => question == Question::Seal,
            Subject::FieldToGoal => is_field(Direction::To),
            Subject::Corridor => is_field(Direction::Through),
            Subject::Hexagons => world.rules().moves() == Moves::Hex,
            Subject::KnightMoves => world.rules().moves() == Moves::Sixteen,
            Subject::Slopes => world.rules().slope_key().is_some(),
            Subject::OnGlobe => world.globe().is_some(),
            Subject::RoundGlobe => world.globe().is_some_and(Globe::wraps),
            Subject::Smooth => query.smooth && question.reads("smooth", query),
            Subject::Schedule => world.scheduled_terrain().is_some(),
        }
    }

    fn words_for(&self, subject: Subject) -> String {
        let words = match subject {
            Subject::Via => "`via`",
            Subject::Visit => "`visit`",
            Subject::Cover => "`cover`",
            Subject::Floors => "a world that has floors",
            Subject::Body => "a `body` of more than one cell",
            Subject::Flow => "a field's `flow`",
            Subject::Network | Subject::NetworkOfCells => "`connect`",
            Subject::NetworkOfSteps => "`connect` with a \"mean\" `step_time`",
            Subject::NetworkByTime => "`connect` by time",
            Subject::Seal => "`seal`",
            Subject::FieldToGoal => "a field whose `direction` is \"to\"",
            Subject::Corridor => "a field whose `direction` is \"through\"",
            Subject::Hexagons => "\"hex\" `moves`",
            Subject::KnightMoves => Rule::Sixteen.words(),
            Subject::Slopes if self.world.rules().walk().is_some() => Rule::Walk.words(),
            Subject::Slopes => Rule::MaxSlope.words(),
            Subject::OnGlobe => Rule::Degrees.words(),
            Subject::RoundGlobe => Rule::JoinedEdges.words(),
            Subject::Smooth => "`smooth`",
            Subject::Schedule => {
                let name = self.world.scheduled_terrain().map_or("", |terrain| &terrain.name);
                return format!("the schedule (`period`) of {name:?}");
            }
        };
        words.into()
    }

    /// The key that brings a rule into play, if one does.
    fn find(&self, rule: Rule) -> Option<Origin> {
        let Self { world, query, question, remainder } = *self;
        let key = |is_set: bool, key| is_set.then_some(Origin::Query(key));
        match rule {
            Rule::Nearest => key(query.nearest && question.reads("nearest", query), "nearest"),
            Rule::HexMoves => key(world.rules().moves() == Moves::Hex, "moves"),
            Rule::Outside => query.has_ring(question).then_some(Origin::Map),
            Rule::LeastEffort => key(self.measure() == Measure::Effort, "minimize"),
            Rule::Octile => key(world.rules().moves() == Moves::Octile, "moves"),
            Rule::Eight => key(world.rules().moves() == Moves::Eight, "moves"),
            Rule::Sixteen => key(self.has(Subject::KnightMoves), "moves"),
            Rule::Walk => key(world.rules().walk().is_some(), "walk"),
            Rule::MaxSlope => key(world.rules().max_slope().is_some(), "max_slope"),
            Rule::Degrees => key(self.has(Subject::OnGlobe), "cell_size"),
            Rule::JoinedEdges => key(self.has(Subject::RoundGlobe), "cell_size"),
            Rule::CellSize => key(world.rules().cell_size() != (1.0, 1.0), "cell_size"),
            Rule::OblongCells => {
                let (width, height) = world.rules().cell_size();
                key(width != height, "cell_size")
            }
            Rule::MeanTimes => key(self.has_mean_times(), "step_time"),
            Rule::Schedules => self.terrain(|terrain| terrain.schedule.map(|_| "period")),
            Rule::Fragile => self.terrain(|terrain| terrain.fragile.then_some("fragile")),
            Rule::LargeBody => key(self.has(Subject::Body), "body"),
            Rule::Turning => key(world.rules().turn_time() > 0.0, "turn_time"),
            Rule::BlockedStarts => {
                key(query.leave_blocked && question.reads("leave_blocked", query), "leave_blocked")
            }
            Rule::Switches => self.terrain(Terrain::switch_key),
            Rule::Gates => self.terrain(|terrain| terrain.unless.as_ref().map(|_| "unless")),
            Rule::Ice => self.terrain(|terrain| terrain.slippery.then_some("slippery")),
            Rule::Blocks => key(world.blocks().is_ok_and(|cells| !cells.is_empty()), "blocks"),
            Rule::OneWay => self.terrain(Terrain::one_way_key),
            Rule::Links => {
                world.links_in_play().next().map(|link| Origin::Link(link.name.clone(), "from"))
            }
            Rule::Items => self
                .tool(|tool| tool.spends.as_ref().map(|_| "spends"))
                .or_else(|| self.key_or_lock()),
            Rule::FoundItems => {
                let are_settled = !remainder?.has_items && !query.holding.is_empty();
                self.key_or_lock().filter(|_| !query.no_pickup && !are_settled)
            }
            Rule::SpentKeys => {
                let are_spent = remainder?.has_items && query.no_pickup;
                self.key_or_lock().filter(|_| are_spent)
            }
            Rule::Tools => self.tool(|_| Some("on")),
            Rule::UsableTools => {
                Some(Origin::Tool(world.rules().tools()[remainder?.tool?].name.clone(), "on"))
            }
            Rule::WideTools => self.tool(|tool| tool.is_wide().then_some("size")),
            Rule::UseLimits => self.tool(|tool| tool.limit.map(|_| "limit")),
        }
    }

    /// The first terrain in play for which `key` names a key.
    fn terrain(&self, key: impl Fn(&Terrain) -> Option<&'static str>) -> Option<Origin> {
        let mut terrains = self.world.terrains_in_play();
        terrains
            .find_map(|terrain| key(terrain).map(|key| Origin::Terrain(terrain.name.clone(), key)))
    }

    /// The same for tools.
    fn tool(&self, key: impl Fn(&Tool) -> Option<&'static str>) -> Option<Origin> {
        let mut tools = self.world.tools_in_play();
        tools.find_map(|(_, tool)| key(tool).map(|key| Origin::Tool(tool.name.clone(), key)))
    }

    /// A terrain, a link or a tool that gives or needs an item. A lock whose key is held is blamed last.
    fn key_or_lock(&self) -> Option<Origin> {
        let key_of = |terrain: &Terrain| {
            terrain.needs.as_ref().map(|_| "needs").or(terrain.gives.as_ref().map(|_| "gives"))
        };
        let is_held = |terrain: &Terrain| {
            terrain.needs.as_ref().is_some_and(|needs| {
                needs.iter().all(|(item, _)| self.query.holding.contains_key(item))
            })
        };
        let link = || self.world.links_in_play().find(|link| link.needs.is_some());
        self.terrain(|terrain| key_of(terrain).filter(|_| !is_held(terrain)))
            .or_else(|| self.terrain(key_of))
            .or_else(|| self.find(Rule::Switches).or_else(|| self.find(Rule::Gates)))
            .or_else(|| link().map(|link| Origin::Link(link.name.clone(), "needs")))
            .or_else(|| self.tool(|tool| tool.needs.as_ref().map(|_| "needs")))
            .or_else(|| self.tool(|tool| tool.gives.as_ref().map(|_| "gives")))
    }

    fn has_mean_times(&self) -> bool {
        self.world.rules().step_time() == StepTime::Mean
    }

    fn measure(&self) -> Measure {
        self.query.objective(self.question, self.world).first()
    }
}

impl Rule {
    const fn words(self) -> &'static str {
        match self {
            Self::Nearest => "`nearest`",
            Self::HexMoves => "\"hex\" `moves`",
            Self::Outside => "`outside`",
            Self::LeastEffort => "minimizing \"effort\"",
            Self::Octile => "\"octile\" `moves`",
            Self::Eight => "\"eight\" `moves`",
            Self::Sixteen => "\"sixteen\" `moves`",
            Self::Walk => "a `walk`",
            Self::MaxSlope => "a `max_slope`",
            Self::Degrees => "a raster in degrees",
            Self::JoinedEdges => "a raster that spans 360°",
            Self::CellSize => "a `cell_size`",
            Self::OblongCells => "a `cell_size` of unequal sides",
            Self::MeanTimes => "a \"mean\" `step_time`",
            Self::Schedules => "schedules",
            Self::Fragile => "fragile terrain",
            Self::LargeBody => "a `body` of more than one cell",
            Self::Turning => "a `turn_time`",
            Self::BlockedStarts => "`leave_blocked`",
            Self::Switches | Self::Gates => "switches",
            Self::Ice => "ice",
            Self::Blocks => "`blocks`",
            Self::OneWay => "one-way terrain",
            Self::Links => "links",
            Self::Items | Self::FoundItems => "items",
            Self::SpentKeys => "items that are both needed and spent",
            Self::Tools | Self::UsableTools => "a tool that has something to change",
            Self::WideTools => "a wide tool",
            Self::UseLimits => "a `limit` on a tool",
        }
    }
}
