//! The ways in which a traveller may change the map.

use super::times::check_time;
use super::{Error, ErrorKind, MAX_FOOTPRINT, Needs, Origin, setters};
use crate::form::{Record, record};

record! {
    /// Turns blocked terrain into walkable terrain, for good: a door handle, a bomb, a bridge.
    ///
    /// ```
    /// let bomb = inroad::Tool::new("bomb", ["wall"], "floor").size(3, 3).limit(2);
    /// assert!(bomb.is_wide());
    /// ```
    #[derive(Debug, Clone, PartialEq)]
    #[non_exhaustive]
    pub struct Tool {
        /// What plans call it.
        name: String = String::new() => required(),
        /// The blocked terrains that it changes.
        on: Vec<String> = Vec::new() => required(),
        /// The walkable terrain that they become. It gives no item, and is plain if the tool is wide.
        into: String = String::new() => required(),
        /// The width and height of its footprint, which is never rotated.
        size: (u32, u32) = (1, 1),
        /// The effort of each use.
        effort: u32 = 1,
        /// The time that each use takes.
        time: f64 = 0.0,
        /// The most uses in one plan.
        limit: Option<u32> = None,
        /// An item of which each use takes one.
        spends: Option<String> = None,
        /// An item that must be held to use it, or a table of items to their least counts. None is
        /// used up.
        needs: Option<Needs> = None,
        /// An item of which each use yields one.
        gives: Option<String> = None,
    }
}

impl Tool {
    /// A one-cell tool of effort 1 that takes no time and has no limit.
    pub fn new(
        name: impl Into<String>,
        on: impl IntoIterator<Item = impl Into<String>>,
        into: impl Into<String>,
    ) -> Self {
        let on = on.into_iter().map(Into::into).collect();
        Self { name: name.into(), on, into: into.into(), ..Self::blank() }
    }

    setters! {
        /// Sets its footprint.
        size(width: u32, height: u32) = (width, height);
        /// Sets the effort of each use.
        effort(effort: u32) = effort;
        /// Sets the time that each use takes: 0 or more, and below 2³².
        time(time: f64) = time;
        /// Sets the most uses in one plan.
        limit(uses: u32) = Some(uses);
        /// Makes each use take one `item`.
        spends(item: impl Into<String>) = Some(item.into());
        /// Lets it be used only while holding these items.
        needs(items: impl Into<Needs>) = Some(items.into());
        /// Makes each use yield one `item`.
        gives(item: impl Into<String>) = Some(item.into());
    }

    /// Whether its footprint is larger than one cell.
    pub fn is_wide(&self) -> bool {
        self.size != (1, 1)
    }

    pub(crate) fn error(&self, kind: ErrorKind, key: &'static str, message: String) -> Error {
        Error::new(kind, Origin::Tool(self.name.clone(), key), message)
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let (width, height) = self.size;
        if width.min(height) == 0 {
            let message = format!("{width}x{height} covers no cell");
            return Err(self.error(ErrorKind::Invalid, "size", message));
        }
        if width.max(height) > MAX_FOOTPRINT {
            let most = MAX_FOOTPRINT;
            let message =
                format!("{width}x{height} is past the limit of {most}x{most} for a footprint");
            return Err(self.error(ErrorKind::TooLarge, "size", message));
        }
        if self.on.is_empty() {
            let message = "name at least one blocked terrain".to_owned();
            return Err(self.error(ErrorKind::Invalid, "on", message));
        }
        check_time(self.time).map_err(|(kind, message)| self.error(kind, "time", message))
    }
}
