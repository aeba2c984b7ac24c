//! Daily results and the streak.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;

use super::Tries;
use crate::clock::Now;
use crate::engine::text::{Precision, counted};
use crate::games::Daily;
use crate::games::{Medal, code, variants};
use crate::store::Summary;

/// Whether a card has emoji. A chat shows them well, and many terminals do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emoji {
    With,
    Without,
}

/// The daily games that count: the first one played of each game on each date, and the try that settled its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Dailies {
    results: HashMap<(Date, Daily), Summary>,
    tries: HashMap<Date, Tries>,
    /// The dates with a game that was begun on the day itself. Only those make a streak.
    on_time: HashSet<Date>,
}

impl Dailies {
    /// Collects the daily results. The time zone matters only for records that do not say if they were begun on their day.
    pub fn of(history: &[Summary], now: Now) -> Self {
        let mut dailies = Self::default();
        for result in history.iter().filter(|result| !result.header.retry && !result.setup().is_puzzle()) {
            let Some(date) = result.header.daily else { continue };
            dailies.results.entry((date, Daily::of(result.setup()))).or_insert_with(|| result.clone());
            if result.header.is_on_its_day(now) {
                dailies.on_time.insert(date);
            }
        }
        for (date, (tries, games)) in Tries::settled(history, |game| game) {
            dailies.results.extend(games.last().map(|&last| ((date, Daily::Puzzle), last.clone())));
            dailies.tries.insert(date, tries);
            dailies.on_time.extend(tries.on_its_day.then_some(date));
        }
        dailies
    }

    pub fn result(&self, date: Date, daily: Daily) -> Option<&Summary> {
        self.results.get(&(date, daily))
    }

    /// The days in a row up to `today`. A streak is not broken until a whole day has passed.
    pub fn streak(&self, today: Date) -> usize {
        let last_day = if self.on_time.contains(&today) { Some(today) } else { today.yesterday().ok() };
        let days = std::iter::successors(last_day, |day| day.yesterday().ok());
        days.take_while(|day| self.on_time.contains(day)).count()
    }

    /// The streak that ends unless a game is played `today`, or 0.
    pub fn streak_at_stake(&self, today: Date) -> usize {
        if self.on_time.contains(&today) { 0 } else { self.streak(today) }
    }

    pub fn best_streak(&self) -> usize {
        let is_last_of_a_streak = |day: &&Date| !day.tomorrow().is_ok_and(|next| self.on_time.contains(&next));
        self.on_time.iter().filter(is_last_of_a_streak).map(|&day| self.streak(day)).max().unwrap_or(0)
    }

    /// Text such as `, streak 3`, or nothing if `date` is not part of a streak.
    fn streak_suffix(&self, date: Date) -> String {
        if self.on_time.contains(&date) { format!(", streak {}", self.streak(date)) } else { String::new() }
    }

    pub fn unplayed(&self, date: Date) -> impl Iterator<Item = Daily> {
        Daily::all().filter(move |&daily| self.result(date, daily).is_none())
    }

    pub fn is_complete(&self, date: Date) -> bool {
        self.unplayed(date).next().is_none()
    }

    /// The day's games with their medals, a line each under a heading.
    pub fn card(&self, date: Date, emoji: Emoji) -> Vec<String> {
        let mut lines = vec![format!("Tilefall {date}{}", self.streak_suffix(date))];
        lines.push(match (self.tries.get(&date), emoji) {
            (Some(tries), Emoji::With) => format!("{} Puzzle: {}", tries.squares(emoji), puzzle_in_words(*tries)),
            (Some(tries), Emoji::Without) => format!("- Puzzle: {} {}", tries.squares(emoji), puzzle_in_words(*tries)),
            (None, Emoji::With) => "⬜ Puzzle: not played".into(),
            (None, Emoji::Without) => "- Puzzle: not played".into(),
        });
        for game in variants::games() {
            let result = self.result(date, Daily::Game(game));
            let (picture, remark) = result.map_or(("⬜", ""), picture_and_remark);
            let figure = result.map_or("not played".into(), |result| counted(result.figure(), result.unit()));
            let picture = if emoji == Emoji::With { picture } else { "-" };
            lines.push(format!("{picture} {}: {figure}{remark}", game.title()));
        }
        lines
    }

    /// The line to paste to friends, once the game is played.
    pub fn share_line(&self, date: Date, daily: Daily) -> Option<String> {
        let result = self.result(date, daily)?;
        let streak = self.streak_suffix(date);
        let code = code::write(result.setup())?;
        let words = match self.tries.get(&date).filter(|_| daily == Daily::Puzzle) {
            Some(&tries) => puzzle_in_words(tries),
            None => result.in_words_marked(Precision::Tenths),
        };
        Some(format!("Tilefall daily {date}, {}: {words}{streak}. Code {code}", daily.name()))
    }
}

fn puzzle_in_words(tries: Tries) -> String {
    tries.in_words() + if tries.assisted { ", assisted" } else { "" }
}

/// The emoji that starts a result's line on a card, and the remark that ends it.
fn picture_and_remark(result: &Summary) -> (&'static str, &'static str) {
    match result.medal() {
        Some(Medal::Gold) => ("🥇", ", gold"),
        Some(Medal::Silver) => ("🥈", ", silver"),
        Some(Medal::Bronze) => ("🥉", ", bronze"),
        None if result.assisted => ("🟦", ", assisted"),
        None => ("⬛", ""),
    }
}
