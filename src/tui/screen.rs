//! What a screen is given, and what it can ask for.

use super::canvas::Canvas;
use super::context::Context;
use crate::engine::record::Header;
use crate::engine::{Board, Direction, Pos, Rules, Towards};
use crate::games::with_rules;
use crate::store::settings::Action;
use crate::store::{Save, Session, Store};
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

/// An unfinished game as the menu shows it.
#[derive(Clone)]
pub struct Glimpse {
    pub header: Header,
    /// The board and the turns so far, unless the game is too long to load just for a look.
    pub position: Option<(Board, u32)>,
}

impl Glimpse {
    /// A look at a save, unless it turns out to be damaged or over.
    pub fn of_save(save: &Save, store: &Store) -> Option<Self> {
        const QUICK_TO_LOAD: u64 = 16 * 1024;
        if save.bytes > QUICK_TO_LOAD {
            return Some(Self { header: save.header.clone(), position: None });
        }
        with_rules!(save.header.setup, G => Self::of(&store.resume::<G>(save)?))
    }

    pub fn of<G: Rules>(session: &Session<G>) -> Option<Self> {
        let position = Some((session.state().board().clone(), session.state().turns()));
        (!session.is_over()).then(|| Self { header: session.played().header.clone(), position })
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
    fn glimpse(&self) -> Option<Glimpse> {
        None
    }
}
