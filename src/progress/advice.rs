//! What the player might best do next.

use jiff::civil::Date;

use super::{Overview, first_without_stars};
use crate::engine::{Mode, Opponent};
use crate::games::Daily;

/// With fewer finished games a player is new, and is led to the first levels rather than to the daily.
const GAMES_OF_A_NEWCOMER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Continue,
    FirstLesson,
    Level(u16),
    Opponent(Opponent),
    Daily { daily: Daily, streak_at_stake: usize },
    Practice,
}

impl Advice {
    /// Chooses the advice. `progress` is `None` until the history has been read, and only Continue can do without it.
    /// `save` is the day on which the latest unfinished game was begun, unless the player has one open.
    pub fn next(has_open_game: bool, save: Option<Date>, progress: Option<(&Overview, Date)>) -> Option<Self> {
        // A game from an earlier day can wait, and a streak cannot.
        let gives_way = |begun: Date| {
            progress.is_some_and(|(overview, today)| begun < today && overview.dailies.streak_at_stake(today) > 0)
        };
        if has_open_game || save.is_some_and(|save| !gives_way(save)) {
            return Some(Self::Continue);
        }
        let (overview, today) = progress?;
        if overview.games == 0 && !overview.has_done_a_lesson {
            return Some(Self::FirstLesson);
        }
        let has_levels_left = overview.levels_passed() < overview.levels.len();
        let level = has_levels_left.then(|| Self::Level(first_without_stars(&overview.levels)));
        let opponent = overview.ladder.unbeaten().map(Self::Opponent);
        let streak_at_stake = overview.dailies.streak_at_stake(today);
        let daily = overview.dailies.unplayed(today).next();
        let daily = daily.map(|daily| Self::Daily { daily, streak_at_stake });
        let most_pressing_first = [
            daily.filter(|_| streak_at_stake > 0),
            opponent.filter(|_| overview.latest_mode == Some(Mode::Versus)),
            level.filter(|_| overview.latest_mode == Some(Mode::Journey) || overview.games < GAMES_OF_A_NEWCOMER),
            daily,
            opponent,
            level,
        ];
        Some(most_pressing_first.into_iter().flatten().next().unwrap_or(Self::Practice))
    }
}
