//! What the application asks of a screen, and where a screen can ask to go. No screen builds another.

use std::time::Instant;

use ratatui::layout::Rect;

use super::context::Context;
use super::input::{Input, TextInput};
use super::ui::Ui;
use crate::engine::Pos;
use crate::route::Route;
use crate::session::Unfinished;

pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context);

    /// The rows of `area` that the screen keeps for messages. A notice that fits goes there, so that nothing moves.
    fn message_row(&self, _area: Rect, _: &Context) -> Option<Rect> {
        None
    }

    /// Called when the pointer comes over another cell of a board. Returns whether that changes the picture.
    fn hover(&mut self, _from: Option<Pos>, _to: Pos, _: &mut Context) -> bool {
        false
    }

    /// Offers typed or pasted text before it is taken for keys. A screen that uses the text returns where to go.
    fn text_input(&mut self, _: TextInput, _: &mut Context) -> Option<Nav> {
        None
    }

    /// Lets time pass and collects background work. It runs before each input and each frame.
    fn tick(&mut self, _: &mut Context) {}

    /// Does what cannot wait while another screen lies on top. It runs before each frame.
    fn tick_covered(&mut self, _: &mut Context) {}

    /// The screen that is now ready to take the place of one that only stood in for it.
    fn successor(&mut self, _: &mut Context) -> Option<Box<dyn Screen>> {
        None
    }

    /// Whether the screen has nothing left to show, so that it closes by itself.
    fn is_spent(&mut self) -> bool {
        false
    }

    /// When the picture will next change by itself.
    fn next_frame(&self, _: &Context) -> Option<Instant> {
        None
    }

    /// Called when the screen has come back to the top.
    fn shown(&mut self, _: &mut Context) {}

    /// Called when the player can no longer see the screen.
    fn hidden(&mut self, _: &mut Context) {}

    /// Called before the screen is dropped.
    fn close(&mut self, _: Closing, _: &mut Context) {}

    /// Whether the screen shows text that may have to be selected, so that the terminal needs the mouse back.
    fn shows_token(&self) -> bool {
        false
    }

    /// Offers the key that quits. A screen that has asked the player first returns `true`.
    fn holds_quit_back(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Whether closing this screen would leave a friend.
    fn has_friend_waiting(&self) -> bool {
        false
    }

    /// The game that would be lost if this screen were dropped.
    fn unfinished(&self) -> Option<Unfinished> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    ByPlayer,
    /// A signal or a closed window is no decision to leave a friend.
    FromOutside,
}

/// Where a screen asks to go after an input.
pub enum Nav {
    Stay,
    Go(Route),
    /// Opens a screen in place of this one.
    Replace(Route),
    Back,
    Quit,
}
