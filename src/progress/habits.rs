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
/// A habit is fading once its lapses are down to this share of what they were, and growing the other way round.
const FADED: f32 = 0.7;

/// The habit that a review named last.
#[derive(Clone, Debug, PartialEq)]
pub struct CurrentHabit {
    pub habit: Habit,
    pub game: Game,
    /// The share of its occasions that were lapses, in the latest games.
    lately: f32,
    /// The same for the games before those, once there are any.
    before: Option<f32>,
    /// Its lapses that are set for practice: when each game was started, and the moves made before the lapse.
    pub practised: Vec<(Timestamp, usize)>,
}

fn share_of_lapses(counts: &[LapseCount]) -> Option<f32> {
    let occasions: u64 = counts.iter().map(|count| u64::from(count.occasions)).sum();
    let lapses: u64 = counts.iter().map(|count| u64::from(count.lapses)).sum();
    (occasions > 0).then(|| lapses as f32 / occasions as f32)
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
            lately: share_of_lapses(lately).unwrap_or(0.0),
            before: share_of_lapses(before),
            practised,
        })
    }

    pub fn lesson(&self) -> Option<NumberedLesson> {
        self.habit.lesson(self.game)
    }

    /// Says how it is going, as in `Playing high is fading: 20% of the time lately, and 60% before`.
    pub fn trend_in_words(&self) -> String {
        let name = self.habit.name();
        let lately = format!("{:.0}% of the time", 100.0 * self.lately);
        let Some(before) = self.before else { return format!("{name}: {lately} in your last game") };
        let trend = if self.lately <= FADED * before {
            "is fading"
        } else if before <= FADED * self.lately {
            "is growing"
        } else {
            "is still there"
        };
        format!("{name} {trend}: {lately} lately, and {:.0}% before", 100.0 * before)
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
        assert_eq!(trend(&[6, 7]).unwrap(), "Playing high is still there: 70% of the time lately, and 60% before");
        assert_eq!(
            trend(&[6, 6, 6, 3, 2, 1]).unwrap(),
            "Playing high is fading: 20% of the time lately, and 60% before"
        );
        assert_eq!(trend(&[1, 6]).unwrap(), "Playing high is growing: 60% of the time lately, and 10% before");
        assert_eq!(trend(&[&[6][..], &[1; GAMES_REMEMBERED]].concat()), None);
    }
}
