//! The first page of a review: where the result came from, where the game turned, and what good play looks like.
//!
//! Read [`Story`] first. `chance.rs` tells it for Drop and Swap, from the counts in `sources.rs`, and `stages.rs` for
//! Slide.

mod chance;
mod passage;
mod side;
mod sources;
mod stages;
#[cfg(test)]
mod tests;
mod turning;

pub use passage::{NotedMove, Passage};

use super::{Findings, Review, Standing};
use crate::engine::text::counted;
use crate::engine::{Points, Round, Rules};
use crate::games::lessons::NumberedLesson;
use crate::games::{GameState, Seat};

#[derive(Clone, Debug, Default)]
pub struct Story {
    /// The coach's result on the same deal.
    pub coach_result: Option<Standing>,
    /// How the two games compare in what counted, where that is not their points. It comes before the account.
    pub outcome: Option<String>,
    /// What the page shows. In a level it counts the work on the goals, since its points mostly reward passing early.
    pub account: Option<Account>,
    /// Where the points came from, or the stones.
    pub sources: Vec<Entry>,
    /// The largest difference in the account, in words.
    pub difference: String,
    /// Where the game turned, in words.
    pub turning: String,
    /// The building of the chain that won a lost match, unless the example shows it.
    pub attack: Option<Passage>,
    /// The largest difference, done well.
    pub example: Option<Passage>,
    /// What to do in the next game.
    pub advice: String,
    pub lesson: Option<NumberedLesson>,
}

/// The player's total and the one that it is measured against, each split into the same parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    /// The player's name, and the other column's.
    pub sides: [String; 2],
    /// What is counted, in the singular.
    pub unit: &'static str,
    /// The turns that each side took, where few turns are the aim. The bars then show what was earned in each.
    pub turns: Option<[u32; 2]>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    /// The amount for each of the sides.
    pub amounts: [Points; 2],
}

impl Account {
    /// Returns the letter that marks the `nth` entry in a bar. A digit would pass for a figure.
    pub fn sign(nth: usize) -> char {
        char::from(b'a' + nth as u8)
    }

    pub fn totals(&self) -> [Points; 2] {
        [0, 1].map(|side| self.entries.iter().map(|entry| entry.amounts[side]).sum())
    }

    /// Returns the length of each entry in one side's bar, if the longer bar has about `cols`. No entry that has any
    /// amount is left out.
    pub fn bar(&self, side: usize, cols: usize) -> Vec<usize> {
        let longest = self.scaled(0, self.totals()[0]).max(self.scaled(1, self.totals()[1])).max(f64::EPSILON);
        let room = cols.saturating_sub(self.entries.len()).max(1) as f64;
        // The ends are rounded rather than the lengths, so that equal totals have equal bars.
        let end_of = |sum: Points| (room * self.scaled(side, sum) / longest).round() as usize;
        let mut lengths = Vec::new();
        let mut sum = 0;
        for amount in self.entries.iter().map(|entry| entry.amounts[side]) {
            lengths.push((end_of(sum + amount) - end_of(sum)).max((amount > 0).into()));
            sum += amount;
        }
        lengths
    }

    fn scaled(&self, side: usize, amount: Points) -> f64 {
        per_turn(amount, side, self.turns)
    }

    /// Returns the words at the end of a side's bar, such as `48 points` or `2.2 a turn (48 points)`.
    pub fn total_in_words(&self, side: usize) -> String {
        let total = self.totals()[side];
        let words = counted(total, self.unit);
        match self.scaled(side, total) {
            _ if self.turns.is_none() => words,
            pace if pace < 100.0 => format!("{pace:.1} a turn ({words})"),
            pace => format!("{pace:.0} a turn ({words})"),
        }
    }
}

/// Divides a side's amount by its `turns`, in a game where those count.
fn per_turn(amount: Points, side: usize, turns: Option<[u32; 2]>) -> f64 {
    amount as f64 / turns.map_or(1.0, |turns| turns[side].max(1).into())
}

/// One of the parts of a story, in words.
pub struct Part {
    pub heading: &'static str,
    pub text: String,
}

impl Story {
    /// Tells the story of a game from its finished `review`. `same_deal` is the coach's game, where it has played one.
    pub fn tell(round: &Round<GameState>, review: &Review, same_deal: Option<&Round<GameState>>) -> Self {
        let mut story = match (&review.findings, same_deal) {
            (Findings::Solo { .. }, Some(coach)) => chance::against_the_coach(round, review, coach),
            (Findings::Match { .. }, _) => chance::of_match(round, review),
            (Findings::Slide { stages, .. } | Findings::SlideRun { stages, .. }, _) if !stages.all.is_empty() => {
                stages::of_solve(round, review, stages)
            }
            _ => Self { example: shortest_way(round, review), ..Self::default() },
        };
        if review.course.is_some() {
            story.turning = turning::in_words(review);
        }
        story
    }

    /// Returns the three parts. The account belongs to the first. A part with nothing to say has no text.
    pub fn parts(&self) -> [Part; 3] {
        let example = self.example.as_ref().map_or("", |passage| &passage.words);
        [
            Part { heading: "Where the result came from", text: self.difference.clone() },
            Part { heading: "Where it turned", text: self.turning.clone() },
            Part { heading: "What good looks like", text: example.into() },
        ]
    }

    /// Returns the line that ends the story.
    pub fn next_time(&self) -> Option<String> {
        (!self.advice.is_empty()).then(|| format!("Next time: {}", self.advice))
    }
}

/// Returns the shortest solution from the player's first wasted move, in a game where that is known.
fn shortest_way(round: &Round<GameState>, review: &Review) -> Option<Passage> {
    let graded = review.moves().iter().find(|graded| graded.correction.is_some())?;
    let solution = &graded.correction.as_ref()?.better.moves;
    let start = round.state_at(graded.index);
    let mut state = start.clone();
    let mut moves = Vec::new();
    for &choice in solution {
        let note = if state.as_slide().is_some() { "the shortest way".into() } else { state.describe(choice) };
        moves.push(NotedMove { choice, note, cells: Vec::new() });
        state = state.after(choice)?.0;
    }
    let length = counted(moves.len(), "move");
    let words = format!("From your position at move {}, the shortest way takes {length}.", graded.turn);
    Some(Passage { title: "The shortest way".into(), words, start, seat: Seat::First, moves })
}
