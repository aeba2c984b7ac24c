//! The tries at a daily puzzle: six to make par.

use super::Emoji;
use crate::games::puzzles::daily::TRIES;
use crate::store::Summary;

/// The tries that count, which are those up to the first at par.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    pub used: usize,
    pub made_par: bool,
    pub assisted: bool,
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
        // Every later try has seen the deal. The first has only if it was rehearsed.
        let had_help = game.hinted || (self.used == 0 && game.assisted);
        Self { used: self.used + 1, made_par: game.is_at_par(), assisted: self.assisted || had_help }
    }

    pub fn is_settled(self) -> bool {
        self.made_par || self.used >= TRIES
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
