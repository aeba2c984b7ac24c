//! The daily games: the same deal for everyone on a date.

use super::{spec, standard};
use crate::engine::{Game, Seed, Setup};
use jiff::civil::Date;

pub fn setup(game: Game, date: Date) -> Setup {
    let day = i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
    let modes = spec(game).modes;
    standard(game, modes[modes.len() - 1].mode).with_seed(Seed((day * 10 + game as i64) as u64).next())
}
