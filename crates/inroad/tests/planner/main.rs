//! The library through its public interface, on maps too large or too particular for the brute
//! force of `inroad-oracle`.

mod buckets;
mod classes;
mod edits;
mod engines;
mod errands;
mod fields;
mod floors;
mod jumps;
mod kept_fields;
mod limits;
mod links;
mod magnitudes;
mod modes;
mod naive;
mod natural;
mod odd_cells;
mod own_times;
mod pitfalls;
mod seals;
mod sharing;
mod shortcuts;
mod small_levels;
mod softlocks;
mod stopping;
mod straight;
mod support;
mod sweeps;
mod symbols;
mod threads;
mod tile_edges;
mod tours;
mod units;
mod validation;
mod views;
mod why_not;
