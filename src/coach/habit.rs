//! Habits: kinds of lapse that run through a whole game.
//!
//! A lapse is a plain fact about a move and the others that were on offer. It is excused if the coach would have made
//! that move too, at a glance or after thought. Lapses are a habit if they come so often that the player cannot be
//! looking for that thing. `docs/coach.md` has the bots' table that proves each habit.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use super::{Correction, Evaluate, GradedMove, Rated, Review};
use crate::engine::{Game, Round, TurnOrder};
use crate::games::lessons::{self, Idea, NumberedLesson};

/// Only this many moves are looked at, the last of the game.
const RECENT_MOVES: usize = 300;

/// Lapses are a habit if, with one forgiven, they exceed this share of those that random moves would make, unless the
/// mode has another for that habit.
const SHARE_OF_CHANCE: f32 = 0.2;

/// The names are stored, and so fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    MissesLines,
    BuriesPairs,
    Scatters,
    BuildsHigh,
    PlaysHigh,
    MissesChains,
    MissesSpecialTiles,
    IgnoresGoals,
}

impl Habit {
    pub fn name(self) -> &'static str {
        match self {
            Self::MissesLines => "Missing lines",
            Self::BuriesPairs => "Burying pairs",
            Self::Scatters => "Scattering letters",
            Self::BuildsHigh => "Building towers",
            Self::PlaysHigh => "Playing high",
            Self::MissesChains => "Missing chains",
            Self::MissesSpecialTiles => "Missing special tiles",
            Self::IgnoresGoals => "Forgetting the goal",
        }
    }

    /// What to do in the next game.
    pub fn advice(self) -> &'static str {
        match self {
            Self::MissesLines => "Before each drop, look in every column for a line, across or down.",
            Self::BuriesPairs => "Keep the cell on top of a pair, or at its end, free for its own letter.",
            Self::Scatters => "Drop each letter on or beside its like.",
            Self::BuildsHigh => "When a letter has no good place, put it in a low column.",
            Self::PlaysHigh => "Between plain lines, take the lowest: it stirs every tile above it.",
            Self::MissesChains => "Before you swap, see whether the tiles above will fall into a line.",
            Self::MissesSpecialTiles => "Look for four in a line, or an L or a T, before you take a plain three.",
            Self::IgnoresGoals => "Take the swap that does most for the goal, whatever it scores.",
        }
    }

    /// What a lapse is, as a clause after "you".
    fn lapse(self) -> &'static str {
        match self {
            Self::MissesLines => "passed up a line",
            Self::BuriesPairs => "blocked a pair",
            Self::Scatters => "put a letter on its own",
            Self::BuildsHigh => "added to a high column",
            Self::PlaysHigh => "made a plain line well above another",
            Self::MissesChains => "passed up a chain",
            Self::MissesSpecialTiles => "passed up a special tile",
            Self::IgnoresGoals => "passed up a swap that did twice as much for the goal",
        }
    }

    pub fn lesson(self, game: Game) -> Option<NumberedLesson> {
        let idea = match self {
            Self::MissesLines => Idea::Line,
            Self::BuriesPairs | Self::Scatters => Idea::Pair,
            Self::BuildsHigh | Self::PlaysHigh => Idea::Low,
            Self::MissesChains => Idea::Chain,
            Self::MissesSpecialTiles => Idea::Blast,
            Self::IgnoresGoals => Idea::Goal,
        };
        lessons::teaching(game, idea)
    }
}

/// A habit that a mode looks for.
#[derive(Clone, Copy)]
pub struct WeightedHabit {
    pub habit: Habit,
    /// What one lapse costs a bot with this habit, in the unit of its results in `docs/coach.md`. It ranks the habits.
    weight: f32,
    /// The share of chance's lapses that is put down to slips.
    tolerance: f32,
}

impl WeightedHabit {
    pub const fn new(habit: Habit, weight: f32) -> Self {
        Self { habit, weight, tolerance: SHARE_OF_CHANCE }
    }

    pub const fn tolerating(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }
}

/// A move that is on offer, and the habits that it would show.
pub struct MoveLapses<M> {
    pub choice: M,
    pub lapses: Vec<Habit>,
}

/// How one game went for one habit.
#[derive(Clone, Debug, PartialEq)]
pub struct HabitTally {
    pub habit: Habit,
    /// For each lapse, the number of moves made before it.
    pub lapses: Vec<usize>,
    /// The positions in which some moves were lapses and some were not.
    pub occasions: u32,
    /// How many of the player's last moves were looked at, unless that is all of them.
    last_moves: Option<usize>,
    /// How many lapses moves picked by chance would have made there.
    by_chance: f32,
    weight: f32,
    tolerance: f32,
}

impl HabitTally {
    fn share_of_chance(&self) -> f32 {
        self.lapses.len() as f32 / self.by_chance.max(f32::EPSILON)
    }

    fn is_habit(&self) -> bool {
        self.lapses.len() as f32 > 1.0 + self.tolerance * self.by_chance
    }

    /// Says what the player did and what to do, as in `You blocked a pair on 9 of the 21 moves…`
    pub fn why(&self) -> String {
        let Self { habit, lapses, occasions, .. } = self;
        let you = self.last_moves.map_or("You".into(), |moves| format!("In your last {moves} moves you"));
        let count = lapses.len();
        format!(
            "{you} {} on {count} of the {occasions} moves where that could happen. {}",
            habit.lapse(),
            habit.advice()
        )
    }
}

/// Counts the lapses of the first player, for each habit of the mode. For the move at an index, `glance`
/// rates what was on offer, and `is_best` says whether the coach's full search has nothing better.
pub fn tally<G: Evaluate>(
    round: &Round<G>,
    order: TurnOrder,
    glance: &impl Fn(usize, &G) -> Vec<Rated<G::Move>>,
    is_best: &dyn Fn(usize, &G, G::Move) -> bool,
) -> Vec<HabitTally> {
    let new_tally = |&WeightedHabit { habit, weight, tolerance }: &WeightedHabit| HabitTally {
        habit,
        lapses: Vec::new(),
        occasions: 0,
        last_moves: (round.steps().len() > RECENT_MOVES).then_some(0),
        by_chance: 0.0,
        weight,
        tolerance,
    };
    let mut tallies: Vec<HabitTally> = round.start().habits().iter().map(new_tally).collect();
    if tallies.is_empty() {
        return tallies;
    }
    let first = order.next_own(round.steps().len().saturating_sub(RECENT_MOVES));
    for (index, game, choice) in round.positions(first).step_by(order.players) {
        let offers = game.lapses_by_move();
        for moves in tallies.iter_mut().flat_map(|tally| &mut tally.last_moves) {
            *moves += 1;
        }
        let Some(own) = offers.iter().find(|offer| game.is_same_move(offer.choice, choice)) else { continue };
        let is_best = LazyCell::new(|| is_best(index, &game, choice));
        let rated = LazyCell::new(|| glance(index, &game));
        let value = |offer: &MoveLapses<G::Move>| {
            rated.iter().find(|rated| rated.choice == offer.choice).map_or(f32::MIN, |rated| rated.value)
        };
        for tally in &mut tallies {
            let sound: Vec<_> = offers.iter().filter(|offer| !offer.lapses.contains(&tally.habit)).collect();
            if sound.is_empty() || sound.len() == offers.len() {
                continue;
            }
            tally.occasions += 1;
            tally.by_chance += 1.0 - sound.len() as f32 / offers.len() as f32;
            if !own.lapses.contains(&tally.habit) {
                continue;
            }
            if sound.iter().any(|offer| value(offer) > value(own)) && !*is_best {
                tally.lapses.push(index);
            }
        }
    }
    tallies
}

/// Returns the habit whose lapses have cost most, if the player has any.
pub fn costliest(tallies: &[HabitTally]) -> Option<&HabitTally> {
    // Lapses beyond chance come of a rule that the player follows, which they can drop at once.
    let cost = |tally: &HabitTally| tally.weight * tally.lapses.len() as f32 * tally.share_of_chance().powi(2);
    tallies.iter().filter(|tally| tally.is_habit()).max_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Picks the lapse that shows the player's habit, and gives it a reason that is about that habit.
pub(super) fn set_example<G: Evaluate>(round: &Round<G>, review: &mut Review) {
    let Some(tally) = review.habit() else { return };
    let habit = tally.habit;
    let lapses = tally.lapses.iter().filter_map(|&index| review.place_of(index));
    let mut places: Vec<usize> = lapses.filter(|&place| Some(place) != review.turning_point()).collect();
    places.sort_by(|&a, &b| review.moves()[b].cost.total_cmp(&review.moves()[a].cost));
    // It is best if the move that the coach offers in any case is the one without the habit.
    let find = |is_offered: bool| {
        places.iter().find_map(|&place| {
            let graded = &review.moves()[place];
            Some((place, illustration(&round.state_at(graded.index), habit, graded, is_offered)?))
        })
    };
    if let Some((place, (better, correction))) = find(true).or_else(|| find(false)) {
        review.overrule(place, better, correction);
        review.habit_example = Some(place);
    }
}

/// Corrects a lapse with the move that the coach offered, or else with the best that it rates above the player's.
fn illustration<G: Evaluate>(
    game: &G,
    habit: Habit,
    graded: &GradedMove,
    is_offered: bool,
) -> Option<(String, Correction)> {
    let own: G::Move = graded.choice.try_into().ok()?;
    let candidates = if is_offered {
        vec![graded.correction.as_ref()?.choice().try_into().ok()?]
    } else {
        let mut rated = game.rate(G::GLANCE, None);
        rated.sort_by(|a, b| b.value.total_cmp(&a.value));
        rated.iter().map(|rated| rated.choice).take_while(|&choice| !game.is_same_move(choice, own)).collect()
    };
    candidates.into_iter().find_map(|better| Some((game.describe(better), game.illustrate(habit, own, better)?)))
}
