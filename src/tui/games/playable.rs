//! What each game adds to the shared screens: its controls, its marks on the board and its panes.

use crate::coach::Coached;
use crate::engine::{Board, GoalProgress, Points, Pos, Setup, Tile};
use crate::games::opening_board;
use crate::settings::{Action, Settings};
use crate::tui::board::{Art, Marks};
use crate::tui::input::Input;
use crate::tui::widgets::{Button, Meter, Tip};

pub trait Playable: Coached {
    type Cursor: Clone + Default + PartialEq;
    const ART: Art;
    /// The one button that depends on the game.
    const BUTTON: Button = Button::new("Hint", Action::Hint);
    /// Whether Select makes moves, so that one may be left over when the game ends.
    const PLAYS_WITH_SELECT: bool = true;

    fn first_cursor(&self) -> Self::Cursor {
        Self::Cursor::default()
    }

    /// Moves the cursor, and gives the move that this input completes.
    fn control(&self, cursor: &mut Self::Cursor, input: Input, settings: &Settings) -> Option<Self::Move>;

    /// Whether the cursor has picked a tile up.
    fn holds(_: &Self::Cursor) -> bool {
        false
    }

    fn let_go(_: &mut Self::Cursor) {}

    /// The pointer has come over a cell, with no button down.
    fn hover(_: &mut Self::Cursor, _: Pos) {}

    /// The moves that the pointer makes by coming from one cell to another, where tiles follow it.
    fn follow_pointer(&self, _from: Option<Pos>, _to: Pos) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Takes the cursor to where a move is made.
    fn aim(_: &mut Self::Cursor, _: Self::Move) {}

    fn marks(&self, cursor: Option<&Self::Cursor>, hint: Option<Self::Move>) -> Marks;

    /// A board of this setup as it might look in play, for previews.
    fn sample_board(setup: &Setup) -> Option<Board> {
        opening_board(setup).ok()
    }

    /// What a player who is new to this board has to know, if that is not the mode's pitch.
    fn introduction(&self) -> Option<&'static str> {
        None
    }

    /// The tiles for the Next pane.
    fn next_tiles(&self) -> &[Tile] {
        &[]
    }

    /// In a match: the stones that wait over this board.
    fn incoming(&self) -> u32 {
        0
    }

    /// The goals part of the way through the last move: on a board, and with some tiles yet to be cleared.
    fn goals(&self, _: &Board, _to_go: &[Tile]) -> Vec<GoalProgress> {
        Vec::new()
    }

    /// `score` is the score on show, which lags during a cascade.
    fn meter(&self, score: Points) -> Option<Meter>;

    /// The game's own keys, the most needed first.
    fn key_tips(cursor: &Self::Cursor, settings: &Settings) -> Vec<Tip>;
}
