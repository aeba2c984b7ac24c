//! What the application asks of a screen.

use std::time::Instant;

use ratatui::layout::Rect;

use super::context::Context;
use super::input::{Input, TextInput};
use super::route::Nav;
use super::ui::Ui;
use crate::engine::Pos;
use crate::session::Unfinished;

pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context);

    /// The pointer has come over another cell of a board. It tells whether that changes the picture.
    fn hover(&mut self, _from: Option<Pos>, _to: Pos, _: &mut Context) -> bool {
        false
    }

    /// Offers text before it is taken for keys. A screen that uses it gives where to go.
    fn write(&mut self, _: TextInput, _: &mut Context) -> Option<Nav> {
        None
    }

    /// Lets time pass and collects background work. It runs before each input and each frame.
    fn tick(&mut self, _: &mut Context) {}

    /// When the picture will next change by itself.
    fn next_frame(&self, _: &Context) -> Option<Instant> {
        None
    }

    /// The screen has come back to the top.
    fn shown(&mut self, _: &mut Context) {}

    /// The player can no longer see the screen.
    fn hidden(&mut self, _: &mut Context) {}

    /// The game that would be lost if this screen were dropped.
    fn unfinished(&self) -> Option<Unfinished> {
        None
    }
}
