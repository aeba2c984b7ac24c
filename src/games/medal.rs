//! How results are compared, and the medals that they earn on a preset board.

use strum::{Display, VariantArray};

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    HighestScore,
    FewestTurns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

/// The results that earn each medal on one board.
#[derive(Clone, Copy, Debug)]
pub struct Medals {
    pub measure: Measure,
    /// The result that each medal takes, from bronze to gold.
    pub(super) marks: [u64; 3],
}

impl Medals {
    pub fn mark(self, medal: Medal) -> u64 {
        self.marks[medal as usize]
    }

    pub fn is_met(self, medal: Medal, figure: u64) -> bool {
        match self.measure {
            Measure::HighestScore => figure >= self.mark(medal),
            Measure::FewestTurns => figure <= self.mark(medal),
        }
    }

    /// Returns the best medal that a result earns.
    pub fn earned(self, figure: u64) -> Option<Medal> {
        Medal::VARIANTS.iter().copied().rfind(|&medal| self.is_met(medal, figure))
    }

    /// Returns the lowest medal that a result falls short of.
    pub fn missed(self, figure: u64) -> Option<Medal> {
        Medal::VARIANTS.iter().copied().find(|&medal| !self.is_met(medal, figure))
    }

    /// Returns the medal that a game standing at `figure` is playing for: the next one up for a score, and the best one
    /// still possible for turns, which only grow.
    pub fn in_reach(self, figure: u64) -> Option<Medal> {
        match self.measure {
            Measure::HighestScore => self.missed(figure),
            Measure::FewestTurns => self.earned(figure + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Game, Mode, Setup, Size};
    use crate::games::testing::arranged;
    use crate::games::{Difficulty, standard, variant_of, variants};

    fn medals(setup: &Setup) -> Option<Medals> {
        variant_of(setup).medals(setup)
    }

    #[test]
    fn every_preset_has_three_marks_each_harder_than_the_last() {
        for variant in variants::ALL.iter().filter(|variant| variant.has_difficulties()) {
            for setup in Difficulty::VARIANTS.iter().filter_map(|&level| variant.preset(level)) {
                let medals = medals(&setup).unwrap();
                for &medal in Medal::VARIANTS {
                    assert_eq!(medals.earned(medals.mark(medal)), Some(medal), "{}", setup.title());
                }
            }
        }
    }

    #[test]
    fn a_score_climbs_to_gold_and_turns_let_it_slip() {
        let marathon = medals(&standard(Game::Drop, Mode::Marathon)).unwrap();
        let bronze = Some(Medal::Bronze);
        let silver = Some(Medal::Silver);
        let gold = Some(Medal::Gold);
        assert_eq!(
            [0, 329, 330, 999, 1000].map(|score| marathon.in_reach(score)),
            [bronze, bronze, silver, gold, None]
        );
        let slide = medals(&standard(Game::Slide, Mode::Classic)).unwrap();
        assert_eq!([0, 89, 90, 209, 210].map(|moves| slide.in_reach(moves)), [gold, gold, silver, bronze, None]);
    }

    #[test]
    fn a_board_of_ones_own_has_no_medals() {
        assert!(medals(&Setup { size: Size::new(9, 9), ..standard(Game::Drop, Mode::Classic) }).is_none());
        assert!(medals(&arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/7 0 8", "")).is_none());
    }
}
