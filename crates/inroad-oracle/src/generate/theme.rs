//! Mixes of rules. Each fast engine has a narrow class, which uniform chance would seldom hit.

use inroad::Objective::{self, Effort, EffortThenTime, Time, TimeThenEffort};
use inroad::Question::{self, Connect, Field, Matrix, Route, Seal, Softlock, Tradeoffs};

/// How large a world is, and in how many of a hundred cases each rule appears.
#[derive(Debug, Clone, Copy)]
pub struct Theme {
    pub name: &'static str,
    pub questions: &'static [Question],
    pub objectives: &'static [Objective],
    /// The greatest width and height.
    pub side: u32,
    /// The most cells that tools can change. The brute force takes time exponential in it.
    pub changeable: usize,
    /// The least and the most tools.
    pub tools: (u32, u32),
    pub diagonals: u32,
    pub rock: u32,
    /// Times other than 1, of terrains or single cells.
    pub times: u32,
    pub wide: u32,
    pub limits: u32,
    /// Efforts other than 1, and uses that take time.
    pub prices: u32,
    pub spends: u32,
    pub schedules: u32,
    pub fragile: u32,
    pub keys: u32,
    /// Terrains with several of these rules at once.
    pub hybrids: u32,
    pub via: u32,
    pub one_way: u32,
    pub links: u32,
    pub visit: u32,
    /// Some actions to carry on from.
    pub after: u32,
    pub budgets: u32,
    pub smooth: u32,
    /// Whether two tools compete for one wall, where steps differ in length: one makes it fast and
    /// fragile, and the other slow and firm.
    pub rivals: bool,
    /// Mean step times, and apart from that, cells of other sizes than 1 by 1.
    pub raster: u32,
    /// Whether queries have sources, allocations, corridors and blocked starts.
    pub field_keys: bool,
    pub floors: u32,
    pub units: u32,
    pub avoid: u32,
    pub penalty: u32,
    pub bodies: u32,
    pub turning: u32,
    /// Tools that need an item, and apart from that, tools that give one.
    pub tool_items: u32,
    /// Locks that need several items.
    pub counts: u32,
    pub switches: u32,
    pub ice: u32,
    /// With plates, pits and cells to cover.
    pub blocks: u32,
    /// Knight's moves.
    pub sixteen: u32,
    /// Heights, with a way to walk or a greatest slope.
    pub slopes: u32,
    /// Lengths that differ from row to row, with edges that may be joined.
    pub globes: u32,
    /// The most edits between two queries.
    pub edits: u32,
}

impl Theme {
    /// Whether it asks for routes, under no rule that `smooth` refuses.
    pub fn takes_lines(&self) -> bool {
        self.questions.contains(&Route)
            && self.bodies + self.turning + self.switches + self.ice + self.blocks == 0
            && self.slopes + self.globes == 0
    }
}

const PLAIN: Theme = Theme {
    name: "plain",
    questions: &[Route, Route, Route, Route, Route, Field, Field, Tradeoffs],
    objectives: &[Effort, Time, EffortThenTime, TimeThenEffort],
    side: 9,
    changeable: 0,
    tools: (0, 0),
    diagonals: 70,
    rock: 100,
    times: 0,
    wide: 0,
    limits: 0,
    prices: 0,
    spends: 0,
    schedules: 0,
    fragile: 0,
    keys: 0,
    hybrids: 0,
    via: 0,
    one_way: 0,
    links: 0,
    visit: 0,
    after: 0,
    budgets: 10,
    smooth: 25,
    rivals: false,
    raster: 0,
    field_keys: false,
    floors: 0,
    units: 0,
    avoid: 0,
    penalty: 0,
    bodies: 0,
    turning: 0,
    tool_items: 0,
    counts: 0,
    switches: 0,
    ice: 0,
    blocks: 0,
    sixteen: 0,
    slopes: 0,
    globes: 0,
    edits: 3,
};

const TOOLS: Theme = Theme {
    name: "tools",
    side: 6,
    changeable: 6,
    tools: (1, 3),
    diagonals: 35,
    rock: 70,
    times: 50,
    wide: 40,
    limits: 40,
    prices: 40,
    fragile: 20,
    budgets: 20,
    ..PLAIN
};

/// What the themes for switches, ice and blocks have in common.
const PUZZLES: Theme = Theme {
    questions: &[Route, Route, Route, Tradeoffs, Field, Softlock, Softlock],
    side: 6,
    diagonals: 25,
    times: 30,
    via: 10,
    visit: 5,
    links: 15,
    after: 20,
    floors: 5,
    units: 10,
    avoid: 10,
    penalty: 10,
    smooth: 2,
    ..PLAIN
};

const CLOCKS: Theme = Theme {
    name: "clocks",
    side: 5,
    changeable: 3,
    tools: (0, 2),
    schedules: 100,
    fragile: 40,
    ..TOOLS
};

/// One-cell tools and stops, on ground that is seldom anything but plain.
const DIGGING: Theme = Theme {
    name: "digging with stops",
    questions: &[Route, Route, Route, Route, Tradeoffs],
    changeable: 7,
    tools: (1, 2),
    times: 30,
    wide: 0,
    limits: 20,
    fragile: 10,
    via: 100,
    ..TOOLS
};

/// Errands by effort, where no tool is free and one tool makes all that is made.
const TREES: Theme = Theme {
    name: "trees",
    questions: &[Route],
    objectives: &[EffortThenTime, EffortThenTime, EffortThenTime, Effort],
    changeable: 6,
    wide: 50,
    limits: 10,
    prices: 25,
    via: 70,
    visit: 40,
    one_way: 20,
    links: 20,
    schedules: 15,
    ..DIGGING
};

const EVERYTHING: Theme = Theme {
    name: "everything",
    side: 4,
    changeable: 4,
    spends: 30,
    schedules: 40,
    fragile: 40,
    keys: 50,
    hybrids: 15,
    via: 25,
    ..TOOLS
};

const NETWORKS: Theme = Theme {
    name: "networks",
    questions: &[Connect],
    objectives: &[Effort, Time],
    tools: (0, 3),
    wide: 0,
    limits: 1,
    schedules: 15,
    keys: 1,
    ..TOOLS
};

const FIELDS: Theme = Theme {
    name: "fields",
    questions: &[Field, Field, Field, Field, Field, Matrix, Route],
    side: 6,
    rock: 100,
    times: 70,
    fragile: 10,
    keys: 15,
    one_way: 15,
    links: 15,
    raster: 30,
    field_keys: true,
    ..PLAIN
};

const EVERY_QUESTION: &[Question] = &[
    Route, Route, Route, Route, Route, Route, Tradeoffs, Field, Field, Matrix, Softlock, Softlock,
];

const BODIES: Theme = Theme {
    name: "bodies",
    questions: EVERY_QUESTION,
    bodies: 100,
    times: 50,
    raster: 10,
    floors: 10,
    units: 30,
    avoid: 25,
    penalty: 25,
    turning: 15,
    via: 10,
    edits: 6,
    ..PLAIN
};

const BODIES_WITH_TOOLS: Theme =
    Theme { questions: EVERY_QUESTION, bodies: 100, turning: 15, fragile: 0, avoid: 10, ..TOOLS };

/// One tool that works on everything, on ground that is all alike.
const UNIFORM: Theme = Theme {
    name: "uniform",
    side: 6,
    changeable: 8,
    tools: (1, 1),
    diagonals: 0,
    rock: 0,
    wide: 80,
    limits: 40,
    ..PLAIN
};

const SOFTLOCKS: Theme = Theme {
    name: "softlocks",
    questions: &[Softlock],
    side: 5,
    limits: 60,
    one_way: 50,
    links: 40,
    visit: 15,
    after: 15,
    ..EVERYTHING
};

const SEALS: Theme = Theme {
    name: "seals",
    questions: &[Seal],
    objectives: &[Effort, Time],
    tools: (0, 2),
    diagonals: 50,
    wide: 1,
    limits: 1,
    schedules: 1,
    keys: 1,
    fragile: 60,
    one_way: 40,
    links: 30,
    raster: 10,
    ..TOOLS
};

const FLOORS: Theme = Theme {
    name: "floors",
    side: 6,
    diagonals: 40,
    times: 40,
    via: 10,
    links: 85,
    visit: 25,
    floors: 100,
    edits: 6,
    ..PLAIN
};

/// A theme on ground of every kind.
const fn overland(name: &'static str, theme: Theme) -> Theme {
    Theme { name, sixteen: 40, slopes: 55, globes: 35, schedules: 0, raster: 30, ..theme }
}

pub const THEMES: &[Theme] = &[
    PLAIN,
    Theme { name: "weights", side: 7, times: 100, fragile: 10, via: 10, ..PLAIN },
    UNIFORM,
    Theme {
        name: "punches",
        objectives: &[Effort, Effort, Effort, EffortThenTime],
        tools: (1, 2),
        diagonals: 20,
        rock: 60,
        wide: 50,
        limits: 10,
        ..UNIFORM
    },
    Theme {
        name: "fields with punches",
        questions: &[Field, Matrix, Matrix],
        objectives: &[Effort, Time],
        tools: (1, 2),
        diagonals: 20,
        rock: 40,
        wide: 70,
        limits: 30,
        ..UNIFORM
    },
    Theme {
        name: "two measures",
        questions: &[Route, Route, Tradeoffs],
        objectives: &[EffortThenTime, EffortThenTime, Effort],
        tools: (1, 2),
        diagonals: 50,
        rock: 40,
        times: 40,
        wide: 60,
        limits: 10,
        prices: 10,
        budgets: 40,
        ..UNIFORM
    },
    Theme {
        name: "ticks",
        questions: &[Route],
        objectives: &[Time],
        changeable: 5,
        tools: (0, 1),
        rock: 40,
        times: 50,
        wide: 0,
        limits: 80,
        schedules: 70,
        fragile: 100,
        budgets: 30,
        ..UNIFORM
    },
    Theme {
        name: "bridges",
        objectives: &[Time, Time, Time, TimeThenEffort],
        changeable: 5,
        diagonals: 15,
        rock: 40,
        wide: 0,
        limits: 90,
        schedules: 60,
        fragile: 100,
        ..UNIFORM
    },
    Theme { name: "doors", wide: 0, ..TOOLS },
    TOOLS,
    CLOCKS,
    FIELDS,
    Theme {
        name: "fields with tools",
        questions: FIELDS.questions,
        side: 5,
        changeable: 4,
        keys: 15,
        spends: 10,
        links: 10,
        field_keys: true,
        ..TOOLS
    },
    Theme { name: "rasters", side: 7, times: 100, via: 5, raster: 70, ..PLAIN },
    Theme { name: "raster tools", diagonals: 60, times: 85, raster: 70, ..TOOLS },
    Theme { name: "raster errands", schedules: 0, times: 85, raster: 70, ..EVERYTHING },
    Theme {
        name: "keys",
        side: 6,
        diagonals: 30,
        times: 30,
        fragile: 15,
        keys: 100,
        hybrids: 10,
        via: 15,
        ..PLAIN
    },
    Theme { name: "errands", side: 5, changeable: 4, spends: 60, keys: 80, via: 35, ..TOOLS },
    DIGGING,
    TREES,
    Theme { name: "trees with items", side: 5, keys: 70, spends: 60, via: 30, visit: 15, ..TREES },
    Theme {
        name: "free uses",
        objectives: &[Time, Time, Effort],
        limits: 5,
        prices: 15,
        spends: 5,
        keys: 80,
        via: 50,
        one_way: 20,
        links: 25,
        budgets: 10,
        ..EVERYTHING
    },
    Theme { name: "digging for keys", side: 5, keys: 100, via: 10, spends: 25, ..DIGGING },
    Theme {
        name: "scarce tools",
        objectives: &[Time, TimeThenEffort, EffortThenTime],
        side: 5,
        changeable: 6,
        tools: (1, 1),
        limits: 50,
        spends: 70,
        keys: 100,
        via: 50,
        ..DIGGING
    },
    Theme {
        name: "slow doors",
        changeable: 4,
        tools: (1, 2),
        wide: 0,
        prices: 100,
        fragile: 10,
        ..CLOCKS
    },
    EVERYTHING,
    Theme { name: "everything timed", schedules: 100, changeable: 3, ..EVERYTHING },
    Theme {
        name: "rival tools",
        questions: &[Route, Field, Field],
        objectives: &[Time, Time, TimeThenEffort],
        side: 4,
        changeable: 3,
        tools: (0, 0),
        rock: 100,
        times: 0,
        fragile: 0,
        budgets: 0,
        rivals: true,
        ..TOOLS
    },
    NETWORKS,
    Theme {
        name: "wide networks",
        objectives: &[Effort],
        changeable: 9,
        tools: (1, 2),
        wide: 70,
        ..NETWORKS
    },
    Theme {
        name: "raster networks",
        objectives: &[Time],
        side: 8,
        tools: (0, 0),
        diagonals: 75,
        times: 95,
        schedules: 0,
        raster: 90,
        ..NETWORKS
    },
    SOFTLOCKS,
    Theme {
        name: "one-way traps",
        side: 7,
        wide: 10,
        limits: 0,
        spends: 0,
        schedules: 0,
        keys: 0,
        hybrids: 0,
        via: 0,
        visit: 0,
        one_way: 85,
        ..SOFTLOCKS
    },
    Theme {
        name: "small keys",
        side: 6,
        changeable: 5,
        tools: (1, 2),
        wide: 15,
        limits: 30,
        spends: 80,
        schedules: 10,
        keys: 100,
        one_way: 15,
        links: 20,
        ..SOFTLOCKS
    },
    Theme {
        name: "timed traps",
        changeable: 3,
        schedules: 100,
        keys: 20,
        one_way: 20,
        ..SOFTLOCKS
    },
    SEALS,
    Theme { name: "open seals", tools: (0, 0), rock: 15, fragile: 10, one_way: 15, ..SEALS },
    Theme {
        name: "carrying on",
        questions: &[Route, Route, Route, Tradeoffs],
        after: 100,
        ..EVERYTHING
    },
    Theme {
        name: "carrying on with tools",
        questions: &[Route],
        after: 100,
        diagonals: 50,
        wide: 60,
        ..TOOLS
    },
    Theme { name: "stairs", side: 8, diagonals: 40, times: 40, one_way: 40, links: 90, ..PLAIN },
    Theme { name: "ledges", one_way: 70, links: 60, ..TOOLS },
    Theme { name: "lifts", one_way: 40, links: 90, ..CLOCKS },
    Theme {
        name: "keyed links",
        side: 6,
        diagonals: 30,
        keys: 100,
        hybrids: 10,
        via: 10,
        one_way: 15,
        links: 100,
        ..PLAIN
    },
    Theme {
        name: "tours",
        questions: &[Route, Route, Route, Tradeoffs],
        side: 6,
        diagonals: 40,
        times: 40,
        fragile: 15,
        via: 10,
        one_way: 30,
        links: 30,
        visit: 100,
        ..PLAIN
    },
    Theme {
        name: "tours with doors",
        questions: &[Route, Route, Route, Route, Tradeoffs],
        side: 5,
        keys: 50,
        spends: 15,
        one_way: 20,
        links: 20,
        visit: 100,
        raster: 10,
        ..TOOLS
    },
    Theme { name: "tours with keys", side: 6, keys: 100, one_way: 20, visit: 100, ..PLAIN },
    Theme { name: "edits", side: 5, times: 90, links: 20, edits: 12, ..PLAIN },
    Theme { name: "edits with tools", side: 4, times: 80, links: 20, edits: 12, ..TOOLS },
    FLOORS,
    Theme { name: "floors with tools", side: 5, links: 90, floors: 100, after: 15, ..TOOLS },
    Theme { name: "floors with fields", links: 80, floors: 100, ..FIELDS },
    Theme { name: "floors with seals", side: 5, links: 90, floors: 100, ..SEALS },
    Theme { name: "floors with traps", side: 4, links: 90, floors: 100, ..SOFTLOCKS },
    Theme { name: "rasters with blocked starts", times: 100, raster: 80, ..FIELDS },
    Theme { name: "carrying on within budgets", after: 100, budgets: 60, times: 90, ..TOOLS },
    Theme { name: "weighted tours", side: 5, rock: 30, times: 100, visit: 100, ..PLAIN },
    Theme { name: "everything linked", one_way: 50, links: 60, visit: 40, ..EVERYTHING },
    Theme { name: "units", units: 100, times: 60, links: 30, edits: 6, ..TOOLS },
    Theme { name: "units on rasters", units: 100, side: 6, times: 100, raster: 50, ..PLAIN },
    Theme { name: "units with networks", units: 100, ..NETWORKS },
    Theme { name: "units with seals", units: 100, ..SEALS },
    Theme { name: "avoid", avoid: 100, times: 30, links: 20, edits: 6, ..PLAIN },
    Theme { name: "avoid with tools", avoid: 100, links: 30, after: 15, ..TOOLS },
    Theme { name: "penalty", penalty: 100, times: 40, raster: 30, links: 20, edits: 6, ..PLAIN },
    Theme { name: "penalty with tools", penalty: 100, raster: 20, ..TOOLS },
    Theme { name: "units with clocks", units: 60, avoid: 60, penalty: 60, ..CLOCKS },
    Theme { name: "units with stops", units: 60, avoid: 60, penalty: 60, raster: 30, ..DIGGING },
    Theme {
        name: "units with tours",
        units: 60,
        avoid: 60,
        penalty: 60,
        side: 6,
        times: 50,
        raster: 30,
        links: 20,
        visit: 100,
        ..PLAIN
    },
    Theme {
        name: "units with fields",
        units: 60,
        avoid: 60,
        penalty: 60,
        links: 40,
        floors: 20,
        ..FIELDS
    },
    Theme { name: "units with traps", units: 60, avoid: 60, penalty: 60, ..SOFTLOCKS },
    Theme {
        name: "units with everything",
        units: 60,
        avoid: 60,
        penalty: 60,
        one_way: 30,
        links: 40,
        visit: 20,
        after: 20,
        floors: 15,
        ..EVERYTHING
    },
    Theme { name: "bodies", ..BODIES },
    Theme { name: "bodies with fields", questions: FIELDS.questions, field_keys: true, ..BODIES },
    Theme { name: "bodies with tools", ..BODIES_WITH_TOOLS },
    Theme {
        name: "bodies with everything",
        keys: 50,
        hybrids: 5,
        spends: 30,
        tool_items: 20,
        counts: 20,
        via: 25,
        visit: 20,
        after: 20,
        turning: 30,
        side: 5,
        changeable: 4,
        tools: (0, 2),
        ..BODIES_WITH_TOOLS
    },
    Theme {
        name: "turning",
        turning: 100,
        times: 50,
        fragile: 15,
        one_way: 20,
        links: 25,
        raster: 20,
        floors: 10,
        units: 20,
        avoid: 20,
        penalty: 20,
        after: 10,
        side: 7,
        questions: EVERY_QUESTION,
        ..PLAIN
    },
    Theme {
        name: "turning with fields",
        turning: 100,
        tools: (0, 2),
        changeable: 4,
        prices: 50,
        side: 5,
        ..FIELDS
    },
    Theme {
        name: "turning with tools",
        turning: 100,
        side: 5,
        changeable: 5,
        links: 15,
        one_way: 15,
        raster: 15,
        ..TOOLS
    },
    Theme {
        name: "turning with everything",
        turning: 100,
        tool_items: 15,
        counts: 15,
        one_way: 20,
        links: 30,
        visit: 15,
        after: 20,
        changeable: 3,
        questions: EVERY_QUESTION,
        ..EVERYTHING
    },
    Theme {
        name: "tools with items",
        tool_items: 60,
        counts: 40,
        schedules: 15,
        side: 5,
        links: 20,
        after: 20,
        questions: EVERY_QUESTION,
        ..EVERYTHING
    },
    Theme { name: "switches", switches: 100, keys: 40, counts: 20, ..PUZZLES },
    Theme { name: "ice", ice: 100, side: 7, one_way: 20, raster: 15, turning: 20, ..PUZZLES },
    Theme {
        name: "ice with fields",
        ice: 100,
        questions: &[Field, Field, Field, Matrix],
        field_keys: true,
        turning: 15,
        tools: (0, 1),
        changeable: 2,
        ..PUZZLES
    },
    Theme { name: "blocks", blocks: 100, side: 5, ice: 25, ..PUZZLES },
    Theme {
        name: "dungeons",
        switches: 70,
        blocks: 100,
        keys: 60,
        spends: 70,
        counts: 10,
        tools: (0, 1),
        changeable: 2,
        side: 5,
        questions: &[Route, Route, Softlock],
        ..PUZZLES
    },
    Theme {
        name: "puzzles with everything",
        switches: 45,
        ice: 45,
        blocks: 45,
        smooth: 2,
        turning: 10,
        tool_items: 15,
        counts: 15,
        one_way: 10,
        links: 20,
        visit: 10,
        after: 25,
        side: 4,
        changeable: 2,
        questions: EVERY_QUESTION,
        ..EVERYTHING
    },
    Theme { name: "sixteen", side: 6, sixteen: 100, times: 70, raster: 40, fragile: 15, ..PLAIN },
    Theme { name: "sixteen with seals", side: 5, sixteen: 100, ..SEALS },
    Theme { name: "slopes", side: 6, slopes: 100, times: 60, raster: 40, ..PLAIN },
    Theme { name: "globes", side: 7, globes: 100, times: 60, raster: 40, ..PLAIN },
    Theme {
        name: "globes with networks",
        side: 5,
        globes: 100,
        raster: 90,
        objectives: &[Time],
        tools: (0, 0),
        schedules: 0,
        ..NETWORKS
    },
    Theme { name: "globes with seals", side: 5, globes: 100, schedules: 0, ..SEALS },
    overland("overland fields", Theme { side: 5, avoid: 15, penalty: 15, units: 15, ..FIELDS }),
    overland("overland tools", Theme { side: 5, changeable: 4, links: 15, after: 15, ..TOOLS }),
    overland(
        "overland errands",
        Theme { side: 5, changeable: 3, keys: 40, via: 50, visit: 40, ..DIGGING },
    ),
    overland(
        "overland traps",
        Theme { changeable: 3, keys: 25, spends: 10, limits: 20, ..SOFTLOCKS },
    ),
    overland(
        "overland puzzles",
        Theme { side: 5, turning: 40, ice: 40, switches: 25, blocks: 15, ..PUZZLES },
    ),
];
