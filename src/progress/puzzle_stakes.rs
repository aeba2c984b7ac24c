//! What hangs on a try at a rated or a daily puzzle, and what is said when it ends.

use jiff::Timestamp;
use jiff::civil::Date;

use super::rating::RatedTry;
use super::{Emoji, RatingHistory, Tries, Verdict};
use crate::clock::Now;
use crate::engine::text::counted;
use crate::games::puzzles::daily::TRIES;
use crate::games::puzzles::{self, Rating};
use crate::games::record::Header;
use crate::store::Summary;

/// It is worked out from the other games alone, and so holds both before and after this one is filed.
pub struct PuzzleStakes {
    /// When the try was started.
    pub started: Timestamp,
    earlier_tries: usize,
    stake: Stake,
}

enum Stake {
    Rating {
        before: Rating,
        if_won: Rating,
        if_lost: Rating,
    },
    Daily(Tries),
    /// The result is in already.
    Nothing,
}

impl PuzzleStakes {
    /// Returns `None` unless the game is a puzzle of the bank.
    pub fn of(history: &[Summary], header: &Header) -> Option<Self> {
        let Header { setup, started, daily, .. } = header;
        puzzles::appraisal(setup)?;
        let others = history.iter().filter(|game| game.setup().is_puzzle() && game.header.started != *started);
        let others: Vec<Summary> = others.cloned().collect();
        let earlier: Vec<_> =
            others.iter().filter(|game| game.setup() == setup && game.header.daily == *daily).collect();
        let tries = Tries::of(earlier.iter().copied());
        let stake = if daily.is_some() && !tries.is_settled() {
            Stake::Daily(tries)
        } else if puzzles::is_rated(setup) && earlier.is_empty() {
            let ratings = RatingHistory::of(&others, setup.game);
            let after = |is_won| Some(ratings.with(RatedTry::new(setup, *started, is_won)?).current());
            Stake::Rating { before: ratings.current(), if_won: after(true)?, if_lost: after(false)? }
        } else {
            Stake::Nothing
        };
        Some(Self { started: *started, earlier_tries: earlier.len(), stake })
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.stake, Stake::Nothing)
    }

    pub fn is_daily(&self) -> bool {
        matches!(self.stake, Stake::Daily(_))
    }

    /// Whether the daily puzzle goes on after this `result`, so that its solution must stay hidden.
    pub fn has_tries_left(&self, result: &Summary) -> bool {
        matches!(self.stake, Stake::Daily(earlier) if !earlier.and(result).is_settled())
    }

    /// Such as `try 2 of 6`, for the time of play.
    pub fn in_words(&self) -> String {
        match self.stake {
            Stake::Rating { before, .. } => format!("your rating: {before}"),
            Stake::Daily(earlier) => format!("try {} of {TRIES}", earlier.used + 1),
            Stake::Nothing => "practice".into(),
        }
    }

    pub fn verdict(&self, result: &Summary) -> Verdict {
        let setup = result.setup();
        let par = counted(setup.puzzle().map_or(0, |puzzle| puzzle.par), result.unit());
        let heading = match (result.is_at_par(), result.hinted) {
            (true, false) if matches!(self.stake, Stake::Rating { .. }) => "First try!",
            (true, false) => "Par!",
            (true, true) => "Par, with a hint",
            (false, _) if result.won => "Over par",
            (false, _) => "Not this time",
        };
        let detail = match (&self.stake, puzzles::appraisal(setup)) {
            (Stake::Rating { .. }, Some(puzzle)) => format!(" Rated {}.", puzzle.rating),
            (Stake::Nothing, _) => format!(" Try {}.", self.earlier_tries + 1),
            _ => String::new(),
        };
        let mut remarks = vec![format!("Par: {par}.{detail}")];
        let figure = match self.stake {
            Stake::Rating { before, if_won, if_lost } => {
                let after = if result.wins_rating() { if_won } else { if_lost };
                Some((after.to_string(), format!("is your rating ({:+})", i32::from(after.0) - i32::from(before.0))))
            }
            Stake::Daily(earlier) => {
                let tries = earlier.and(result);
                let (count, what) = if tries.is_settled() { (tries.used, "") } else { (TRIES - tries.used, " left") };
                let noun = if count == 1 { "try" } else { "tries" };
                Some((count.to_string(), format!("{noun}{what}  {}", tries.squares(Emoji::Without))))
            }
            Stake::Nothing => None,
        };
        if !self.has_tries_left(result) {
            remarks.extend(puzzles::idea(setup));
        }
        Verdict { is_good: result.is_at_par() && !result.hinted, heading: heading.into(), figure, remarks }
    }
}

/// Says when the next daily puzzle comes, if `date` is today.
pub fn next_puzzle_in_words(date: Date, now: Now) -> Option<String> {
    let midnight = now.end_of_day(date).filter(|_| date == now.today())?;
    let minutes = midnight.duration_since(now.instant).as_secs().div_ceil(60);
    Some(format!("The next puzzle comes at midnight, in {} h {} min.", minutes / 60, minutes % 60))
}
