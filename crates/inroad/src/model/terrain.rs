//! What a cell is made of.

use super::times::check_time;
use super::{Error, ErrorKind, MAX_PERIOD, Needs, Origin, Side, Sides, setters};
use crate::form::{Record, record};

record! {
    /// A kind of cell.
    ///
    /// ```
    /// use inroad::{Schedule, Terrain};
    ///
    /// let ferry = Terrain::new("ferry").symbols("3").schedule(Schedule::every(3)).fragile(true);
    /// assert!(!ferry.is_plain());
    /// ```
    #[derive(Debug, Clone, PartialEq)]
    #[non_exhaustive]
    pub struct Terrain {
        /// What tools and places call it.
        name: String = String::new() => required(),
        /// The map characters that stand for it. A cell that a tool changes gets the first.
        symbols: String = String::new() => positional(),
        /// Whether it cannot be entered.
        blocked: bool = false,
        /// The time to step into it. Zero and fractions are allowed.
        time: f64 = 1.0,
        /// When it is open, if not always.
        schedule: Option<Schedule> = None => inline(),
        /// Whether steps between it and other fragile cells are forbidden.
        fragile: bool = false,
        /// An item that must be held to enter it, or a table of items to their least counts. None
        /// is used up.
        needs: Option<Needs> = None,
        /// An item that each such cell gives, the first time it is stood on.
        gives: Option<String> = None,
        /// An item of which none may be held to enter it.
        unless: Option<String> = None,
        /// An item whose count each arrival makes 1 if it was 0, and otherwise 0.
        toggles: Option<String> = None,
        /// An item whose count each arrival makes at least 1.
        sets: Option<String> = None,
        /// An item whose count each arrival makes 0.
        clears: Option<String> = None,
        /// An item of which `needs` and `unless` count one more for each such cell that holds a block.
        presses: Option<String> = None,
        /// Whether a traveller or a block that moves onto it goes on for as long as it can.
        slippery: bool = false,
        /// The whole time of a move that is made while sliding off it.
        slide_time: Option<f64> = None => usually("as any move"),
        /// For a pit, which is blocked: the plain terrain that it becomes when a block is pushed in.
        filled: Option<String> = None,
        /// The directions in which a step may leave it. North is up.
        exits: Sides = Sides::ALL => usually("all four"),
        /// The directions in which a step may be going as it enters.
        entries: Sides = Sides::ALL => usually("all four"),
    }
}

impl Terrain {
    /// Plain ground of time 1, without a symbol.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::blank() }
    }

    setters! {
        /// Sets the map characters that stand for it.
        symbols(symbols: impl Into<String>) = symbols.into();
        /// Sets whether it cannot be entered.
        blocked(blocked: bool) = blocked;
        /// Sets the time to step into it: 0 or more, and below 2³².
        time(time: f64) = time;
        /// Opens it only at the ticks of `schedule`.
        schedule(schedule: Schedule) = Some(schedule);
        /// Sets whether steps between it and other fragile cells are forbidden.
        fragile(fragile: bool) = fragile;
        /// Makes it a lock, entered only while holding these items.
        needs(items: impl Into<Needs>) = Some(items.into());
        /// Makes each such cell give one `item`.
        gives(item: impl Into<String>) = Some(item.into());
        /// Makes it a gate, entered only while holding none of `item`.
        unless(item: impl Into<String>) = Some(item.into());
        /// Makes each arrival turn `item` on if it was off, and otherwise off.
        toggles(item: impl Into<String>) = Some(item.into());
        /// Makes each arrival turn `item` on.
        sets(item: impl Into<String>) = Some(item.into());
        /// Makes each arrival turn `item` off.
        clears(item: impl Into<String>) = Some(item.into());
        /// Makes it a plate, which counts as one of `item` while a block is on it.
        presses(item: impl Into<String>) = Some(item.into());
        /// Sets whether whatever moves onto it slides on.
        slippery(slippery: bool) = slippery;
        /// Sets the time of a move that is made while sliding off it.
        slide_time(time: f64) = Some(time);
        /// Makes it a pit, which a block turns into the `terrain` of this name.
        filled(terrain: impl Into<String>) = Some(terrain.into());
        /// Sets the directions in which a step may leave it. A diagonal needs both of its own.
        exits(sides: impl IntoIterator<Item = Side>) = sides.into_iter().collect();
        /// Sets the directions in which a step may be going as it enters.
        entries(sides: impl IntoIterator<Item = Side>) = sides.into_iter().collect();
    }

    /// Whether it is walkable, with no schedule and no lock, and neither fragile nor one-way.
    pub fn is_plain(&self) -> bool {
        !self.blocked
            && self.schedule.is_none()
            && self.needs.is_none()
            && self.unless.is_none()
            && !self.fragile
            && !self.is_one_way()
    }

    /// Whether its `exits` or its `entries` lack a direction.
    pub fn is_one_way(&self) -> bool {
        self.one_way_key().is_some()
    }

    /// The key that makes it one-way.
    pub(crate) fn one_way_key(&self) -> Option<&'static str> {
        if self.exits != Sides::ALL {
            Some("exits")
        } else if self.entries != Sides::ALL {
            Some("entries")
        } else {
            None
        }
    }

    pub(super) fn error(&self, kind: ErrorKind, key: &'static str, message: String) -> Error {
        Error::new(kind, Origin::Terrain(self.name.clone(), key), message)
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let invalid = |key, message: &str| Err(self.error(ErrorKind::Invalid, key, message.into()));
        if self.name == "outside" {
            return invalid("name", "this name is kept for the ring around the map");
        }
        if self.symbols.contains(['\n', '\r']) {
            return invalid("symbols", "a line break cannot be a symbol");
        }
        if self.blocked
            && let Some(key) = self.one_way_key()
        {
            return invalid(key, "a one-way terrain cannot be `blocked`");
        }
        check_time(self.time).map_err(|(kind, message)| self.error(kind, "time", message))?;
        check_time(self.slide_time.unwrap_or(0.0))
            .map_err(|(kind, message)| self.error(kind, "slide_time", message))?;
        match self.schedule {
            Some(Schedule { period: 0, .. }) => invalid("period", "it must be 1 or more"),
            Some(Schedule { period, .. }) if period > MAX_PERIOD => {
                let message = format!("{period} is past the limit of {MAX_PERIOD} for a period");
                Err(self.error(ErrorKind::TooLarge, "period", message))
            }
            Some(Schedule { open: 0, .. }) => {
                invalid("open", "it must be 1 or more; terrain that never opens is `blocked`")
            }
            _ => Ok(()),
        }
    }
}

record! {
    /// The ticks at which a terrain is open: those where `(tick - phase) mod period < open`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Schedule {
        /// The ticks from one opening to the next.
        period: u32 = 1 => required(),
        /// A tick at which it opens.
        phase: i64 = 0,
        /// For how many ticks it stays open.
        open: u32 = 1,
    }
}

impl Schedule {
    /// Open for one tick, at each multiple of `period`.
    pub const fn every(period: u32) -> Self {
        Self { period, phase: 0, open: 1 }
    }

    /// Sets a tick at which it opens.
    #[must_use]
    pub const fn phase(mut self, phase: i64) -> Self {
        self.phase = phase;
        self
    }

    /// Sets for how many ticks it stays open.
    #[must_use]
    pub const fn open(mut self, ticks: u32) -> Self {
        self.open = ticks;
        self
    }
}
