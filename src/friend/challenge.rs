//! A finished game as a message for a chat, which a friend races as a ghost.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::token::TokenKind;
use crate::engine::text::{Precision, quoted};
use crate::engine::{Direction, Game, Invalid, MOST_MOVES, PlayerName, Points, Pos, Rules, Setup, invalid};
use crate::games::drop::Column;
use crate::games::record::{Act, Header, Playthrough, Record};
use crate::games::slide::Push;
use crate::games::swap::Pair;
use crate::games::{Move, code, titles};
use crate::store::Summary;

/// The characters that a chat takes in one message. A longer challenge is sent as a file.
pub const LONGEST_CHALLENGE: usize = 2000;

/// At a prompt, macOS takes 1,024 bytes a line. This leaves room for a name that a chat puts in front.
const LONGEST_LINE: usize = 900;

const TOKEN: TokenKind = TokenKind { letter: 'c', noun: "challenge" };
/// The times of single moves are kept in hundredths of a second, so that most fit one byte.
const MILLIS_PER_TICK: u32 = 10;
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

#[derive(Clone, Debug)]
pub struct Challenge {
    pub name: PlayerName,
    /// The challenger's game. Its moves are unchecked, since playing them can take long.
    pub record: Record,
    pub answers: Option<Answer>,
}

/// What makes a challenge the answer to another.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// When the game of that other challenge was started.
    pub to: Timestamp,
    /// An earlier game of the sender's is the one that counts against it.
    pub is_second_try: bool,
}

/// What the token holds. The order of the fields is fixed for good.
#[derive(Serialize, Deserialize)]
struct Packed {
    name: PlayerName,
    /// Nanoseconds since 1970, as in `answers`.
    started: i128,
    answers: Option<(i128, bool)>,
    /// The share code, or the setup's JSON if it has none.
    deal: String,
    is_assisted: bool,
    score: Points,
    turns: u32,
    moves: Vec<u16>,
    /// Only a game against the clock has times.
    timing: Option<Timing>,
}

#[derive(Serialize, Deserialize)]
struct Timing {
    total_millis: u32,
    /// From each move to the next.
    ticks: Vec<u32>,
}

impl Timing {
    fn of(played: &Playthrough) -> Self {
        let mut ticks = Vec::new();
        let mut before = 0;
        for step in played.round.steps() {
            let tick = (step.time().as_millis() as u32 / MILLIS_PER_TICK).max(before);
            ticks.push(tick - before);
            before = tick;
        }
        Self { total_millis: played.clock.as_millis() as u32, ticks }
    }
}

/// Numbers a move so that most fit one byte.
fn move_number(choice: Move, setup: &Setup) -> u16 {
    let with_direction = |number: usize, direction: Direction| {
        (number * DIRECTIONS.len() + DIRECTIONS.iter().position(|&way| way == direction).unwrap_or(0)) as u16
    };
    match choice {
        Move::Drop(column) => column.0.into(),
        Move::Swap(pair) => with_direction(setup.size.index(pair.from), pair.direction),
        Move::Slide(push) => with_direction(push.tiles.into(), push.direction),
        Move::Done => 0,
    }
}

/// The reverse of [`move_number`]. Whether the move can be played is found out with the rest of the record.
fn numbered_move(number: u16, setup: &Setup) -> Move {
    let direction = DIRECTIONS[usize::from(number) % DIRECTIONS.len()];
    let rest = number / DIRECTIONS.len() as u16;
    let cols = u16::from(setup.size.cols).max(1);
    match setup.game {
        Game::Drop => Move::Drop(Column(number as u8)),
        Game::Swap => Move::Swap(Pair { from: Pos::new((rest / cols) as u8, (rest % cols) as u8), direction }),
        Game::Slide if number == 0 => Move::Done,
        Game::Slide => Move::Slide(Push { direction, tiles: rest as u8 }),
    }
}

impl Challenge {
    /// How a message ends, before its token.
    pub const LAST_WORDS: &str = "Paste this into Tilefall.";

    /// Writes the message for a finished game. Its own words have no quote marks, so that a shell can take it.
    pub fn write(played: &Playthrough, name: PlayerName, answers: Option<Answer>) -> Result<String, Invalid> {
        let result = Summary::of(played);
        let setup = played.setup();
        let token = TOKEN.write(&Packed {
            name,
            started: played.header.started.as_nanosecond(),
            answers: answers.map(|answer| (answer.to.as_nanosecond(), answer.is_second_try)),
            deal: code::write(setup).unwrap_or_else(|| serde_json::to_string(setup).unwrap_or_default()),
            is_assisted: result.assisted,
            score: played.state().score(),
            turns: played.state().turns(),
            moves: played.round.steps().iter().map(|step| move_number(step.choice, setup)).collect(),
            timing: result.is_timed().then(|| Timing::of(played)),
        })?;
        let who = name.as_subject();
        let verb = if answers.is_some() { "answers" } else { "challenges" };
        let game = titles::game(&played.header);
        let figures = result.in_words_as_best(Precision::Millis);
        let assisted = if result.assisted { ", assisted" } else { "" };
        let token = textwrap::fill(
            &token,
            textwrap::Options::new(LONGEST_LINE).word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        Ok(format!("{who} {verb} you in {game}: {figures}{assisted}. {}\n{token}", Self::LAST_WORDS))
    }

    /// Reads the challenge in a message, if it has one.
    pub fn find(message: &str) -> Option<Result<Self, Invalid>> {
        Some(TOKEN.find::<_, ()>(message)?.and_then(|(packed, _)| Self::unpack(packed)))
    }

    fn unpack(packed: Packed) -> Result<Self, Invalid> {
        if packed.moves.len() > MOST_MOVES {
            return Err(invalid!("the challenge has more than the million moves that a game can have"));
        }
        let setup: Setup = code::read(&packed.deal).or_else(|_| serde_json::from_str(&packed.deal)).map_err(|_| {
            invalid!("the challenge is in a game that this Tilefall does not know: {}", quoted(&packed.deal))
        })?;
        let started =
            Timestamp::from_nanosecond(packed.started).map_err(|_| invalid!("the challenge has no true date"))?;
        let header =
            Header { retry: packed.is_assisted, untimed: packed.timing.is_none(), ..Header::new(setup, started) };
        let timing = packed.timing.unwrap_or(Timing { total_millis: 0, ticks: Vec::new() });

        let mut text = header.to_string();
        let mut ticks = timing.ticks.into_iter();
        let mut millis = 0_u32;
        for number in packed.moves {
            millis = millis.saturating_add(ticks.next().unwrap_or(0).saturating_mul(MILLIS_PER_TICK));
            text += &Act::Play(numbered_move(number, &header.setup)).line(Duration::from_millis(millis.into()));
        }
        let end = Act::End { score: packed.score, turns: packed.turns };
        text += &end.line(Duration::from_millis(timing.total_millis.into()));

        let answers = packed
            .answers
            .and_then(|(to, is_second_try)| Some(Answer { to: Timestamp::from_nanosecond(to).ok()?, is_second_try }));
        Ok(Self { name: packed.name, record: Record { header, text }, answers })
    }
}
