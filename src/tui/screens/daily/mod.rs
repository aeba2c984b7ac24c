//! The daily games, with the calendar and the streak.

mod calendar;
mod screen;

pub use screen::DailyScreen;
