//! A finished game in the compact form in which it travels between friends, and is kept by them.

use std::time::Duration;

use data_encoding::BASE64_NOPAD;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::clock::Now;
use crate::engine::text::quoted;
use crate::engine::{Direction, Game, Invalid, MOST_MOVES, PlayerId, PlayerName, Points, Pos, Setup, invalid};
use crate::games::drop::Column;
use crate::games::record::{Act, Forfeit, Header, Playthrough, Record};
use crate::games::slide::Push;
use crate::games::swap::Pair;
use crate::games::{Daily, Move, code};
use crate::store::{FriendGame, Summary};

/// The times of single moves are kept in hundredths of a second, so that most fit one byte.
const MILLIS_PER_TICK: u32 = 10;
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Its moves are unchecked, since playing them can take long.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedGame {
    pub(super) packed: Packed,
    pub(super) details: Details,
}

/// All that release 1.1 sent. The order of the fields is fixed for good.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Packed {
    pub name: PlayerName,
    /// Nanoseconds since 1970, as in `answers`.
    started: i128,
    /// When the game that this answers was started, and whether this is a later try at it.
    pub answers: Option<(i128, bool)>,
    /// The share code, or the setup's JSON if it has none.
    deal: String,
    is_assisted: bool,
    score: Points,
    turns: u32,
    moves: Vec<u16>,
    /// Only a game against the clock has times.
    timing: Option<Timing>,
}

/// What release 1.1 did not send.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Details {
    /// The year, month and day of a daily game, and whether it was begun then.
    daily: Option<(i16, i8, i8, bool)>,
    pub is_retry: bool,
    forfeit: Option<Forfeit>,
    /// How long it took, even if it was not against the clock.
    millis: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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

impl SharedGame {
    pub fn of(played: &Playthrough, name: PlayerName, now: Now) -> Self {
        let result = Summary::of(played);
        let header = &played.header;
        let setup = played.setup();
        let packed = Packed {
            name,
            started: header.started.as_nanosecond(),
            answers: None,
            deal: code::write(setup).unwrap_or_else(|| serde_json::to_string(setup).unwrap_or_default()),
            is_assisted: result.had_help(),
            score: result.score,
            turns: result.turns,
            moves: played.round.steps().iter().map(|step| move_number(step.choice, setup)).collect(),
            timing: result.is_timed().then(|| Timing::of(played)),
        };
        let daily = header.daily.map(|date| (date.year(), date.month(), date.day(), header.is_on_its_day(now)));
        let millis = result.time().as_millis() as u32;
        let forfeit = header.forfeit.filter(|_| result.is_cut_short);
        Self { packed, details: Details { daily, is_retry: header.retry, forfeit, millis } }
    }

    /// Gives a game of release 1.1 the details that can be told from its deal and its start.
    pub(super) fn without_details(packed: Packed, now: Now) -> Self {
        let is_retry = packed.answers.is_some_and(|(_, is_later_try)| is_later_try);
        let mut game = Self { packed, details: Details { is_retry, ..Details::default() } };
        if let Ok(Header { setup, started, .. }) = game.header() {
            let begun = now.local(started).date();
            let date = Daily::date_of(&setup, begun);
            game.details.daily = date.map(|date| (date.year(), date.month(), date.day(), date == begun));
        }
        game
    }

    /// When it was started, by which it is known among its player's games.
    pub fn started(&self) -> Option<Timestamp> {
        Timestamp::from_nanosecond(self.packed.started).ok()
    }

    fn header(&self) -> Result<Header, Invalid> {
        let Self { packed, details } = self;
        let setup: Setup = code::read(&packed.deal).or_else(|_| serde_json::from_str(&packed.deal)).map_err(|_| {
            invalid!("the challenge is in a game that this Tilefall does not know: {}", quoted(&packed.deal))
        })?;
        let started = self.started().ok_or_else(|| invalid!("the challenge has no true date"))?;
        let daily = details.daily.and_then(|(year, month, day, is_on_its_day)| {
            let date = Date::new(year, month, day).ok()?;
            Daily::all().any(|daily| daily.setup(date) == setup).then_some((date, is_on_its_day))
        });
        let (daily, on_its_day) = daily.unzip();
        let untimed = packed.timing.is_none();
        Ok(Header {
            daily,
            on_its_day,
            retry: details.is_retry,
            forfeit: details.forfeit,
            untimed,
            ..Header::new(setup, started)
        })
    }

    /// Writes the game out as a record, without playing it.
    pub fn record(&self) -> Result<Record, Invalid> {
        self.record_under(self.header()?)
    }

    fn record_under(&self, header: Header) -> Result<Record, Invalid> {
        let packed = &self.packed;
        if packed.moves.len() > MOST_MOVES {
            return Err(invalid!("the challenge has more than the million moves that a game can have"));
        }
        let mut text = header.to_string();
        if packed.is_assisted {
            // Among the tries at a daily puzzle, a retry is no help.
            text += &if header.is_daily_puzzle() { Act::Hint } else { Act::Retry }.line(Duration::ZERO);
        }
        let mut ticks = packed.timing.iter().flat_map(|timing| &timing.ticks);
        let mut millis = 0_u32;
        for &number in &packed.moves {
            millis = millis.saturating_add(ticks.next().unwrap_or(&0).saturating_mul(MILLIS_PER_TICK));
            text += &Act::Play(numbered_move(number, &header.setup)).line(Duration::from_millis(millis.into()));
        }
        let total = packed.timing.as_ref().map_or(self.details.millis, |timing| timing.total_millis);
        text += &Act::End { score: packed.score, turns: packed.turns }.line(Duration::from_millis(total.into()));
        Ok(Record { header, text })
    }

    /// Replays the moves, and returns the game as the store keeps it if they lead to its result.
    pub fn checked(&self, from: PlayerId) -> Result<FriendGame, Invalid> {
        let played = self.record()?.play().map_err(|error| invalid!("the game cannot be played through: {error}"))?;
        if played.setup().is_match() {
            return Err(invalid!("a match has two players, and only a game for one can be sent"));
        }
        let moves = BASE64_NOPAD.encode(&postcard::to_allocvec(self).map_err(|error| invalid!("{error}"))?);
        Ok(FriendGame { from, result: Summary::of(&played), moves })
    }

    /// The record of a game that the store has kept, which says whose it is.
    pub fn record_of(kept: &FriendGame) -> Result<Record, Invalid> {
        let bytes = BASE64_NOPAD.decode(kept.moves.as_bytes()).unwrap_or_default();
        let game: Self = postcard::from_bytes(&bytes).map_err(|_| invalid!("that game's moves are damaged"))?;
        game.record_under(Header { played_by: Some(Box::new(game.packed.name)), ..game.header()? })
    }
}
