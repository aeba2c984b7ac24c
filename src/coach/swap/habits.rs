//! The habits that a swap would show, in Arcade and in Journey.

use super::evaluate::SwapRules;
use super::hints::SwapPreview;
use crate::coach::habit::MoveLapses;
use crate::coach::hint::{scores, scores_only};
use crate::coach::{Correction, Habit, Reason};
use crate::engine::text::counted;
use crate::games::lessons::Idea;
use crate::games::swap::Pair;

/// A swap is high if another is this many rows lower.
const HIGHER: u8 = 3;

/// What a player can see of a swap that clears something.
pub struct SwapFacts {
    pub pair: Pair,
    pub steps: u32,
    pub makes_special_tile: bool,
    pub combines: bool,
    /// Whether it sets a special tile off without combining it.
    pub spends: bool,
    /// What it does for the goals of a level.
    pub progress: u32,
}

impl SwapFacts {
    pub fn of_each<G: SwapRules>(game: &G) -> Vec<Self> {
        let facts = |preview: SwapPreview<G>| Self {
            pair: preview.pair,
            steps: preview.steps,
            makes_special_tile: preview.made.is_some() && preview.is_direct,
            combines: preview.combined.is_some(),
            spends: !preview.spent.is_empty() && preview.combined.is_none(),
            progress: game.progress(&preview.after),
        };
        game.moves().into_iter().filter_map(|pair| SwapPreview::new(game, pair)).map(facts).collect()
    }

    fn uses_special_tile(&self) -> bool {
        self.makes_special_tile || self.combines || self.spends
    }

    fn is_lapse(&self, habit: Habit, all: &[Self]) -> bool {
        let any = |holds: &dyn Fn(&Self) -> bool| all.iter().any(holds);
        let is_plain = self.steps == 1 && !self.uses_special_tile();
        match habit {
            Habit::PlaysHigh => {
                let is_well_below = |other: &Self| other.pair.from.row >= self.pair.from.row + HIGHER;
                is_plain && any(&|other| is_well_below(other) && other.progress >= self.progress && !other.spends)
            }
            Habit::MissesChains => is_plain && any(&|other| other.steps > 1 && !other.spends),
            Habit::MissesSpecialTiles => !self.uses_special_tile() && any(&|other| other.makes_special_tile),
            Habit::IgnoresGoals => {
                !self.uses_special_tile() && any(&|other| other.progress >= (2 * self.progress).max(1))
            }
            _ => false,
        }
    }
}

pub fn lapses_by_move<G: SwapRules>(game: &G) -> Vec<MoveLapses<Pair>> {
    let all = SwapFacts::of_each(game);
    let habits = game.habits().iter().map(|weighted| weighted.habit);
    let of_move = |facts: &SwapFacts| MoveLapses {
        choice: facts.pair,
        lapses: habits.clone().filter(|&habit| facts.is_lapse(habit, &all)).collect(),
    };
    all.iter().map(of_move).collect()
}

/// Tells two swaps apart by one habit, whatever else there is to say of them.
pub fn illustrate<G: SwapRules>(game: &G, habit: Habit, own: Pair, better: Pair) -> Option<Correction> {
    let own = SwapPreview::new(game, own)?;
    let better = SwapPreview::new(game, better)?;
    let rows_lower = better.pair.from.row.saturating_sub(own.pair.from.row);
    let reason = match habit {
        Habit::PlaysHigh if rows_lower >= HIGHER => {
            let fault = format!("is a plain line high up, which makes {} fall", counted(own.fallen, "tile"));
            let merit = format!("is {rows_lower} rows lower, and makes {} fall into new places", better.fallen);
            (better.fallen > own.fallen).then(|| Reason::new(fault, merit, Some(Idea::Low)))?
        }
        Habit::MissesChains if better.steps > own.steps => {
            Reason::new(scores_only(own.steps, own.points), scores(better.steps, better.points), Some(Idea::Chain))
        }
        Habit::MissesSpecialTiles if better.is_direct => {
            Reason::new("makes no special tile by itself", better.making()?, Some(Idea::Blast))
        }
        Habit::IgnoresGoals if game.progress(&better.after) > game.progress(&own.after) => {
            let deed = |after: &G| format!("makes a line{}", game.gain_in_words(after));
            Reason::new(deed(&own.after), deed(&better.after), Some(Idea::Goal))
        }
        _ => return None,
    };
    Some(Correction::showing(own.variation(game, None), better.variation(game, None), Some(reason)))
}
