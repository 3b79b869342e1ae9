//! The rules that discard part of the search. Tests count them, to show that each is exercised.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    Leaf,
    TerminalLeaf,
    FreeEdge,
    NearestTerminal,
    Chain,
    CostlyEdge,
    CostlyMerge,
    CostlyLabel,
    MergeAboveBound,
    LabelAboveBound,
}

#[cfg(test)]
impl Rule {
    pub const ALL: [Self; 10] = [
        Self::Leaf,
        Self::TerminalLeaf,
        Self::FreeEdge,
        Self::NearestTerminal,
        Self::Chain,
        Self::CostlyEdge,
        Self::CostlyMerge,
        Self::CostlyLabel,
        Self::MergeAboveBound,
        Self::LabelAboveBound,
    ];
}

#[cfg(test)]
thread_local! {
    pub(super) static FIRED: std::cell::RefCell<std::collections::BTreeSet<Rule>> = Default::default();
}

/// Notes that a rule has fired. Outside tests it does nothing.
#[inline(always)]
pub(super) fn note(_rule: Rule) {
    #[cfg(test)]
    FIRED.with_borrow_mut(|fired| fired.insert(_rule));
}
