//! The friends who have played a daily, as a field to race: where each stood at the player's move, or second.

use std::cmp::Reverse;
use std::time::Duration;

use crate::engine::text::{Precision, counted, listed, ordinal, stopwatch};
use crate::engine::{Events, Rules};
use crate::friend::SharedGame;
use crate::games::record::{Header, Playthrough};
use crate::games::variant_of;
use crate::progress::Friends;
use crate::store::{FriendGame, Summary};

#[derive(Default)]
pub struct Field {
    runners: Vec<Runner>,
}

struct Runner {
    label: String,
    is_timed: bool,
    /// Where they stood after each move.
    marks: Vec<Mark>,
    /// Whether they have been ahead of the player since they were last behind.
    was_ahead: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    turns: u32,
    time: Duration,
    progress: u64,
}

/// The field at one moment, with the leader first.
#[derive(Clone)]
pub struct Standings {
    /// Such as `After move 12` or `At 0:41`.
    pub title: String,
    /// What the figures count, such as `point`.
    pub unit: &'static str,
    pub rows: Vec<(String, u64)>,
    pub own_row: usize,
    /// A sentence about the friends whom the player has just passed.
    pub overtaking: Option<String>,
}

impl Runner {
    fn of(label: &str, game: &FriendGame) -> Option<Self> {
        let played = SharedGame::record_of(game).ok()?.play().ok()?;
        let mut state = played.round.start().clone();
        let mut marks = vec![Mark { turns: 0, time: Duration::ZERO, progress: state.race_progress()? }];
        for step in played.round.steps() {
            state.play(step.choice, &mut Events::ignored()).ok()?;
            marks.push(Mark { turns: state.turns(), time: step.time(), progress: state.race_progress()? });
        }
        Some(Self { label: label.into(), is_timed: game.result.is_timed(), marks, was_ahead: false })
    }

    fn progress_at(&self, turns: u32, clock: Option<Duration>) -> u64 {
        let reached = match clock.filter(|_| self.is_timed && turns > 0) {
            Some(clock) => self.marks.partition_point(|mark| mark.time <= clock),
            None => self.marks.partition_point(|mark| mark.turns <= turns),
        };
        self.marks[reached.saturating_sub(1)].progress
    }
}

impl Field {
    /// Replays the friends' games of a daily. No other game has a field, and a puzzle's figures would give its way away.
    pub fn of(header: &Header, friends: &Friends) -> Self {
        let has_field = header.daily.is_some() && !header.setup.is_puzzle();
        let runners = friends
            .all
            .values()
            .filter(|_| has_field)
            .filter_map(|friend| Runner::of(&friend.label, friend.first_attempts.get(&header.setup)?.sent?));
        Self { runners: runners.collect() }
    }

    /// Where everyone stands now. It goes by the clock for those who, like the player, played against it.
    pub fn standings(&mut self, own: &Playthrough, clock: Duration) -> Option<Standings> {
        let own_progress = own.state().race_progress().filter(|_| !self.runners.is_empty())?;
        let turns = own.state().turns();
        let clock = Summary::of(own).is_timed().then_some(clock);
        let mut rows = vec![("You".to_owned(), own_progress)];
        let mut passed = Vec::new();
        for runner in &mut self.runners {
            let progress = runner.progress_at(turns, clock);
            if progress < own_progress && runner.was_ahead {
                passed.push(runner.label.clone());
            }
            runner.was_ahead = progress > own_progress || (progress == own_progress && runner.was_ahead);
            rows.push((runner.label.clone(), progress));
        }
        rows.sort_by_key(|&(_, progress)| Reverse(progress));
        let info = variant_of(own.setup()).info;
        Some(Standings {
            title: match clock {
                Some(clock) => format!("At {}", stopwatch(clock, Precision::Tenths)),
                None => format!("After {}", counted(turns, info.turn)),
            },
            unit: info.race_unit,
            own_row: rows.iter().take_while(|&&(_, progress)| progress > own_progress).count(),
            rows,
            overtaking: (!passed.is_empty()).then(|| format!("You pass {}!", listed(passed))),
        })
    }
}

impl Standings {
    /// The place of whoever has reached `figure`.
    pub fn place_of(&self, figure: u64) -> usize {
        1 + self.rows.iter().take_while(|&&(_, other)| other > figure).count()
    }

    /// Such as `2nd of 5`.
    pub fn own_place(&self) -> String {
        format!("{} of {}", ordinal(self.own_row + 1), self.rows.len())
    }

    /// The rows around the player's own, as many as `count`, each with its index.
    pub fn around_player(&self, count: usize) -> impl Iterator<Item = (usize, &(String, u64))> {
        let first = self.own_row.saturating_sub(count / 2).min(self.rows.len().saturating_sub(count));
        self.rows.iter().enumerate().skip(first).take(count)
    }

    /// Such as `After 12 drops, in points: Ann 310, You 280`.
    pub fn in_words(&self, count: usize) -> String {
        let figures: Vec<String> =
            self.around_player(count).map(|(_, (name, figure))| format!("{name} {figure}")).collect();
        format!("{}, in {}s: {}", self.title, self.unit, figures.join(", "))
    }
}
