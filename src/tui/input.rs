//! What the player does, and what that means on the screen.

use ratatui::layout::Position;

use crate::engine::{Direction, Pos, Towards};
use crate::settings::{Action, Key, KeyName};

/// What comes from the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserEvent {
    Key(Key),
    /// Pasted text, cut off if it is very long.
    Paste(String),
    Press(Position),
    /// The pointer has moved with the left button held, or that button has been released.
    Drag(Position),
    Hover(Position),
    /// The pointer has moved with Ctrl or another button held, which is to do nothing.
    Pass(Position),
    Wheel(Direction),
}

/// What a part of the screen means to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A click here does what the action's key does.
    Action(Action),
    Cell(Pos),
    /// An arrow on the edge of a board that scrolls.
    Pan(Direction),
    /// An entry of the screen's main list.
    Item(usize),
    /// An entry of the screen's second list.
    Tab(usize),
    /// A bar of a chart.
    Bar(usize),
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

impl Target {
    pub fn cell(self) -> Option<Pos> {
        if let Self::Cell(pos) = self { Some(pos) } else { None }
    }
}

/// Input as a screen receives it, after the keymap and the mouse targets have been applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Act(Action),
    Click(Target),
    /// The mouse is over this cell with its button still down.
    Drag(Pos),
    /// A key or a click that means nothing, except as "any key".
    Other,
}

impl Input {
    /// Returns which way this input steps a value, if it does.
    pub fn step(self) -> Option<Towards> {
        match self {
            Self::Act(Action::Move(Direction::Left)) => Some(Towards::Previous),
            Self::Act(Action::Move(Direction::Right)) => Some(Towards::Next),
            Self::Click(Target::Step { towards, .. }) => Some(towards),
            _ => None,
        }
    }
}

/// Input to a text field.
#[derive(Clone, Copy)]
pub enum TextInput<'a> {
    Typed(char),
    Erased,
    Pasted(&'a str),
}

impl UserEvent {
    pub fn as_text_input(&self) -> Option<TextInput<'_>> {
        match self {
            Self::Paste(text) => Some(TextInput::Pasted(text)),
            Self::Key(key) if key.stand_in().unwrap_or(*key) == Key::plain(KeyName::Backspace) => {
                Some(TextInput::Erased)
            }
            Self::Key(key) => key.character().map(TextInput::Typed),
            _ => None,
        }
    }
}
