//! What each mode adds to the shared screens: its looks, its controls, its marks on the board and its meter.
//!
//! This file only chooses between the games. Start with [`control`], which turns a key into a move.

mod drop;
mod slide;
mod swap;

use crate::coach::bots::Bot;
use crate::engine::{Board, Game, Mode, Points, Pos, Rules, Seed, Setup};
use crate::games::drop::DropGame;
use crate::games::drop::versus::Seat;
use crate::games::{GameState, Move, info, opening_board};
use crate::settings::{Action, Settings};
use crate::tui::board::{Art, Edge, Marks};
use crate::tui::input::Input;
use crate::tui::widgets::{Button, Meter, Tip};

const SAMPLE_SEED: Seed = Seed(7);
/// On a board of Slide up to this many cells, the ticks show well enough how far the player has come.
const SEEN_AT_A_GLANCE: usize = 25;

/// Where the player points on a board. Drop uses only the column, and Slide none of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub at: Pos,
    /// In Swap: the tile is picked up, so the next arrow swaps it.
    pub is_holding: bool,
}

impl Cursor {
    /// The cursor at the start of a game. On a shaped board the corner can be a hole.
    pub fn first(board: &Board) -> Self {
        let first_tile = board.tiles().next().filter(|_| board.is_shaped());
        Self { at: first_tile.map_or(Pos::default(), |(pos, _)| pos), is_holding: false }
    }

    /// Goes to where a move is made.
    pub fn aim(&mut self, choice: Move) {
        match choice {
            Move::Drop(column) => self.at.col = column.0,
            Move::Swap(pair) => *self = Self { at: pair.from, is_holding: false },
            Move::Slide(_) | Move::Done => {}
        }
    }
}

pub fn art(setup: &Setup) -> Art {
    let alphabet = info(setup.game).alphabet;
    match setup.game {
        Game::Drop => Art { alphabet, edge: Edge::Lanes, has_tray: setup.mode == Mode::Versus, home: None },
        Game::Swap => Art { alphabet, edge: Edge::Rulers, has_tray: false, home: None },
        Game::Slide => Art { alphabet, edge: Edge::Bare, has_tray: false, home: Some(crate::games::slide::home) },
    }
}

/// A board of this setup as it might look in play, for previews.
pub fn sample_board(setup: &Setup) -> Option<Board> {
    let setup = setup.clone().with_seed(SAMPLE_SEED);
    if setup.game == Game::Drop && setup.mode == Mode::Classic {
        // It starts empty, which would show nothing of the game.
        let half_full = Bot::Random.play::<DropGame>(&setup, setup.size.cells() as u32 / 2).ok()?;
        return Some(half_full.board().clone());
    }
    opening_board(&setup).ok()
}

/// Moves the cursor, and returns the move that this input completes.
pub fn control(state: &GameState, cursor: &mut Cursor, input: Input, settings: &Settings) -> Option<Move> {
    if matches!(state, GameState::Blind(_)) && input == Input::Act(Action::Select) {
        return Some(Move::Done);
    }
    match state.game() {
        Game::Drop => drop::control(state.board(), &mut cursor.at.col, input).map(Move::Drop),
        Game::Swap => swap::control(state.board(), cursor, input).map(Move::Swap),
        Game::Slide => slide::control(state.as_slide()?, input, settings).map(Move::Slide),
    }
}

/// Whether Select makes moves, so that one may be left over when the game ends.
pub fn plays_with_select(state: &GameState) -> bool {
    !matches!(state, GameState::Slide(_) | GameState::SlideRun(_))
}

pub use slide::pointer_moves;
pub use swap::{level_help, level_meter};

/// What is drawn on the board of `seat`, besides its tiles.
pub fn marks(state: &GameState, seat: Seat, cursor: Option<Cursor>, hint: Option<Move>) -> Marks {
    let chosen_column = cursor.map(|cursor| cursor.at.col);
    match state {
        GameState::Drop(game) => drop::marks(game, chosen_column, typed(hint)),
        GameState::Versus(game) => drop::match_marks(game.side(seat), chosen_column, typed(hint)),
        GameState::Swap(_) | GameState::Journey(_) => swap::marks(state.board(), cursor, typed(hint)),
        GameState::Slide(game) => slide::marks(game, typed(hint)),
        GameState::SlideRun(run) => slide::marks(run.game(), typed(hint)),
        GameState::Blind(blind) => slide::marks(blind.game(), None),
    }
}

fn typed<T: TryFrom<Move>>(choice: Option<Move>) -> Option<T> {
    choice?.try_into().ok()
}

/// The bar that shows how the game stands. `score` is the score on show, which lags during a cascade.
pub fn meter(state: &GameState, score: Points) -> Option<Meter> {
    match state {
        GameState::Drop(game) => drop::meter(game),

        GameState::Swap(game) => swap::meter(game, score),
        GameState::Journey(game) => Some(level_meter(game, game.moves_left())),
        GameState::Slide(game) => {
            (game.board().size().cells() > SEEN_AT_A_GLANCE).then(|| slide::meter(game, "Board".into()))
        }
        GameState::SlideRun(run) => Some(slide::meter(run.game(), run.place())),
        GameState::Versus(_) | GameState::Blind(_) => None,
    }
}

/// The mode's own keys, the most needed first.
pub fn key_tips(setup: &Setup, cursor: Cursor, settings: &Settings) -> Vec<Tip> {
    match setup.game {
        Game::Drop => drop::key_tips(),
        Game::Swap => swap::key_tips(cursor),
        Game::Slide => slide::key_tips(setup.mode, settings),
    }
}

/// The one button that depends on the mode.
pub fn mode_button(mode: Mode) -> Button {
    if mode == Mode::Blind { Button::new("Done", Action::Select) } else { Button::new("Hint", Action::Hint) }
}
