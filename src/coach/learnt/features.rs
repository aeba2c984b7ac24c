//! What a network is shown of a position: which of many yes-or-no facts hold.

use super::windows::PATTERNS;

/// The facts are numbered group by group, in the order in which the groups are opened. Any change to that order or to
/// a group's size calls for new weights.
pub struct Features {
    active: Vec<u16>,
    total: usize,
    patterns: usize,
}

/// A table of facts with `N` coordinates.
#[derive(Clone, Copy)]
pub struct Group<const N: usize> {
    start: usize,
    sides: [usize; N],
}

impl Features {
    pub fn new() -> Self {
        Self { active: Vec::with_capacity(256), total: 0, patterns: 0 }
    }

    pub fn group<const N: usize>(&mut self, sides: [usize; N]) -> Group<N> {
        let start = self.total;
        self.total += sides.iter().product::<usize>();
        Group { start, sides }
    }

    /// A group of the patterns in a window, in so many `settings`. These are opened before all others.
    pub fn pattern_group(&mut self, settings: usize) -> Group<2> {
        let group = self.group([settings, PATTERNS]);
        self.patterns = self.total;
        group
    }

    /// A coordinate beyond the table counts as its last.
    pub fn add<const N: usize>(&mut self, group: Group<N>, coordinates: [usize; N]) {
        let mut index = 0;
        for (side, coordinate) in group.sides.into_iter().zip(coordinates) {
            index = index * side + coordinate.min(side - 1);
        }
        self.active.push((group.start + index) as u16);
    }

    /// Opens a group of which exactly one fact holds.
    pub fn one_of<const N: usize>(&mut self, sides: [usize; N], coordinates: [usize; N]) {
        let group = self.group(sides);
        self.add(group, coordinates);
    }

    pub fn active(&self) -> &[u16] {
        &self.active
    }

    /// How many of the facts are patterns.
    pub fn patterns(&self) -> usize {
        self.patterns
    }

    /// How many facts there are.
    pub fn total(&self) -> usize {
        self.total
    }
}
