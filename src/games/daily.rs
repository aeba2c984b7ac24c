//! The daily games: the same deal for everyone on a date.

use super::{Variant, standard, variants};
use crate::engine::{Game, Seed, Setup};
use jiff::civil::Date;

/// A variant that is played daily. A game has at most one.
#[derive(Clone, Copy)]
pub struct Daily {
    pub variant: &'static Variant,
    digit: u8,
}

impl Daily {
    pub fn all() -> impl Iterator<Item = Daily> + Clone {
        variants::ALL.iter().filter_map(|&variant| Some(Self { variant, digit: variant.daily_digit? }))
    }

    pub fn of(game: Game) -> Option<Self> {
        Self::all().find(|daily| daily.game() == game)
    }

    pub fn game(self) -> Game {
        self.variant.game()
    }

    /// Such as `Drop Marathon` or `Slide`.
    pub fn name(self) -> String {
        let (game, mode) = (self.game(), self.variant.mode);
        if mode == variants::default_of(game).mode {
            game.title()
        } else {
            format!("{} {}", game.title(), mode.title())
        }
    }

    pub fn setup(self, date: Date) -> Setup {
        let day = i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
        let seed = Seed((day * 10 + i64::from(self.digit)) as u64).next();
        standard(self.game(), self.variant.mode).with_seed(seed)
    }
}
