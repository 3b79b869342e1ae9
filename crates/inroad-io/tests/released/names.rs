//! The types, functions and constants that the reference lists.

#![expect(unused_imports, reason = "each import shows that a name is still there")]

mod library {
    use inroad::check::{
        Change, Fault, FaultKind, Rejection, Replay, network, partial_plan, plan, seal, witness,
    };
    use inroad::{
        Action, Answer, Barrier, Cell, Connection, Cost, CutCorners, Digits, Direction, Error,
        ErrorKind, Field, FlowPath, Limits, Link, MAX_CELLS, MAX_FOOTPRINT, MAX_ITEMS, MAX_LINKS,
        MAX_PERIOD, MAX_POINTS, MAX_TERRAINS, MAX_TOOLS, MAX_VISITS, Matrix, Measure, Moves,
        Network, Objective, Origin, Place, Plan, Planner, Progress, Query, Question, Remedy, Route,
        Rules, RulesBuilder, Schedule, Seal, Setting, Shortage, ShortageKind, Side, Sides,
        Softlock, Sources, Stage, Status, StepTime, Stop, Terrain, Tool, Tradeoffs, Use, WhyNot,
        World, WorldBuilder,
    };
}

mod io {
    use inroad_io::answer::{Claim, FORMAT, FieldFormat, Report, Verdict, blocked_goal};
    use inroad_io::draw::Picture;
    use inroad_io::judge::{Cases, Contest};
    use inroad_io::scen::{Batch, Trial, read, read_bytes, read_linked};
    use inroad_io::{
        Disk, Encoding, Error, Files, Finding, Format, Georeference, InMemory, Inspection, Note,
        Reader, Scenario, write_geotiff,
    };
}
