//! The built-in lessons, by game and number.

use super::lessons::{Idea, NumberedLesson};
use super::{info, variants};
use crate::engine::{Game, Invalid, invalid};

pub fn of_game(game: Game) -> impl Iterator<Item = NumberedLesson> {
    let lessons = info(game).course.into_iter().flat_map(|course| course.lessons());
    (1..).zip(lessons).map(move |(number, lesson)| NumberedLesson { game, number, lesson })
}

pub fn all() -> impl Iterator<Item = NumberedLesson> {
    variants::games().flat_map(of_game)
}

pub fn get(game: Game, number: u16) -> Result<NumberedLesson, Invalid> {
    of_game(game).find(|lesson| lesson.number == number).ok_or_else(|| match of_game(game).count() {
        0 => invalid!("{} has no lessons", game.title()),
        count => invalid!("{} has no lesson {number}: choose from 1 to {count}", game.title()),
    })
}

pub fn teaching(game: Game, idea: Idea) -> Option<NumberedLesson> {
    of_game(game).find(|numbered| numbered.lesson.idea == Some(idea))
}
