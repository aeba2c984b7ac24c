//! The habit that the player is working on, and whether it is fading.

use std::collections::HashSet;

use jiff::Timestamp;

use crate::coach::Habit;
use crate::engine::Game;
use crate::games::lessons::NumberedLesson;
use crate::store::{KeptHabits, LapseCount, View};

/// A habit that none of this many games has shown is gone.
const GAMES_REMEMBERED: usize = 12;
/// The latest games, which are compared with those before them.
const LATELY: usize = 3;
/// A change is a trend once it is this many standard errors, which chance gives about one time in twenty.
const CLEAR_CHANGE: f64 = 2.0;

/// The habit that a review named last.
#[derive(Clone, Debug, PartialEq)]
pub struct CurrentHabit {
    pub habit: Habit,
    pub game: Game,
    /// The latest games, those before them, and both together.
    lately: Tally,
    before: Tally,
    all: Tally,
    /// Its lapses that are set for practice: when each game was started, and the moves made before the lapse.
    pub practised: Vec<(Timestamp, usize)>,
}

/// How a habit went over some games.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tally {
    games: usize,
    lapses: f64,
    occasions: f64,
}

impl Tally {
    fn of(counts: &[LapseCount]) -> Self {
        Self {
            games: counts.len(),
            lapses: counts.iter().map(|count| f64::from(count.lapses)).sum(),
            occasions: counts.iter().map(|count| f64::from(count.occasions)).sum(),
        }
    }

    fn share(self) -> f64 {
        self.lapses / self.occasions.max(1.0)
    }
}

impl CurrentHabit {
    /// Finds it in the player's own first tries. A friend's game can be reviewed too, and one that was taken over, or
    /// undone past its end, repeats the moves of another.
    pub fn read(view: &View) -> Option<Self> {
        let first_tries: HashSet<Timestamp> =
            view.history.iter().filter(|game| !game.header.retry).map(|game| game.header.started).collect();
        Self::of(view.entries().into_iter().filter(|kept: &KeptHabits| first_tries.contains(&kept.started)).collect())
    }

    fn of(mut games: Vec<KeptHabits>) -> Option<Self> {
        games.sort_by_key(|kept| std::cmp::Reverse(kept.started));
        games.dedup_by_key(|kept| kept.started);
        let (habit, game) = games.iter().take(GAMES_REMEMBERED).find_map(|kept| Some((kept.habit?, kept.game)))?;
        let count_in = |kept: &KeptHabits| kept.counts.iter().find(|count| count.habit == habit).copied();
        let counts: Vec<LapseCount> = games.iter().filter_map(count_in).take(GAMES_REMEMBERED).collect();
        let (lately, before) = counts.split_at(LATELY.min(counts.len().div_ceil(2)));
        let showing = games.iter().filter(|kept| kept.habit == Some(habit));
        let practised = showing.flat_map(|kept| kept.practised.iter().map(|&made| (kept.started, made))).collect();
        Some(Self {
            habit,
            game,
            lately: Tally::of(lately),
            before: Tally::of(before),
            all: Tally::of(&counts),
            practised,
        })
    }

    pub fn lesson(&self) -> Option<NumberedLesson> {
        self.habit.lesson(self.game)
    }

    /// Says how it is going, as in `Playing high is fading: 20% of the time lately, and 60% before`.
    pub fn trend_in_words(&self) -> String {
        let Self { lately, before, all, .. } = *self;
        let name = self.habit.name();
        let percent = |tally: Tally| format!("{:.0}%", 100.0 * tally.share());
        let change = lately.share() - before.share();
        let error = (all.share() * (1.0 - all.share()) * (1.0 / lately.occasions + 1.0 / before.occasions)).sqrt();
        // The lapses of one game come in runs, so one game on a side shows nothing, however long it was.
        if before.games > 1 && change.abs() > CLEAR_CHANGE * error {
            let trend = if change < 0.0 { "fading" } else { "growing" };
            return format!(
                "{name} is {trend}: {} of the time lately, and {} before",
                percent(lately),
                percent(before)
            );
        }
        let games = if all.games > 1 { format!("{} games", all.games) } else { "game".into() };
        format!("{name}: {} of the time in your last {games}", percent(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trend(lapses_of_ten: &[u32]) -> Option<String> {
        let game = |(second, &lapses): (i64, &u32)| KeptHabits {
            started: Timestamp::from_second(second).unwrap(),
            game: Game::Swap,
            habit: (lapses > 4).then_some(Habit::PlaysHigh),
            practised: Vec::new(),
            counts: vec![LapseCount { habit: Habit::PlaysHigh, lapses, occasions: 10 }],
        };
        CurrentHabit::of((0..).zip(lapses_of_ten).map(game).collect()).map(|current| current.trend_in_words())
    }

    #[test]
    fn a_habit_fades_and_is_then_forgotten() {
        assert_eq!(trend(&[6]).unwrap(), "Playing high: 60% of the time in your last game");
        assert_eq!(trend(&[9, 1]).unwrap(), "Playing high: 50% of the time in your last 2 games");
        assert_eq!(trend(&[6, 6, 4, 4]).unwrap(), "Playing high: 50% of the time in your last 4 games");
        assert_eq!(
            trend(&[6, 6, 6, 3, 2, 1]).unwrap(),
            "Playing high is fading: 20% of the time lately, and 60% before"
        );
        assert_eq!(trend(&[1, 1, 6, 6]).unwrap(), "Playing high is growing: 60% of the time lately, and 10% before");
        assert_eq!(trend(&[&[6][..], &[1; GAMES_REMEMBERED]].concat()), None);
    }
}
