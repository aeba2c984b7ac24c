//! The friends' table: who won each daily of a day, and who leads its week.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::friends::{Attempt, Person};
use super::{Friends, Tally, Tries};
use crate::clock::Now;
use crate::engine::text::{counted, listed, ordinal};
use crate::engine::{PlayerId, PlayerName};
use crate::games::Daily;
use crate::games::record::{Forfeit, Header};
use crate::store::{FriendGame, Summary};

pub struct Table {
    pub date: Date,
    /// The player and every friend, by the week's points.
    pub rows: Vec<Row>,
    /// Who had the most points in the week before. A player alone has beaten nobody.
    last_weeks_winners: Vec<String>,
}

pub struct Row {
    pub id: PlayerId,
    pub name: PlayerName,
    pub label: String,
    pub is_you: bool,
    /// The points from Monday to Sunday, and the place that they give.
    pub week: usize,
    pub place: usize,
    /// The player's record against this friend.
    pub tally: Tally,
    pub entries: HashMap<Daily, Entry>,
}

/// One person's game of a daily.
pub struct Entry {
    pub result: Summary,
    /// Absent if the game is in the player's own history.
    pub sent: Option<FriendGame>,
    /// The result of a daily puzzle, whose `result` is the last of them.
    pub tries: Option<Tries>,
    pub place: usize,
    pub points: usize,
}

/// Orders two games of one daily, with `Greater` for the better.
pub(super) fn rank(game: &Summary, other: &Summary) -> Ordering {
    let class = |game: &Summary| (game.standing(), game.has_result(), game.has_result() && game.is_timed());
    class(game).cmp(&class(other)).then_with(|| game.compare(other, game.is_timed()).0)
}

/// Everyone's game of one daily, in the order of `people`.
fn entries_of(daily: Daily, date: Date, people: &[&Person], now: Now) -> Vec<Option<Entry>> {
    let attempts: Vec<Option<&Attempt>> = if daily == Daily::Puzzle {
        people.iter().map(|person| person.puzzles.get(&date)).collect()
    } else {
        let setup = daily.setup(date);
        let is_this_daily = |attempt: &&Attempt| attempt.result.header.daily == Some(date);
        people.iter().map(|person| person.first_attempts.get(&setup).filter(is_this_daily)).collect()
    };
    let entry = |attempt: &Attempt| {
        let &Attempt { result, sent, tries } = attempt;
        let count = |order| attempts.iter().flatten().filter(|other| attempt.rank(other) == order).count();
        let assisted = tries.map_or(result.assisted, |tries| tries.assisted);
        let was_played_in_full = result.header.is_on_its_day(now) && result.header.forfeit != Some(Forfeit::Own);
        let earns = !assisted && tries.map_or(was_played_in_full, |tries| tries.on_its_day);
        let points = if earns { 1 + count(Ordering::Greater) } else { 0 };
        let mut result = result.clone();
        result.assisted = assisted;
        Entry { result, sent: sent.cloned(), tries, place: 1 + count(Ordering::Less), points }
    };
    attempts.iter().map(|attempt| attempt.map(entry)).collect()
}

/// The points of each of `people` in the week that has `date`.
fn points_in_week(date: Date, people: &[&Person], now: Now) -> Vec<usize> {
    let monday = date.saturating_sub(i64::from(date.weekday().to_monday_zero_offset()).days());
    let mut points = vec![0; people.len()];
    for day in monday.series(1.day()).take(7) {
        for daily in Daily::all() {
            for (sum, entry) in points.iter_mut().zip(entries_of(daily, day, people, now)) {
                *sum += entry.map_or(0, |entry| entry.points);
            }
        }
    }
    points
}

impl Table {
    pub fn of(friends: &Friends, date: Date, now: Now) -> Self {
        let people: Vec<&Person> = [&friends.you].into_iter().chain(friends.all.values()).collect();
        let week = points_in_week(date, &people, now);
        let row = |(index, person): (usize, &&Person)| Row {
            id: person.id,
            name: person.name,
            label: person.label.clone(),
            is_you: index == 0,
            week: week[index],
            place: 1 + week.iter().filter(|&&other| other > week[index]).count(),
            tally: if index == 0 { Tally::default() } else { person.tally() },
            entries: HashMap::new(),
        };
        let mut rows: Vec<Row> = people.iter().enumerate().map(row).collect();
        for daily in Daily::all() {
            for (row, entry) in rows.iter_mut().zip(entries_of(daily, date, &people, now)) {
                row.entries.extend(entry.map(|entry| (daily, entry)));
            }
        }
        rows.sort_by_key(|row| (Reverse(row.week), row.id));

        let last_week = points_in_week(date.saturating_sub(1.week()), &people, now);
        let most = last_week.iter().max().filter(|&&most| most > 0 && people.len() > 1);
        let winners = people.iter().zip(&last_week).filter(|(_, points)| Some(*points) == most);
        Self { date, rows, last_weeks_winners: winners.map(|(person, _)| person.label.clone()).collect() }
    }

    pub fn has_friends(&self) -> bool {
        self.rows.len() > 1
    }

    /// The index of the player's own row.
    pub fn own_row(&self) -> usize {
        self.rows.iter().position(|row| row.is_you).unwrap_or(0)
    }

    pub fn own_entry(&self, daily: Daily) -> Option<&Entry> {
        self.rows[self.own_row()].entries.get(&daily)
    }

    /// The games of one daily, the best first.
    pub fn column(&self, daily: Daily) -> Vec<(&Row, &Entry)> {
        let mut games: Vec<_> = self.rows.iter().filter_map(|row| Some((row, row.entries.get(&daily)?))).collect();
        games.sort_by_key(|(row, entry)| (entry.place, row.id));
        games
    }

    /// What there is to beat in a daily that the player has yet to play.
    pub fn target_in_words(&self, daily: Daily) -> String {
        match self.column(daily).first().filter(|(_, entry)| entry.result.can_be_best()) {
            Some((row, Entry { tries: Some(tries), .. })) => {
                format!("Best so far: {}, {}. You have six tries to make par.", row.label, tries.in_words())
            }
            Some((row, entry)) => {
                format!("Beat {} to pass {}. Boards open after you play.", entry.figure(), row.label)
            }
            None if daily == Daily::Puzzle => "One puzzle for all. Six tries to make par.".into(),
            None => "One deal for all. The first try counts.".into(),
        }
    }

    /// Such as `Ann won last week.`
    pub fn last_week_in_words(&self) -> Option<String> {
        (!self.last_weeks_winners.is_empty())
            .then(|| format!("{} won last week.", listed(self.last_weeks_winners.clone())))
    }

    /// The place of the player's daily, and what it did to the week. It takes a friend to compare with.
    pub fn place_in_words(game: &Header, friends: &Friends, now: Now) -> Option<[String; 2]> {
        let date = game.daily.filter(|_| !friends.all.is_empty())?;
        let daily = Daily::of(&game.setup);
        let table = Self::of(friends, date, now);
        let entry = table.own_entry(daily).filter(|entry| entry.result.header.started == game.started)?;
        let own = &table.rows[table.own_row()];
        let place = match table.column(daily).len() {
            1 => "First to play it".into(),
            count => format!("{} of {count} so far", ordinal(entry.place)),
        };
        let week = format!("+{}: {} this week", counted(entry.points, "point"), ordinal(own.place));
        Some([place, week])
    }
}

impl Entry {
    /// What the entry is ranked by, such as `3rd try` or `820`.
    pub fn figure(&self) -> String {
        self.tries.map_or_else(|| self.result.ranked_figure(), Tries::in_words)
    }

    /// The same, with a `*` if it was assisted.
    pub fn marked_figure(&self) -> String {
        self.figure() + if self.result.assisted { "*" } else { "" }
    }

    /// What the game does for the week.
    pub fn earnings_in_words(&self) -> Option<String> {
        match self.why_no_points() {
            Some(why) => Some(format!("No points: {why}.")),
            None => (self.points > 0).then(|| format!("+{} for the week.", self.points)),
        }
    }

    /// Why the game earns no points, if it does not.
    pub fn why_no_points(&self) -> Option<&'static str> {
        if self.result.assisted {
            Some("assisted")
        } else {
            (self.points == 0 && (self.result.has_result() || self.tries.is_some())).then_some("not on its day")
        }
    }
}
