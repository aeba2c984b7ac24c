//! `tilefall learn` and `tilefall practice` in line mode.

use jiff::ZonedDateTime;

use crate::coach::{Coach, JobHandle};
use crate::engine::Game;
use crate::games::lessons;
use crate::games::lessons::NumberedLesson;
use crate::plain::{self, Console};
use crate::session::{Drill, Reviewer};
use crate::stop::Stop;
use crate::store::{LessonDone, Store};

pub fn take(drill: Drill, store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    plain::drill(drill, store, coach, ZonedDateTime::now().date(), console)
}

/// Lists the lessons. Those of one game go on to the first that is not done.
pub fn lessons(game: Option<Game>, store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    let done: Vec<LessonDone> = store.entries();
    let is_done = |&NumberedLesson { game, number, .. }: &NumberedLesson| done.contains(&LessonDone { game, number });
    for listed in lessons::all().filter(|listed| game.is_none_or(|game| game == listed.game)) {
        let mark = if is_done(&listed) { " (done)" } else { "" };
        console.say(format!("{} {}: {}{mark}", listed.game.title(), listed.number, listed.lesson.name))?;
    }
    match game.and_then(|game| lessons::of_game(game).find(|listed| !is_done(listed))) {
        Some(next) => take(Drill::lesson(next), store, coach, console),
        None => console.say("Take one with: tilefall learn GAME NUMBER --plain"),
    }
}

pub fn practise(store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    store.check_readable()?;
    match Drill::practice(store, &Reviewer::new(coach, store), ZonedDateTime::now().date(), &JobHandle::default()) {
        Ok(drill) => take(drill, store, coach, console),
        Err(why_none) => console.say(why_none),
    }
}
