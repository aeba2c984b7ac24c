//! The text of one game: its parameters, then a line for each thing the player did.
//!
//! A record only ever grows at its end, so saving a move costs the same however long the game is.
//! The same text is the save, the replay and the history entry.

use std::fmt::{self, Display};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::slide::Transcript;
use super::{GameState, Move};
use crate::clock::Now;
use crate::engine::text::quoted;
use crate::engine::{Events, Invalid, PlayerId, PlayerName, Points, Round, Rules, Setup, Status, invalid, is_default};

pub const SIGNATURE: &str = "tilefall record ";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("it was written by a newer Tilefall (format {0}); upgrade to open it")]
    Newer(u32),
    /// The header is sound JSON with a setup, but describes no game that this release knows.
    #[error("it has a mode or a rule that this Tilefall does not know ({0}); a newer one may open it")]
    Unknown(String),
    #[error("line {line}: {cause}")]
    Damaged { line: usize, cause: Invalid },
}

fn damaged(line: usize, cause: Invalid) -> RecordError {
    RecordError::Damaged { line, cause }
}

/// What is known of a game before its first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub setup: Setup,
    pub started: Timestamp,
    /// The day whose daily game this is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub daily: Option<Date>,
    /// Whether a daily game was begun on its date, by the player's clock. The first release did not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_its_day: Option<bool>,
    /// A game against the clock was played in line mode, where moves can be typed in advance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub untimed: bool,
    /// The player had seen this deal before: a retry, or a replay taken over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retry: bool,
    /// A checksum of the moves with which this game entered the history, before an undo opened it again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filed_as: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ghost: Option<GhostId>,
    /// Whose challenge or live game this is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub friend: Option<Box<PlayerName>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub friend_id: Option<PlayerId>,
    /// Who played the game, if it came from a friend.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_by: Option<Box<PlayerName>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub live: Option<LiveGame>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forfeit: Option<Forfeit>,
}

/// Who gave up a live game, or a try at a puzzle. Such a game can end in any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Forfeit {
    Own,
    Friend,
}

/// Which game of an invitation a record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveGame {
    pub ticket: TicketId,
    /// Rematches count on from 1.
    pub number: u32,
}

/// Names the file that holds an invitation's secret. It is random, and tells nothing of the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TicketId(pub u32);

/// The opponent in a race, which changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GhostId {
    Coach,
    /// The record with this checksum.
    Record(u32),
}

impl Header {
    pub fn new(setup: Setup, started: Timestamp) -> Self {
        Self {
            setup,
            started,
            daily: None,
            on_its_day: None,
            untimed: false,
            retry: false,
            filed_as: None,
            ghost: None,
            friend: None,
            friend_id: None,
            played_by: None,
            live: None,
            forfeit: None,
        }
    }

    pub fn title(&self) -> String {
        match self.daily {
            Some(date) if self.setup.is_puzzle() => format!("{} · Daily puzzle · {date}", self.setup.game.title()),
            Some(date) if self.retry => format!("{} · Daily practice · {date}", self.setup.game.title()),
            Some(date) => format!("{} · Daily · {date}", self.setup.game.title()),
            None => self.setup.title(),
        }
    }

    pub fn friend(&self) -> Option<PlayerName> {
        self.friend.as_deref().copied()
    }

    /// Release 1.1 stored only the name.
    pub fn friend_with_id(&self) -> Option<(PlayerId, PlayerName)> {
        self.friend().map(|name| (self.friend_id.unwrap_or_else(|| PlayerId::of_name(name)), name))
    }

    /// Makes this the header of a game against `friend`, or against none.
    pub fn against(self, friend: Option<(PlayerId, PlayerName)>) -> Self {
        Self { friend_id: friend.map(|(id, _)| id), friend: friend.map(|(_, name)| Box::new(name)), ..self }
    }

    /// Whether a daily game was begun on its date. The time zone matters only if the record does not say.
    pub fn is_on_its_day(&self, now: Now) -> bool {
        self.on_its_day.unwrap_or_else(|| self.daily == Some(now.local(self.started).date()))
    }

    /// Whether this is practice of the daily game at which `attempt` is the attempt that counts.
    pub fn is_practice_of(&self, attempt: &Header) -> bool {
        self.retry && attempt.is_first_daily_attempt() && self.daily == attempt.daily && self.setup == attempt.setup
    }

    /// Whether this is the attempt that counts for a daily game.
    pub fn is_first_daily_attempt(&self) -> bool {
        self.daily.is_some() && !self.retry
    }

    pub fn is_daily_puzzle(&self) -> bool {
        self.daily.is_some() && self.setup.is_puzzle()
    }
}

impl Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        let version = if self.forfeit.is_some() { 5 } else { self.setup.record_version() };
        writeln!(f, "{SIGNATURE}{version}\n{json}")
    }
}

/// One thing the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Play(Move),
    Undo,
    Redo,
    Hint,
    /// The same deal was tried in another game, while this one waited.
    Retry,
    /// The clock was stopped.
    Pause,
    End {
        score: Points,
        turns: u32,
    },
}

impl Act {
    /// The end of a game that stands at `state`.
    pub fn end_of(state: &GameState) -> Self {
        Self::End { score: state.score(), turns: state.turns() }
    }

    /// Returns the line for this act, done when the game's clock showed `clock`.
    pub fn line(&self, clock: Duration) -> String {
        let millis = clock.as_millis();
        match self {
            Self::Play(choice) => format!("{millis} {choice}\n"),
            Self::Undo => format!("{millis} undo\n"),
            Self::Redo => format!("{millis} redo\n"),
            Self::Hint => format!("{millis} hint\n"),
            Self::Retry => format!("{millis} retry\n"),
            Self::Pause => format!("{millis} pause\n"),
            Self::End { score, turns } => format!("{millis} end {score} {turns}\n"),
        }
    }
}

fn read_line(line: &str, state: &GameState) -> Result<(Duration, Act), Invalid> {
    let unreadable = || invalid!("{} is not a time and a move", quoted(line));
    let (millis, act) = line.split_once(' ').ok_or_else(unreadable)?;
    let millis: u32 = millis.parse().map_err(|_| unreadable())?;
    let act = match act.trim_start() {
        "undo" => Act::Undo,
        "redo" => Act::Redo,
        "hint" => Act::Hint,
        "retry" => Act::Retry,
        "pause" => Act::Pause,
        act => match act.strip_prefix("end ").and_then(|totals| totals.split_once(' ')) {
            Some((score, turns)) => Act::End {
                score: score.parse().map_err(|_| unreadable())?,
                turns: turns.parse().map_err(|_| unreadable())?,
            },
            None => Act::Play(state.read_move(act)?),
        },
    };
    Ok((Duration::from_millis(millis.into()), act))
}

/// The help that a player took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    pub undo: bool,
    pub hint: bool,
    pub retry: bool,
}

/// A record that has been played through: the game that it holds, and the help that was taken.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub header: Header,
    pub round: Round<GameState>,
    pub clock: Duration,
    pub aids: Aids,
    /// Whether the record has its `end` line.
    pub closed: bool,
}

impl Playthrough {
    /// Whether help would spoil the one daily result that counts.
    pub fn is_at_stake(&self) -> bool {
        if self.header.is_daily_puzzle() {
            return !self.aids.hint && !self.closed;
        }
        self.header.is_first_daily_attempt() && !self.is_assisted() && !self.closed
    }

    pub fn deal(header: Header, events: &mut Events) -> Result<Self, Invalid> {
        let start = GameState::deal(&header.setup, events)?;
        Ok(Self::new(header, start))
    }

    pub fn new(header: Header, start: GameState) -> Self {
        Self { header, round: Round::new(start), clock: Duration::ZERO, aids: Aids::default(), closed: false }
    }

    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    pub fn state(&self) -> &GameState {
        self.round.state()
    }

    pub fn is_assisted(&self) -> bool {
        self.aids != Aids::default() || self.header.retry || self.header.setup.is_arranged()
    }

    /// Says who gave the game up, if that is how it ended.
    pub fn forfeit_in_words(&self) -> Option<String> {
        let friend = self.header.friend().unwrap_or_default();
        match self.header.forfeit.filter(|_| self.closed && self.state().status() == Status::Playing)? {
            Forfeit::Own if self.setup().is_puzzle() => Some("You gave up this try.".into()),
            Forfeit::Own => Some("You resigned.".into()),
            Forfeit::Friend => Some(format!("{friend} gave up, so you win!")),
        }
    }

    /// How the game ended, in a sentence.
    pub fn verdict(&self) -> String {
        self.forfeit_in_words().unwrap_or_else(|| self.state().verdict())
    }

    /// Whether the player has learnt anything about the deal.
    pub fn is_touched(&self) -> bool {
        self.is_assisted() || !self.round.steps().is_empty()
    }

    /// Does what a line of a record says, or returns the reason why it cannot be done.
    pub fn apply(&mut self, act: Act, clock: Duration, events: &mut Events) -> Result<(), String> {
        let state = self.round.state();
        if self.closed {
            return Err("The game is over.".into());
        }
        match act {
            Act::Play(choice) => {
                self.round.play(choice, clock, events).map_err(|refusal| refusal.0)?;
            }
            Act::End { score, turns } => {
                let is_unfinished = state.status() == Status::Playing && self.header.forfeit.is_none();
                if is_unfinished || score != state.score() || turns != state.turns() {
                    return Err("The moves do not lead to this result.".into());
                }
                self.closed = true;
            }
            Act::Undo => {
                if !self.round.undo() {
                    return Err("There is nothing to undo.".into());
                }
                self.aids.undo = true;
            }
            Act::Redo => {
                if !self.round.redo(events) {
                    return Err("There is nothing to redo.".into());
                }
                self.round.retime(clock);
            }
            Act::Hint => self.aids.hint = true,
            Act::Retry => self.aids.retry = true,
            Act::Pause => {}
        }
        self.clock = clock;
        Ok(())
    }

    /// Returns the scramble and the moves so far of a Slide game, for other programs.
    pub fn transcript(&self) -> Option<Transcript> {
        let pushes = self.round.steps().iter().filter_map(|step| step.choice.try_into().ok());
        let start = self.round.start().board();
        match self.state() {
            GameState::Slide(_) => Some(Transcript::new(start, pushes)),
            GameState::SlideRun(run) => Some(run.transcript(pushes)),
            GameState::Blind(blind) if !blind.is_hidden() => Some(Transcript::new(start, pushes)),
            _ => None,
        }
    }

    /// Turns the tiles of a finished blind solve face up, for looking back.
    pub fn reveal(&mut self) {
        if self.closed {
            self.round.change_states(|state| {
                if let GameState::Blind(game) = state {
                    game.reveal();
                }
            });
        }
    }

    /// Returns a record of the moves that lead to the present state, without those that were taken back.
    pub fn record(&self) -> Record {
        let state = self.round.state();
        let mut text = self.header.to_string();
        text.extend(self.round.steps().iter().map(|step| Act::Play(step.choice).line(step.time())));
        if self.aids.hint {
            text += &Act::Hint.line(self.clock);
        }
        // No undo is left to write, and a retry makes the game assisted just the same.
        if self.aids.undo || self.aids.retry {
            text += &Act::Retry.line(self.clock);
        }
        if self.closed {
            text += &Act::end_of(state).line(self.clock);
        }
        Record { header: self.header.clone(), text }
    }
}

/// A record whose header has been read.
#[derive(Clone, Debug)]
pub struct Record {
    pub header: Header,
    pub text: String,
}

/// Returns the lines that are not blank, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

impl Record {
    pub fn read(text: String) -> Result<Self, RecordError> {
        let mut lines = filled_lines(&text);
        let (number, first) = lines.next().unwrap_or((1, ""));
        match first.strip_prefix(SIGNATURE).and_then(|version| version.parse().ok()) {
            Some(version) if version > Setup::NEWEST_RECORD_VERSION => return Err(RecordError::Newer(version)),
            Some(1..) => {}
            _ => return Err(damaged(number, invalid!("a record starts with '{SIGNATURE}1'"))),
        }
        let (number, json) = lines.next().unwrap_or((number + 1, ""));
        let header = serde_json::from_str(json).map_err(|error| {
            let cause = quoted(&error.to_string());
            if error.is_eof() {
                damaged(number, invalid!("the record is cut off"))
            } else if serde_json::from_str::<Value>(json).is_ok_and(|header| header["setup"].is_object()) {
                RecordError::Unknown(cause)
            } else {
                damaged(number, invalid!("the game's parameters cannot be read: {cause}"))
            }
        })?;
        drop(lines);
        Ok(Self { header, text })
    }

    /// Returns the length in bytes of the header's two lines.
    fn header_length(&self) -> usize {
        let mut filled = 0;
        let is_in_header = |line: &&str| {
            filled += usize::from(!line.trim().is_empty());
            filled <= 2
        };
        self.text.split_inclusive('\n').take_while(is_in_header).map(str::len).sum()
    }

    /// Returns the first word of each act.
    fn acts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text[self.header_length()..].lines().filter_map(|line| line.split_whitespace().nth(1))
    }

    /// The moves that were ever made, without playing them.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.acts().filter(|act| !["undo", "redo", "hint", "retry", "pause", "end"].contains(act))
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.text.as_bytes())
    }

    pub fn has_end(&self) -> bool {
        self.text.ends_with('\n') && self.acts().next_back() == Some("end")
    }

    /// Changes the header, and keeps the acts.
    pub fn amend(&mut self, change: impl FnOnce(&mut Header)) {
        change(&mut self.header);
        self.text.replace_range(..self.header_length(), &self.header.to_string());
    }

    /// Plays every line, and so checks it.
    pub fn play(&self) -> Result<Playthrough, RecordError> {
        let events = &mut Events::ignored();
        let mut played = Playthrough::deal(self.header.clone(), events).map_err(|cause| damaged(2, cause))?;
        for (number, line) in filled_lines(&self.text).skip(2) {
            let (clock, act) = read_line(line, played.round.state()).map_err(|cause| damaged(number, cause))?;
            played.apply(act, clock, events).map_err(|why| {
                damaged(number, invalid!("{} cannot be played: {}", quoted(line), why.trim_end_matches('.')))
            })?;
        }
        Ok(played)
    }
}
