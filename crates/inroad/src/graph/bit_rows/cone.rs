//! The walks that have only two headings. Between two cells, all of them are equally long.

use super::layout::Layout;
use super::turns::Steps;
use crate::model::Heading;

/// The steps with two headings over open cells. A diagonal cuts no corner.
pub(crate) struct Cone<'o> {
    pub layout: Layout,
    pub open: &'o [u64],
    pub headings: [Heading; 2],
}

impl Steps<2> for Cone<'_> {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn headings(&self) -> [Heading; 2] {
        self.headings
    }

    #[inline(always)]
    fn leaving(&self, word: usize, heading: Heading) -> u64 {
        let (layout, open) = (self.layout, self.open);
        let next = layout.word_toward(word, heading);
        open[next]
            & layout.beside(open, word, heading.dx())
            & layout.beside(open, next, heading.dx())
    }
}
