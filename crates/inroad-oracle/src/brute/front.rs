//! Pairs of effort and time that no other beats.

use inroad::Measure;

/// Whether two amounts count as equal: whole ones exactly, and others within one part in 10⁹.
pub fn same(a: f64, b: f64) -> bool {
    a == b || (a.fract() != 0.0 || b.fract() != 0.0) && (a - b).abs() <= 1e-9 * a.max(b)
}

/// Pairs of effort and time that no other beats, by rising effort and falling time.
#[derive(Debug, Clone, Default)]
pub struct Front(Vec<(u64, f64)>);

impl Front {
    pub fn add(&mut self, (effort, time): (u64, f64)) {
        let no_later = |a: f64, b: f64| a < b || same(a, b);
        if !self.0.iter().any(|other| other.0 <= effort && no_later(other.1, time)) {
            self.0.retain(|other| !(effort <= other.0 && no_later(time, other.1)));
            self.0.insert(self.0.partition_point(|other| other.0 < effort), (effort, time));
        }
    }

    pub fn pairs(&self) -> &[(u64, f64)] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The pair that is least in one measure, with the other to break ties.
    pub fn best(&self, measure: Measure) -> Option<(u64, f64)> {
        if measure == Measure::Effort { self.0.first() } else { self.0.last() }.copied()
    }

    pub fn least(&self, measure: Measure) -> Option<f64> {
        let (effort, time) = self.best(measure)?;
        Some(if measure == Measure::Effort { effort as f64 } else { time })
    }
}

impl<'a> FromIterator<&'a Front> for Front {
    fn from_iter<I: IntoIterator<Item = &'a Front>>(fronts: I) -> Self {
        let mut merged = Self::default();
        fronts.into_iter().flat_map(Self::pairs).for_each(|&pair| merged.add(pair));
        merged
    }
}
