//! Which puzzle each date has. The three games take turns.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::engine::{Game, Setup};

/// How many tries a player has to make par.
pub const TRIES: usize = 6;
/// A little over three years in all. It is whole weeks, so that a Monday's puzzle comes round on a Monday again.
pub const PER_GAME: usize = 53 * 7;
/// The number of a game's first daily puzzle, which leaves room for more rated ones.
pub(super) const FIRST_NUMBER: u16 = 10_001;

const FIRST_DAY: Date = date(2027, 1, 1);
const TURNS: [Game; 3] = [Game::Drop, Game::Swap, Game::Slide];

/// Returns the game and the number of a date's puzzle.
pub fn of_date(date: Date) -> (Game, u16) {
    let days = date.duration_since(FIRST_DAY).as_hours() / 24;
    let day = days.rem_euclid((TURNS.len() * PER_GAME) as i64) as usize;
    (TURNS[day % TURNS.len()], FIRST_NUMBER + (day / TURNS.len()) as u16)
}

/// Returns the first date of each of a game's daily puzzles, in the order of their numbers.
pub fn dates_of(game: Game) -> impl Iterator<Item = Date> {
    FIRST_DAY.series(1.day()).filter(move |&date| of_date(date).0 == game).take(PER_GAME)
}

/// Returns the setup of a date's puzzle.
///
/// Panics if the bank lacks it, which is a bug: the tests read every one.
pub fn setup(date: Date) -> Setup {
    let (game, number) = of_date(date);
    super::setup_of_code(game, number).unwrap_or_else(|error| panic!("the puzzle of {date}: {error}"))
}
