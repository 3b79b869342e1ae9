//! Pairs of effort and time that no other beats.

use inroad::Measure;

use super::time::Time;

/// Pairs of effort and time that no other beats by any amount, by rising effort and falling time.
#[derive(Debug, Clone, Default)]
pub struct Front(Vec<(u64, Time)>);

impl Front {
    pub fn add(&mut self, (effort, time): (u64, Time)) {
        if !self.0.iter().any(|other| other.0 <= effort && other.1 <= time) {
            self.0.retain(|other| !(effort <= other.0 && time <= other.1));
            self.0.insert(self.0.partition_point(|other| other.0 < effort), (effort, time));
        }
    }

    pub fn pairs(&self) -> Vec<(u64, f64)> {
        self.0.iter().map(|&(effort, time)| (effort, time.as_f64())).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn least(&self, measure: Measure) -> Option<f64> {
        Some(match measure {
            Measure::Effort => self.0.first()?.0 as f64,
            _ => self.0.last()?.1.as_f64(),
        })
    }

    /// The least effort of the plans that are at most `margin` slower than the fastest.
    pub fn effort_within(&self, margin: f64) -> Option<u64> {
        let fastest = self.0.last()?.1;
        self.0.iter().find(|pair| (pair.1 - fastest).as_f64() <= margin).map(|pair| pair.0)
    }
}

impl<'a> FromIterator<&'a Front> for Front {
    fn from_iter<I: IntoIterator<Item = &'a Front>>(fronts: I) -> Self {
        let mut merged = Self::default();
        fronts.into_iter().flat_map(|front| &front.0).for_each(|&pair| merged.add(pair));
        merged
    }
}
