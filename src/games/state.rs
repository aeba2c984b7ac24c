//! A game in any mode, and a move in any game. Everything above the coach's searches is written against these two.

use std::fmt;
use std::time::Duration;

use super::drop::versus::{Match, Seat};
use super::drop::{Column, DropGame};
use super::lessons::Exercise;
use super::slide::{BlindGame, Push, SlideGame, SlideRun, Split};
use super::swap::journey::JourneyGame;
use super::swap::{Pair, SwapGame};
use crate::engine::{
    Board, Events, Game, Invalid, Mode, Points, Refusal, Report, Round, Rules, Seed, Setup, Status, Tile,
};

/// The position of a game, with the rules of its mode.
#[derive(Clone, Debug, PartialEq)]
pub enum GameState {
    /// Classic, Marathon and the puzzles of Drop.
    Drop(DropGame),
    Versus(Box<Match>),
    /// Classic, Arcade and the puzzles of Swap.
    Swap(SwapGame),
    Journey(JourneyGame),
    /// Classic and the puzzles of Slide.
    Slide(SlideGame),
    /// Relay and Series.
    SlideRun(SlideRun),
    Blind(BlindGame),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Drop(Column),
    Swap(Pair),
    Slide(Push),
    /// Declares a blind solve done.
    Done,
}

const DONE: &str = "done";

/// Lets the move of one game pass for a [`Move`], and come back out of one.
macro_rules! convertible {
    ($variant:ident, $inner:ty) => {
        impl From<$inner> for Move {
            fn from(choice: $inner) -> Self {
                Self::$variant(choice)
            }
        }

        impl TryFrom<Move> for $inner {
            type Error = ();

            fn try_from(choice: Move) -> Result<Self, ()> {
                if let Move::$variant(inner) = choice { Ok(inner) } else { Err(()) }
            }
        }
    };
}

convertible!(Drop, Column);
convertible!(Swap, Pair);
convertible!(Slide, Push);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(column) => column.fmt(f),
            Self::Swap(pair) => pair.fmt(f),
            Self::Slide(push) => push.fmt(f),
            Self::Done => f.write_str(DONE),
        }
    }
}

/// Evaluates `$body` with `$game` as whichever game `$state` holds.
macro_rules! delegate {
    ($state:expr, $game:ident => $body:expr) => {
        match $state {
            GameState::Drop($game) => $body,
            GameState::Versus($game) => $body,
            GameState::Swap($game) => $body,
            GameState::Journey($game) => $body,
            GameState::Slide($game) => $body,
            GameState::SlideRun($game) => $body,
            GameState::Blind($game) => $body,
        }
    };
}

/// Converts a [`Move`] to the type of move that one game takes.
fn convert<T: TryFrom<Move>>(choice: Move) -> Result<T, Refusal> {
    choice.try_into().map_err(|_| Refusal("That move belongs to another game.".into()))
}

fn as_moves(moves: Vec<impl Into<Move>>) -> Vec<Move> {
    moves.into_iter().map(Into::into).collect()
}

impl Rules for GameState {
    type Move = Move;

    fn deal(setup: &Setup, events: &mut Events) -> Result<Self, Invalid> {
        Ok(match (setup.game, setup.mode) {
            (Game::Drop, Mode::Versus) => Self::Versus(Box::new(Match::deal(setup, events)?)),
            (Game::Drop, _) => Self::Drop(DropGame::deal(setup, events)?),
            (Game::Swap, Mode::Journey) => Self::Journey(JourneyGame::deal(setup, events)?),
            (Game::Swap, _) => Self::Swap(SwapGame::deal(setup, events)?),
            (Game::Slide, Mode::Relay | Mode::Series) => Self::SlideRun(SlideRun::deal(setup, events)?),
            (Game::Slide, Mode::Blind) => Self::Blind(BlindGame::deal(setup, events)?),
            (Game::Slide, _) => Self::Slide(SlideGame::deal(setup, events)?),
        })
    }

    fn play(&mut self, choice: Move, events: &mut Events) -> Result<Report, Refusal> {
        delegate!(self, game => game.play(convert(choice)?, events))
    }

    fn moves(&self) -> Vec<Move> {
        delegate!(self, game => as_moves(game.moves()))
    }

    fn board(&self) -> &Board {
        delegate!(self, game => game.board())
    }

    fn score(&self) -> Points {
        delegate!(self, game => game.score())
    }

    fn turns(&self) -> u32 {
        delegate!(self, game => game.turns())
    }

    fn status(&self) -> Status {
        delegate!(self, game => game.status())
    }

    fn verdict(&self) -> String {
        delegate!(self, game => game.verdict())
    }

    fn describe(&self, choice: Move) -> String {
        delegate!(self, game => convert(choice).map_or(choice.to_string(), |choice| game.describe(choice)))
    }
}

impl GameState {
    pub fn game(&self) -> Game {
        match self {
            Self::Drop(_) | Self::Versus(_) => Game::Drop,
            Self::Swap(_) | Self::Journey(_) => Game::Swap,
            Self::Slide(_) | Self::SlideRun(_) | Self::Blind(_) => Game::Slide,
        }
    }

    /// Sets up the position of a lesson's exercise. In Slide the seed picks one of many cases.
    pub fn of_exercise(game: Game, exercise: &Exercise, seed: Seed) -> Option<Self> {
        match game {
            Game::Drop => DropGame::of_exercise(exercise).ok().map(Self::Drop),
            Game::Swap => SwapGame::of_exercise(exercise).ok().map(Self::Swap),
            Game::Slide => SlideGame::of_exercise(exercise, seed).map(Self::Slide),
        }
    }

    /// Reads a move in the notation of records.
    pub fn read_move(&self, text: &str) -> Result<Move, Invalid> {
        if matches!(self, Self::Blind(_)) && text.eq_ignore_ascii_case(DONE) {
            return Ok(Move::Done);
        }
        match self.game() {
            Game::Drop => text.parse().map(Move::Drop),
            Game::Swap => text.parse().map(Move::Swap),
            Game::Slide => text.parse().map(Move::Slide),
        }
    }

    /// Both sides of the game, if it is a match.
    pub fn as_match(&self) -> Option<&Match> {
        if let Self::Versus(game) = self { Some(game) } else { None }
    }

    /// The Slide board in play, with its tiles face up even in Blind.
    pub fn as_slide(&self) -> Option<&SlideGame> {
        match self {
            Self::Slide(game) => Some(game),
            Self::SlideRun(run) => Some(run.game()),
            Self::Blind(blind) => Some(blind.game()),
            _ => None,
        }
    }

    /// Whose turn it is. Outside a match it is always the first player's.
    pub fn seat_to_move(&self) -> Seat {
        self.as_match().map_or(Seat::First, Match::seat_to_move)
    }

    pub fn board_of(&self, seat: Seat) -> &Board {
        self.as_match().map_or(self.board(), |game| &game.side(seat).well.board)
    }

    /// The board that the next move, and so its events, will change.
    pub fn board_to_move(&self) -> &Board {
        self.board_of(self.seat_to_move())
    }

    /// The tiles that a player of Drop can see coming, starting with the one in hand.
    pub fn next_tiles(&self, seat: Seat) -> &[Tile] {
        match self {
            Self::Drop(game) => game.upcoming(),
            Self::Versus(game) => &game.side(seat).upcoming,
            _ => &[],
        }
    }

    /// Returns the points or the placed tiles by which a race is led, or `None` while the tiles of Blind are hidden.
    pub fn race_progress(&self) -> Option<u64> {
        match self {
            Self::Slide(game) => Some(game.placed() as u64),
            Self::SlideRun(run) => Some(run.placed() as u64),
            Self::Blind(blind) => (!blind.is_hidden()).then(|| blind.game().placed() as u64),
            _ => Some(self.score()),
        }
    }

    /// Returns the stages that are timed by themselves: first the finished ones, then those to come.
    pub fn splits(&self) -> Vec<Split> {
        match self {
            Self::Slide(game) => game.splits(),
            Self::SlideRun(run) => run.splits(),
            _ => Vec::new(),
        }
    }
}

/// Returns what the clock showed at the end of each finished split of a round.
pub fn split_times(round: &Round<GameState>) -> Vec<Duration> {
    let ends = round.state().splits().into_iter().filter_map(|split| split.end);
    ends.map(|end| round.time_after(end.steps)).collect()
}
