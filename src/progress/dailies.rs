//! Daily results and the streak.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::engine::Game;
use crate::engine::text::{Precision, counted};
use crate::games::Daily;
use crate::games::{Medal, code};
use crate::store::Summary;

/// A chat shows them well, and many terminals do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emoji {
    With,
    Without,
}

/// The daily games that count: the first attempt at each game on each date.
#[derive(Clone, Debug, Default)]
pub struct Dailies {
    results: BTreeMap<(Date, Game), Summary>,
    /// The dates with a game that was begun on the day itself. Only those make a streak.
    on_time: BTreeSet<Date>,
}

impl Dailies {
    /// `zone` decides only for records that do not say whether they were begun on their day.
    pub fn of(history: &[Summary], zone: &TimeZone) -> Self {
        let mut dailies = Self::default();
        for result in history.iter().filter(|result| !result.header.retry) {
            let Some(date) = result.header.daily else { continue };
            dailies.results.entry((date, result.setup().game)).or_insert_with(|| result.clone());
            if result.header.on_its_day.unwrap_or_else(|| zone.to_datetime(result.header.started).date() == date) {
                dailies.on_time.insert(date);
            }
        }
        dailies
    }

    /// The same in the local time zone. Finding that takes a millisecond, so it is done only if a record needs it.
    pub fn local(history: &[Summary]) -> Self {
        let needs_zone = history.iter().any(|game| game.header.daily.is_some() && game.header.on_its_day.is_none());
        Self::of(history, &if needs_zone { TimeZone::system() } else { TimeZone::UTC })
    }

    pub fn result(&self, date: Date, game: Game) -> Option<&Summary> {
        self.results.get(&(date, game))
    }

    /// The days in a row up to `today`. A streak is not broken until a whole day has passed.
    pub fn streak(&self, today: Date) -> usize {
        let last_day = if self.on_time.contains(&today) { Some(today) } else { today.yesterday().ok() };
        let days = std::iter::successors(last_day, |day| day.yesterday().ok());
        days.take_while(|day| self.on_time.contains(day)).count()
    }

    pub fn unplayed(&self, date: Date) -> impl Iterator<Item = Daily> {
        Daily::all().filter(move |daily| self.result(date, daily.game()).is_none())
    }

    pub fn played(&self, date: Date) -> usize {
        Daily::all().filter(|daily| self.result(date, daily.game()).is_some()).count()
    }

    pub fn is_complete(&self, date: Date) -> bool {
        self.unplayed(date).next().is_none()
    }

    /// The day's games with their medals, a line each under a heading.
    pub fn card(&self, date: Date, emoji: Emoji) -> Vec<String> {
        let mut lines = vec![format!("Tilefall {date}")];
        if self.on_time.contains(&date) {
            lines[0] += &format!(", streak {}", self.streak(date));
        }
        for daily in Daily::all() {
            let result = self.result(date, daily.game());
            let (picture, remark) = match result.map(|result| (result.medal(), result.assisted)) {
                None => ("⬜", ""),
                Some((None, true)) => ("🟦", ", assisted"),
                Some((None, false)) => ("🟩", ""),
                Some((Some(Medal::Bronze), _)) => ("🥉", ", bronze"),
                Some((Some(Medal::Silver), _)) => ("🥈", ", silver"),
                Some((Some(Medal::Gold), _)) => ("🥇", ", gold"),
            };
            let figure = result.map_or("not played".into(), |result| counted(result.figure(), result.unit()));
            let picture = if emoji == Emoji::With { picture } else { "-" };
            lines.push(format!("{picture} {}: {figure}{remark}", daily.game().title()));
        }
        lines
    }

    /// The line to paste to friends, once the game is played.
    pub fn share_line(&self, date: Date, game: Game) -> Option<String> {
        let result = self.result(date, game)?;
        let streak =
            if self.on_time.contains(&date) { format!(", streak {}", self.streak(date)) } else { String::new() };
        let code = code::write(result.setup())?;
        Some(format!(
            "Tilefall daily {date}, {}: {}{streak}. Code {code}",
            Daily::of(game)?.name(),
            result.in_words_marked(Precision::Tenths)
        ))
    }
}
