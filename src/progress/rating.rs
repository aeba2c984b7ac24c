//! The player's rating in each game's puzzles, and the puzzle that suits it next.

use std::collections::HashSet;

use jiff::Timestamp;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::engine::{Game, Setup};
use crate::games::puzzles::{self, Appraisal, Rating, Theme};
use crate::store::Summary;

const NEWCOMER: Glicko2Rating = Glicko2Rating { rating: 1100.0, ..Glicko2Rating::new() };
/// How unsure a puzzle's rating is taken to be.
const PUZZLE_DEVIATION: f64 = 60.0;
/// A player solves two in three of the puzzles that are rated this far below them.
const TWO_IN_THREE: u16 = 120;
/// A puzzle this much further from the wanted rating than the nearest is as good a choice.
const LEEWAY: u16 = 40;
/// The theme that is missed most is looked for in this many of the latest puzzles.
const LATELY: usize = 30;

/// The first try at a rated puzzle.
#[derive(Clone, Copy)]
pub struct RatedTry {
    started: Timestamp,
    number: u16,
    puzzle: &'static Appraisal,
    is_won: bool,
}

impl RatedTry {
    pub fn new(setup: &Setup, started: Timestamp, is_won: bool) -> Option<Self> {
        let puzzle = puzzles::appraisal(setup).filter(|_| puzzles::is_rated(setup))?;
        Some(Self { started, number: setup.puzzle()?.number, puzzle, is_won })
    }
}

/// The rated puzzles of one game that the player has tried, the earliest first, each with the rating after it.
#[derive(Clone)]
pub struct RatingHistory {
    game: Game,
    tries: Vec<(RatedTry, Rating)>,
}

impl RatingHistory {
    pub fn of(history: &[Summary], game: Game) -> Self {
        let games = history.iter().filter(|result| result.setup().game == game);
        let tries =
            games.filter_map(|result| RatedTry::new(result.setup(), result.header.started, result.wins_rating()));
        Self::of_tries(game, tries)
    }

    /// Rates the first of the `tries` at each puzzle. Each is a rating period of its own.
    fn of_tries(game: Game, tries: impl IntoIterator<Item = RatedTry>) -> Self {
        let mut numbers = HashSet::new();
        let mut player = NEWCOMER;
        let mut rated = Vec::new();
        for first in tries.into_iter().filter(|tried| numbers.insert(tried.number)) {
            let puzzle =
                Glicko2Rating { rating: first.puzzle.rating.0.into(), deviation: PUZZLE_DEVIATION, ..NEWCOMER };
            let outcome = if first.is_won { Outcomes::WIN } else { Outcomes::LOSS };
            (player, _) = glicko2(&player, &puzzle, &outcome, &Glicko2Config::new());
            rated.push((first, Rating(player.rating.round() as u16)));
        }
        Self { game, tries: rated }
    }

    /// Returns this history with one more try.
    pub fn with(&self, tried: RatedTry) -> Self {
        let mut tries: Vec<_> = self.tries.iter().map(|&(tried, _)| tried).chain([tried]).collect();
        tries.sort_by_key(|tried| tried.started);
        Self::of_tries(self.game, tries)
    }

    pub fn current(&self) -> Rating {
        self.tries.last().map_or(Rating(NEWCOMER.rating as u16), |&(_, rating)| rating)
    }

    /// The rating after a game, if that was a first try at a rated puzzle.
    pub fn after(&self, game: &Summary) -> Option<Rating> {
        let index = self.tries.binary_search_by_key(&game.header.started, |(tried, _)| tried.started).ok()?;
        let (tried, rating) = self.tries[index];
        (game.setup().game == self.game && game.setup().puzzle()?.number == tried.number).then_some(rating)
    }

    pub fn count(&self) -> usize {
        self.tries.len()
    }

    pub fn has_tried(&self, number: u16) -> bool {
        self.tries.iter().any(|(tried, _)| tried.number == number)
    }

    /// The rating at the start, and after each puzzle.
    fn ratings(&self) -> Vec<Rating> {
        let start = Rating(NEWCOMER.rating as u16);
        [start].into_iter().chain(self.tries.iter().map(|&(_, rating)| rating)).collect()
    }

    /// The last `count` ratings.
    pub fn trend(&self, count: usize) -> Vec<u64> {
        let ratings = self.ratings();
        ratings[ratings.len().saturating_sub(count)..].iter().map(|rating| rating.0.into()).collect()
    }

    /// The named figures for the scores. There are none before the first rated puzzle.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let Some(highest) = self.ratings().into_iter().max().filter(|_| self.count() > 0) else { return Vec::new() };
        let won = self.tries.iter().filter(|(tried, _)| tried.is_won).count();
        vec![
            ("Rating", format!("{}, and {highest} at its highest", self.current())),
            ("Rated puzzles", format!("{won} of {} at par on the first try", self.count())),
        ]
    }

    fn most_missed(&self) -> Option<Theme> {
        let lately = || self.tries.iter().rev().take(LATELY).map(|(tried, _)| tried);
        let misses = |theme| lately().filter(|tried| !tried.is_won && tried.puzzle.theme == theme).count();
        Theme::of_game(self.game).iter().copied().filter(|&theme| misses(theme) > 0).max_by_key(|&theme| misses(theme))
    }

    /// Returns the number of a new puzzle that the player should solve two times in three, on the `wanted` theme if
    /// there is one. Otherwise every other puzzle is on the theme that they miss most, or else on their `habit`'s.
    pub fn next_puzzle(&self, wanted: Option<Theme>, habit: Option<Theme>) -> Option<u16> {
        let tried: HashSet<u16> = self.tries.iter().map(|(tried, _)| tried.number).collect();
        let target = self.current().0.saturating_sub(TWO_IN_THREE);
        let distance = |puzzle: &Appraisal| puzzle.rating.0.abs_diff(target);
        let appraised =
            puzzles::rated(self.game).filter_map(|(number, puzzle)| Some((number, puzzle.appraisal.as_ref()?)));
        let mut choices: Vec<_> = appraised.filter(|(number, _)| !tried.contains(number)).collect();
        if choices.iter().any(|(_, puzzle)| Some(puzzle.theme) == wanted) {
            choices.retain(|(_, puzzle)| Some(puzzle.theme) == wanted);
        }
        let nearest = choices.iter().map(|(_, puzzle)| distance(puzzle)).min()?;
        choices.retain(|(_, puzzle)| distance(puzzle) <= nearest + LEEWAY);
        let last = self.tries.last().map(|(tried, _)| tried.puzzle.theme);
        let preferred = self.most_missed().or(habit);
        let merit = |theme: Theme| (Some(theme) != last, Some(theme) == preferred);
        choices.into_iter().rev().max_by_key(|(_, puzzle)| merit(puzzle.theme)).map(|(number, _)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Rng, Seed};
    use crate::games::variants;

    /// Plays `count` puzzles, winning those that `wins` says.
    fn play(game: Game, count: i64, habit: Option<Theme>, mut wins: impl FnMut(&Appraisal) -> bool) -> RatingHistory {
        let mut history = RatingHistory::of(&[], game);
        for second in 0..count {
            let setup = puzzles::setup(game, history.next_puzzle(None, habit).unwrap()).unwrap();
            let is_won = wins(puzzles::appraisal(&setup).unwrap());
            history = history.with(RatedTry::new(&setup, Timestamp::from_second(second).unwrap(), is_won).unwrap());
        }
        assert_eq!(history.count(), count as usize, "a puzzle came twice");
        history
    }

    fn share(history: &RatingHistory, counts: impl Fn(&RatedTry) -> bool) -> f64 {
        history.tries.iter().filter(|(tried, _)| counts(tried)).count() as f64 / history.count() as f64
    }

    #[test]
    fn a_player_of_fixed_strength_settles_within_twenty_puzzles_and_then_solves_two_in_three() {
        let mut rng = Rng::new(Seed(1));
        let mut errors = Vec::new();
        let mut later = Vec::new();
        for game in variants::games() {
            for strength in [900, 1100, 1300, 1500, 1700].repeat(4) {
                let history = play(game, 40, None, |puzzle| {
                    let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle.rating.0) - f64::from(strength)) / 400.0));
                    (rng.below(1000) as f64) < 1000.0 * chance
                });
                errors.push(f64::from(history.tries[19].1.0.abs_diff(strength)));
                later.extend(history.tries[20..].iter().map(|(tried, _)| f64::from(u8::from(tried.is_won))));
            }
        }
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        println!("mean error {:.0}, then solves {:.2}", mean(&errors), mean(&later));
        assert!(mean(&errors) < 100.0);
        assert!((0.6..0.73).contains(&mean(&later)));
    }

    #[test]
    fn the_theme_that_is_missed_or_is_a_habit_comes_most_but_not_always() {
        let is_wait = |tried: &RatedTry| tried.puzzle.theme == Theme::Wait;
        let missing = play(Game::Drop, 30, Some(Theme::Chain), |puzzle| puzzle.theme != Theme::Wait);
        assert!((0.35..=0.5).contains(&share(&missing, is_wait)), "{}", share(&missing, is_wait));
        assert!(is_wait(&play(Game::Drop, 1, Some(Theme::Wait), |_| true).tries[0].0));
    }

    #[test]
    fn a_theme_can_be_asked_for() {
        for game in variants::games() {
            for &theme in Theme::of_game(game) {
                let number = RatingHistory::of(&[], game).next_puzzle(Some(theme), None).unwrap();
                assert_eq!(puzzles::get(game, number).unwrap().appraisal.as_ref().unwrap().theme, theme);
            }
        }
    }
}
