//! What the application asks of a screen.

use super::context::Context;
use super::input::Input;
use super::route::Nav;
use super::ui::Ui;
use crate::session::Unfinished;
use ratatui::layout::Rect;
use std::time::Instant;

pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context);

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
