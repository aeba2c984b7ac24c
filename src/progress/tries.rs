//! The tries at a daily puzzle: six to make par.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::Emoji;
use crate::engine::text::ordinal;
use crate::games::puzzles::daily::TRIES;
use crate::store::Summary;

/// The tries that count, which are those up to the first at par.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    pub used: usize,
    pub made_par: bool,
    pub assisted: bool,
    /// The first was begun on the puzzle's date.
    pub on_its_day: bool,
}

impl Tries {
    /// Counts the finished games on one puzzle, given in the order in which they were started.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Summary>) -> Self {
        games.into_iter().fold(Self::default(), Self::and)
    }

    /// Adds a try, unless the result is in already.
    pub fn and(self, game: &Summary) -> Self {
        if self.is_settled() {
            return self;
        }
        let is_first = self.used == 0;
        // Every later try has seen the deal. The first has only if it was rehearsed.
        let had_help = game.hinted || (is_first && game.assisted);
        let on_its_day = if is_first { game.header.on_its_day == Some(true) } else { self.on_its_day };
        Self { used: self.used + 1, made_par: game.is_at_par(), assisted: self.assisted || had_help, on_its_day }
    }

    pub fn is_settled(self) -> bool {
        self.made_par || self.used >= TRIES
    }

    /// Returns each daily puzzle among `games` whose result is in, with the tries that count. They can come in any order.
    pub fn settled<T>(
        games: impl IntoIterator<Item = T>,
        result: impl Fn(&T) -> &Summary,
    ) -> BTreeMap<Date, (Self, Vec<T>)> {
        let mut games: Vec<T> = games.into_iter().filter(|game| result(game).header.is_daily_puzzle()).collect();
        games.sort_by_key(|game| result(game).header.started);
        games.dedup_by_key(|game| result(game).header.started);
        let mut days: BTreeMap<Date, (Self, Vec<T>)> = BTreeMap::new();
        for game in games {
            let Some(date) = result(&game).header.daily else { continue };
            let (tries, counted) = days.entry(date).or_default();
            if !tries.is_settled() {
                *tries = tries.and(result(&game));
                counted.push(game);
            }
        }
        days.retain(|_, (tries, _)| tries.is_settled());
        days
    }

    /// Orders two results, with the greater for the better.
    pub fn merit(self) -> impl Ord {
        (!self.assisted, self.made_par, std::cmp::Reverse(self.used))
    }

    /// Such as `3rd try` or `missed`.
    pub fn in_words(self) -> String {
        if self.made_par { format!("{} try", ordinal(self.used)) } else { "missed".into() }
    }

    /// Draws a square for each of the six tries. They tell nothing of the moves.
    pub fn squares(self, emoji: Emoji) -> String {
        let [miss, par, unused] = if emoji == Emoji::With { ['🟥', '🟩', '⬜'] } else { ['✗', '■', '·'] };
        let mut squares = vec![miss; self.used - usize::from(self.made_par)];
        squares.extend(self.made_par.then_some(par));
        squares.resize(TRIES, unused);
        squares.into_iter().collect()
    }
}
