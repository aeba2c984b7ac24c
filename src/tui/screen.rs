//! What a screen is given, and what it can ask for.

use super::canvas::Canvas;
use super::context::Context;
use crate::engine::{Direction, Pos, Towards};
use crate::session::Unfinished;
use crate::settings::Action;
use ratatui::layout::Rect;
use std::time::Instant;

/// What a part of the screen means to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The same as pressing the action's key.
    Action(Action),
    Cell(Pos),
    /// An arrow on the edge of a board that scrolls.
    Pan(Direction),
    /// An entry of the screen's main list, and of its second one.
    Item(usize),
    Tab(usize),
    /// The arrow that steps an entry's value forward or back.
    Step {
        entry: usize,
        towards: Towards,
    },
    /// One of the choices that an entry shows side by side.
    Choice {
        entry: usize,
        nth: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Act(Action),
    Click(Target),
    /// The mouse is over this cell with its button still down.
    Drag(Pos),
    /// A key or a click that means nothing, except as "any key".
    Other,
}

pub enum Nav {
    Stay,
    Open(Box<dyn Screen>),
    Close,
    /// Back to the menu, and from there to this screen if there is one.
    Home(Option<Box<dyn Screen>>),
    Quit,
}

impl Nav {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn home_then(screen: impl Screen + 'static) -> Self {
        Self::Home(Some(Box::new(screen)))
    }
}

pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context);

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
