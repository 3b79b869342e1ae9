//! One file for each job.

mod bombs;
mod bridge;
mod checks;
mod command;
mod dungeons;
mod edits;
mod effort;
mod engines;
mod errands;
mod field;
mod floors;
mod game;
mod ground;
mod hexagons;
mod jailbreak;
mod judge;
mod kept_fields;
mod level;
mod lines;
mod long;
mod modes;
mod movingai;
mod native_game;
mod near;
mod networks;
mod node_game;
mod odd_cells;
mod puzzles;
mod rasters;
mod rivers;
mod roads;
mod scaling;
mod seal;
mod softlock;
mod turn;
mod walls;

use anyhow::Result;
use checks::{
    agree, agree_on_times, best_time, between, confirm, corner_to_corner, is_decided, time_route,
};
use clap::ValueEnum;

use crate::harness::{Finding, Options};

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Job {
    /// The fewest 2×2 punches
    Punches,
    /// The fewest one-cell doors
    Doors,
    /// The fewest doors that free two prisoners
    Jailbreak,
    /// Periodic crossings, and one bridge to build
    Bridge,
    /// The shortest route through at most 10 walls
    Walls,
    /// The query files in the folder of --movingai
    Movingai,
    /// The same from Node.js
    Javascript,
    /// Routes on small levels
    Level,
    /// Near routes over ground of several times
    Near,
    /// A game's turn: 200 monsters of five kinds, with edits
    Turn,
    /// Near routes, movement ranges and a turn, from Python
    Game,
    /// Near routes with edits, and a turn, from Node.js
    NodeGame,
    /// A turn from C and from C#
    NativeGame,
    /// Routes on uniform ground with one odd cell, and on two worlds in turn
    OddCells,
    /// The slowest route on a large map that is being edited
    Edits,
    /// Long routes over any ground
    Long,
    /// Routes for a large body, with an edit before each
    Bodies,
    /// Routes on which turns take time
    Turning,
    /// Fields on ice
    Ice,
    /// Routes and fields on hexagons, from Python
    Hexagons,
    /// Straight lines on the game maps in the folder of --movingai
    Lines,
    /// Routes through ten floors that stairs join
    Floors,
    /// `inroad judge` as a whole process
    Judge,
    /// `inroad judge boj16137` where most walls are slow crossings
    Crossings,
    /// `inroad route` as a whole process, with its plan
    Command,
    /// A large tool and trade-offs in a cave, as whole processes
    Caves,
    /// Time and memory for each cell as maps grow
    Scaling,
    /// The fastest route through caves with three bombs
    Bombs,
    /// Touching crossings that seldom line up
    Rivers,
    /// Levels with keys, locks, doors and bombs
    Dungeons,
    /// The same levels through the command, on one core and on two
    Batch,
    /// Levels that mix tools with stops, keys and clocks
    Errands,
    /// The Sokoban levels in the file of --boxoban
    Boxoban,
    /// Dungeons with levers, blocks, plates and small keys
    Puzzles,
    /// The least digging that joins all rooms
    Networks,
    /// The cheapest network between points on real terrain, from Python
    Roads,
    /// Soft-locks among small keys, and among one-way cells
    Softlock,
    /// The fewest walls around a base
    Seal,
    /// A field of times from Python
    Field,
    /// The same with its flow
    Flow,
    /// A kept field, repaired after a wall on its main route
    Repair,
    /// A field with its allocation
    Allocation,
    /// Matrices with 2×2 punches, on one core and on all
    Matrix,
    /// Float fields on real terrain from Python
    Terrain,
    /// Fields with sixteen moves, in degrees and over slopes, beside an octile field
    Ground,
    /// Walking times on an elevation model as a whole process, beside GRASS
    Walk,
    /// A field by tiles on a Dask cluster
    Tiles,
    /// What each engine gains over the planner without it
    Engines,
}

impl Job {
    /// Prints its tables, and returns the figures that have targets.
    pub fn run(self, options: &Options) -> Result<Vec<Finding>> {
        match self {
            Self::Punches => effort::punches(options),
            Self::Doors => effort::doors(options),
            Self::Jailbreak => jailbreak::run(options),
            Self::Bridge => bridge::run(options),
            Self::Walls => walls::run(options),
            Self::Movingai => movingai::run(options),
            Self::Javascript => movingai::javascript(options),
            Self::Level => level::run(options),
            Self::Near => near::run(options),
            Self::Turn => turn::run(options),
            Self::Game => game::run(options),
            Self::NodeGame => node_game::run(options),
            Self::NativeGame => native_game::run(options),
            Self::OddCells => odd_cells::run(options),
            Self::Edits => edits::run(options),
            Self::Long => long::run(options),
            Self::Bodies => modes::bodies(options),
            Self::Turning => modes::turning(options),
            Self::Ice => modes::ice(options),
            Self::Hexagons => hexagons::run(options),
            Self::Lines => lines::run(options),
            Self::Floors => floors::run(options),
            Self::Judge => judge::run(options),
            Self::Crossings => judge::crossings(options),
            Self::Command => command::routes(options),
            Self::Caves => command::caves(options),
            Self::Scaling => scaling::run(options),
            Self::Bombs => bombs::run(options),
            Self::Rivers => rivers::run(options),
            Self::Dungeons => dungeons::run(options),
            Self::Batch => dungeons::batch(options),
            Self::Errands => errands::run(options),
            Self::Boxoban => puzzles::boxoban(options),
            Self::Puzzles => puzzles::dungeons(options),
            Self::Networks => networks::run(options),
            Self::Roads => roads::run(options),
            Self::Softlock => softlock::run(options),
            Self::Seal => seal::run(options),
            Self::Field => field::run(options),
            Self::Flow => field::flow(options),
            Self::Repair => kept_fields::repair(options),
            Self::Allocation => kept_fields::allocation(options),
            Self::Matrix => kept_fields::matrix(options),
            Self::Terrain => field::terrain(options),
            Self::Ground => ground::fields(options),
            Self::Walk => rasters::walk(options),
            Self::Tiles => rasters::tiles(options),
            Self::Engines => engines::run(options),
        }
    }
}
